"""
Whether a review's reasons are true, and whether its accuracy tells good play from poor.

    .venv/bin/python -m benchmarks.coaching [--first 1] [--deals 34] [--suits 1 2 4]

Auto and a player who taps green buttons both play each deal, and both rounds are reviewed. Each
contrast in the green player's reviews is then tried by a search that shares no code with the
solver.
"""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from statistics import median

from benchmarks.rig import machine
from bot.games.coach.reviewing import WORTH_SAYING
from engine import Round
from engine.cards import MODES
from engine.deals import deal
from engine.following import autoplay
from engine.moves import Play
from solver.answers import Critique
from solver.hints.odds import Judge
from solver.hints.plans import Planner
from solver.hints.reviews import review
from solver.slices import complete
from solver.stretches import stretches
from solver.workers.jobs import warm_up
from tests.solver.refuting import refutes
from training.players import green_line

_TABLES = 20_000


def reasons(critiques: Sequence[Critique]) -> str:
    moments = [m for one in critiques for m in one.mistakes if m.cost >= WORTH_SAYING]
    proven = [moment for moment in moments if moment.contrast]
    tried = Counter(refutes(m.view, m.played, m.better, m.contrast, _TABLES) for m in proven)
    return (
        f"{len(proven)} of {len(moments)} moments have a contrast. The other search refutes "
        f"{tried[True]}, proves {tried[False]}, and finds nothing against {tried[None]} in "
        f"{_TABLES:,} tables"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the coach's reasons and accuracy.")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=34, help="in each mode")
    parser.add_argument("--suits", type=int, choices=MODES, nargs="+", default=MODES)
    args = parser.parse_args()
    warm_up()
    planner, judge, seconds = Planner(), Judge(), []

    def reviewed(number: int, suits: int, line: Sequence[Play]) -> Critique:
        began = time.process_time()
        critique = complete(review(judge, stretches(deal(number, suits), line)))
        seconds.append(time.process_time() - began)
        return critique

    for suits in args.suits:
        autos, greens = [], []
        for number in range(args.first, args.first + args.deals):
            own = autoplay(Round.deal(number, suits), planner.plans)
            autos.append(reviewed(number, suits, [step.play for step in own.history]).accuracy)
            greens.append(reviewed(number, suits, green_line(number, suits)))
        marks = [critique.accuracy for critique in greens]
        above = sum(auto > green for auto, green in zip(autos, marks, strict=True))
        print(
            f"{suits}-suit: Auto's accuracy is above green's on {above} of {args.deals} deals "
            f"(medians {median(autos):.0f} and {median(marks):.0f}). {reasons(greens)}.",
            flush=True,
        )
    print(f"A review takes a median of {median(seconds):.1f} s of CPU, at most {max(seconds):.1f}.")
    print(machine())


if __name__ == "__main__":
    main()
