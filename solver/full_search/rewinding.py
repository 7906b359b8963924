"""Finds the latest position of a line that can still be won."""

from collections.abc import Callable, Sequence

from engine.position import Position
from solver.answers import Answer, Turnback, Verdict
from solver.slices import Sliced
from solver.stretches import reversible

_QUICK_TRIES = 40
"""A quick try at a position has one of so many parts of the time. Most wins need less."""


def rewind(
    search: Callable[[Position, float], Sliced[Answer]],
    earlier: Sequence[Position],
    seconds: float,
    lost: bool,
) -> Sliced[Turnback]:
    """
    Whatever led to a winnable position was winnable too, so quick tries close in on the boundary
    by halving. The rest of the time goes to the position just past it, which they may misjudge.
    """
    # For each position that gave no win, whether it is proven lost.
    failed = {0: lost}
    won, left = len(earlier), seconds
    while True:
        too_late = max(back for back in failed if back < won)
        halving = won - too_late > 1
        back = (too_late + won) // 2 if halving else too_late
        if not halving and (failed[back] or not back):
            break
        if back + 1 == won < len(earlier) and reversible(earlier[won].view, earlier[back].view):
            won = back
            continue
        if not halving and left <= 0:
            break
        answer = yield from search(earlier[back], seconds / _QUICK_TRIES if halving else left)
        left -= answer.seconds
        if answer.verdict is Verdict.WON:
            won = back
        else:
            failed[back] = answer.verdict is Verdict.UNWINNABLE
            if not halving:
                break
    return Turnback(won if won < len(earlier) else None, failed[won - 1])
