"""A position in the search, and the rules: which moves it has, and what a draw does."""

import numpy as np

from engine.cards import KING
from engine.view import COLUMNS
from solver.compiled.columns import EMPTY, bury, lay, put
from solver.compiled.compiling import Record, inlined, int64, kernel, record

PACK = 104
MOST_MOVES = 512
DRAW_CODE = 0
"""A move's code is `size << 8 | source << 4 | target`, and no move has size 0."""

# Which moves to list.
EVERY, PROMISING, FILLING, SPLITTING = range(4)

LAYOUT = record(
    cards=(np.uint8, (COLUMNS, PACK)),  # `suit << 4 | rank`, from the deepest
    sizes=(np.int64, COLUMNS),
    hidden=(np.int64, COLUMNS),
    stock=(np.uint8, (6, COLUMNS)),  # row N is drawn when N draws are left
    draws=np.int64,
    unseen=(np.uint8, 64),  # how many of each card lie face down or in the stock
)
NODE = record(
    columns=(np.uint32, COLUMNS),
    parent=np.uint32,  # where the line to the position before this one is in the trail
    play=np.uint16,
    depth=np.uint16,
)


@kernel
def lay_out(store: Record, layout: Record, node: Record) -> None:
    node.parent, node.play, node.depth = 0, DRAW_CODE, 0
    for place in range(COLUMNS):
        number = int64(EMPTY)
        for at in range(layout.sizes[place]):
            card = int64(layout.cards[place, at])
            if at < layout.hidden[place]:
                number = bury(store, number, card >> 4, card & 15)
            else:
                number = lay(store, number, card >> 4, card & 15)
        node.columns[place] = number


@inlined
def count_gaps(node: Record) -> int:
    gaps = 0
    for place in range(COLUMNS):
        gaps += node.columns[place] == EMPTY
    return gaps


@inlined
def count_cards(store: Record, node: Record) -> int:
    cards = 0
    for place in range(COLUMNS):
        cards += store.columns[node.columns[place]].cards
    return cards


@inlined
def may_draw(store: Record, node: Record) -> bool:
    return count_gaps(node) == 0 or count_cards(store, node) < COLUMNS


@kernel
def draw(store: Record, node: Record, layout: Record, draws: int) -> None:
    for place in range(COLUMNS):
        card = int64(layout.stock[draws, place])
        number = int64(node.columns[place])
        node.columns[place] = put(store, number, card >> 4, card & 15, card & 15)


@inlined
def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@inlined
def lowest_bit(bits: int) -> int:
    return count_bits((bits & -bits) - 1)


@inlined
def worth_splitting(piece: Record, onto: Record) -> bool:
    """Whether part of `piece` makes a longer run on `onto`, or lets another King's run finish."""
    return bool(onto.suit == piece.suit and (onto.high > piece.high or onto.high == KING))


@kernel
def list_moves(store: Record, node: Record, which: int, moves: Record) -> int:
    """
    Write the codes of the card moves to `moves`, and return how many there are.

    PROMISING splits a run only if `worth_splitting`, and tries only the first empty column.
    SPLITTING adds the other splits, the *doubtful* ones.
    FILLING lists the moves that leave one empty column fewer, as a draw requires.
    """
    ends, ranks, gaps = 0, 0, 0
    for place in range(COLUMNS):
        low = int64(store.columns[node.columns[place]].low)
        ends |= low << 4 * place
        ranks |= 1 << low
        gaps |= int64(node.columns[place] == EMPTY) << place
    if which in (PROMISING, SPLITTING):
        gaps &= -gaps
    count = 0
    for source in range(COLUMNS):
        if node.columns[source] == EMPTY:
            continue
        piece = store.columns[node.columns[source]]
        low, high = int64(piece.low), int64(piece.high)
        whole = high - low + 1
        if which != FILLING and ranks & ((4 << high) - (2 << low)):
            for target in range(COLUMNS):
                size = (ends >> 4 * target & 15) - low
                if 0 < size <= whole:
                    onto = store.columns[node.columns[target]]
                    moves[count] = size << 8 | source << 4 | target
                    count += size == whole or worth_splitting(piece, onto) or which != PROMISING
        most = whole - (piece.under == EMPTY and which != EVERY)
        left = gaps
        while left:
            for size in range(whole if which == PROMISING else 1, min(most, KING) + 1):
                moves[count] = size << 8 | source << 4 | lowest_bit(left)
                count += 1
            left &= left - 1
    return count
