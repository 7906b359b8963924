"""
What the fair player notices about a position, as numbered facts.

Each family below is the first number of a block, with the block's dimensions beside it. A
*sequence* is pieces that descend by one, whatever their suits; a *break* is where one ends.
"""

import math

import numpy as np

from engine.cards import KING
from engine.view import COLUMNS
from solver.search.columns import EMPTY, UNKNOWN
from solver.search.compiling import Record, inlined, kernel, record, wide
from solver.search.table import count_bits

_sizes: list[int] = []


def _family(*dimensions: int) -> int:
    _sizes.append(math.prod(dimensions))
    return sum(_sizes[:-1])


_SHAPE = _family(6, 8, 5)  # face-down cards, pieces, breaks
_END = _family(14)  # rank at the column's end
_END_WANTED = _family(9)  # unseen cards that fit on that end
_FOOT = _family(14, 3)  # rank of the deepest face-up card; face-down cards under it
_LENGTH = _family(14, 3, 3)  # of a piece; its suit's ranks not in sight; breaks above it
_LINK = _family(14, 2)  # rank that lies on the next rank of another suit; under a break or not
_HEAD = _family(14, 3, 2)  # rank that starts a sequence; breaks above it; on face-down cards
_HEAD_HOPE = _family(9, 3)  # unseen cards that it fits on; breaks above it
_COVERED = _family(14, 3)  # rank just under a break; breaks above that one
_JUMP = _family(27)  # difference in rank across a break
_KING_ON = _family(10)  # pieces and face-down cards under a King
_FROM_KING = _family(14, 2)  # length of a piece headed by a King; on the bare table or not
_STAGE = _family(6, 5)  # draws left, empty columns
_FACE_DOWN = _family(28)  # face-down cards, in twos
_RUNS_LEFT = _family(9)
_ENDS = _family(11)  # distinct ranks at the ends of the columns
_LUCK = _family(11, 2)  # chance in tenths that an unseen card fits; whether one has just turned
_WAY_OUT = _family(4, 3, 3, 3, 2)  # homes lacking; face-down; empty columns; top's home; linked
_SUIT_AT_HAND = _family(14)  # ranks of one suit in the top sequences
_SUIT_NEAR = _family(14)  # and in the top two
_SUIT_SEEN = _family(14)  # and anywhere face up
FEATURES = sum(_sizes)
MOST_FACTS = 640

# A rough measure of disorder. The network learns what it gets wrong.
_FACE_DOWN_MESS, _BREAK_MESS, _LINK_MESS, _OCCUPIED_MESS = 10, 8, 4, 14

SUMMARY = record(
    at_hand=np.int64,  # this and the next two have a bit for each card's code
    near=np.int64,
    seen=np.int64,
    needs=np.int32,  # a bit for each rank that the column's sequences could move to
    links=np.int32,  # and for those that its other pieces could move to
)
KNOWLEDGE = record(
    unseen=(np.int64, 16),  # by rank
    lacking=(np.int64, 4),  # by suit: ranks with no card in sight
    draws=np.int64,
)


@kernel
def column_facts(
    store: Record, number: int, known: Record, summary: Record, facts: Record, count: int
) -> int:
    """Add a column's facts to the first `count`, and fill in its summary and its mess."""
    top = piece = store.columns[number]
    summary.at_hand = summary.near = summary.seen = summary.needs = summary.links = 0
    top.mess = 0
    if number == EMPTY or top.down:
        return count
    pieces = breaks = 0
    while top.low != UNKNOWN:
        below = store.columns[piece.under]
        low, high, above = wide(piece.low), wide(piece.high), min(breaks, 2)
        cards = ((2 << high) - (1 << low)) << 16 * piece.suit
        summary.seen |= cards
        summary.near |= cards * (breaks < 2)
        summary.at_hand |= cards * (breaks < 1)
        pieces += 1
        lacking = min(known.lacking[piece.suit], 2)
        facts[count] = _LENGTH + ((high - low + 1) * 3 + lacking) * 3 + above
        count += 1
        if high == KING:
            facts[count] = _FROM_KING + (high - low + 1) * 2 + (piece.under == EMPTY)
            facts[count + 1] = _KING_ON + min((below.cards + below.hidden + 1) // 2, 9)
            count += 2
        if below.low == high + 1:
            summary.links |= 2 << high
            facts[count] = _LINK + high * 2 + (breaks > 0)
            count += 1
        else:
            summary.needs |= 2 << high
            facts[count] = _HEAD + (high * 3 + above) * 2 + (top.hidden > 0)
            facts[count + 1] = _HEAD_HOPE + known.unseen[high + 1] * 3 + above
            count += 2
            if piece.under == EMPTY or below.down:
                facts[count] = _FOOT + high * 3 + min(wide(top.hidden), 2)
                facts[count + 1] = _END_WANTED + known.unseen[top.low - 1]
                count += 2
                break
            facts[count] = _COVERED + below.low * 3 + above
            facts[count + 1] = _JUMP + KING + high - below.low
            count += 2
            breaks += 1
        piece = below
    facts[count] = _SHAPE + (min(wide(top.hidden), 5) * 8 + min(pieces, 7)) * 5 + min(breaks, 4)
    facts[count + 1] = _END + top.low
    links = max(pieces - 1, 0) - breaks
    top.mess = (
        _OCCUPIED_MESS + _FACE_DOWN_MESS * top.hidden + _BREAK_MESS * breaks + _LINK_MESS * links
    )
    return count + 2


@inlined
def table_facts(
    store: Record, node: Record, known: Record, summaries: Record, facts: Record
) -> int:
    """Write the facts that take more than one column to see, and return how many they are."""
    ends = end_cards = at_hand = near = seen = gaps = hidden = cards = turned = 0
    for place in range(COLUMNS):
        number = node.columns[place]
        top, summary = store.columns[number], summaries[number]
        ends |= 1 << top.low
        end_cards |= 1 << (16 * top.suit + top.low)
        at_hand |= summary.at_hand
        near |= summary.near
        seen |= summary.seen
        gaps += number == EMPTY
        turned |= (number != EMPTY) & (top.low == UNKNOWN)
        hidden += top.hidden
        cards += top.cards
    count = 0
    for place in range(COLUMNS):
        number = node.columns[place]
        top, summary = store.columns[number], summaries[number]
        needs = summary.needs | summary.links * (gaps == 0)
        lacking = min(count_bits(needs & ~ends), 3)
        home = (ends >> top.high + 1 & 1) + (end_cards >> 16 * top.suit + top.high + 1 & 1)
        linked = store.columns[top.under].low == top.high + 1
        way = (lacking * 3 + min(wide(top.hidden), 2)) * 3 + min(gaps, 2)
        facts[count] = _WAY_OUT + (way * 3 + home) * 2 + linked
        count += top.low != UNKNOWN
    fitting = unseen = 0
    for rank in range(1, KING + 1):
        fitting += known.unseen[rank] * (ends >> rank + 1 & 1)
        unseen += known.unseen[rank]
    facts[count] = _STAGE + known.draws * 5 + min(gaps, 4)
    facts[count + 1] = _FACE_DOWN + min((hidden + 1) // 2, 27)
    facts[count + 2] = _RUNS_LEFT + (cards + COLUMNS * known.draws) // KING
    facts[count + 3] = _ENDS + count_bits(ends >> 1)
    facts[count + 4] = _LUCK + np.uint32(10 * fitting) // np.uint32(max(unseen, 1)) * 2 + turned
    count += 5
    for shift in range(0, 64, 16):
        if seen >> shift & 0xFFFF:
            facts[count] = _SUIT_AT_HAND + count_bits(at_hand >> shift & 0xFFFF)
            facts[count + 1] = _SUIT_NEAR + count_bits(near >> shift & 0xFFFF)
            facts[count + 2] = _SUIT_SEEN + count_bits(seen >> shift & 0xFFFF)
            count += 3
    return count
