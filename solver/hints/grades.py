"""How hard a deal is for a player who cannot see its hidden cards."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.grades import Grade
from engine.position import Position
from solver.hints.odds import Judge
from solver.slices import Sliced


class GradeScale(NamedTuple):
    """Fair players who differ a little, so that a deal's luck counts and one player's does not."""

    widths: Sequence[int]
    """One player for each. Easier modes have narrower searches, or all would win every deal."""
    hard: int
    """A deal that at most this many win is hard."""
    easy: int
    """A deal that at least this many win is easy."""


GRADE_SCALES = {
    1: GradeScale([*range(1, 5)] * 4, 14, 16),
    2: GradeScale([*range(2, 10)] * 2, 7, 13),
    4: GradeScale(range(8, 24), 0, 7),
}
"""`training.grades` prints the marks that come nearest to a quarter hard, and a quarter easy."""
_MOVE_COSTS = (0.002, 0.01, 0.02, 0.04, 0.06)


def count_wins(judge: Judge, start: Position) -> Sliced[int]:
    wins = 0
    for player, width in enumerate(GRADE_SCALES[start.suits].widths):
        wins += judge.play_out(start, width, _MOVE_COSTS[player % len(_MOVE_COSTS)])
        yield
    return wins


def grade_for(suits: int, wins: int) -> Grade:
    scale = GRADE_SCALES[suits]
    return Grade.HARD if wins <= scale.hard else Grade.EASY if wins >= scale.easy else Grade.MEDIUM


def grade(judge: Judge, start: Position) -> Sliced[Grade]:
    return grade_for(start.suits, (yield from count_wins(judge, start)))
