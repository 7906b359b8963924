"""The fair search: a beam over the moves that can be made before another card shows."""

from engine.view import COLUMNS
from solver.search.beam import WORST, clear_lane, clear_seen, is_new
from solver.search.columns import EMPTY, clear_store, is_full
from solver.search.compiling import Record, entry, inlined, kernel, wide
from solver.search.expanding import (
    DEEPEST,
    ENDS,
    FORESIGHT,
    GAPPED,
    MESS_COST,
    MOST_WIDTH,
    WIN,
    advance,
    consider,
    expand,
    has_turned,
    know,
    opening_for,
)
from solver.search.network import MOST_COLUMNS, STARTING, activate, cost_of, mess_of, rate_column
from solver.search.table import DRAW_CODE, FILLING, PROMISING, SPLITTING, lay_out
from solver.search.table_facts import take_stock

__all__ = ["ENDS", "FORESIGHT", "MOST_WIDTH", "WIN", "glance", "has_turned", "look_ahead"]

_LAYOUT_COLUMNS = 256  # more than laying out any table makes


@kernel
def _set_out(search: Record, columns: int) -> None:
    """Make the layout the root, with room for so many columns."""
    clear_store(search.store, columns)
    search.open_book = take_stock(search.layout, search.rater.known) == 0
    lay_out(search.store, search.layout, search.root)
    rate_column(search.rater, search.store, wide(EMPTY))
    for place in range(COLUMNS):
        know(search, wide(search.root.columns[place]))


@inlined
def _is_spent(search: Record) -> bool:
    return bool(0 < search.most_work < search.work)


@kernel
def _run_beam(search: Record, patience: int, which: int) -> None:
    """Go on from the first lane, until `patience` moves in a row have found nothing better."""
    lanes, now, stale = search.lanes, 0, 0
    width, widest = lanes[0].width, lanes[0].size
    for _ in range(DEEPEST):
        best, best_end = search.best, search.best_end
        clear_lane(lanes[1 - now], width)
        advance(search, lanes[now], lanes[1 - now], which)
        now = 1 - now
        widest = max(widest, lanes[now].size)
        stale = 0 if search.best < best or search.best_end < best_end else stale + 1
        if stale == patience or not lanes[now].size or search.best_end < WIN // 2:
            break
        if _is_spent(search):
            break
    search.complete &= widest < width and not lanes[now].size and not is_full(search.store)


@kernel
def _fill_gaps(search: Record, width: int) -> None:
    """Find ways to a draw from the positions that have an empty column."""
    lanes, now = search.lanes, GAPPED
    while lanes[now].size:
        to = wide(now == 0)
        clear_lane(lanes[to], (width + 3) // 4)
        advance(search, lanes[now], lanes[to], wide(FILLING))
        now = to


@kernel
def _try_splits(search: Record, width: int, patience: int) -> None:
    """
    Search on from each split that the beam passed over.

    Few of them lead anywhere, and in the same beam they would crowd out the moves that do.
    """
    openings = search.openings
    clear_lane(search.lanes[0], width)
    clear_lane(search.lanes[GAPPED], width)
    for step in range(search.beam_steps):
        if _is_spent(search):
            search.complete = False
            break
        expand(search, step, search.lanes[0], wide(SPLITTING), search.split_moves)
    _run_beam(search, patience, wide(SPLITTING))
    _fill_gaps(search, width)
    search.openings = openings  # A split that is not the best plan is no hint worth showing.


@entry
def glance(searches: Record) -> int:
    """The network's guess at what `look_ahead` would return. It takes a hundredth of the time."""
    search = searches[0]
    _set_out(search, wide(_LAYOUT_COLUMNS))
    activate(search.rater, search.store, search.root)
    return MESS_COST * mess_of(search.store, search.root) + cost_of(search.rater, wide(STARTING))


@entry
def look_ahead(searches: Record, width: int, patience: int, ends: int) -> int:
    """
    Search from the layout, until `patience` moves in a row have found nothing better.

    Keeps the best so many `ends`, and returns the cost of the best, or WORST if there is none.
    """
    search = searches[0]
    store, root, lanes = search.store, search.root, search.lanes
    room = 4096
    while room < 128 * width:
        room *= 2
    clear_seen(search.seen, room)
    _set_out(search, min(2 * room, MOST_COLUMNS))
    key = 1
    for place in range(COLUMNS):
        key += store.columns[root.columns[place]].key
    is_new(search.seen, key)
    search.steps = search.openings = search.work = 0
    search.best = search.best_end = search.least_mess = WORST
    search.complete = True
    for lane in range(4):
        clear_lane(lanes[lane], ends if lane == ENDS else width)
    consider(search, root, opening_for(search, wide(DRAW_CODE)), wide(PROMISING), lanes[0])
    _run_beam(search, patience, wide(PROMISING))
    search.beam_steps = search.steps
    _fill_gaps(search, width)
    if search.split_moves and search.best_end > WIN // 2:
        _try_splits(search, width, patience)
    return wide(search.best_end)
