"""
The fair search, compiled: a beam over the moves that can be made before another card shows.

`look_ahead` runs it, and `glance` asks the network alone. `imagine` lays out the table as it would
be after a plan, if the unseen cards came in a given order. `fair_search.py` calls these.
"""

import numpy as np

from engine.cards import KING
from engine.view import COLUMNS
from solver.compiled.beam import WORST, admit, clear_lane, clear_seen, is_new, lane_type, seen_type
from solver.compiled.columns import EMPTY, STORE, UNKNOWN, clear_store, is_full, put, take
from solver.compiled.compiling import Record, entry, inlined, int64, kernel, record
from solver.compiled.rules import (
    DRAW_CODE,
    FILLING,
    LAYOUT,
    MOST_MOVES,
    NODE,
    PROMISING,
    SPLITTING,
    count_gaps,
    lay_out,
    list_moves,
    may_draw,
)
from solver.compiled.vectors import copy_record
from solver.hints.facts import count_unseen
from solver.hints.network import (
    DRAWING,
    GOING_ON,
    MESS_ODDS,
    MOST_COLUMNS,
    RATER,
    SCALE,
    STARTING,
    TURNED,
    activate,
    cost_of,
    mess_of,
    rate_column,
)
from solver.hints.pile_moves import LENGTH_SHIFT, SHIFTS, list_shifts, shift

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
FREE_MOVES = 10
"""A plan is long from here on, and each further move also costs `long_cost`."""
_SPLIT = 1 << 12  # added to the depth of a plan that has a doubtful split
_LAYOUT_COLUMNS = 256  # more than laying out any table makes

FAIR_SEARCH = record(
    rater=RATER,
    layout=LAYOUT,
    move_cost=np.int64,
    long_cost=np.int64,
    split_moves=np.int64,  # a plan with a doubtful split counts so many more; 0 forbids one
    root=NODE,
    child=NODE,
    tidiest=NODE,
    least_mess=np.int64,
    best=np.int64,
    best_end=np.int64,
    work=np.int64,  # positions rated
    most_work=np.int64,  # the beam goes no deeper after so many
    all_cards_show=np.bool_,  # no card is left to show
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


@inlined
def _length_cost(search: Record, node: Record) -> int:
    moves = int64(node.depth) % _SPLIT
    counted = moves + search.split_moves * (node.depth >= _SPLIT)
    return int64(search.move_cost * counted + search.long_cost * max(moves - FREE_MOVES, 0))


@entry
def length_cost(searches: Record, nodes: Record) -> int:
    """What the way to the first of `nodes` adds to its cost."""
    return _length_cost(searches[0], nodes[0])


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
    cost = promise = MESS_COST * mess + _length_cost(search, node)
    if mess == 0 and not draws:
        _offer_end(search, node, opening, cost + WIN)
        return
    if not search.all_cards_show:
        activate(rater, store, node)
        turned = has_turned(store, node)
        cost += cost_of(rater, int64(TURNED if turned or not draws else DRAWING))
        if turned:
            _offer_end(search, node, opening, cost)
            return
        promise += cost_of(rater, int64(GOING_ON))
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
def rate_if_new(search: Record, number: int) -> None:
    if not search.store.columns[np.uint32(number)].cost:
        rate_column(search.rater, search.store, number)


@kernel
def expand(search: Record, step: int, to: Record, which: int, penalty: int) -> None:
    """Offer the lane `to` every position one move on from a step, with `penalty` more depth."""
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
        was, onto = int64(node.columns[source]), int64(node.columns[target])
        piece = store.columns[np.uint32(was)]
        if more:
            left, made = shift(store, search.shifts, was, onto, int64(play))
        else:
            left, low = take(store, was, int64(size)), int64(piece.low)
            made = put(store, onto, int64(piece.suit), int64(low + size - 1), low)
        change = store.columns[np.uint32(left)].key + store.columns[np.uint32(made)].key
        change -= piece.key + store.columns[np.uint32(onto)].key
        if is_new(search.seen, key + change + 1):
            copy_record(node, child)
            child.columns[source], child.columns[target] = left, made
            child.parent, child.play, child.depth = step, play, node.depth + 1 + more + penalty
            rate_if_new(search, left)
            rate_if_new(search, made)
            first = (
                int64(search.opening_at[step]) if node.depth else opening_for(search, int64(play))
            )
            consider(search, child, first, which, to)


@kernel
def advance(search: Record, lane: Record, to: Record, which: int) -> None:
    """Put each position of `lane` in the trail, and expand it."""
    for at in range(lane.size):
        node = lane.nodes[at]
        step, search.steps = search.steps, search.steps + 1
        copy_record(node, search.trail[step])
        opening = int64(search.opening_at[node.parent])
        if node.depth and search.trail[node.parent].play == DRAW_CODE:
            opening = opening_for(search, int64(node.play))
        search.opening_at[step] = opening
        expand(search, int64(step), to, which, int64(0))


@kernel
def opening_for(search: Record, play: int) -> int:
    """The number under which plans that start with `play` are kept."""
    for opening in range(search.openings):
        if search.first_plays[opening] == play:
            return opening
    opening = int64(search.openings)
    if opening > MOST_MOVES:
        return int64(MOST_MOVES)
    search.openings += 1
    search.first_plays[opening], search.costs[opening] = play, WORST
    return opening


@kernel
def _set_out(search: Record, columns: int) -> None:
    """Make the layout the root, with room for so many columns."""
    clear_store(search.store, columns)
    search.all_cards_show = count_unseen(search.layout, search.rater.known) == 0
    lay_out(search.store, search.layout, search.root)
    rate_column(search.rater, search.store, int64(EMPTY))
    for place in range(COLUMNS):
        rate_if_new(search, int64(search.root.columns[place]))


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
        to = int64(now == 0)
        clear_lane(lanes[to], (width + 3) // 4)
        advance(search, lanes[now], lanes[to], int64(FILLING))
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
        expand(search, step, search.lanes[0], int64(SPLITTING), int64(_SPLIT))
    _run_beam(search, patience, int64(SPLITTING))
    _fill_gaps(search, width)
    search.openings = openings  # A split that is not the best plan is no hint worth showing.


@entry
def glance(searches: Record) -> int:
    """The network's guess at what `look_ahead` would return. It takes a hundredth of the time."""
    search = searches[0]
    _set_out(search, int64(_LAYOUT_COLUMNS))
    activate(search.rater, search.store, search.root)
    return MESS_COST * mess_of(search.store, search.root) + cost_of(search.rater, int64(STARTING))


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
    consider(search, root, opening_for(search, int64(DRAW_CODE)), int64(PROMISING), lanes[0])
    _run_beam(search, patience, int64(PROMISING))
    search.beam_steps = search.steps
    _fill_gaps(search, width)
    if search.split_moves and search.best_end > WIN // 2:
        _try_splits(search, width, patience)
    return int64(search.best_end)


@kernel
def _write_column(store: Record, number: int, layout: Record, place: int) -> None:
    """A card that has turned but is not known yet is written as face down."""
    at = layout.sizes[place] = int64(store.columns[number].cards)
    layout.hidden[place] = 0
    while number != EMPTY:
        piece = store.columns[number]
        for rank in range(int64(piece.low), piece.high + 1):
            at -= 1
            layout.cards[place, at] = piece.suit << 4 | rank
        layout.hidden[place] += piece.low == UNKNOWN
        number = int64(piece.under)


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
        _write_column(search.store, int64(nodes[0].columns[place]), layout, place)
        if draw:
            layout.sizes[place] += 1
            _show(layout, place, int64(deck[used]))
            used += 1
        if layout.hidden[place] == layout.sizes[place] > 0:
            layout.hidden[place] -= 1
            _show(layout, place, int64(deck[used]))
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
