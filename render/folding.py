"""How much of each card shows, so that a column fits its room and no face-up card is lost."""

from engine.cards import Pile
from render.cards import CAP, HEIGHT

STRIP = 44
"""What shows of a covered face-up card."""
TIGHT_STRIP = 39
"""The least that still holds a whole rank and suit."""
DOWN_STRIP = 18
SLIVER = CAP
"""What shows of a folded card: enough to count it."""


def open_height(pile: Pile, hidden: int) -> int:
    return hidden * DOWN_STRIP + (len(pile) - 1) * STRIP + HEIGHT


def least_height(pile: Pile, hidden: int) -> int:
    folded = len(_middles(pile))
    return (hidden + folded) * SLIVER + (len(pile) - 1 - folded) * TIGHT_STRIP + HEIGHT


def fold(pile: Pile, hidden: int, room: int, keep: int = -1) -> tuple[int, list[int]]:
    """
    The height that shows of each face-down card, and of each face-up one.

    Face-down cards close up first. Then cards inside same-suit runs fold to slivers, the deepest
    first and the one at index `keep` last: a run's two ends say what lies between them. Last,
    the remaining strips tighten.
    """
    strips = [STRIP] * (len(pile) - 1)
    excess = open_height(pile, hidden) - room
    if excess <= 0:
        return DOWN_STRIP, [*strips, HEIGHT]
    if excess > hidden * (DOWN_STRIP - SLIVER):
        excess -= hidden * (DOWN_STRIP - SLIVER)
        for index in sorted(_middles(pile), key=keep.__eq__):
            strips[index] = SLIVER
            excess -= STRIP - SLIVER
            if excess <= 0:
                break
        else:
            tight = max(TIGHT_STRIP, STRIP + -excess // max(1, strips.count(STRIP)))
            strips = [min(strip, tight) for strip in strips]
    spare = room - HEIGHT - sum(strips)
    return max(SLIVER, min(DOWN_STRIP, spare // max(1, hidden))), [*strips, HEIGHT]


def _middles(pile: Pile) -> list[int]:
    """The index of each card that has its own run on both sides."""
    return [
        index
        for index, (under, (rank, suit), over) in enumerate(
            zip(pile, pile[1:], pile[2:], strict=False), 1
        )
        if under == (rank + 1, suit) and over == (rank - 1, suit)
    ]
