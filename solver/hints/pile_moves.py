"""
Moves of several steps, which the fair search takes as one.

Half-way through moving a sequence of mixed suits the table looks worse, so a beam drops the line.
A *shift* moves such a pile whole, and a *swap* exchanges two piles to make a join in suit. Their
parts wait in empty columns, and on *homes*: cards of the rank that the part lies on.

The kernels list and make them. `single_moves` then turns them back into those that a player makes.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from engine.cards import ACE, KING
from engine.moves import Move
from engine.view import COLUMNS, View
from solver.compiled.columns import EMPTY, UNKNOWN, put, take
from solver.compiled.compiling import Record, inlined, int64, kernel, record
from solver.compiled.rules import count_bits, lowest_bit, worth_splitting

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
    return int64(moves + _LENGTHS[room, pieces])


@inlined
def _finishes(top: Record, onto: Record) -> bool:
    fits = top.suit == onto.suit and onto.low == top.high + 1
    return bool(top.low == ACE and onto.high == KING and fits)


@kernel
def list_shifts(store: Record, node: Record, shifts: Record, moves: Record, count: int) -> int:
    """Add the shifts and swaps to the first `count` of `moves`."""
    ends = homes = empty = linked = twice = 0
    for place in range(COLUMNS):
        low = int64(store.columns[node.columns[place]].low)
        ends |= low << 4 * place
        homes |= 1 << low
        empty |= int64(node.columns[place] == EMPTY) << place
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
            low, high = int64(piece.low), int64(piece.high)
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
        homes |= int64(place != one and place != other) << columns[node.columns[place]].low
    gaps -= 1 - (homes >> rank & 1)
    first = _moves_for(shifts.links[one] & under, homes, gaps)
    second = _moves_for(shifts.links[other] & under, homes, gaps)
    if second < first:
        one, other, top, first, second = other, one, other_top, second, first
    length = 2 * first + second
    code = (length - 1) << LENGTH_SHIFT | SWAP | (rank - top.low) << 8 | one << 4 | other
    return int64(code * (length < _LONGEST))


@kernel
def _carry(store: Record, shifts: Record, number: int, rank: int, onto: int) -> int:
    """The column `onto`, with the pile that `rank` heads in the column `number` added."""
    count = 0
    while True:
        shifts.pieces[count] = number
        count += 1
        if store.columns[np.uint32(number)].high >= rank:
            break
        number = int64(store.columns[np.uint32(number)].under)
    for at in range(count - 1, -1, -1):
        piece = store.columns[shifts.pieces[at]]
        onto = put(store, onto, int64(piece.suit), min(int64(piece.high), rank), int64(piece.low))
    return onto


@kernel
def _without(store: Record, number: int, rank: int) -> int:
    """The column less the pile that `rank` heads."""
    while store.columns[np.uint32(number)].high < rank:
        number = int64(store.columns[np.uint32(number)].under)
    return take(store, number, rank + 1 - store.columns[np.uint32(number)].low)


@kernel
def shift(store: Record, shifts: Record, source: int, target: int, code: int) -> tuple[int, int]:
    """What a shift or a swap makes of its two columns."""
    rank = store.columns[source].low + (code >> 8 & 15) - 1
    left = _without(store, source, rank)
    if code & SWAP:
        left, target = _carry(store, shifts, target, rank, left), _without(store, target, rank)
    return left, _carry(store, shifts, source, rank, target)


Homes = dict[int, int]
"""For a rank, a column that ends in it."""


def single_moves(view: View, codes: Sequence[int]) -> tuple[Move, ...]:
    """The moves, up to the first that turns a card: the player then knows more, and plans again."""
    moves = []
    for code in codes:
        for move in _moves_of_code(view, code):
            moves.append(move)
            view = view.after(move)
            if view.turning:
                return tuple(moves)
    return tuple(moves)


def _moves_of_code(view: View, code: int) -> Iterator[Move]:
    size, source, target = code >> 8 & 15, code >> 4 & 15, code & 15
    others = [place for place in range(len(view.columns)) if place not in (source, target)]
    homes = {view.columns[place][-1].rank: place for place in others if view.columns[place]}
    gaps = [place for place in others if not view.columns[place]]
    pile = _pieces(view, source, size)
    if not code & SWAP:
        yield from _shift_moves(pile, source, target, homes, gaps)
        return
    rank = pile[-1][1] + 1
    other = _pieces(view, target, rank - view.columns[target][-1].rank)
    waiting = homes[rank] if rank in homes else gaps.pop()
    yield from _shift_moves(pile, source, waiting, homes, gaps)
    yield from _shift_moves(other, target, source, homes, gaps)
    yield from _shift_moves(pile, waiting, target, homes, gaps)


def _pieces(view: View, place: int, size: int) -> list[tuple[int, int]]:
    """The lowest and highest rank of each piece in a column's last cards, from the top."""
    cards = view.columns[place][-size:][::-1]
    starts = [at for at in range(1, size) if cards[at].suit != cards[at - 1].suit]
    return [(cards[at].rank, cards[end - 1].rank) for at, end in pairwise([0, *starts, size])]


def _shift_moves(
    pile: Sequence[tuple[int, int]], source: int, target: int, homes: Homes, gaps: Sequence[int]
) -> Iterator[Move]:
    if len(pile) == 1:
        low, high = pile[0]
        yield Move(source, target, high - low + 1)
        return
    first = next((at for at in range(1, len(pile)) if pile[at][0] in homes), None)
    if first:
        waiting = homes[pile[first][0]]
    else:
        first, waiting, gaps = first_part(len(pile), len(gaps)), gaps[0], gaps[1:]
    yield from _shift_moves(pile[:first], source, waiting, homes, gaps)
    yield from _shift_moves(pile[first:], source, target, homes, gaps)
    yield from _shift_moves(pile[:first], waiting, target, homes, gaps)
