"""A move in words. It is told by its cards, and a run by the card at its head."""

from collections.abc import Sequence

from bot.words.lists import all_of
from engine.gestures import as_one, gestures, legal_gestures, to_first_gap
from engine.moves import Move, Play
from engine.piles import PileMove
from engine.telling import Told, tell
from engine.view import View
from render.language import Phrase, Plural, Sense

_DRAW = Phrase("a draw of ten cards")
_ONTO = Phrase("{cards} onto {card}")
_INTO = Phrase("{cards} into the empty column")
_ONTO_COLUMN = Phrase("{cards} onto {card}, column {source} to {target}")
_INTO_COLUMN = Phrase("{cards} from column {source} into empty column {target}")
_ROUTE = Plural("{n} move, by way of column {via}", "{n} moves, by way of column {via}")
_COLUMN = Sense("a column's button", "Col {column}")
_MOVES_LISTED = 8


def describe(told: Told) -> str:
    """Such as `J♠ onto Q♥, column 8 to 7`."""
    play, cards, onto = told
    if not isinstance(play, Move):
        return _DRAW()
    phrase = _ONTO_COLUMN if onto else _INTO_COLUMN
    return phrase(cards=cards[0], card=onto, source=play.source + 1, target=play.target + 1)


def by_its_cards(told: Told) -> str:
    """Such as `J♠ onto Q♥`."""
    play, cards, onto = told
    if not isinstance(play, Move):
        return _DRAW()
    return _ONTO(cards=cards[0], card=onto) if onto else _INTO(cards=cards[0])


def as_typed(told: Told) -> str:
    """Such as `8-7 · J♠ onto Q♥`, which reads back as the same move. Only for those who type."""
    return f"{told.play} · {by_its_cards(told)}"


def describe_line(view: View, plays: Sequence[Play]) -> str:
    """The first few gestures from `view` on. Only the last of them may show a new card."""
    said = [_briefly(before, as_one(one)) for before, one in gestures(view, plays)]
    return "; ".join([*said[:_MOVES_LISTED], "…"] if said[_MOVES_LISTED:] else said)


def _briefly(view: View, play: Play) -> str:
    """By its cards alone, unless they could mean another move too."""
    told = tell(view, play)
    others = (tell(view, as_one(one)) for one in to_first_gap(view, legal_gestures(view)))
    twins = sum((other.cards[:1], other.onto) == (told.cards[:1], told.onto) for other in others)
    return describe(told) if twins > 1 else by_its_cards(told)


def describe_pile(view: View, pile: PileMove) -> str:
    return f"{describe(tell(view, as_one(pile)))} ({route(pile)})"


def route(pile: PileMove) -> str:
    return _ROUTE(len(pile.moves), via=all_of(column + 1 for column in pile.via))


def on_button(view: View, play: Move | PileMove) -> str:
    """Such as `J♠→Q♥`. A pile move has a double arrow, and an empty column is a box."""
    _, cards, onto = tell(view, as_one(play))
    return f"{cards[0]}{'⇒' if isinstance(play, PileMove) else '→'}{onto or '□'}"


def to_choose(view: View, column: int) -> str:
    """For the button of a column that has several moves, and asks which."""
    return f"{view.columns[column][-view.movable[column]]}→…"


def column_label(column: int) -> str:
    """A bare number on a button would read as a rank."""
    return _COLUMN(column=column + 1)
