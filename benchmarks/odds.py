"""
Whether the odds that a review shows come true, with as many positions in each fifth of the range.

    .venv/bin/python -m benchmarks.odds [--first 1] [--each 200] [--suits 1 2 4]

Auto's own rounds seldom fall low in one suit, and people's do. So the positions come from a player
who taps green buttons and now and then draws too soon. Auto plays on from each.
"""

import argparse
import itertools
import math
import random
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from benchmarks.fair_play import PARTS, fifth
from benchmarks.greens import tap_greens
from benchmarks.rig import machine
from engine import Position, Round, Status
from engine.cards import MODES
from engine.deals import deal
from engine.following import autoplay
from engine.moves import DRAW
from solver.search.judging import Judge, odds_for
from solver.search.network import SCALE
from solver.search.planning import Planner

SURE = 8 * SCALE  # a cost beyond this is a found win or a dead end, not an opinion
_WIDTH = 48  # as in a review
_MOST_HASTE = 0.5
_LOOKED_AT = 0.15


class Case(NamedTuple):
    cost: int
    won: bool


def hasty_round(number: int, suits: int) -> Iterator[Position]:
    """Some of its positions, chosen without regard to what came after."""
    chance, position = random.Random(number), deal(number, suits)
    haste = chance.uniform(0, _MOST_HASTE)
    while following := next(tap_greens(position, chance), None):
        hurried = position.view.can_draw and chance.random() < haste
        position = position.apply(DRAW)[0] if hurried else following
        if chance.random() < _LOOKED_AT:
            yield position


def cases(suits: int, first: int, each: int) -> Iterator[Case]:
    """So many in each fifth. A deal gives a fifth one at most, so they are independent."""
    planner, judge, wanted = Planner(), Judge(), [each] * PARTS
    for number in itertools.count(first):
        open_parts = {part for part in range(PARTS) if wanted[part]}
        if not open_parts:
            return
        for position in hasty_round(number, suits):
            cost = judge.cost(position.view, _WIDTH)
            if cost <= -SURE:
                break
            if cost < SURE and (part := fifth(odds_for(cost, suits))) in open_parts:
                open_parts.remove(part)
                wanted[part] -= 1
                yield Case(cost, autoplay(Round(position), planner.plans).status is Status.WON)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the odds that reviews show.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--each", type=int, default=200, help="positions in each fifth")
    parser.add_argument("--suits", type=int, choices=MODES, nargs="+", default=MODES)
    args = parser.parse_args()
    for suits in args.suits:
        found = list(cases(suits, args.first, args.each))
        for part in range(PARTS):
            within = [case for case in found if fifth(odds_for(case.cost, suits)) == part]
            shown = fmean(odds_for(case.cost, suits) for case in within)
            won = fmean(case.won for case in within)
            error = math.sqrt(won * (1 - won) / len(within))
            print(f"{suits}-suit: shown {shown:.1%}, won {won:.1%} (standard error {error:.1%})")
    print(machine())


if __name__ == "__main__":
    main()
