"""Gradient descent for the network, with Adam."""

import numpy as np

from benchmarks.fitting.jit import vectorized
from benchmarks.fitting.model import MODEL, OF_MIXED
from benchmarks.fitting.slopes import TALLY, add_batch
from benchmarks.fitting.themes import gather, list_links, spread
from engine.view import COLUMNS
from solver.search.compiling import Record, allocate
from solver.search.features import FEATURES, SUIT_AT_HAND, SUPPLY
from solver.search.network import OF_TABLE
from solver.search.table_facts import SUITS
from solver.search.vectors import MIXED, POOLED, UNITS

BATCH = 384
DAMPING = 0.01
"""Adam's epsilon. With more, rare facts learn slowly, and noise cannot undo what they know."""
_DECAY = 0.03
_STEERING = 0.05
_KINDS = np.searchsorted([SUIT_AT_HAND, SUPPLY], np.arange(FEATURES), side="right")
"""The sum that each fact goes into."""
_PER_EXAMPLE = np.array([[COLUMNS], [SUITS], [1], [1]], np.float32)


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
    for fact in range(FEATURES):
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
        self._themes = np.zeros((2, self._links["theme"].max() + 1, UNITS), np.float32)
        self._moments = _moments(self._model.view(np.float32).size), _moments(self._themes[0].size)

    def learn(self, examples: Record, picks: Record, rate: float, fresh: float) -> None:
        """Take a step for each row of `picks`, and make the result so much of the average."""
        weights, (change, theme_slope) = self._model.view(np.float32), self._themes
        slope = self._tally["slope"]
        for batch in picks:
            self._tally.view(np.uint8)[:] = self._themes[:] = 0
            add_batch(self._model, self._tally, examples, batch, self._emphasis)
            self._centre()
            gather(self._links, slope["rows"][0], theme_slope)
            _step(change.ravel(), theme_slope.ravel(), self._moments[1], rate, self._damping)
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
