"""The stored form of a round's hints."""

import json
from typing import Any

from bot.storage.saved import Advice
from engine.cards import Suit
from engine.codes import Aim
from engine.hints import Hint
from engine.moves import Step
from engine.reasons import Reason


def write_advice(advice: Advice) -> str:
    hints = [
        [[Step(play).record for play in plan], [reason.code, reason.facts], useful]
        for plan, reason, useful in advice.hints
    ]
    return json.dumps({"hints": hints, "shown": advice.shown, "winning": advice.winning})


def read_advice(text: str) -> Advice:
    stored = json.loads(text)
    hints = (
        Hint(tuple(Step.from_record(record).play for record in plan), _read_reason(reason), useful)
        for plan, reason, useful in stored["hints"]
    )
    return Advice(tuple(hints), stored["shown"], stored["winning"])


def _read_reason(stored: list[Any]) -> Reason:
    code, facts = stored
    if "suit" in facts:
        facts["suit"] = Suit(facts["suit"])
    return Reason(Aim(code), facts)
