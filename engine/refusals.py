"""Why a move or a draw is not allowed, said from what the player can see."""

from collections.abc import Iterable

from engine.cards import ACE, KING, Card, rank_name
from engine.errors import IllegalError
from engine.moves import Move, Play
from engine.view import COLUMNS, RUNS_TO_WIN, View

WON = "This round is won, and a win is final."


def check(view: View, play: Play) -> None:
    """Raise `IllegalError` unless the rules allow `play`."""
    if len(view.finished) == RUNS_TO_WIN:
        raise IllegalError(WON)
    if isinstance(play, Move):
        _check_move(view, play)
    elif not view.draws:
        raise IllegalError("The stock is empty: there is nothing left to draw.")
    elif not view.can_draw:
        gaps = view.empty_columns
        which = f"olumn {gaps[0] + 1} is" if len(gaps) == 1 else f"olumns {_list(gaps, 'and')} are"
        raise IllegalError(f"C{which} empty. Put a card in every column before you draw.")


def check_source(view: View, source: int, size: int = 1) -> None:
    """Raise `IllegalError` unless the last `size` cards of the column can be picked up."""
    pile, run = view.columns[source], view.movable[source]
    if not pile:
        raise IllegalError(f"Column {source + 1} is empty: there is nothing to move.")
    if size < 1:
        raise IllegalError("A move takes at least one card.")
    if size > run:
        cards = f"the {pile[-1]}" if run == 1 else f"{run} cards, {pile[-run]} to {pile[-1]},"
        raise IllegalError(
            f"Only {cards} can leave column {source + 1}: "
            "cards move together only if they descend in one suit."
        )


def needs(card: Card) -> str:
    if card.rank == KING:
        return f"The {card} can only go to an empty column"
    return f"The {card} needs {_a(rank_name(card.rank + 1))}"


def _check_move(view: View, move: Move) -> None:
    source, target, size, _ = move
    if not (0 <= source < COLUMNS and 0 <= target < COLUMNS):
        raise IllegalError("The columns are 1 to 10.")
    check_source(view, source, size)
    if source == target:
        raise IllegalError(f"Those cards are already on column {source + 1}.")
    if not view.columns[target]:
        return
    card, end = view.columns[source][-size], view.columns[target][-1]
    if end.rank == card.rank + 1:
        return
    reason = f"{needs(card)}, and column {target + 1} ends in {_a(str(end))}."
    if end.rank == ACE:
        reason += " Nothing goes on an Ace."
    if fits := [m.target for m in view.card_moves if (m.source, m.size) == (source, size)]:
        reason += f" It fits on column {_list(sorted(fits), 'or')}."
    raise IllegalError(reason)


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "A8" else f"a {noun}"


def _list(columns: Iterable[int], conjunction: str) -> str:
    *most, last = (str(column + 1) for column in columns)
    return f"{', '.join(most)} {conjunction} {last}" if most else last
