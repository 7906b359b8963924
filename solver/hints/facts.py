"""
What the network is told about a position, as numbered facts.

Each family below is the first number of a block, with the block's dimensions beside it. A
*sequence* is pieces that descend by one, whatever their suits; a *break* is where one ends. A
*home* is a column that ends in the rank that a piece needs. No fact names a suit or a column, so
what is learnt of one holds for all.

`column_facts` lists those that one column shows by itself, and `table_facts` lists the rest.
"""

import math

import numpy as np

from engine.cards import ACE, KING
from engine.view import COLUMNS
from solver.compiled.columns import EMPTY, UNKNOWN
from solver.compiled.compiling import Record, inlined, int64, kernel, record
from solver.compiled.rules import count_bits

FAMILIES: list[tuple[int, ...]] = []


def _family(*dimensions: int) -> int:
    FAMILIES.append(dimensions)
    return sum(map(math.prod, FAMILIES[:-1]))


# Facts about one column.
SHAPE = _family(6, 8, 5)  # face-down cards, pieces, breaks
DUE = _family(6, 6)  # draws left, face-down cards
TOP = _family(14, 4)  # length of the top piece; other pieces in its sequence
END = _family(14, 3)  # rank at the column's end; breaks under it
END_WANTED = _family(9, 3)  # unseen cards that fit on that end; those of its suit
FOOT = _family(14, 3)  # rank of the deepest face-up card; face-down cards under it
PIECE = _family(14, 14)  # its highest and lowest ranks
LENGTH = _family(14, 3, 3)  # of a piece; its suit's ranks not in sight; breaks above it
MATES = _family(3, 3, 3)  # unseen cards that a piece would join; that would join it; breaks above
LINK = _family(14, 2)  # rank that lies on the next rank of another suit; under a break or not
HEAD = _family(14, 3, 2)  # rank that starts a sequence; breaks above it; on face-down cards
HEAD_HOPE = _family(9, 3, 3)  # unseen cards that it fits on; spare ones in sight; breaks above
COVERED = _family(14, 3)  # rank just under a break; breaks above that one
COVERED_WORTH = _family(7, 3)  # how scarce that rank is; breaks above
JUMP = _family(27)  # difference in rank across a break
KING_ON = _family(10)  # cards under a King, in twos
FROM_KING = _family(14, 2)  # length of a piece headed by a King; on the bare table or not
BLOCKS = _family(3)  # a sequence lies over the rank that it needs: breaks above it
# Facts about a column among the others.
WAY_OUT = _family(4, 3, 4, 3)  # homes that its sequences lack; and its links; face-down; gaps
LIFT = _family(2, 3, 4, 3, 3)  # top sequence: no home; links with none; under it; gaps; top's home
# Others want: the card under its top sequence; its end. It has: joins to make; joins to take;
# sequences with no home even one sequence down.
DIG = _family(3, 3, 3, 3, 3)
PER_COLUMN = 3
# Facts about a suit.
SUIT_AT_HAND = _family(14)  # its ranks in the top sequences
SUIT_NEAR = _family(14)  # and in the top two
SUIT_JOINED = _family(13, 4)  # of its twelve joins, those made somewhere; ranks not in sight
SUIT_AHEAD = _family(14, 6)  # ranks from the King down in the top two; unseen cards, in threes
PER_SUIT = 4
# Facts about the table.
# For each rank: unseen cards; those less the next rank down; homes; top sequences that need one;
# deeper ones that do; whether it lies just under a top sequence.
SUPPLY = _family(4, 5, 3, 3, 3, 2)
STAGE = _family(6, 5)  # draws left, empty columns
FACE_DOWN = _family(28)  # face-down cards, in twos
OPENED = _family(11)  # columns with none
RUNS_LEFT = _family(9)
END_RANKS = _family(11)  # distinct ranks at the ends of the columns
LUCK = _family(11, 2)  # chance in tenths that an unseen card has a home; whether one has turned
WELCOME = _family(11, 2)  # and that it is the home that a top sequence lacks
JOINS = _family(8, 3)  # joins in suit among the top sequences; gaps
JOINS_NEAR = _family(12, 3)  # and among the top two
FACT_COUNT = sum(map(math.prod, FAMILIES))
MOST_FACTS = 1024

SUITS = 4
FIRST_OF_SUITS = COLUMNS * PER_COLUMN
FIRST_OF_TABLE = FIRST_OF_SUITS + SUITS * PER_SUIT
TABLE_FACTS = FIRST_OF_TABLE + (KING - ACE) + 9
"""They come in this order: each column's, each suit's, each rank's and the whole table's."""
_WHOLE_SHARE = 1 << 16
_RANKS = (2 << KING) - 2
# A rough measure of disorder. The network learns what it gets wrong.
_FACE_DOWN_MESS, _BREAK_MESS, _LINK_MESS, _OCCUPIED_MESS = 10, 8, 4, 14

SUMMARY = record(
    # A bit for each card's code. The pairs are for the top sequence, and for the top two.
    cards=(np.int64, 2),
    lows=(np.int64, 2),  # cards that end a piece
    wants=(np.int64, 2),  # cards that a piece would join
    seen=np.int64,
    joined=np.int64,  # cards that lie on the next of their suit
    # A bit for each rank.
    deep_needs=np.uint16,  # homes for the sequences under the top one
    links=np.uint16,  # and for the pieces that start no sequence
    top_need=np.uint16,
    top_links=np.uint16,
    floor=np.uint8,  # under the top sequence: nothing, a face-down card, one sequence or more
    floor_card=np.uint8,  # the code of the card there, if it shows
)
"""What the facts about the table need to know of a column."""
KNOWLEDGE = record(
    unseen=(np.int64, 16),  # by rank
    copies=(np.int64, 64),  # unseen, by card
    lacking=(np.int64, 4),  # by suit: ranks with no card in sight
    to_come=(np.int64, 4),  # by suit: unseen cards, in threes
    supply=(np.uint16, 16),  # by rank: the first of its SUPPLY facts
    shares=(np.int32, (2, 128)),  # of the unseen cards, by a set of the low or the high ranks
    draws=np.int64,
)
"""What stays the same until another card shows."""


@inlined
def _note_piece(summary: Record, piece: Record, breaks: int) -> None:
    low, high = piece.low + 16 * int64(piece.suit), piece.high + 16 * int64(piece.suit)
    cards = (2 << high) - (1 << low)
    summary.seen |= cards
    summary.joined |= cards & cards >> 1
    for depth in range(2):
        within = -int64(breaks <= depth)
        summary.cards[depth] |= cards & within
        summary.lows[depth] |= 1 << low & within
        summary.wants[depth] |= 2 << high & within


@inlined
def _piece_facts(piece: Record, above: int, known: Record, facts: Record, count: int) -> int:
    low, high, suit = int64(piece.low), int64(piece.high), 16 * int64(piece.suit)
    lacking = min(known.lacking[piece.suit], 2)
    mates = min(known.copies[suit + high + 1], 2) * 3 + min(known.copies[suit + low - 1], 2)
    facts[count] = LENGTH + ((high - low + 1) * 3 + lacking) * 3 + above
    facts[count + 1] = MATES + mates * 3 + above
    facts[count + 2] = PIECE + high * 14 + low
    return count + 2 + (high > low)


@kernel
def column_facts(
    store: Record, number: int, known: Record, summary: Record, facts: Record, count: int
) -> int:
    """Add a column's facts to the first `count`, and fill in its summary and its mess."""
    top = piece = store.columns[number]
    for depth in range(2):
        summary.cards[depth] = summary.lows[depth] = summary.wants[depth] = 0
    summary.seen = summary.joined = summary.deep_needs = summary.links = 0
    summary.top_need = summary.top_links = summary.floor = summary.floor_card = top.mess = 0
    if number == EMPTY or top.down:
        return count
    pieces = breaks = linked = 0
    hidden, unseen = int64(top.hidden), known.unseen
    while top.low != UNKNOWN:
        below = store.columns[piece.under]
        high, above = int64(piece.high), min(breaks, 2)
        _note_piece(summary, piece, breaks)
        pieces += 1
        count = _piece_facts(piece, above, known, facts, count)
        if high == KING:
            facts[count] = FROM_KING + (high - piece.low + 1) * 2 + (piece.under == EMPTY)
            facts[count + 1] = KING_ON + min((below.cards + below.hidden + 1) // 2, 9)
            count += 2
        if below.low == high + 1:
            summary.links |= 2 << high
            summary.top_links |= (2 << high) * (breaks == 0)
            linked += breaks == 0
            facts[count] = LINK + high * 2 + (breaks > 0)
            count += 1
        else:
            summary.deep_needs |= (2 << high) * (breaks > 0)
            summary.top_need |= (2 << high) * (breaks == 0)
            summary.floor_card |= (16 * below.suit + below.low) * (breaks == 0)
            spare = min(max(unseen[high] - unseen[high + 1] + 1, 0), 2)
            facts[count] = HEAD + (high * 3 + above) * 2 + (hidden > 0)
            facts[count + 1] = HEAD_HOPE + (unseen[high + 1] * 3 + spare) * 3 + above
            count += 1 + (high < KING)
            if piece.under == EMPTY or below.down:
                in_suit = min(known.copies[16 * top.suit + top.low - 1], 2)
                facts[count] = FOOT + high * 3 + min(hidden, 2)
                facts[count + 1] = END_WANTED + unseen[top.low - 1] * 3 + in_suit
                facts[count + 2] = TOP + (top.high - top.low + 1) * 4 + min(linked, 3)
                count += 3
                break
            scarce = min(max(unseen[below.low] - unseen[below.low - 1] + 3, 0), 6)
            facts[count] = COVERED + below.low * 3 + above
            facts[count + 1] = JUMP + KING + high - below.low
            facts[count + 2] = COVERED_WORTH + scarce * 3 + above
            count += 2 + (below.low > 1)
            facts[count] = BLOCKS + above
            count += below.ranks >> high + 1 & 1
            breaks += 1
        piece = below
    facts[count] = SHAPE + (min(hidden, 5) * 8 + min(pieces, 7)) * 5 + min(breaks, 4)
    facts[count + 1] = END + top.low * 3 + min(breaks, 2)
    facts[count + 2] = DUE + known.draws * 6 + min(hidden, 5)
    summary.floor = min(breaks + 1, 3) if breaks else min(hidden, 1)
    links = max(pieces - 1, 0) - breaks
    top.mess = _OCCUPIED_MESS + _FACE_DOWN_MESS * hidden + _BREAK_MESS * breaks + _LINK_MESS * links
    return count + 3


@inlined
def _tenths(known: Record, ranks: int) -> int:
    """The chance that an unseen card has one of these ranks."""
    share = known.shares[0, np.uint32(ranks & 127)] + known.shares[1, np.uint32(ranks >> 7 & 127)]
    return int64(10 * share // _WHOLE_SHARE)


@kernel
def count_unseen(layout: Record, known: Record) -> int:
    """Sum up the cards that are still to come, and return how many they are."""
    known.draws = layout.draws
    for rank in range(16):
        known.unseen[rank] = 0
    unseen = in_sight = 0
    for place in range(COLUMNS):
        for at in range(layout.hidden[place], layout.sizes[place]):
            in_sight |= 1 << layout.cards[place, at]
    for suit in range(SUITS):
        of_suit = 0
        for rank in range(16):
            copies = known.copies[16 * suit + rank] = layout.unseen[16 * suit + rank]
            known.unseen[rank] += copies
            of_suit += copies
        unseen += of_suit
        known.to_come[suit] = min((of_suit + 2) // 3, 5)
        known.lacking[suit] = KING - count_bits(in_sight >> 16 * suit & _RANKS)
    for rank in range(ACE + 1, KING + 1):
        spare = min(max(known.unseen[rank] - known.unseen[rank - 1] + 2, 0), 4)
        known.supply[rank] = SUPPLY + (min((known.unseen[rank] + 1) // 2, 3) * 5 + spare) * 54
    for half in range(2):
        for bit in range(7):
            # Rounded up, so that a sum of exactly so many tenths is not taken for less.
            share = -(-known.unseen[7 * half + bit] * _WHOLE_SHARE // max(unseen, 1))
            for ranks in range(1 << bit):
                known.shares[half, ranks + (1 << bit)] = known.shares[half, ranks] + share
    return unseen


@inlined
def _tally(ranks: int, more: int) -> int:
    """Count ranks up to two: the low 16 bits are those met once, the next those met again."""
    return ranks | more | (ranks & more) << 16


@inlined
def _tallied(ranks: int, rank: int) -> int:
    return (ranks >> rank & 1) + (ranks >> 16 + rank & 1)


@inlined
def _from_king(ranks: int) -> int:
    """How many ranks there are from the King down before one is missing."""
    missing = ~ranks & _RANKS | 1
    for shift in (1, 2, 4, 8):
        missing |= missing >> shift
    return KING + 1 - count_bits(missing)


@kernel
def table_facts(
    store: Record, node: Record, known: Record, summaries: Record, facts: Record
) -> None:
    """Write the first TABLE_FACTS of `facts`."""
    ends = end_cards = gaps = hidden = opened = cards = turned = needed = deep = floors = links = 0
    at_hand = near = lows = near_lows = wants = near_wants = seen = joined = 0
    for place in range(COLUMNS):
        number = node.columns[place]
        top, summary = store.columns[number], summaries[number]
        ends = _tally(ends, 1 << top.low)
        needed = _tally(needed, int64(summary.top_need))
        deep = _tally(deep, int64(summary.deep_needs))
        floors, links = floors | 1 << (summary.floor_card & 15), links | summary.top_links
        end_cards |= 1 << (16 * top.suit + top.low)
        at_hand, near = at_hand | summary.cards[0], near | summary.cards[1]
        lows, near_lows = lows | summary.lows[0], near_lows | summary.lows[1]
        wants, near_wants = wants | summary.wants[0], near_wants | summary.wants[1]
        seen, joined = seen | summary.seen, joined | summary.joined
        gaps += number == EMPTY
        turned |= (number != EMPTY) & (top.low == UNKNOWN)
        hidden += top.hidden
        opened += top.hidden == 0
        cards += top.cards
    room, homes = min(gaps, 2), ends & _RANKS
    for place in range(COLUMNS):
        number = node.columns[place]
        top, summary = store.columns[number], summaries[number]
        homeless = (summary.top_need | summary.deep_needs) & ~homes
        way = min(count_bits(homeless), 3) * 3 + min(count_bits(summary.links & ~homes), 2)
        lift = (summary.top_need & homes == 0) * 3 + min(count_bits(summary.top_links & ~homes), 2)
        home = (homes >> top.high + 1 & 1) + (end_cards >> 16 * top.suit + top.high + 1 & 1)
        floor = int64(summary.floor_card)
        dig = max((needed & ~homes) >> (floor & 15) & 1, 2 * (wants >> floor & 1))
        dig = dig * 3 + max(links >> top.low & 1, 2 * (needed >> top.low & 1))
        dig = dig * 3 + min(count_bits(summary.wants[0] & lows), 2)
        dig = dig * 3 + min(count_bits(summary.lows[1] & near_wants), 2)
        at = PER_COLUMN * place
        facts[at] = WAY_OUT + (way * 4 + min(int64(top.hidden), 3)) * 3 + room
        facts[at + 1] = LIFT + ((lift * 4 + summary.floor) * 3 + room) * 3 + home
        facts[at + 2] = DIG + dig * 3 + min(count_bits(homeless & ~floors), 2)
    for suit in range(SUITS):
        at, shift = FIRST_OF_SUITS + PER_SUIT * suit, 16 * suit
        lacking = min(KING - count_bits(seen >> shift & _RANKS), 3)
        facts[at] = SUIT_AT_HAND + count_bits(at_hand >> shift & _RANKS)
        facts[at + 1] = SUIT_NEAR + count_bits(near >> shift & _RANKS)
        facts[at + 2] = SUIT_JOINED + count_bits(joined >> shift & _RANKS) * 4 + lacking
        facts[at + 3] = SUIT_AHEAD + _from_king(near >> shift) * 6 + known.to_come[suit]
    for rank in range(ACE + 1, KING + 1):
        demand = (_tallied(ends, rank) * 3 + _tallied(needed, rank)) * 3 + _tallied(deep, rank)
        facts[FIRST_OF_TABLE + rank - 2] = known.supply[rank] + demand * 2 + (floors >> rank & 1)
    at = FIRST_OF_TABLE + KING - ACE
    facts[at] = STAGE + known.draws * 5 + min(gaps, 4)
    facts[at + 1] = FACE_DOWN + min((hidden + 1) // 2, 27)
    facts[at + 2] = OPENED + opened
    facts[at + 3] = RUNS_LEFT + (cards + COLUMNS * known.draws) // KING
    facts[at + 4] = END_RANKS + count_bits(homes)
    facts[at + 5] = LUCK + _tenths(known, homes >> 1) * 2 + turned
    facts[at + 6] = WELCOME + _tenths(known, needed & ~homes & _RANKS) * 2 + turned
    facts[at + 7] = JOINS + min(count_bits(lows & wants), 7) * 3 + room
    facts[at + 8] = JOINS_NEAR + min(count_bits(near_lows & near_wants), 11) * 3 + room
