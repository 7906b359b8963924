"""How hard a deal is for a player who cannot see its hidden cards."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.grades import Grade
from engine.position import Position
from solver.search.judging import Judge
from solver.slices import Sliced


class Jury(NamedTuple):
    """Fair players who differ a little, so that a deal's luck counts and one player's does not."""

    widths: Sequence[int]
    """One player for each. Easier modes have narrower searches, or all would win every deal."""
    hard: int
    """A deal that at most this many win is hard."""
    easy: int
    """A deal that at least this many win is easy."""


JURIES = {
    1: Jury([*range(1, 5)] * 4, 14, 16),
    2: Jury([*range(2, 10)] * 2, 7, 13),
    4: Jury(range(8, 24), 0, 7),
}
"""`benchmarks.grades` prints the marks that come nearest to a quarter hard, and a quarter easy."""
_MOVE_COSTS = (0.002, 0.01, 0.02, 0.04, 0.06)


def count_wins(judge: Judge, start: Position) -> Sliced[int]:
    wins = 0
    for seat, width in enumerate(JURIES[start.suits].widths):
        wins += judge.play_out(start, width, _MOVE_COSTS[seat % len(_MOVE_COSTS)])
        yield
    return wins


def grade_for(suits: int, wins: int) -> Grade:
    jury = JURIES[suits]
    return Grade.HARD if wins <= jury.hard else Grade.EASY if wins >= jury.easy else Grade.MEDIUM


def grade(judge: Judge, start: Position) -> Sliced[Grade]:
    return grade_for(start.suits, (yield from count_wins(judge, start)))
