"""
Prints the marks that come nearest to making a quarter of these deals hard, and a quarter easy.

    .venv/bin/python -m training.grades [--first 1] [--deals 200] [--suits 4]

Copy them into `GRADE_SCALES` in solver/hints/grades.py. Then measure them on other deals.
"""

import argparse
from collections.abc import Sequence

from engine.cards import MODES
from engine.deals import deal
from solver.hints.grades import count_wins
from solver.hints.odds import Judge
from solver.slices import complete


def marks(wins: Sequence[int]) -> str:
    quarter = len(wins) / 4
    hard = min(set(wins), key=lambda mark: abs(sum(n <= mark for n in wins) - quarter))
    easy = min(set(wins), key=lambda mark: abs(sum(n >= mark for n in wins) - quarter))
    counts = [wins.count(n) for n in range(max(wins) + 1)]
    return f"hard={hard}, easy={easy}; deals by number of wins: {counts}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the marks for an easy and a hard deal.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--suits", type=int, choices=MODES, default=4)
    args = parser.parse_args()
    numbers, judge = range(args.first, args.first + args.deals), Judge()
    print(marks([complete(count_wins(judge, deal(number, args.suits))) for number in numbers]))


if __name__ == "__main__":
    main()
