"""What the table would be after a plan, if the unseen cards came in a given order."""

from engine.cards import KING
from engine.view import COLUMNS
from solver.search.columns import EMPTY, UNKNOWN
from solver.search.compiling import Record, entry, kernel, wide
from solver.search.foresight import glance, has_turned
from solver.search.vectors import copy_record


@kernel
def _write_column(store: Record, number: int, layout: Record, place: int) -> None:
    """A card that has turned but is not known yet is written as face down."""
    at = layout.sizes[place] = wide(store.columns[number].cards)
    layout.hidden[place] = 0
    while number != EMPTY:
        piece = store.columns[number]
        for rank in range(wide(piece.low), piece.high + 1):
            at -= 1
            layout.cards[place, at] = piece.suit << 4 | rank
        layout.hidden[place] += piece.low == UNKNOWN
        number = wide(piece.under)


@kernel
def _show(layout: Record, place: int, card: int) -> None:
    """Make the column's last card this one, and take away the run that it may finish."""
    last = layout.sizes[place] - 1
    layout.cards[place, last] = card
    layout.unseen[card] -= 1
    length = 1
    while length <= last and layout.cards[place, last - length] == card + length:
        length += 1
    if length == KING:
        layout.sizes[place] -= KING


@entry
def imagine(searches: Record, nodes: Record, draw: bool, deck: Record, outs: Record) -> int:
    """
    Lay out, for the search in `outs`, the first of `nodes` with its new cards showing.

    They come from the start of `deck`. Returns how many were used.
    """
    search, layout = searches[0], outs[0].layout
    copy_record(search.layout, layout)
    layout.draws -= draw
    used = 0
    for place in range(COLUMNS):
        _write_column(search.store, wide(nodes[0].columns[place]), layout, place)
        if draw:
            layout.sizes[place] += 1
            _show(layout, place, wide(deck[used]))
            used += 1
        if layout.hidden[place] == layout.sizes[place] > 0:
            layout.hidden[place] -= 1
            _show(layout, place, wide(deck[used]))
            used += 1
    return used


@entry
def glance_at_decks(
    searches: Record, nodes: Record, decks: Record, outs: Record, costs: Record
) -> None:
    """Fill `costs` with a glance at the first of `nodes` with new cards from each deck."""
    draw = not has_turned(searches[0].store, nodes[0])
    for row in range(len(decks)):
        imagine(searches, nodes, draw, decks[row], outs)
        costs[row] = glance(outs)


glance_at_draws = glance_at_decks  # a released name
