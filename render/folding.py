"""How much of each card shows, so that a column fits its room and no face-up card is lost."""

import math
from functools import lru_cache

from engine.cards import Pile
from render.cards import CAP, HEIGHT, SLIVER

STRIP = 44
"""What shows of a covered face-up card."""
TIGHT_STRIP = 39
"""The least that still holds a whole rank and suit."""
DOWN_STRIP = 18
TIGHT_DOWN_STRIP = CAP


def open_height(pile: Pile, hidden: int) -> int:
    return hidden * DOWN_STRIP + (len(pile) - 1) * STRIP + HEIGHT


@lru_cache(maxsize=256)
def least_height(pile: Pile, hidden: int) -> int:
    folded = len(_middles(pile))
    strips = folded * SLIVER + (len(pile) - 1 - folded) * TIGHT_STRIP
    return hidden * TIGHT_DOWN_STRIP + strips + HEIGHT


def fold(pile: Pile, hidden: int, room: int, keep: int = -1) -> tuple[int, list[int]]:
    """
    The height that shows of each face-down card, and of each face-up one.

    Face-down cards close up first, and then the strips tighten. If that is not enough, cards
    inside same-suit runs fold to slivers, since a run's two ends say what lies between them: the
    deepest first, and the one at index `keep` last.
    """
    covered = len(pile) - 1
    if open_height(pile, hidden) <= room:
        return DOWN_STRIP, [STRIP] * covered + [HEIGHT]
    free = room - HEIGHT - hidden * TIGHT_DOWN_STRIP
    excess = max(0, covered * TIGHT_STRIP - free)
    folded = sorted(_middles(pile), key=lambda index: index == keep)
    del folded[math.ceil(excess / (TIGHT_STRIP - SLIVER)) :]
    strip = min(STRIP, (free - len(folded) * SLIVER) // max(1, covered - len(folded)))
    strips = [SLIVER if index in folded else strip for index in range(covered)]
    down = TIGHT_DOWN_STRIP + (free - sum(strips)) // max(1, hidden)
    return min(DOWN_STRIP, down), [*strips, HEIGHT]


def _middles(pile: Pile) -> list[int]:
    """The index of each card that has its own run on both sides."""
    return [
        index
        for index, (under, (rank, suit), over) in enumerate(
            zip(pile, pile[1:], pile[2:], strict=False), 1
        )
        if under == (rank + 1, suit) and over == (rank - 1, suit)
    ]
