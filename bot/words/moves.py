"""A move in words."""

from bot.words.lists import all_of
from engine.cards import Pile
from engine.moves import Move
from engine.piles import PileMove
from engine.telling import Told
from render.language import Phrase, Plural

_DRAW = Phrase("draw ten cards")
_RUN = Phrase("{high} to {low}")
_ONTO = Phrase("{cards} onto {card}")
_INTO = Phrase("{cards} into the empty column")
_PILE = Plural(
    "{cards} to column {column}, by way of {via} · {n} move",
    "{cards} to column {column}, by way of {via} · {n} moves",
)
_CARDS_LISTED = 4


def describe(told: Told) -> str:
    """Such as `3-7 · 5♥ onto 6♥`, which reads back as the same move."""
    return f"{told.play} · {by_its_cards(told)}"


def by_its_cards(told: Told) -> str:
    """Such as `5♥ onto 6♥`."""
    play, cards, onto = told
    if not isinstance(play, Move):
        return _DRAW()
    moved = str(cards[0]) if len(cards) == 1 else _RUN(high=cards[0], low=cards[-1])
    return _ONTO(cards=moved, card=onto) if onto else _INTO(cards=moved)


def describe_pile(pile: PileMove, column: Pile) -> str:
    """`column` ends in the pile."""
    cards = [str(card) for card in column[-pile.size :]]
    if len(cards) > _CARDS_LISTED:
        cards[1:-1] = ["…"]
    via = all_of(column + 1 for column in pile.via)
    return _PILE(len(pile.moves), cards=" ".join(cards), column=pile.target + 1, via=via)
