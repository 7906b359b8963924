"""
The fair search: a beam over the moves that can be made before another card shows.

A small network rates each position. Its hidden layer is a sum with one row for each fact, so
the part that a column adds is summed once and shared by every position that has that column.
"""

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
from solver.search.features import (
    FEATURES,
    KNOWLEDGE,
    MOST_FACTS,
    SUMMARY,
    column_facts,
    table_facts,
)
from solver.search.table import (
    DRAW_CODE,
    FILLING,
    LAYOUT,
    MOST_MOVES,
    NODE,
    PROMISING,
    count_gaps,
    lay_out,
    list_moves,
    may_draw,
)
from solver.search.vectors import UNITS, copy_record, rectified_dot, sum_rows

HEADS = 12
"""One output for each number of draws left, for play that goes on and for a draw."""
MESS_ODDS = 0.02
"""The log-odds of winning that the rough measure takes off for each point of mess."""
SCALE = 10_000
"""Costs are whole numbers: the log-odds of losing, times this."""
WIN = -100 * SCALE
MOST_WIDTH = 1024
_MOVE_COST = 20
_DEEPEST = 80
_COLUMNS_KEPT = 1 << 15
_FILLING_SALT = 0x2545F4914F6CDD1D
_GAPPED = 2  # the lane of positions that must fill a column before they can draw

NETWORK = record(
    rows=(np.float32, (FEATURES, UNITS)),
    heads=(np.float32, (HEADS, UNITS)),
    biases=(np.float32, HEADS),
    start=(np.float32, UNITS),
    trust=(np.float32, 4),
)
FORESIGHT = record(
    network=NETWORK,
    layout=LAYOUT,
    known=KNOWLEDGE,
    root=NODE,
    child=NODE,
    tidiest=NODE,
    least_mess=np.int64,
    best=np.int64,
    work=np.int64,  # positions rated
    open_book=np.bool_,  # no card is left to show
    steps=np.int64,
    # The best way to show a card or win for each first move, where there is one.
    openings=np.int64,
    first_plays=(np.uint16, MOST_MOVES),
    ends=(NODE, MOST_MOVES),
    costs=(np.int64, MOST_MOVES),
    opening_at=(np.uint16, (_DEEPEST + COLUMNS + 1) * MOST_WIDTH),
    trail=(STEP, (_DEEPEST + COLUMNS + 1) * MOST_WIDTH),
    moves=(np.uint16, MOST_MOVES),
    facts=(np.uint16, MOST_FACTS),
    units=(np.float32, UNITS),
    lanes=(lane_type(MOST_WIDTH), 3),
    seen=seen_type(1024 * MOST_WIDTH),
    summaries=(SUMMARY, _COLUMNS_KEPT),
    sums=(np.float32, (_COLUMNS_KEPT, UNITS)),
    store=STORE,
)


@kernel
def _rate_columns(search: Record) -> None:
    store = search.store
    for number in range(store.rated, store.count):
        summary, sums = search.summaries[number], search.sums[number]
        count = column_facts(store, number, search.known, summary, search.facts, wide(0))
        sum_rows(sums, search.network.rows, search.facts, count, search.network.start)
    store.rated = store.count


@kernel
def _activate(search: Record, node: Record) -> None:
    units = search.units
    sum_rows(units, search.sums, node.columns, COLUMNS, search.network.start)
    count = table_facts(search.store, node, search.known, search.summaries, search.facts)
    sum_rows(units, search.network.rows, search.facts, count, units)


@inlined
def _output(search: Record, head: int) -> int:
    network = search.network
    odds = network.biases[head] + rectified_dot(search.units, network.heads[head])
    return int(odds * SCALE)


@inlined
def mess_of(store: Record, node: Record) -> int:
    mess = 0
    for place in range(COLUMNS):
        mess += store.columns[node.columns[place]].mess
    return mess


@inlined
def _offer_end(search: Record, node: Record, opening: int, cost: int) -> None:
    if cost < search.costs[opening]:
        search.costs[opening] = cost
        copy_record(node, search.ends[opening])


@kernel
def _consider(search: Record, node: Record, opening: int, which: int, lane: Record) -> None:
    """Rate a new position, and keep it as the end of a plan or as a place to go on from."""
    store, draws = search.store, search.known.draws
    if store.rated < store.count:
        _rate_columns(search)
    search.work += 1
    mess, turned = mess_of(store, node), False
    for place in range(COLUMNS):
        number = node.columns[place]
        turned |= (number != EMPTY) & (store.columns[number].low == UNKNOWN)
    rough = cost = int(search.network.trust[0] * SCALE) * mess + _MOVE_COST * wide(node.depth)
    if not search.open_book:
        _activate(search, node)
        cost -= _output(search, 2 * draws)
    elif mess == 0:
        cost += WIN
    search.best = min(search.best, cost)
    if turned or (mess == 0 and not draws):
        _offer_end(search, node, opening, cost)
        return
    if mess < search.least_mess:
        search.least_mess = mess
        copy_record(node, search.tidiest)
    if draws and may_draw(store, node):
        # The plan ends here, and whoever reads it adds the draw.
        _offer_end(search, node, opening, rough - _output(search, 2 * draws + 1))
        if which == FILLING:
            return
    elif draws and which != FILLING and cost < search.lanes[_GAPPED].bar:
        admit(search.lanes[_GAPPED], node, cost)
    if which == FILLING:
        # Only those with no gap are rated as draws; the fewer gaps, the nearer to one.
        cost = rough - _output(search, 2 * draws + 1) + SCALE * count_gaps(node)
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
    """Work out from the cards in sight which are still to come."""
    layout, known = search.layout, search.known
    known.draws = layout.draws
    cards, hidden, in_sight = COLUMNS * layout.draws, 0, 0
    for place in range(COLUMNS):
        cards += layout.sizes[place]
        hidden += layout.hidden[place]
    for rank in range(1, KING + 1):
        known.unseen[rank] = cards // KING
    for suit in range(4):
        known.lacking[suit] = KING
    for place in range(COLUMNS):
        for at in range(layout.hidden[place], layout.sizes[place]):
            card = wide(layout.cards[place, at])
            known.unseen[card & 15] -= 1
            known.lacking[card >> 4] -= 1 - (in_sight >> card & 1)
            in_sight |= 1 << card
    search.open_book = hidden == 0 and layout.draws == 0


@entry
def look_ahead(searches: Record, width: int, patience: int) -> None:
    """Search from the layout, until `patience` moves in a row have found nothing better."""
    search = searches[0]
    store, root, lanes = search.store, search.root, search.lanes
    room = 1024
    while room < 512 * width:
        room *= 2
    clear_store(store, min(max(room, 4096), _COLUMNS_KEPT))
    clear_seen(search.seen, 2 * room)
    _take_stock(search)
    lay_out(store, search.layout, root)
    search.steps = search.openings = 0
    search.best = search.least_mess = WORST
    for lane in range(3):
        clear_lane(lanes[lane], width)
    _consider(search, root, _opening(search, wide(DRAW_CODE)), wide(PROMISING), lanes[0])
    now = stale = 0
    for _ in range(_DEEPEST):
        best = search.best
        clear_lane(lanes[1 - now], width)
        _advance(search, lanes[now], lanes[1 - now], wide(PROMISING))
        now = 1 - now
        stale = 0 if search.best < best else stale + 1
        if stale == patience or not lanes[now].size or search.best < WIN // 2:
            break
    now = _GAPPED
    while lanes[now].size:
        to = wide(now == 0)
        clear_lane(lanes[to], (width + 3) // 4)
        _advance(search, lanes[now], lanes[to], wide(FILLING))
        now = to
