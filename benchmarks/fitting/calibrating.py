"""Fits the line that turns what the network says into the odds that Auto really has."""

from collections.abc import Sequence

import numpy as np

from benchmarks.fair_play import Trial, play
from benchmarks.fitting import FIRST_DEAL
from solver.search.judging import Judge
from solver.search.network import SCALE
from solver.search.planning import Planner

DEALS = {1: 300, 2: 1000, 4: 400}
SURE = 8 * SCALE  # a cost beyond this is a found win or a dead end, not an opinion
_PULL = 20.0  # towards leaving the network as it is, for a mode with few losses to learn from


def calibrate(suits: int) -> dict[str, float]:
    planner, judge = Planner(), Judge()
    numbers = range(FIRST_DEAL, FIRST_DEAL + DEALS[suits])
    return fit_line([play(number, suits, planner, judge) for number in numbers])


def fit_line(trials: Sequence[Trial]) -> dict[str, float]:
    """Logistic regression of a loss on the cost, by Newton's method."""
    rows = np.array(
        [
            (cost / SCALE, 1, not trial.won)
            for trial in trials
            for cost in trial.costs
            if abs(cost) < SURE
        ]
    )
    terms, lost, plain = rows[:, :2], rows[:, 2], np.array([1.0, 0.0])
    line = plain.copy()
    for _ in range(20):
        said = 1 / (1 + np.exp(-terms @ line))
        curve = (terms.T * said * (1 - said)) @ terms + _PULL * np.eye(2)
        line -= np.linalg.solve(curve, terms.T @ (said - lost) + _PULL * (line - plain))
    return {"slope": round(float(line[0]), 3), "offset": round(line[1] * SCALE)}
