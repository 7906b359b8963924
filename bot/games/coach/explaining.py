"""
What sets a better plan apart from the play that was made.

The search gives odds and no reasons, so only what can be seen on the table is said.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import pairwise

from engine.cards import KING, Card
from engine.moves import Move, Play
from engine.ranking import effect
from engine.reasons import Reason, because
from engine.view import RUNS_TO_WIN, View


class Summing(StrEnum):
    """A review in one sentence."""

    WELL_WON = auto()
    WON_ANYWAY = auto()
    BAD_CARDS = auto()
    STILL_OPEN = auto()
    COSTLY_MOVES = auto()


class Flaw(StrEnum):
    """What was wrong with the play. Columns count from 1."""

    DREW_EARLY = auto()
    DREW_UNTIDY = auto()
    TOO_SOON = auto()
    SPENT_GAP = auto()  # column
    SPLIT_RUN = auto()  # column
    WRONG_PLACE = auto()  # card, column (where the plan puts it)
    COVERED = auto()  # card


class Merit(StrEnum):
    """What the plan achieves."""

    WINS = auto()
    FINISHES = auto()  # n
    LEAVES_GAPS = auto()  # n
    BORROWS_GAP = auto()
    JOINS = auto()  # n
    TURNS = auto()  # column
    TURNS_LAST = auto()  # column
    DRAWS = auto()


def flaw(view: View, played: Play, plan: Sequence[Play]) -> Reason | None:
    if not isinstance(played, Move):
        return because(Flaw.DREW_EARLY if isinstance(plan[-1], Move) else Flaw.DREW_UNTIDY)
    source, target = played.source, played.target
    card, onto = view.columns[source][-played.size], view.columns[target]
    moves = _moves(view, plan)
    # Only until the plan first touches that column are its cards as the player had them.
    there, first = next(((v, m) for v, m in moves if source in (m.source, m.target)), (view, None))
    if first and (first.source, first.size) == (source, played.size):
        if first != plan[0] and there.columns[first.target][-1:] == onto[-1:]:
            return because(Flaw.TOO_SOON)
        if not played.fills or first == plan[0]:
            return because(Flaw.WRONG_PLACE, card=card, column=first.target + 1)
    if played.fills:
        return because(Flaw.SPENT_GAP, column=target + 1)
    if played.size < view.movable[source] and not effect(view, played).lengthens:
        return because(Flaw.SPLIT_RUN, column=source + 1)
    if onto and any(target in (move.source, move.target) for _, move in moves):
        return because(Flaw.COVERED, card=onto[-1])
    return None


def merits(view: View, plan: Sequence[Play]) -> tuple[Reason, ...]:
    """In the order in which they come about."""
    moves = _moves(view, plan)
    end = moves[-1][0].after(moves[-1][1]) if moves else view
    if len(end.finished) == RUNS_TO_WIN:
        return (because(Merit.WINS),)
    found = []
    if (joins := _joins(end) - _joins(view)) > 0:
        found.append(because(Merit.JOINS, n=joins))
    if runs := len(end.finished) - len(view.finished):
        found.append(because(Merit.FINISHES, n=runs))
    if gaps := _gaps(end):
        found.append(because(Merit.LEAVES_GAPS, n=gaps))
    elif not _gaps(view) and any(_gaps(here) for here, _ in moves):
        found.append(because(Merit.BORROWS_GAP))
    for column, (pile, hidden) in enumerate(zip(end.columns, end.hidden, strict=True), start=1):
        if hidden and not pile:
            found.append(because(Merit.TURNS_LAST if hidden == 1 else Merit.TURNS, column=column))
    if not isinstance(plan[-1], Move):
        found.append(because(Merit.DRAWS))
    return tuple(found)


def _moves(view: View, plan: Sequence[Play]) -> list[tuple[View, Move]]:
    """Each card move of the plan, with the view before it."""
    moves = []
    for play in plan:
        if isinstance(play, Move):
            moves.append((view, play))
            view = view.after(play)
    return moves


def _gaps(view: View) -> int:
    return sum(not (pile or down) for pile, down in zip(view.columns, view.hidden, strict=True))


def _joins(view: View) -> int:
    """How many cards lie on the next higher of their suit, finished runs included."""
    pairs = (pair for pile in view.columns for pair in pairwise(pile))
    joined = sum(under == Card(card.rank + 1, card.suit) for under, card in pairs)
    return joined + (KING - 1) * len(view.finished)
