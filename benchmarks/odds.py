"""
Whether the odds that a review shows come true, with as many positions in each fifth of the range.

    .venv/bin/python -m benchmarks.odds [--first 1] [--each 200] [--suits 1 2 4]

Auto's own rounds seldom fall low in one suit, and people's do. So the positions come from a player
who taps green buttons and now and then draws too soon. Auto plays on from each.
"""

import argparse
import math
from statistics import fmean

from benchmarks.rig import machine
from engine.cards import MODES
from solver.hints.odds import odds_for
from training.odds import PARTS, fifth, hasty_cases


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the odds that reviews show.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--each", type=int, default=200, help="positions in each fifth")
    parser.add_argument("--suits", type=int, choices=MODES, nargs="+", default=MODES)
    args = parser.parse_args()
    for suits in args.suits:
        found = list(hasty_cases(suits, args.first, args.each))
        for part in range(PARTS):
            within = [case for case in found if fifth(odds_for(case.cost, suits)) == part]
            shown = fmean(odds_for(case.cost, suits) for case in within)
            won = fmean(case.won for case in within)
            error = math.sqrt(won * (1 - won) / len(within))
            print(f"{suits}-suit: shown {shown:.1%}, won {won:.1%} (standard error {error:.1%})")
    print(machine())


if __name__ == "__main__":
    main()
