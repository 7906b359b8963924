"""The fair search's memory, and one step of it: rating each position that a move leads to."""

import numpy as np

from engine.view import COLUMNS
from solver.search.beam import WORST, admit, is_new, lane_type, seen_type
from solver.search.columns import EMPTY, STORE, UNKNOWN, is_full, put, take
from solver.search.compiling import Record, inlined, kernel, record, wide
from solver.search.network import (
    DRAWING,
    GOING_ON,
    MESS_ODDS,
    RATER,
    SCALE,
    TURNED,
    activate,
    cost_of,
    mess_of,
    rate_column,
)
from solver.search.shifting import LENGTH_SHIFT, SHIFTS, list_shifts, shift
from solver.search.table import (
    DRAW_CODE,
    FILLING,
    LAYOUT,
    MOST_MOVES,
    NODE,
    count_gaps,
    list_moves,
    may_draw,
)
from solver.search.vectors import copy_record

WIN = -100 * SCALE
MOST_WIDTH = 2048
ENDS = 3
"""The lane of the best positions at which a plan can end: it turns a card, draws or wins."""
GAPPED = 2  # the lane of positions that must fill a column before they can draw
DEEPEST = 80
_TRAIL = 2 * (DEEPEST + COLUMNS + 1) * MOST_WIDTH
_MOST_SEEN = 128 * MOST_WIDTH
MESS_COST = round(MESS_ODDS * SCALE)
_FILLING_SALT = 0x2545F4914F6CDD1D

FORESIGHT = record(
    rater=RATER,
    layout=LAYOUT,
    move_cost=np.int64,
    split_moves=np.int64,  # a plan with a doubtful split counts so many more; 0 forbids one
    root=NODE,
    child=NODE,
    tidiest=NODE,
    least_mess=np.int64,
    best=np.int64,
    best_end=np.int64,
    work=np.int64,  # positions rated
    most_work=np.int64,  # the beam goes no deeper after so many
    open_book=np.bool_,  # no card is left to show
    complete=np.bool_,  # a wider or more patient search would find nothing more
    steps=np.int64,
    beam_steps=np.int64,  # those made before the search turned to filling columns
    # The best end for each first move, where it has one.
    openings=np.int64,
    first_plays=(np.uint16, MOST_MOVES + 1),
    ends=(NODE, MOST_MOVES + 1),
    costs=(np.int64, MOST_MOVES + 1),
    opening_at=(np.uint16, _TRAIL),
    trail=(NODE, _TRAIL),
    moves=(np.uint32, MOST_MOVES),
    shifts=SHIFTS,
    lanes=(lane_type(MOST_WIDTH), 4),
    seen=seen_type(_MOST_SEEN),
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
def consider(search: Record, node: Record, opening: int, which: int, lane: Record) -> None:
    """Rate a new position, and keep it as the end of a plan or as a place to go on from."""
    store, rater, draws = search.store, search.rater, search.rater.known.draws
    search.work += 1
    mess = mess_of(store, node)
    cost = promise = MESS_COST * mess + search.move_cost * wide(node.depth)
    if mess == 0 and not draws:
        _offer_end(search, node, opening, cost + WIN)
        return
    if not search.open_book:
        activate(rater, store, node)
        turned = has_turned(store, node)
        cost += cost_of(rater, wide(TURNED if turned or not draws else DRAWING))
        if turned:
            _offer_end(search, node, opening, cost)
            return
        promise += cost_of(rater, wide(GOING_ON))
    search.best = min(search.best, cost)
    if mess < search.least_mess:
        search.least_mess = mess
        copy_record(node, search.tidiest)
    if draws and may_draw(store, node):
        # The plan ends here, and whoever reads it adds the draw.
        _offer_end(search, node, opening, cost)
        if which == FILLING:
            return
    elif which == FILLING:
        promise = cost + SCALE * count_gaps(node)  # the fewer gaps, the nearer to a draw
    elif draws and cost < search.lanes[GAPPED].bar:
        admit(search.lanes[GAPPED], node, cost)
    if promise < lane.bar:
        admit(lane, node, promise)


@inlined
def know(search: Record, number: int) -> None:
    if not search.store.columns[np.uint32(number)].cost:
        rate_column(search.rater, search.store, number)


@kernel
def expand(search: Record, step: int, to: Record, which: int, toll: int) -> None:
    """Offer the lane `to` every position one move on from a step, and `toll` moves deeper."""
    store, child, node = search.store, search.child, search.trail[step]
    key = _FILLING_SALT * (which == FILLING)
    for place in range(COLUMNS):
        key += store.columns[node.columns[place]].key
    count = list_moves(store, node, which, search.moves)
    if which != FILLING:
        count = list_shifts(store, node, search.shifts, search.moves, count)
    for index in range(count):
        if is_full(store):
            return
        play, more = search.moves[index] & 0xFFFF, search.moves[index] >> LENGTH_SHIFT
        size, source, target = play >> 8, np.uint32(play >> 4 & 15), np.uint32(play & 15)
        was, onto = wide(node.columns[source]), wide(node.columns[target])
        piece = store.columns[np.uint32(was)]
        if more:
            left, made = shift(store, search.shifts, was, onto, wide(play))
        else:
            left, low = take(store, was, wide(size)), wide(piece.low)
            made = put(store, onto, wide(piece.suit), wide(low + size - 1), low)
        change = store.columns[np.uint32(left)].key + store.columns[np.uint32(made)].key
        change -= piece.key + store.columns[np.uint32(onto)].key
        if is_new(search.seen, key + change + 1):
            copy_record(node, child)
            child.columns[source], child.columns[target] = left, made
            child.parent, child.play, child.depth = step, play, node.depth + 1 + more + toll
            know(search, left)
            know(search, made)
            first = wide(search.opening_at[step]) if node.depth else opening_for(search, wide(play))
            consider(search, child, first, which, to)


@kernel
def advance(search: Record, lane: Record, to: Record, which: int) -> None:
    """Put each position of `lane` in the trail, and expand it."""
    for at in range(lane.size):
        node = lane.nodes[at]
        step, search.steps = search.steps, search.steps + 1
        copy_record(node, search.trail[step])
        opening = wide(search.opening_at[node.parent])
        if node.depth and search.trail[node.parent].play == DRAW_CODE:
            opening = opening_for(search, wide(node.play))
        search.opening_at[step] = opening
        expand(search, wide(step), to, which, wide(0))


@kernel
def opening_for(search: Record, play: int) -> int:
    """The number under which plans that start with `play` are kept."""
    for opening in range(search.openings):
        if search.first_plays[opening] == play:
            return opening
    opening = wide(search.openings)
    if opening > MOST_MOVES:
        return wide(MOST_MOVES)
    search.openings += 1
    search.first_plays[opening], search.costs[opening] = play, WORST
    return opening
