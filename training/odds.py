"""Fits the slope and the offset that turn what a network says into Auto's real odds."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from engine import Round, Status
from engine.following import PlansFor, autoplay
from engine.hints import Plan
from engine.view import View
from solver.client import replay_plan
from solver.hints.network import SCALE
from solver.hints.odds import Judge, odds_for
from solver.hints.plans import Planner
from training import FIRST_DEAL
from training.players import hasty_round

PARTS = 5
SURE = 8 * SCALE  # a cost beyond this is a found win or a dead end, not an opinion
_AUTO_DEALS = {4: 400}
"""By mode, Auto's own rounds."""
_HASTY_CASES = {1: 500, 2: 200}
"""By mode, a hasty player's positions in each fifth, where Auto's own rounds seldom fall low."""
_JUDGED_EVERY, _JUDGED_WIDTH = 5, 128
_REVIEW_WIDTH = 48
_PULL = 20.0  # towards leaving the network as it is, for a mode with few losses to learn from


class Case(NamedTuple):
    """What the network said of a position, and whether Auto went on to win from it."""

    cost: int
    won: bool


def fifth(odds: float) -> int:
    return min(int(odds * PARTS), PARTS - 1)


def auto_round(
    number: int, suits: int, plans_for: PlansFor, judge: Judge
) -> tuple[Round, list[Case]]:
    """Auto's round of a deal, and a case for some of its positions."""
    costs, turns = [], itertools.count(number)

    def plans(view: View) -> list[Plan]:
        if next(turns) % _JUDGED_EVERY == 0:
            costs.append(judge.cost(view, _JUDGED_WIDTH))
        return list(plans_for(view))

    game = autoplay(Round.deal(number, suits), plans)
    return game, [Case(cost, game.status is Status.WON) for cost in costs]


def hasty_cases(suits: int, first: int, each: int) -> Iterator[Case]:
    """So many in each fifth. A deal gives a fifth one at most, so they are independent."""
    planner, judge, wanted = Planner(), Judge(), [each] * PARTS
    for number in itertools.count(first):
        open_parts = {part for part in range(PARTS) if wanted[part]}
        if not open_parts:
            return
        for position in hasty_round(number, suits):
            cost = judge.cost(position.view, _REVIEW_WIDTH)
            if cost <= -SURE:
                break
            if cost < SURE and (part := fifth(odds_for(cost, suits))) in open_parts:
                open_parts.remove(part)
                wanted[part] -= 1
                yield Case(cost, autoplay(Round(position), planner.plans).status is Status.WON)


def calibrate(suits: int) -> dict[str, float]:
    if suits in _HASTY_CASES:
        return fit_calibration(hasty_cases(suits, FIRST_DEAL, _HASTY_CASES[suits]))
    planner, judge, cases = Planner(), Judge(), []

    def plans(view: View) -> list[Plan]:
        return [replay_plan(view, plan) for plan in planner.plans(view)]

    for number in range(FIRST_DEAL, FIRST_DEAL + _AUTO_DEALS[suits]):
        cases += auto_round(number, suits, plans, judge)[1]
    return fit_calibration(cases)


def fit_calibration(cases: Iterable[Case]) -> dict[str, float]:
    """Logistic regression of a loss on the cost, by Newton's method."""
    rows = np.array([(cost / SCALE, 1, not won) for cost, won in cases if abs(cost) < SURE])
    terms, lost, plain = rows[:, :2], rows[:, 2], np.array([1.0, 0.0])
    fit = plain.copy()
    for _ in range(20):
        said = 1 / (1 + np.exp(-terms @ fit))
        curve = (terms.T * said * (1 - said)) @ terms + _PULL * np.eye(2)
        fit -= np.linalg.solve(curve, terms.T @ (said - lost) + _PULL * (fit - plain))
    return {"slope": round(float(fit[0]), 3), "offset": round(fit[1] * SCALE)}
