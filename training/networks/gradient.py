"""The model's errors on a batch of plans, and their gradient. The loss is cross-entropy."""

import math

import numpy as np

from engine.view import COLUMNS
from solver.compiled.compiling import Record, record
from solver.compiled.vectors import MIXED, POOLED, UNITS, sum_rows
from solver.hints.facts import FACT_COUNT
from solver.hints.network import HEADS, MESS_ODDS, OF_COLUMN, OF_SUIT, OF_TABLE
from training.networks.examples import (
    AFTER_CHOSEN,
    AFTER_RIVAL,
    AHEAD,
    ASIDE,
    CHOSEN,
    GROUPS,
    RIVAL,
)
from training.networks.jit import compiled, vectorized
from training.networks.model import MODEL, OF_MIXED, SUMS

_WAY = record(shares=(np.float32, (GROUPS, UNITS)), units=(np.float32, UNITS + MIXED))
"""What one example leaves on its way through the network."""
TALLY = record(
    slope=MODEL,
    ways=(_WAY, 2),
    errors=(np.float32, UNITS),
    part=(np.float32, UNITS),
    # Added up over the batch, so that the descent can centre it.
    sums=(np.float32, (SUMS, UNITS)),
    units=(np.float32, UNITS),
    facts=(np.float32, FACT_COUNT),
    examples=np.int64,
)

# How much each error counts, beside the one in the chosen end's chance.
_CONTRAST, _UNLIKE_CONTRAST, _AT_START, _GUIDE = 4.0, 1.5, 0.7, 0.015
_SHARPNESS = 3.0  # makes a lead in promise the log-odds that a position is the one on the way
_FIRST_ROW = np.zeros(1, np.uint16)
_ZERO = np.float32(0)


@vectorized
def log_odds(model: Record, example: Record, tally: Record, way: Record) -> float:
    units, facts, begin = way.units, example.facts, 0
    sum_rows(units, model.rows, facts, example.ends[-1], example.count, model.starts[OF_TABLE])
    for group in range(GROUPS):
        kind, end = OF_COLUMN if group < COLUMNS else OF_SUIT, example.ends[group]
        share, sums = way.shares[group], tally.sums[kind]
        sum_rows(share, model.rows, facts, begin, end, model.starts[kind])
        begin = end
        for unit in range(POOLED):
            units[unit] += max(share[unit], _ZERO)
            sums[unit] += share[unit]
        for unit in range(POOLED, UNITS):
            units[unit] += share[unit]
    for unit in range(UNITS):
        tally.sums[OF_TABLE, unit] += units[unit]
        units[unit] = max(units[unit], _ZERO)
        tally.units[unit] += units[unit]
    for mixed in range(MIXED):
        total = model.starts[OF_MIXED, mixed]
        for unit in range(UNITS):
            total += model.mixing[mixed, unit] * units[unit]
        tally.sums[OF_MIXED, mixed] += total
        units[UNITS + mixed] = max(total, _ZERO)
    tally.examples += 1
    total = model.biases[example.head]
    for unit in range(UNITS + MIXED):
        total += (model.heads[example.head, unit] + model.heads[HEADS, unit]) * units[unit]
    return float(total - MESS_ODDS * example.mess)


@vectorized
def add_slope(model: Record, example: Record, tally: Record, way: Record, by: float) -> None:
    """Add the gradient of an example's log-odds, times `by`."""
    head, error, units = example.head, np.float32(by), way.units
    slope, errors, part = tally.slope, tally.errors, tally.part
    slope.biases[head] += error
    for unit in range(UNITS + MIXED):
        slope.heads[head, unit] += error * units[unit]
        slope.heads[HEADS, unit] += error * units[unit]
    for unit in range(UNITS):
        errors[unit] = error * (model.heads[head, unit] + model.heads[HEADS, unit])
    for mixed in range(MIXED):
        if units[UNITS + mixed] > 0:
            blame = error * (model.heads[head, UNITS + mixed] + model.heads[HEADS, UNITS + mixed])
            slope.means[OF_MIXED, mixed] += blame
            weights, slopes = model.mixing[mixed], slope.mixing[mixed]
            for unit in range(UNITS):
                slopes[unit] += blame * units[unit]
            for unit in range(UNITS):
                errors[unit] += blame * weights[unit]
    for unit in range(UNITS):
        part[unit] = errors[unit] = errors[unit] if units[unit] > 0 else _ZERO
    end, kind = example.count, OF_TABLE
    for group in range(GROUPS, -1, -1):
        if group < GROUPS:
            kind = OF_COLUMN if group < COLUMNS else OF_SUIT
            for unit in range(POOLED):
                part[unit] = errors[unit] if way.shares[group, unit] > 0 else _ZERO
        begin = example.ends[group - 1] if group else 0
        sum_rows(slope.means[kind], part, _FIRST_ROW, 0, 1, slope.means[kind])
        for at in range(begin, end):
            row = slope.rows[example.facts[at]]
            sum_rows(row, part, _FIRST_ROW, 0, 1, row)
            tally.facts[example.facts[at]] += 1
        end = begin


@compiled
def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@compiled
def _add_pair(model: Record, one: Record, other: Record, tally: Record, weight: float) -> None:
    """Learn the chance of one position, and how much better it is than the other, if any."""
    ways = tally.ways
    said, apart = _chance(log_odds(model, one, tally, ways[0])), 0.0
    if other.count:
        apart = said - _chance(log_odds(model, other, tally, ways[1])) - (one.chance - other.chance)
        apart *= _CONTRAST if one.head == other.head else _UNLIKE_CONTRAST
        add_slope(model, other, tally, ways[1], -weight * apart)
    add_slope(model, one, tally, ways[0], weight * (said - one.outcome + apart))


@compiled
def _add_fork(model: Record, ahead: Record, aside: Record, tally: Record) -> None:
    ways = tally.ways
    lead = log_odds(model, ahead, tally, ways[0]) - log_odds(model, aside, tally, ways[1])
    error = _GUIDE * _chance(-_SHARPNESS * lead)
    add_slope(model, ahead, tally, ways[0], -error)
    add_slope(model, aside, tally, ways[1], error)


@compiled
def add_batch(
    models: Record, tallies: Record, examples: Record, picks: Record, emphasis: float
) -> None:
    model, tally = models[0], tallies[0]
    for pick in picks:
        plan = examples[pick]
        _add_pair(model, plan[CHOSEN], plan[RIVAL], tally, emphasis)
        if plan[AFTER_CHOSEN].count:
            _add_pair(model, plan[AFTER_CHOSEN], plan[AFTER_RIVAL], tally, _AT_START * emphasis)
        if plan[AHEAD].count:
            _add_fork(model, plan[AHEAD], plan[ASIDE], tally)
