"""Gradient descent for the network: cross-entropy, with Adam."""

import math

import numpy as np

from benchmarks.fitting.jit import compiled, vectorized
from benchmarks.fitting.selfplay import CHOSEN, RIVAL, START
from solver.search.compiling import Record, allocate
from solver.search.network import MESS_ODDS, NETWORK
from solver.search.vectors import UNITS, rectified_dot, sum_rows

BATCH = 256
# How much each error counts, beside the one in the chosen end's chance.
_AT_START, _CONTRAST, _UNLIKE_CONTRAST = 0.2, 2.0, 0.5
_DECAY = 0.05
_FIRST_ROW = np.zeros(1, np.uint16)


@vectorized
def _chance(network: Record, example: Record, units: Record) -> float:
    units[:] = 0
    sum_rows(units, network.rows, example.facts, example.count, units)
    odds = network.biases[example.head] + rectified_dot(units, network.heads[example.head])
    return 1 / (1 + math.exp(MESS_ODDS * example.mess - odds))


@vectorized
def _add_slope(network: Record, slope: Record, example: Record, units: Record, by: float) -> None:
    """Add the gradient of an example's log-odds, times `by`. This overwrites its `units`."""
    head, error = example.head, np.float32(by)
    slope.biases[head] += error
    for unit in range(UNITS):
        slope.heads[head, unit] += error * max(units[unit], np.float32(0))
        units[unit] = error * network.heads[head, unit] * (units[unit] > 0)
    for at in range(example.count):
        row = slope.rows[example.facts[at]]
        sum_rows(row, units, _FIRST_ROW, 1, row)


@compiled
def _add_batch(networks: Record, slopes: Record, examples: Record, picks: Record) -> None:
    network, slope, units = networks[0], slopes[0], np.zeros((3, UNITS), np.float32)
    for pick in picks:
        start, chosen, rival = examples[pick, START], examples[pick, CHOSEN], examples[pick, RIVAL]
        error = _chance(network, start, units[START]) - start.chance
        _add_slope(network, slope, start, units[START], _AT_START * error)
        said, apart = _chance(network, chosen, units[CHOSEN]), 0.0
        if rival.count:
            apart = said - _chance(network, rival, units[RIVAL]) - (chosen.chance - rival.chance)
            apart *= _CONTRAST if chosen.head == rival.head else _UNLIKE_CONTRAST
            _add_slope(network, slope, rival, units[RIVAL], -apart)
        _add_slope(network, slope, chosen, units[CHOSEN], said - start.chance + apart)


@vectorized
def _step(weights: Record, slope: Record, mean: Record, square: Record, rate: float) -> None:
    real = np.float32
    for at in range(len(weights)):
        # The tiny terms keep unused weights out of subnormal numbers, which are slow.
        mean[at] += real(0.1) * (slope[at] + real(1e-15) - mean[at])
        square[at] += real(0.002) * (slope[at] * slope[at] + real(1e-9) - square[at])
        pull = mean[at] / (np.sqrt(square[at]) + real(0.02))
        weights[at] -= real(rate) * (pull + real(_DECAY) * weights[at])
        slope[at] = 0


class Learner:
    def __init__(self, network: Record) -> None:
        self.network, self._slope = allocate(NETWORK), allocate(NETWORK)
        self.network[:] = network
        weights = self.network.view(np.float32)
        self._moments = np.zeros_like(weights), np.ones_like(weights)
        self._common_moments = np.zeros(UNITS, np.float32), np.ones(UNITS, np.float32)

    def learn(self, examples: Record, picks: Record, rate: float) -> None:
        """Take a step for each row of `picks`."""
        weights, slope = self.network.view(np.float32), self._slope.view(np.float32)
        heads, head_slopes = self.network["heads"][0], self._slope["heads"][0]
        for batch in picks:
            _add_batch(self.network, self._slope, examples, batch)
            # The heads also take one step together, so that each learns from all the examples.
            common = np.zeros(UNITS, np.float32)
            _step(common, head_slopes.sum(0), *self._common_moments, rate)
            heads += common
            _step(weights, slope, *self._moments, rate)
