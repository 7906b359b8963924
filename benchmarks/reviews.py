"""
Whether a review finds a mistake that was planted, and leaves good play alone.

    .venv/bin/python -m benchmarks.reviews [--first 1] [--deals 40] [--suits 4]

Auto plays each deal twice: as it likes, and with one draw made early, at a random point where it
meant to turn a card. It plays on to the end from there. Both lines are reviewed.
"""

import argparse
import random
import time
from statistics import median

from benchmarks.rig import machine
from engine import Round
from engine.cards import MODES
from engine.following import autoplay
from engine.moves import DRAW
from solver.answers import Critique
from solver.hints.odds import Judge
from solver.hints.plans import Planner
from solver.hints.reviews import review
from solver.slices import complete
from solver.stretches import stretches


def plant(start: Round, own: Round, seed: int) -> Round:
    """Auto's round up to a point where it went on to turn a card, and a draw in place of that."""
    plays = [step.play for step in own.history]
    chances = [
        stretch.before
        for stretch in stretches(start.position, plays)[:-1]
        if stretch.view.can_draw and stretch.plays[-1] is not DRAW
    ]
    for play in plays[: random.Random(seed).choice(chances)]:
        start = start.apply(play)
    return start.apply(DRAW)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure reviews.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--suits", type=int, choices=MODES, default=4)
    args = parser.parse_args()
    planner, judge, seconds = Planner(), Judge(), []

    def reviewed(start: Round, end: Round) -> Critique:
        line = stretches(start.position, [step.play for step in end.history])
        began = time.process_time()
        critique = complete(review(judge, line))
        seconds.append(time.process_time() - began)
        return critique

    first = listed = sound = 0
    for number in range(args.first, args.first + args.deals):
        start = Round.deal(number, args.suits)
        own = autoplay(start, planner.plans)
        sound += reviewed(start, own).sound
        drawn = plant(start, own, number)
        steps = [m.step for m in reviewed(start, autoplay(drawn, planner.plans)).mistakes]
        first += steps[:1] == [len(drawn.history)]
        listed += len(drawn.history) in steps
    print(
        f"{args.suits}-suit, {args.deals} deals: the early draw came first in {first}, and was "
        f"listed in {listed}. Auto's own play was called sound in {sound}. A review takes a "
        f"median of {median(seconds):.2f} s of CPU, at most {max(seconds):.2f}."
    )
    print(machine())


if __name__ == "__main__":
    main()
