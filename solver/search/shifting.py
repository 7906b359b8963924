"""
Moves of several steps, which the fair search takes as one.

Half-way through moving a sequence of mixed suits the table looks worse, so a beam drops the line.
A *shift* moves such a pile whole, and a *swap* exchanges two piles to make a join in suit. Their
parts wait in empty columns, and on *homes*: cards of the rank that the part lies on.
`spelling.py` turns them back into single moves.
"""

import numpy as np

from engine.cards import ACE, KING
from engine.view import COLUMNS
from solver.search.columns import EMPTY, UNKNOWN, put, take
from solver.search.compiling import Record, inlined, kernel, record, wide
from solver.search.table import count_bits, lowest_bit, worth_splitting

SWAP = 1 << 12
"""Set in the code of a swap. Its source and size are those of the pile that waits."""
LENGTH_SHIFT = 16
"""Above this bit, a listed code has the number of single moves, less one."""
_LONGEST = 40
_MOST_GAPS = 4

SHIFTS = record(
    links=(np.int64, COLUMNS),  # a bit for each rank of the top sequence that a piece lies on
    pieces=(np.uint32, KING),
)


def first_part(pieces: int, gaps: int) -> int:
    """How many pieces of a pile with no homes go to an empty column, so that the rest can move."""
    return max(pieces - (1 << gaps) // 2, 1)


def _length(pieces: int, gaps: int) -> int:
    if pieces < 2 or pieces > 1 << gaps:
        return pieces if pieces < 2 else _LONGEST
    first = first_part(pieces, gaps)
    return 2 * _length(first, gaps - 1) + _length(pieces - first, gaps - 1)


_LENGTHS = np.array([[_length(n, gaps) for n in range(KING + 1)] for gaps in range(_MOST_GAPS + 1)])


@inlined
def _moves_for(links: int, homes: int, gaps: int) -> int:
    """The single moves that a pile takes: each part with a home goes there and comes back."""
    moves, pieces, room = 0, 1, min(gaps, _MOST_GAPS)
    while links:
        if links & -links & homes:
            moves, pieces = moves + 2 * _LENGTHS[room, pieces], 0
        pieces += 1
        links &= links - 1
    return wide(moves + _LENGTHS[room, pieces])


@inlined
def _finishes(top: Record, onto: Record) -> bool:
    fits = top.suit == onto.suit and onto.low == top.high + 1
    return bool(top.low == ACE and onto.high == KING and fits)


@kernel
def list_shifts(store: Record, node: Record, shifts: Record, moves: Record, count: int) -> int:
    """Add the shifts and swaps to the first `count` of `moves`."""
    ends = homes = empty = linked = twice = 0
    for place in range(COLUMNS):
        low = wide(store.columns[node.columns[place]].low)
        ends |= low << 4 * place
        homes |= 1 << low
        empty |= wide(node.columns[place] == EMPTY) << place
    gaps = count_bits(empty)
    for source in range(COLUMNS):
        top = piece = store.columns[node.columns[source]]
        shifts.links[source] = links = 0
        # A run that finished on a home would leave the table in the middle of the shift.
        risky = top.low == UNKNOWN
        if top.low == ACE and not top.loose:
            for target in range(COLUMNS):
                risky |= _finishes(top, store.columns[node.columns[target]])
        while not (risky or piece.loose) and count + COLUMNS < len(moves):
            piece = store.columns[piece.under]
            low, high = wide(piece.low), wide(piece.high)
            links |= 1 << low
            length = _moves_for(links, homes, gaps)
            if length >= _LONGEST:
                break
            if homes & ((4 << high) - (2 << low)):
                for target in range(COLUMNS):
                    rank = ends >> 4 * target & 15
                    if low < rank <= high + 1:
                        onto = store.columns[node.columns[target]]
                        code = (rank - top.low) << 8 | source << 4 | target
                        moves[count] = (length - 1) << LENGTH_SHIFT | code
                        count += rank > high or worth_splitting(piece, onto)
            if gaps and piece.under != EMPTY:
                length = _moves_for(links, homes, gaps - 1)
                code = (high + 1 - top.low) << 8 | source << 4 | lowest_bit(empty)
                moves[count] = (length - 1) << LENGTH_SHIFT | code
                count += length < _LONGEST
        shifts.links[source] = links
        twice |= linked & links
        linked |= links
    ranks = twice if gaps else twice & homes
    return _list_swaps(store, node, shifts, ranks, gaps, moves, count) if ranks else count


@kernel
def _list_swaps(
    store: Record, node: Record, shifts: Record, ranks: int, gaps: int, moves: Record, count: int
) -> int:
    """Add the swaps of piles that lie on one of these ranks."""
    for one in range(COLUMNS):
        for other in range(one if shifts.links[one] & ranks else 0):
            common = shifts.links[one] & shifts.links[other] & ranks
            while common and count < len(moves):
                moves[count] = _swap(store, node, shifts, one, other, lowest_bit(common), gaps)
                count += moves[count] != 0
                common &= common - 1
    return count


@kernel
def _swap(
    store: Record, node: Record, shifts: Record, one: int, other: int, rank: int, gaps: int
) -> int:
    """The code for exchanging the piles that lie on `rank`, or 0 if that gains nothing."""
    columns, under = store.columns, (1 << rank) - 1
    top, other_top = columns[node.columns[one]], columns[node.columns[other]]
    head, other_head = top, other_top
    while head.high + 1 != rank:
        head = columns[head.under]
    while other_head.high + 1 != rank:
        other_head = columns[other_head.under]
    seat, other_seat = columns[head.under], columns[other_head.under]
    if head.suit != other_seat.suit and other_head.suit != seat.suit:
        return 0
    if _finishes(top, other_seat) or _finishes(other_top, seat):
        return 0
    homes = 0
    for place in range(COLUMNS):
        homes |= wide(place != one and place != other) << columns[node.columns[place]].low
    gaps -= 1 - (homes >> rank & 1)
    first = _moves_for(shifts.links[one] & under, homes, gaps)
    second = _moves_for(shifts.links[other] & under, homes, gaps)
    if second < first:
        one, other, top, first, second = other, one, other_top, second, first
    length = 2 * first + second
    code = (length - 1) << LENGTH_SHIFT | SWAP | (rank - top.low) << 8 | one << 4 | other
    return wide(code * (length < _LONGEST))


@kernel
def _carry(store: Record, shifts: Record, number: int, rank: int, onto: int) -> int:
    """The column `onto`, with the pile that `rank` heads in the column `number` added."""
    count = 0
    while True:
        shifts.pieces[count] = number
        count += 1
        if store.columns[np.uint32(number)].high >= rank:
            break
        number = wide(store.columns[np.uint32(number)].under)
    for at in range(count - 1, -1, -1):
        piece = store.columns[shifts.pieces[at]]
        onto = put(store, onto, wide(piece.suit), min(wide(piece.high), rank), wide(piece.low))
    return onto


@kernel
def _without(store: Record, number: int, rank: int) -> int:
    """The column less the pile that `rank` heads."""
    while store.columns[np.uint32(number)].high < rank:
        number = wide(store.columns[np.uint32(number)].under)
    return take(store, number, rank + 1 - store.columns[np.uint32(number)].low)


@kernel
def shift(store: Record, shifts: Record, source: int, target: int, code: int) -> tuple[int, int]:
    """What a shift or a swap makes of its two columns."""
    rank = store.columns[source].low + (code >> 8 & 15) - 1
    left = _without(store, source, rank)
    if code & SWAP:
        left, target = _carry(store, shifts, target, rank, left), _without(store, target, rank)
    return left, _carry(store, shifts, source, rank, target)
