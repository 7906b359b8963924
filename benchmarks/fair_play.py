"""
How often Auto wins alone, with no undo and no sight of the hidden cards.

    python -m benchmarks.fair_play [--first 1] [--deals 500] [--suits 1 2 4]

It plays as `spiderbot autoplay` does, with the worker's planner in this process so that each plan's
CPU time can be read. Before some plans it notes the odds that a review would show, and compares
them with the wins that follow.
"""

import argparse
import math
import time
from collections.abc import Sequence
from statistics import fmean, median, quantiles
from typing import NamedTuple

from benchmarks.rig import machine
from engine import Status
from engine.cards import MODES
from engine.gestures import gestures
from engine.hints import Plan
from engine.view import View
from solver.client import replay_plan
from solver.hints.odds import Judge, odds_for
from solver.hints.plans import Planner
from solver.workers.jobs import warm_up
from training.odds import PARTS, Case, auto_round, fifth

_REPORT_EVERY = 100


class Trial(NamedTuple):
    won: bool
    moves: int
    seconds: list[float]
    """For each plan."""
    gestures: list[int]
    """In each first hint."""
    cases: list[Case]


def play(number: int, suits: int, planner: Planner, judge: Judge) -> Trial:
    seconds, lengths = [], []

    def timed_plans(view: View) -> list[Plan]:
        start = time.process_time()
        plans = [replay_plan(view, plan) for plan in planner.plans(view)]
        seconds.append(time.process_time() - start)
        lengths.extend(len(list(gestures(view, plan))) for plan in plans[:1])
        return plans

    game, cases = auto_round(number, suits, timed_plans, judge)
    return Trial(game.status is Status.WON, game.moves, seconds, lengths, cases)


def strength(trials: Sequence[Trial]) -> str:
    lengths = [trial.moves for trial in trials if trial.won]
    times = [1000 * seconds for trial in trials for seconds in trial.seconds]
    steps = [count for trial in trials for count in trial.gestures]
    share = len(lengths) / len(trials)
    error = math.sqrt(share * (1 - share) / len(trials))
    return (
        f"won {len(lengths)} of {len(trials)} ({share:.1%}, standard error {error:.1%}) in a "
        f"median of {median(lengths or [0]):g} moves; a plan takes a median of {median(times):.1f} "
        f"ms of CPU, 99% under {quantiles(times, n=100)[-1]:.0f}, at most {max(times):.0f}, "
        f"{fmean(times):.1f} on average; it has a median of {median(steps):g} gestures, and 90% "
        f"have at most {quantiles(steps, n=10)[-1]:g}"
    )


def honesty(trials: Sequence[Trial], suits: int) -> str:
    """For each fifth of the range, the odds that were shown and the wins that followed."""
    shown = [
        (odds_for(case.cost, suits), case.won, deal)
        for deal, trial in enumerate(trials)
        for case in trial.cases
    ]
    lines = []
    for part in range(PARTS):
        if within := [row for row in shown if fifth(row[0]) == part]:
            odds, wins, deals = zip(*within, strict=True)
            lines.append(
                f"  shown {fmean(odds):.1%}, won {fmean(wins):.1%} "
                f"({len(within)} positions of {len(set(deals))} deals)"
            )
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure Auto.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--suits", type=int, choices=MODES, nargs="+", default=MODES)
    args = parser.parse_args()
    warm_up()
    planner, judge = Planner(), Judge()
    for suits in args.suits:
        trials = []
        for number in range(args.first, args.first + args.deals):
            trials.append(play(number, suits, planner, judge))
            if len(trials) % _REPORT_EVERY == 0 or len(trials) == args.deals:
                print(f"{suits}-suit: {strength(trials)}", flush=True)
        print(honesty(trials, suits), flush=True)
    print(machine())


if __name__ == "__main__":
    main()
