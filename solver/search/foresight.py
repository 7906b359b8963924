"""The fair search: a beam over the moves that can be made before another card shows."""

import numpy as np

from engine.cards import KING
from engine.view import COLUMNS
from solver.search.beam import (
    STEP,
    WORST,
    admit,
    clear_lane,
    clear_seen,
    extend_trail,
    is_new,
    lane_type,
    seen_type,
)
from solver.search.columns import EMPTY, STORE, UNKNOWN, clear_store, is_full, put, take
from solver.search.compiling import Record, entry, inlined, kernel, record, wide
from solver.search.network import (
    DRAWING,
    GOING_ON,
    MESS_ODDS,
    MOST_COLUMNS,
    RATER,
    SCALE,
    TURNED,
    activate,
    cost_of,
    mess_of,
    rate_columns,
)
from solver.search.table import (
    DRAW_CODE,
    FILLING,
    LAYOUT,
    MOST_MOVES,
    NODE,
    PROMISING,
    count_bits,
    count_gaps,
    lay_out,
    list_moves,
    may_draw,
)
from solver.search.vectors import copy_record

WIN = -100 * SCALE
MOST_WIDTH = 1024
ENDS = 3
"""The lane of the best positions at which a plan can end: it turns a card, draws or wins."""
_GAPPED = 2  # the lane of positions that must fill a column before they can draw
_DEEPEST = 80
_MESS_COST = round(MESS_ODDS * SCALE)
_FILLING_SALT = 0x2545F4914F6CDD1D

FORESIGHT = record(
    rater=RATER,
    layout=LAYOUT,
    move_cost=np.int64,
    root=NODE,
    child=NODE,
    tidiest=NODE,
    least_mess=np.int64,
    best=np.int64,
    best_end=np.int64,
    work=np.int64,  # positions rated
    open_book=np.bool_,  # no card is left to show
    steps=np.int64,
    # The best end for each first move, where it has one.
    openings=np.int64,
    first_plays=(np.uint16, MOST_MOVES),
    ends=(NODE, MOST_MOVES),
    costs=(np.int64, MOST_MOVES),
    opening_at=(np.uint16, (_DEEPEST + COLUMNS + 1) * MOST_WIDTH),
    trail=(STEP, (_DEEPEST + COLUMNS + 1) * MOST_WIDTH),
    moves=(np.uint16, MOST_MOVES),
    lanes=(lane_type(MOST_WIDTH), 4),
    seen=seen_type(1024 * MOST_WIDTH),
    store=STORE,
)


@inlined
def has_turned(store: Record, node: Record) -> bool:
    turned = False
    for place in range(COLUMNS):
        number = node.columns[place]
        turned |= (number != EMPTY) & (store.columns[number].low == UNKNOWN)
    return turned


@kernel
def _offer_end(search: Record, node: Record, opening: int, cost: int) -> None:
    search.best_end = min(search.best_end, cost)
    if cost < search.lanes[ENDS].bar:
        admit(search.lanes[ENDS], node, cost)
    if cost < search.costs[opening]:
        search.costs[opening] = cost
        copy_record(node, search.ends[opening])


@kernel
def _consider(search: Record, node: Record, opening: int, which: int, lane: Record) -> None:
    """Rate a new position, and keep it as the end of a plan or as a place to go on from."""
    store, rater, draws = search.store, search.rater, search.rater.known.draws
    if store.rated < store.count:
        rate_columns(rater, store)
    search.work += 1
    mess = mess_of(store, node)
    rough = cost = _MESS_COST * mess + search.move_cost * wide(node.depth)
    if mess == 0 and not draws:
        _offer_end(search, node, opening, rough + WIN)
        return
    if not search.open_book:
        activate(rater, store, node)
        if has_turned(store, node):
            _offer_end(search, node, opening, rough + cost_of(rater, TURNED))
            return
        cost += cost_of(rater, GOING_ON)
    search.best = min(search.best, cost)
    if mess < search.least_mess:
        search.least_mess = mess
        copy_record(node, search.tidiest)
    if draws and may_draw(store, node):
        # The plan ends here, and whoever reads it adds the draw.
        _offer_end(search, node, opening, rough + cost_of(rater, DRAWING))
        if which == FILLING:
            return
    elif draws and which != FILLING and cost < search.lanes[_GAPPED].bar:
        admit(search.lanes[_GAPPED], node, cost)
    if which == FILLING:
        # Only those with no gap are rated as draws; the fewer gaps, the nearer to one.
        cost = rough + cost_of(rater, DRAWING) + SCALE * count_gaps(node)
    if cost < lane.bar:
        admit(lane, node, cost)


@kernel
def _advance(search: Record, lane: Record, to: Record, which: int) -> None:
    """Offer every position one move on from `lane` to the lane `to`."""
    store, child = search.store, search.child
    for at in range(lane.size):
        if is_full(store):
            return
        node = lane.nodes[at]
        step = extend_trail(search, node)
        opening = wide(search.opening_at[node.parent])
        if node.depth == 1:
            opening = _opening(search, wide(node.play))
        search.opening_at[step] = opening
        key = _FILLING_SALT * (which == FILLING)
        for place in range(COLUMNS):
            key += store.columns[node.columns[place]].key
        for index in range(list_moves(store, node, which, search.moves)):
            play = wide(search.moves[index])
            size, source, target = play >> 8, play >> 4 & 15, play & 15
            piece, onto = store.columns[node.columns[source]], store.columns[node.columns[target]]
            low = wide(piece.low)
            left = take(store, wide(node.columns[source]), size)
            made = put(store, wide(node.columns[target]), wide(piece.suit), low + size - 1, low)
            change = store.columns[left].key + store.columns[made].key - piece.key - onto.key
            if is_new(search.seen, key + change + 1):
                copy_record(node, child)
                child.columns[source], child.columns[target] = left, made
                child.parent, child.play, child.depth = step, play, node.depth + 1
                _consider(
                    search, child, opening if node.depth else _opening(search, play), which, to
                )


@kernel
def _opening(search: Record, play: int) -> int:
    """The number under which plans that start with `play` are kept."""
    for opening in range(search.openings):
        if search.first_plays[opening] == play:
            return opening
    opening = wide(search.openings)
    search.openings += 1
    search.first_plays[opening], search.costs[opening] = play, WORST
    return opening


@kernel
def _take_stock(search: Record) -> None:
    """Sum up the cards that are still to come."""
    layout, known = search.layout, search.rater.known
    known.draws = layout.draws
    for rank in range(16):
        known.unseen[rank] = 0
    unseen = in_sight = 0
    for card in range(64):
        known.copies[card] = layout.unseen[card]
        known.unseen[card & 15] += layout.unseen[card]
        unseen += layout.unseen[card]
    for place in range(COLUMNS):
        for at in range(layout.hidden[place], layout.sizes[place]):
            in_sight |= 1 << layout.cards[place, at]
    for suit in range(4):
        known.lacking[suit] = KING - count_bits(in_sight >> 16 * suit & 0xFFFF)
    search.open_book = unseen == 0


@entry
def look_ahead(searches: Record, width: int, patience: int, ends: int) -> int:
    """
    Search from the layout, until `patience` moves in a row have found nothing better.

    Keeps the best so many `ends`, and returns the cost of the best, or WORST if there is none.
    """
    search = searches[0]
    store, root, lanes = search.store, search.root, search.lanes
    room = 2048
    while room < 256 * width:
        room *= 2
    clear_store(store, min(max(room, 4096), MOST_COLUMNS))
    clear_seen(search.seen, 2 * room)
    _take_stock(search)
    lay_out(store, search.layout, root)
    search.steps = search.openings = 0
    search.best = search.best_end = search.least_mess = WORST
    for lane in range(4):
        clear_lane(lanes[lane], ends if lane == ENDS else width)
    _consider(search, root, _opening(search, wide(DRAW_CODE)), wide(PROMISING), lanes[0])
    now = stale = 0
    for _ in range(_DEEPEST):
        best, best_end = search.best, search.best_end
        clear_lane(lanes[1 - now], width)
        _advance(search, lanes[now], lanes[1 - now], wide(PROMISING))
        now = 1 - now
        stale = 0 if search.best < best or search.best_end < best_end else stale + 1
        if stale == patience or not lanes[now].size or search.best_end < WIN // 2:
            break
    now = _GAPPED
    while lanes[now].size:
        to = wide(now == 0)
        clear_lane(lanes[to], (width + 3) // 4)
        _advance(search, lanes[now], lanes[to], wide(FILLING))
        now = to
    return wide(search.best_end)
