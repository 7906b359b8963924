"""
Checks the advice in /help: the green player, against the same player with one habit.

    .venv/bin/python -m benchmarks.strategy [--first 1] [--deals 200] [--suits 2]

A habit is a bonus on some moves. Wins are few and noisy, so each habit is also compared with the
green player, deal by deal, on the face-down cards that are left at the end.
"""

import argparse
import math
import random
from collections.abc import Callable
from itertools import pairwise
from statistics import mean, stdev
from unittest.mock import patch

from engine.cards import KING, MODES
from engine.deals import deal
from engine.greens import RatedPlay, Survey
from engine.moves import Move
from engine.piles import PileMove
from engine.view import RUNS_TO_WIN, View
from training.players import tap_greens

Habit = Callable[[View, Move | PileMove], float]


def in_suit(view: View, play: Move | PileMove) -> bool:
    onto = view.columns[play.target]
    return bool(onto) and onto[-1].suit is view.columns[play.source][-play.size].suit


def fills(view: View, play: Move | PileMove) -> bool:
    return not view.columns[play.target]


def turns(view: View, play: Move | PileMove) -> bool:
    return play.size == len(view.columns[play.source]) and view.hidden[play.source] > 0


def builds_idly(view: View, play: Move | PileMove) -> bool:
    return not (in_suit(view, play) or fills(view, play) or turns(view, play))


def tangles(view: View, play: Move | PileMove) -> int:
    """How many cards lie out of order under those that move."""
    rest = view.columns[play.source][: -play.size]
    return len(rest[:1]) + sum(high.rank != low.rank + 1 for high, low in pairwise(rest))


def parks_king(view: View, play: Move | PileMove) -> bool:
    return view.columns[play.source][-play.size].rank == KING


HABITS: dict[str, Habit] = {
    "Prefers another suit": lambda view, play: -8 * in_suit(view, play),
    "Builds off suit without turning a card": lambda view, play: 15 * builds_idly(view, play),
    "Fills an empty column at once": lambda view, play: 20 * fills(view, play),
    "Draws once no card can be turned": lambda view, play: -50 * (not turns(view, play)),
    "Turns the deepest column first": lambda v, play: 3 * turns(v, play) * v.hidden[play.source],
    "Turns the shallowest first": lambda v, play: 3 * turns(v, play) * (6 - v.hidden[play.source]),
    "Digs in the most tangled column first": lambda view, play: 5 * tangles(view, play),
    "Leaves Kings where they lie": lambda view, play: -50 * parks_king(view, play),
    "Gives each empty column to a King": lambda view, play: 30 * parks_king(view, play),
}


def play_all(habit: Habit, suits: int, numbers: range) -> tuple[int, list[int]]:
    """How many deals are won, and the cards left face down in each."""

    class Habitual(Survey):
        def rate(self, play: Move | PileMove) -> RatedPlay:
            headway, merit, _ = super().rate(play)
            return headway, merit + habit(self.view, play), play

    with patch("engine.ranking.Survey", Habitual):
        ends = [[*tap_greens(deal(n, suits), random.Random(n))][-1].view for n in numbers]
    return sum(len(end.finished) == RUNS_TO_WIN for end in ends), [sum(e.hidden) for e in ends]


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the guide's advice.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--suits", type=int, choices=MODES, default=2)
    args = parser.parse_args()
    numbers = range(args.first, args.first + args.deals)
    won, usual = play_all(lambda view, play: 0, args.suits, numbers)
    print(f"The green player: won {won} of {args.deals}, with {mean(usual):.1f} cards face down")
    for name, habit in HABITS.items():
        won, left = play_all(habit, args.suits, numbers)
        more = [these - those for these, those in zip(left, usual, strict=True)]
        error = stdev(more) / math.sqrt(len(more))
        print(
            f"{name}: won {won}, {mean(more):+.1f} cards (standard error {error:.1f})", flush=True
        )


if __name__ == "__main__":
    main()
