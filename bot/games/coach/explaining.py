"""
What sets a better plan apart from the play that was made.

The search gives odds and no reasons, so only a contrast that it has proven is given as one.
"""

from enum import StrEnum, auto

from bot.model.records import Slip
from engine.gestures import end_of
from engine.moves import Move
from engine.reasons import Reason, because
from engine.tally import Contrast, Tally
from solver.client import Mistake


class Summing(StrEnum):
    """A review in one sentence."""

    WELL_WON = auto()
    WON_ANYWAY = auto()
    BAD_CARDS = auto()
    STILL_OPEN = auto()
    COSTLY_MOVES = auto()


class Difference(StrEnum):
    """What the plan does, and the play ruled out."""

    A_RUN = auto()
    MORE_RUNS = auto()  # n
    A_TURN = auto()
    TURN_AND_COLUMNS = auto()  # n
    TURN_AND_JOINS = auto()  # n
    MORE_JOINS = auto()  # n
    RUN_BEFORE_DRAW = auto()
    TURN_BEFORE_DRAW = auto()
    JOINS_BEFORE_DRAW = auto()  # n
    JUDGEMENT = auto()


class Size(StrEnum):
    SMALL_SLIP = auto()
    MISTAKE = auto()
    BLUNDER = auto()


_MISTAKE, _BLUNDER = 0.05, 0.15


def size(mistake: Mistake) -> Size:
    if mistake.cost >= _BLUNDER:
        return Size.BLUNDER
    return Size.MISTAKE if mistake.cost >= _MISTAKE else Size.SMALL_SLIP


def difference(mistake: Mistake) -> Reason:
    view, drew = mistake.view, not isinstance(mistake.played, Move)
    before, planned = Tally.of(view), Tally.of(end_of(view, mistake.better))
    match mistake.contrast:
        case Contrast.RUNS if drew:
            return because(Difference.RUN_BEFORE_DRAW)
        case Contrast.RUNS:
            runs = planned.runs - before.runs
            return because(Difference.MORE_RUNS, n=runs) if runs > 1 else because(Difference.A_RUN)
        case Contrast.TURN:
            return because(Difference.TURN_BEFORE_DRAW if drew else Difference.A_TURN)
        case Contrast.COLUMNS:
            return because(Difference.TURN_AND_COLUMNS, n=planned.empty)
        case Contrast.JOINS if drew:
            return because(Difference.JOINS_BEFORE_DRAW, n=planned.joins - before.joins)
        case Contrast.JOINS:
            code = Difference.TURN_AND_JOINS if planned.turned else Difference.MORE_JOINS
            return because(code, n=planned.joins_since(before))
    return because(Difference.JUDGEMENT)


def slip(mistake: Mistake) -> Slip | None:
    """A matter of judgement is of no kind."""
    if mistake.contrast is None:
        return None
    if not isinstance(mistake.played, Move):
        return Slip.EARLY_DRAW
    if mistake.played.fills or mistake.contrast is Contrast.COLUMNS:
        return Slip.SPENT_COLUMN
    return Slip.LOST_TURN if mistake.contrast is Contrast.TURN else Slip.LOST_JOIN
