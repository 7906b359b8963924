"""
How well grades tell the deals that Auto wins from those that it loses.

    .venv/bin/python -m benchmarks.grades [--first 1] [--deals 200] [--suits 4]
"""

import argparse
import time

from benchmarks.rig import machine
from engine import Round, Status
from engine.cards import MODES
from engine.deals import deal
from engine.following import autoplay
from engine.grades import Grade
from solver.hints.grades import count_wins, grade_for
from solver.hints.odds import Judge
from solver.hints.plans import Planner
from solver.slices import complete


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure grades.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--suits", type=int, choices=MODES, default=4)
    args = parser.parse_args()
    numbers, judge, planner = range(args.first, args.first + args.deals), Judge(), Planner()
    judge.odds(deal(1, args.suits).view)  # loads the compiled code
    began = time.process_time()
    wins = {n: complete(count_wins(judge, deal(n, args.suits))) for n in numbers}
    print(f"A grade takes {(time.process_time() - began) / len(numbers):.2f} s of CPU.")
    for grade in (Grade.EASY, Grade.HARD):
        deals = [n for n in numbers if grade_for(args.suits, wins[n]) is grade]
        ends = [autoplay(Round.deal(n, args.suits), planner.plans).status for n in deals]
        won = ends.count(Status.WON)
        print(f"{grade}: Auto won {won} of {len(deals)} ({won / max(1, len(deals)):.0%})")
    print(machine())


if __name__ == "__main__":
    main()
