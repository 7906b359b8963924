"""From a Reason to its sentence."""

from collections.abc import Callable

from bot.words import notices, plans, races, refusals, review, rules
from bot.words.moves import describe
from engine.cards import Suit
from engine.reasons import Reason
from engine.telling import Told
from render.naming import suit_name

SENTENCES: dict[str, Callable[..., str]] = {
    **rules.SENTENCES,
    **refusals.SENTENCES,
    **notices.SENTENCES,
    **plans.SENTENCES,
    **review.SENTENCES,
    **races.SENTENCES,
}


def say(reason: Reason) -> str:
    return SENTENCES[reason.code](**{name: _worded(fact) for name, fact in reason.facts.items()})


def _worded(fact: object) -> object:
    match fact:
        case Reason():
            return say(fact)
        case Told():
            return describe(fact)
        case Suit():
            return suit_name(fact)
        case _:
            return fact
