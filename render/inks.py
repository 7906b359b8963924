"""
What a pixel's value means. A pixel is an ink, or a blend of two inks on a smooth edge.

Pictures are drawn in inks and never in colours, so one set of sprites serves every theme.
"""

from enum import IntEnum
from functools import cache
from itertools import combinations, product

from engine.cards import Suit


class Ink(IntEnum):
    FELT = 0
    WEAVE = 1
    """Faint marks on the felt."""
    RAIL = 2
    """The bar above the table, and shadows."""
    TEXT = 3
    MUTED = 4
    EDGE = 5
    PAPER = 6
    STUCK = 7
    LIT = 8
    SPADES = 9
    HEARTS = 10
    DIAMONDS = 11
    CLUBS = 12
    BACK = 13
    FILIGREE = 14
    LINE = 15
    GOLD = 16
    SKIN = 17
    PARCHMENT = 18
    AZURE = 19
    CRIMSON = 20
    MOVED = 21
    TURNED = 22
    TARGET = 23
    GOOD = 24
    BAD = 25


SUIT_INKS = {suit: Ink[suit.name] for suit in Suit}

FULL = 3
"""A shape covers a pixel by 0 to this many parts."""

_SUITS = tuple(SUIT_INKS.values())
_MARKS = (Ink.MOVED, Ink.TURNED, Ink.TARGET)
_ON_TABLE = (Ink.TEXT, Ink.MUTED, Ink.EDGE, Ink.LINE, Ink.GOLD, Ink.GOOD, Ink.BAD, Ink.PAPER)
_COURT = (Ink.GOLD, Ink.SKIN, Ink.PARCHMENT, Ink.AZURE, Ink.CRIMSON, Ink.PAPER)

# A palette has room for 115 pairs. Two inks that are not listed here meet in a hard edge.
_NEIGHBOURS = (
    *product((Ink.PAPER, Ink.STUCK, Ink.LIT), (*_SUITS, Ink.EDGE, Ink.MOVED)),
    *product((Ink.FELT, Ink.WEAVE, Ink.RAIL), (*_ON_TABLE, *_MARKS)),
    *product((Ink.LINE,), (*_SUITS, *_COURT, Ink.TARGET, Ink.MOVED, Ink.STUCK, Ink.LIT)),
    *product((Ink.PARCHMENT,), _SUITS),
    *product((Ink.BACK,), (Ink.FILIGREE, Ink.PAPER, Ink.EDGE, Ink.TURNED)),
    *product((Ink.PAPER, Ink.STUCK), (Ink.TURNED, Ink.TARGET)),
    *combinations((Ink.FELT, Ink.WEAVE, Ink.RAIL), 2),
    (Ink.EDGE, Ink.MOVED),
    (Ink.GOLD, Ink.AZURE),
    (Ink.GOLD, Ink.CRIMSON),
    (Ink.SKIN, Ink.CRIMSON),
)

MIXES = [(ink, ink, FULL) for ink in Ink] + [
    (under, over, parts)
    for under, over in sorted({(min(pair), max(pair)) for pair in _NEIGHBOURS})
    for parts in range(1, FULL)
]
"""For each pixel value: two inks, and how many parts are of the second."""

_VALUES = {mix: value for value, mix in enumerate(MIXES)}

MAIN_INK = bytes(
    (FULL + 1) * (over if 2 * parts > FULL else under) for under, over, parts in MIXES
).ljust(256, b"\0")
"""Maps a pixel to its main ink, spaced out so that a coverage can be added to it."""


@cache
def coat(ink: Ink) -> bytes:
    """Maps `MAIN_INK` plus a coverage to the pixel that results from painting with `ink`."""
    return bytes(
        _VALUES.get((under, ink, parts))
        or _VALUES.get((ink, under, FULL - parts))
        or (ink if 2 * parts >= FULL else under)
        for under in Ink
        for parts in range(FULL + 1)
    ).ljust(256, b"\0")
