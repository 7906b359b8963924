"""
Records how the shipped weights play a few deals, so that a test notices any change in their play.

    python -m training.recorded_deals

Run it only after a change that is meant to alter the searches or their weights.
"""

import json
from pathlib import Path

from engine import Round
from engine.cards import MODES
from solver.full_search.solving import solve
from solver.hints.odds import Judge
from solver.slices import complete
from training.auto_lines import auto_line, planner_at

RECORDING = Path(__file__).with_suffix(".json")
DEALS = (20_001, 20_002, 20_003)
_WORK = 0.01
"""The share of Auto's usual work, so that a round takes a moment."""


def play(number: int, suits: int) -> dict[str, object]:
    """The odds at the deal, the line of a quick Auto, and the solver's line."""
    start = Round.deal(number, suits)
    _, winning_line = complete(solve(start.position))
    return {
        "deal": number,
        "suits": suits,
        "odds": round(Judge().odds(start.view), 4),
        "auto": auto_line(planner_at(_WORK), number, suits),
        "solver": " ".join(map(str, winning_line)),
    }


if __name__ == "__main__":
    played = [play(number, suits) for suits in MODES for number in DEALS]
    RECORDING.write_text(json.dumps(played, indent=2) + "\n", encoding="utf-8")
