"""
Gradient descent for the network, with Adam.

The facts of a family share *traits*, so that a rare one learns from its kin. A trait is one value
of one of the family's dimensions, or that dimension's trend from low to high.
"""

import numpy as np

from engine.view import COLUMNS
from solver.compiled.compiling import Record, allocate, record
from solver.compiled.vectors import MIXED, POOLED, UNITS
from solver.hints.facts import FACT_COUNT, FAMILIES, SUIT_AT_HAND, SUITS, SUPPLY
from solver.hints.network import OF_TABLE
from training.networks.gradient import TALLY, add_batch
from training.networks.jit import vectorized
from training.networks.model import MODEL, OF_MIXED

BATCH = 384
DAMPING = 0.01
"""Adam's epsilon. With more, rare facts learn slowly, and noise cannot undo what they know."""
_DECAY = 0.03
_STEERING = 0.05
_KINDS = np.searchsorted([SUIT_AT_HAND, SUPPLY], np.arange(FACT_COUNT), side="right")
"""The sum that each fact goes into."""
_PER_EXAMPLE = np.array([[COLUMNS], [SUITS], [1], [1]], np.float32)
_LINK = record(fact=np.int32, trait=np.int32, weight=np.float32)
_SHARED_VALUE = 0.5


def list_links() -> Record:
    links, fact, first = [], 0, 0
    for dimensions in FAMILIES:
        for values in np.ndindex(*dimensions):
            trait = first
            for value, size in zip(values, dimensions, strict=True):
                links.append((fact, trait, (2 * value + 1) / size - 1))
                if len(dimensions) > 1:
                    links.append((fact, trait + 1 + value, _SHARED_VALUE))
                trait += size + 1
            fact += 1
        first += sum(dimensions) + len(dimensions)
    return np.array(links, _LINK)


@vectorized
def gather(links: Record, rows: Record, traits: Record) -> None:
    for link in links:
        row, trait = rows[link.fact], traits[link.trait]
        for unit in range(UNITS):
            trait[unit] += link.weight * row[unit]


@vectorized
def spread(links: Record, traits: Record, rows: Record) -> None:
    for link in links:
        row, trait = rows[link.fact], traits[link.trait]
        for unit in range(UNITS):
            row[unit] += link.weight * trait[unit]


@vectorized
def _step(weights: Record, slope: Record, moments: Record, rate: float, damping: float) -> None:
    real, mean, square = np.float32, moments[0], moments[1]
    for at in range(len(weights)):
        # The tiny terms keep unused weights out of subnormal numbers, which are slow.
        mean[at] += real(0.1) * (slope[at] + real(1e-15) - mean[at])
        square[at] += real(0.002) * (slope[at] * slope[at] + real(1e-9) - square[at])
        pull = mean[at] / (np.sqrt(square[at]) + real(damping))
        weights[at] -= real(rate) * (pull + real(_DECAY) * weights[at])


@vectorized
def _take_off(rows: Record, counts: Record, errors: Record) -> None:
    for fact in range(FACT_COUNT):
        row, error, count = rows[fact], errors[_KINDS[fact]], counts[fact]
        for unit in range(UNITS):
            row[unit] -= count * error[unit]


def _moments(size: int) -> Record:
    return np.stack([np.zeros(size, np.float32), np.ones(size, np.float32)])


class Learner:
    def __init__(self, model: Record, damping: float = DAMPING, emphasis: float = 1.0) -> None:
        self._damping, self._emphasis = damping, emphasis
        self._model, self._tally, self._links = allocate(MODEL), allocate(TALLY), list_links()
        self._model[:] = model
        self.average = model.copy()
        """Of the latest steps' models. It has less of their noise, and plays better than any."""
        self._traits = np.zeros((2, self._links["trait"].max() + 1, UNITS), np.float32)
        self._moments = _moments(self._model.view(np.float32).size), _moments(self._traits[0].size)

    def learn(self, examples: Record, picks: Record, rate: float, fresh: float) -> None:
        """Take a step for each row of `picks`, and make the result so much of the average."""
        weights, (change, trait_slope) = self._model.view(np.float32), self._traits
        slope = self._tally["slope"]
        for batch in picks:
            self._tally.view(np.uint8)[:] = self._traits[:] = 0
            add_batch(self._model, self._tally, examples, batch, self._emphasis)
            self._centre()
            gather(self._links, slope["rows"][0], trait_slope)
            _step(change.ravel(), trait_slope.ravel(), self._moments[1], rate, self._damping)
            spread(self._links, change, self._model["rows"][0])
            _step(weights, slope.view(np.float32), self._moments[0], rate, self._damping)
        average = self.average.view(np.float32)
        average += fresh * (weights - average)

    def settle(self, examples: Record) -> None:
        """Take the sums' means to be what they are in these examples."""
        self._tally.view(np.uint8)[:] = 0
        add_batch(self._model, self._tally, examples, np.arange(len(examples)), self._emphasis)
        means = self._tally["sums"] / (_PER_EXAMPLE * self._tally["examples"])
        self._model["means"] = self.average["means"] = means

    def _centre(self) -> None:
        """
        Leave each sum's mean to a weight of its own.

        Otherwise the steps of a position's many facts add up, and most units never fire again.
        """
        model, tally = self._model[0], self._tally[0]
        slope, count = tally["slope"], _PER_EXAMPLE * np.float32(tally["examples"])
        errors = slope["means"] / count
        _take_off(slope["rows"], tally["facts"], errors)
        slope["mixing"] -= np.outer(errors[OF_MIXED, :MIXED], tally["units"])
        change = _STEERING * (model["means"] - tally["sums"] / count)
        change[:OF_TABLE, POOLED:] = 0
        # About half of a column's or a suit's change gets through to the table's sum.
        change[OF_TABLE] -= (_PER_EXAMPLE * change)[:OF_TABLE].sum(0) / 2
        model["starts"] += change
