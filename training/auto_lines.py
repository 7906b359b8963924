"""
Prints Auto's line on each deal from a number up, for `compare.py`.

That runs this file against each version's own packages, so it uses only what every version has.
"""

import itertools
import sys

from engine import Round
from engine.following import autoplay
from engine.hints import Plan
from engine.view import View
from solver.client import replay_plan
from solver.hints.plans import EFFORTS, Planner


def planner_at(share: float) -> Planner:
    """Auto's own steps, with this share of the work in each."""
    return Planner(
        [
            effort._replace(
                width=max(round(effort.width * share), 4),
                work=round(effort.work * share),
                draw_work=round(effort.draw_work * share),
                glances=max(round(effort.glances * share), 16),
            )
            for effort in EFFORTS
        ]
    )


def auto_line(planner: Planner, number: int, suits: int) -> str:
    def plans(view: View) -> list[Plan]:
        return [replay_plan(view, plan) for plan in planner.plans(view)]

    game = autoplay(Round.deal(number, suits), plans)
    return " ".join(str(step.play) for step in game.history)


if __name__ == "__main__":
    suits, first, planner = int(sys.argv[1]), int(sys.argv[2]), planner_at(float(sys.argv[3]))
    for number in itertools.count(first):
        print(auto_line(planner, number, suits), flush=True)
