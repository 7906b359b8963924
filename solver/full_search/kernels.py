"""The full search, compiled: one step of its beam, and how it rates a position."""

import math

import numpy as np

from engine.cards import KING
from engine.view import COLUMNS
from solver.compiled.beam import (
    STEP,
    admit,
    clear_lane,
    extend_trail,
    is_new,
    lane_type,
    ranked_node,
    seen_type,
)
from solver.compiled.columns import EMPTY, STORE, clear_store, is_full, put, take
from solver.compiled.compiling import Record, entry, inlined, int64, kernel, record
from solver.compiled.rules import (
    DRAW_CODE,
    LAYOUT,
    MOST_MOVES,
    NODE,
    PROMISING,
    count_bits,
    count_gaps,
    draw,
    lay_out,
    list_moves,
    may_draw,
)
from solver.compiled.vectors import copy_record

MOST_WIDTH = 1 << 15
MOST_SEEN = 1 << 21
GAPPED, DRAWN = 2, 3
"""Lanes 0 and 1 take turns. These hold positions that must fill a gap to draw, and drawn ones."""
_TRAIL = 1 << 22

TERMS = (
    "move",  # each move made so far
    "floor",  # a column that does not start with a King
    "king_floor",
    "face_down",
    "own_suit",  # a card on a face-down card that it follows in suit
    "link",  # a piece on the next rank of another suit
    "lower",  # a piece on a higher rank that it does not follow
    "higher",
    "king",  # a King that is not on the bare table
    "blocks",  # a piece with the rank that it needs somewhere under it
    "unfinished",  # a piece's length times the cards that it lacks
    "curve",  # the root of a column's mess, which favours clearing one column over two halves
    "first_gap",
    "second_gap",
    "fits_suit",  # the next draw continues a column in suit
    "fits_rank",
    "ready",  # a top piece that has somewhere better to go
    "ready_suit",
    "ends",  # distinct ranks at the ends of the columns
    "noise",  # a fixed random amount for each column, to vary the beam
)
FULL_SEARCH = record(
    weights=record(**dict.fromkeys(TERMS, np.int64)),
    layout=LAYOUT,
    child=NODE,
    draws=np.int64,
    best=np.int64,
    won=np.bool_,  # `child` is then the empty table
    steps=np.int64,
    salt=np.int64,
    salts=(np.int64, COLUMNS),
    fits=(np.int32, (COLUMNS, 64)),
    moves=(np.uint16, MOST_MOVES),
    lanes=(lane_type(MOST_WIDTH), 4),
    seen=seen_type(MOST_SEEN),
    trail=(STEP, _TRAIL),
    store=STORE,
)


@kernel
def _rate_columns(search: Record) -> None:
    store, weights = search.store, search.weights
    for number in range(max(store.rated, 1), store.count):
        piece = store.columns[number]
        below, high = store.columns[piece.under], int64(piece.high)
        if piece.under == EMPTY:
            mess = weights.king_floor if high == KING else weights.floor
        elif below.low == high + 1:
            mess = weights.own_suit if below.suit == piece.suit else weights.link
        else:
            mess = weights.lower if below.low > high else weights.higher
            mess += weights.king * (high == KING) + weights.blocks * (below.ranks >> high + 1 & 1)
        length = high - piece.low + 1
        mess += weights.face_down * piece.down + weights.unfinished * length * (KING - length) // 64
        piece.mess = mess = mess + below.mess
        noise = weights.noise * ((piece.key ^ search.salt) * 0x2545F4914F6CDD1D >> 56) >> 7
        piece.cost = mess + int(weights.curve * math.sqrt(max(mess, 0) / 100)) + noise
    store.rated = store.count


@inlined
def _column_cost(search: Record, place: int, number: int) -> int:
    column = search.store.columns[np.uint32(number)]
    return int(
        column.cost + search.fits[np.uint32(place), np.uint32(16 * column.suit + column.low)]
    )


@inlined
def _gap_cost(search: Record, gaps: int) -> int:
    return int(search.weights.first_gap * (gaps > 0) + search.weights.second_gap * (gaps > 1))


@inlined
def _joint_cost(search: Record, node: Record) -> int:
    """The part of a position's cost that depends on how its columns meet."""
    store = search.store
    ends = cards = ready = ready_suit = 0
    for place in range(COLUMNS):
        top = store.columns[node.columns[place]]
        ends |= 1 << top.low
        cards |= 1 << 16 * top.suit + top.low
    for place in range(COLUMNS):
        top = store.columns[node.columns[place]]
        ready += (ends >> top.high + 1 & 1) & top.loose
        ready_suit += cards >> 16 * top.suit + top.high + 1 & 1
    weights = search.weights
    return int(
        weights.ready * ready
        + weights.ready_suit * ready_suit
        + weights.ends * count_bits(ends | 3)
    )


@kernel
def _offer_draw(search: Record, node: Record, step: int) -> None:
    store, child, drawn = search.store, search.child, search.lanes[DRAWN]
    copy_record(node, child)
    draw(store, child, search.layout, search.draws)
    child.parent, child.play, child.depth = step, DRAW_CODE, node.depth + 1
    _rate_columns(search)
    cost = search.weights.move * child.depth + _gap_cost(search, count_gaps(child))
    for place in range(COLUMNS):
        cost += store.columns[child.columns[place]].cost
    cost += _joint_cost(search, child)
    if cost < drawn.bar:
        admit(drawn, child, cost)


@kernel
def _expand(search: Record, node: Record, which: int, to: Record) -> None:
    store, child = search.store, search.child
    step = extend_trail(search, node)
    key, base, gaps = int64(which), search.weights.move * (node.depth + 1), count_gaps(node)
    for place in range(COLUMNS):
        key += store.columns[node.columns[place]].key * search.salts[place]
        base += _column_cost(search, place, node.columns[place])
    joint = _joint_cost(search, node)
    if search.draws and may_draw(store, node):
        _offer_draw(search, node, step)
    elif search.draws and which == PROMISING:
        cost = base + _gap_cost(search, gaps) + joint
        if cost < search.lanes[GAPPED].bar:
            admit(search.lanes[GAPPED], node, cost)
    for index in range(list_moves(store, node, which, search.moves)):
        play = int64(search.moves[index])
        size, source, target = play >> 8, play >> 4 & 15, play & 15
        was, onto = int64(node.columns[source]), int64(node.columns[target])
        piece = store.columns[node.columns[source]]
        low = int64(piece.low)
        left = take(store, was, size)
        made = put(store, onto, int64(piece.suit), low + size - 1, low)
        if store.rated < store.count:
            _rate_columns(search)
        cost = base + _column_cost(search, source, left) + _column_cost(search, target, made)
        cost -= _column_cost(search, source, was) + _column_cost(search, target, onto)
        cost += _gap_cost(search, gaps + (left == EMPTY) + (made == EMPTY) - (onto == EMPTY))
        # Most moves are too poor for a better joint cost to save them.
        if cost + joint + search.weights.ready + search.weights.ready_suit >= to.bar:
            continue
        change = (store.columns[left].key - piece.key) * search.salts[source]
        change += (store.columns[made].key - store.columns[onto].key) * search.salts[target]
        copy_record(node, child)
        child.columns[source], child.columns[target] = left, made
        cost += _joint_cost(search, child)
        if cost < to.bar and is_new(search.seen, key + change + 1):
            child.parent, child.play, child.depth = step, play, node.depth + 1
            search.best = min(search.best, cost)
            admit(to, child, cost)


@entry
def begin(searches: Record, columns: int) -> None:
    """Put the layout in the lane of drawn positions, with room for so many distinct columns."""
    search = searches[0]
    clear_store(search.store, columns)
    lay_out(search.store, search.layout, search.child)
    clear_lane(search.lanes[DRAWN], int64(1))
    admit(search.lanes[DRAWN], search.child, int64(0))
    search.steps, search.won = 0, False


@entry
def advance(searches: Record, source: int, target: int, which: int, width: int) -> int:
    """
    Fill lane `target` with the best positions one move on from lane `source`.

    Returns how many they are, or -1 if the search has run out of room.
    """
    search = searches[0]
    lane, to = search.lanes[source], search.lanes[target]
    clear_lane(to, width)
    _rate_columns(search)
    for at in range(lane.size - 1, -1, -1):
        if is_full(search.store) or search.steps == _TRAIL:
            return -1
        node = ranked_node(lane, at)
        if search.draws == 0 and count_gaps(node) == COLUMNS:
            copy_record(node, search.child)
            search.won = True
            return 0
        _expand(search, node, which, to)
    return int(to.size)
