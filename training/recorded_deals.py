"""
Records how the shipped weights play a few deals, so that a test notices any change in their play.

    python -m training.recorded_deals

Run it only after a change that is meant to alter the searches or their weights.
"""

import json
from pathlib import Path

from engine import Round
from engine.cards import MODES
from engine.following import autoplay
from engine.hints import Plan
from engine.view import View
from solver.client import replay_plan
from solver.full_search.solving import solve
from solver.hints.odds import Judge
from solver.hints.plans import EFFORTS, Planner
from solver.slices import complete

RECORDING = Path(__file__).with_suffix(".json")
DEALS = (20_001, 20_002, 20_003)
_QUICK_EFFORTS = [
    effort._replace(
        width=32, work=effort.work // 100, draw_work=effort.draw_work // 100, glances=16
    )
    for effort in EFFORTS
]
"""Auto's own steps with far less work in each, so that a round takes a moment."""


def play(number: int, suits: int) -> dict[str, object]:
    """The odds at the deal, the line of a quick Auto, and the solver's line."""
    planner, start = Planner(_QUICK_EFFORTS), Round.deal(number, suits)

    def plans(view: View) -> list[Plan]:
        return [replay_plan(view, plan) for plan in planner.plans(view)]

    _, winning_line = complete(solve(start.position))
    return {
        "deal": number,
        "suits": suits,
        "odds": round(Judge().odds(start.view), 4),
        "auto": " ".join(str(step.play) for step in autoplay(start, plans).history),
        "solver": " ".join(map(str, winning_line)),
    }


if __name__ == "__main__":
    played = [play(number, suits) for suits in MODES for number in DEALS]
    RECORDING.write_text(json.dumps(played, indent=2) + "\n", encoding="utf-8")
