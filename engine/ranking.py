"""
Quick orders of the moves, from the visible cards alone.

`ranked` is the plain rule that a typed column follows. `choices` is the board's advice.
"""

from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from engine.cards import KING
from engine.greens import AS_GOOD, DRAW_MERIT, Headway, RatedPlay, Survey
from engine.moves import Move
from engine.piles import PileMove, distinct_pile_moves
from engine.view import View


class Effect(NamedTuple):
    """What a move is seen to do."""

    finishes: bool
    turns: bool
    empties: bool
    lengthens: bool
    """It makes a same-suit run longer than the one that the cards were part of."""

    @property
    def progress(self) -> bool:
        return any(self)


def effect(view: View, move: Move) -> Effect:
    source, target, size, fills = move
    pile, onto, movable = view.columns[source], view.columns[target], view.movable
    joined = size + movable[target] if onto and onto[-1].suit is pile[-1].suit else 0
    clears, covered = size == len(pile), view.hidden[source] > 0
    return Effect(
        joined == KING,
        clears and covered,
        clears and not covered and not fills,
        joined > movable[source],
    )


def ranked(view: View) -> list[Move]:
    """Every card move, best first. Those that make progress come before all others."""
    return sorted(view.card_moves, key=lambda move: _merit(view, move), reverse=True)


def best_place(view: View, source: int, size: int | None = None) -> Move | None:
    """Where a column goes when no target is named: its own suit, another, an empty column."""
    return next((m for m in ranked(view) if m.source == source and size in (None, m.size)), None)


def _merit(view: View, move: Move) -> tuple[int, ...]:
    does, target = effect(view, move), move.target
    whole = move.size == view.movable[move.source]
    # Among equal targets the tallest takes the cards, which leaves short columns to be emptied.
    fit = (not move.fills, view.movable[target], view.hidden[target] + len(view.columns[target]))
    return (does.progress, does.finishes, does.lengthens, whole, *fit)


class Choice(NamedTuple):
    play: Move | PileMove
    green: bool
    """It is among the best now. Playing only green moves never brings a position back."""


def choices(view: View) -> tuple[Choice, ...]:
    """Every single move and every distinct pile move, best first."""
    first_gap = view.empty_columns[:1]
    singles, repeats = [], []
    for move in view.card_moves:
        if move.fills and move.target not in first_gap:
            repeats.append(Choice(move, False))
        else:
            singles.append(move)
    return (*_ordered(view, singles), *repeats)


def by_column(view: View) -> tuple[Choice, ...]:
    """The moves of `choices` from left to right, which tells nothing of their worth."""
    plays: list[Move | PileMove] = [*view.card_moves, *distinct_pile_moves(view)]
    plays.sort(key=lambda play: (play.source, play.target, -play.size))
    return tuple(Choice(play, False) for play in plays)


def different(order: Iterable[Choice]) -> list[Choice]:
    """Each move at its first place only. Empty columns are all alike."""
    found: dict[object, Choice] = {}
    for choice in order:
        play = choice.play
        fills = isinstance(play, Move) and play.fills
        found.setdefault((play.source, None if fills else play.target, play.size), choice)
    return list(found.values())


def buttons(ranking: tuple[Choice, ...]) -> dict[int, Choice]:
    """Each column's first choice, best first."""
    found: dict[int, Choice] = {}
    for choice in ranking:
        found.setdefault(choice.play.source, choice)
    return found


def last_green(view: View) -> Move | PileMove | None:
    """With the stock empty, the first of `choices` if it is green, at a fraction of the work."""
    ends = [(column, pile[-1].rank) for column, pile in enumerate(view.columns) if pile]
    first_gap = view.empty_columns[:1]
    singles = []
    for source, low in ends:
        run = view.movable[source]
        singles += [Move(source, to, rank - low) for to, rank in ends if 0 < rank - low <= run]
        if run < len(view.columns[source]) or view.hidden[source]:
            singles += [Move(source, gap, run, fills=True) for gap in first_gap]
    return next((choice.play for choice in _ordered(view, singles) if choice.green), None)


def _ordered(view: View, singles: list[Move]) -> list[Choice]:
    rate = Survey(view).rate
    ratings: list[RatedPlay] = [*map(rate, singles), *map(rate, distinct_pile_moves(view))]
    if not ratings:
        return []
    ratings.sort(key=itemgetter(1), reverse=True)
    headway, merit, _ = max(ratings, key=itemgetter(0))
    least = max(merit - AS_GOOD, DRAW_MERIT) if view.can_draw else merit - AS_GOOD
    green, grey, grey_piles = [], [], []
    for its_headway, its_merit, play in ratings:
        if its_headway is headway is not Headway.IDLE and its_merit >= least:
            green.append(Choice(play, True))
        elif isinstance(play, Move):
            grey.append(Choice(play, False))
        else:
            grey_piles.append(Choice(play, False))
    # A column's button plays several moves at once only when that is the advice. Its other pile
    # moves come next, ahead of the many ways to split a run.
    firsts = buttons(tuple(grey))
    others = [choice for choice in grey if firsts[choice.play.source] is not choice]
    return [*green, *firsts.values(), *grey_piles, *others]
