"""
How far the green buttons alone take a player, and what they cost.

    .venv/bin/python -m benchmarks.greens [--first 1] [--deals 500] [--suits 1 2 4]

The player taps a green column button at random, else Draw, and stops when there is neither. While
an empty column bars the draw, a move that fills it is green, so that needs no rule of its own.
"""

import argparse
import math
import random
import time
from statistics import median, quantiles

from benchmarks.rig import machine
from engine.cards import MODES
from engine.deals import deal
from engine.ranking import choices
from engine.view import RUNS_TO_WIN
from training.players import tap_greens


def measure(suits: int, numbers: range) -> str:
    won, costs = 0, []
    for number in numbers:
        positions = list(tap_greens(deal(number, suits), random.Random(number)))
        won += len(positions[-1].finished) == RUNS_TO_WIN
        for position in positions[number % 10 :: 10]:
            start = time.process_time()
            choices(position.view)
            costs.append(1000 * (time.process_time() - start))
    share = won / len(numbers)
    error = math.sqrt(share * (1 - share) / len(numbers))
    return (
        f"{suits}-suit: won {won} of {len(numbers)} ({share:.1%}, standard error {error:.1%}); "
        f"ranking takes a median of {median(costs):.2f} ms, "
        f"99% under {quantiles(costs, n=100)[-1]:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Follow the green buttons.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--suits", type=int, choices=MODES, nargs="+", default=MODES)
    args = parser.parse_args()
    for suits in args.suits:
        print(measure(suits, range(args.first, args.first + args.deals)), flush=True)
    print(machine())


if __name__ == "__main__":
    main()
