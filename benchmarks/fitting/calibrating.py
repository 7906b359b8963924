"""Fits the line that turns what the network says into the odds that Auto really has."""

from collections.abc import Sequence

import numpy as np

from benchmarks.fair_play import Trial, play
from benchmarks.fitting import FIRST_DEAL
from benchmarks.odds import SURE, cases
from solver.search.judging import Judge
from solver.search.network import SCALE
from solver.search.planning import Planner

DEALS = {4: 400}
"""By mode, Auto's own rounds."""
_HASTY = {1: 500, 2: 200}
"""By mode, a hasty player's positions in each fifth, where Auto's own rounds seldom fall low."""
_PULL = 20.0  # towards leaving the network as it is, for a mode with few losses to learn from


def calibrate(suits: int) -> dict[str, float]:
    if suits in _HASTY:
        found = cases(suits, FIRST_DEAL, _HASTY[suits])
        return fit_line([Trial(case.won, 0, [], [case.cost]) for case in found])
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
