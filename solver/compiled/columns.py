"""
Columns as shared, numbered stacks of pieces.

A piece is a face-up run of one suit, or one face-down card. A column is its top piece and the
number of the column under that. Each distinct column is stored once, so a position is ten
numbers, and whatever is worked out about a column is worked out once.
"""

import numpy as np

from engine.cards import KING
from solver.compiled.compiling import Record, inlined, int64, kernel, record

EMPTY = 0
"""The number of the column with no cards."""
UNKNOWN = 0
"""The rank of a card that the fair player has not seen."""
CAPACITY = 1 << 18
_RESERVE = 2048  # more than the moves of one position can add
_SCATTER = 0x5851F42D4C957F2D

COLUMN = record(
    key=np.int64,  # a hash of all the cards
    tag=np.uint32,  # `under` and the piece: equal tags are equal columns
    under=np.uint32,
    rest=np.uint32,  # what lifting the piece leaves: `under`, with its top card turned
    low=np.uint8,
    high=np.uint8,
    suit=np.uint8,
    down=np.uint8,
    hidden=np.uint8,
    cards=np.uint8,
    loose=np.uint8,  # the piece does not lie on the next rank
    ranks=np.uint16,  # a bit for each rank in the column
    mess=np.int16,  # this and `cost` belong to the search that uses the store
    cost=np.int16,
)
STORE = record(
    count=np.int64,
    rated=np.int64,  # the search has worked out the cost of the columns below this number
    mask=np.int64,
    columns=(COLUMN, CAPACITY),
    index=(np.uint32, 2 * CAPACITY),
)


@inlined
def scatter(value: int) -> int:
    value = (value ^ (value >> 31)) * _SCATTER
    return (value ^ (value >> 29)) * _SCATTER


@kernel
def clear_store(store: Record, capacity: int) -> None:
    """Start again with room for `capacity` columns, a power of two."""
    store.count, store.rated, store.mask = 1, 0, 2 * capacity - 1
    for slot in range(2 * capacity):
        store.index[slot] = EMPTY


@inlined
def is_full(store: Record) -> bool:
    return bool(store.count + _RESERVE > store.mask // 2)


@kernel
def _add(store: Record, slot: int, tag: int) -> int:
    number: int = store.count
    store.count += 1
    store.index[slot] = number
    new, below = store.columns[number], store.columns[tag >> 11]
    new.tag, new.under, new.rest = tag, tag >> 11, tag >> 11
    new.low, new.high, new.suit, new.down = tag & 15, tag >> 4 & 15, tag >> 8 & 3, tag >> 10 & 1
    new.cost = 0
    new.key = scatter(below.key + (tag & 2047) + 1)
    new.loose = below.down or below.low != new.high + 1
    new.hidden = below.hidden + new.down
    new.cards = below.cards + new.high - new.low + 1
    new.ranks = below.ranks | ((2 << new.high) - (1 << new.low))
    if below.down or below.high - below.low == KING - 1:
        new.rest = below.rest
    return number


@inlined
def _find(store: Record, tag: int) -> int:
    slot = (tag * _SCATTER >> 40) & store.mask
    while store.index[np.uint32(slot)] != EMPTY:
        number = store.index[np.uint32(slot)]
        if store.columns[number].tag == tag:
            return int64(number)
        slot = (slot + 1) & store.mask
    return _add(store, slot, tag)


@inlined
def _tag(under: int, suit: int, high: int, low: int) -> int:
    return int(int64(under) << 11 | int64(suit << 8 | high << 4 | low))


@kernel
def bury(store: Record, number: int, suit: int, rank: int) -> int:
    """The column with a face-down card added. Its `rest` is that card face up."""
    tag = _tag(number, suit, rank, rank)
    turned = _find(store, tag)
    buried = _find(store, tag | 1 << 10)
    store.columns[buried].rest = turned
    return buried


@inlined
def put(store: Record, number: int, suit: int, high: int, low: int) -> int:
    """The column with a run added. If that finishes a run, it leaves and a card may turn."""
    top = store.columns[np.uint32(number)]
    under = int64(number)
    if top.low == high + 1 and top.suit == suit and not top.down:
        if top.high == KING and low == 1:
            return int64(top.rest)
        under, high = int64(top.under), int64(top.high)
    return _find(store, _tag(under, suit, high, low))


@inlined
def take(store: Record, number: int, size: int) -> int:
    """The column less `size` cards of its top piece."""
    top = store.columns[np.uint32(number)]
    if top.low + size > top.high:
        return int64(top.rest)
    return _find(store, _tag(top.under, top.suit, top.high, top.low + size))


@kernel
def lay(store: Record, number: int, suit: int, rank: int) -> int:
    """The column with a face-up card added, as it lies: a covered King-to-Ace run stays."""
    top = store.columns[number]
    if top.low == rank + 1 and top.suit == suit and not top.down:
        return _find(store, _tag(top.under, suit, top.high, rank))
    return _find(store, _tag(number, suit, rank, rank))
