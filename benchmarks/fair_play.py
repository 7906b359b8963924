"""
How often Auto wins alone, with no undo and no sight of the hidden cards.

    python -m benchmarks.fair_play [--first 1] [--deals 500] [--suits 1 2 4]

It plays as `spiderbot autoplay` does: `engine.hints.autoplay`, with plans from a real worker. The
time of a plan is what the bot waits for it, pipes and replay included.
"""

import argparse
import asyncio
import math
import time
from collections.abc import Sequence
from statistics import median, quantiles

from benchmarks.rig import machine
from engine import Round, Status
from engine.cards import MODES
from engine.deals import deal
from engine.hints import Plan, autoplay
from engine.view import View
from solver.client import Solver


async def measure_mode(solver: Solver, suits: int, numbers: range) -> str:
    waits, lengths = [], []

    async def planner(view: View) -> list[Plan]:
        start = time.perf_counter()
        plans = await solver.plans(view, player=0, wait=None)
        waits.append(1000 * (time.perf_counter() - start))
        return plans

    for number in numbers:
        game = await autoplay(Round.deal(number, suits), planner)
        if game.status is Status.WON:
            lengths.append(game.moves)
    share = len(lengths) / len(numbers)
    error = math.sqrt(share * (1 - share) / len(numbers))
    return (
        f"{suits}-suit: won {len(lengths)} of {len(numbers)} ({share:.1%}, standard error "
        f"{error:.1%}) in a median of {median(lengths or [0]):g} moves; a plan takes a median of "
        f"{median(waits):.1f} ms, 99% under {quantiles(waits, n=100)[-1]:.0f}, "
        f"at most {max(waits):.0f}"
    )


async def measure(modes: Sequence[int], numbers: range) -> None:
    solver = Solver(1)
    try:
        await solver.plans(deal(1, 1).view, player=0, wait=None)  # starts the worker
        for suits in modes:
            print(await measure_mode(solver, suits, numbers), flush=True)
    finally:
        await solver.close()


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure Auto.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--suits", type=int, choices=MODES, nargs="+", default=MODES)
    args = parser.parse_args()
    asyncio.run(measure(args.suits, range(args.first, args.first + args.deals)))
    print(machine())


if __name__ == "__main__":
    main()
