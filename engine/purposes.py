"""What a plan is for, in a few words: what it does on the way, and how it ends."""

from collections.abc import Sequence
from enum import StrEnum, auto

from engine.gestures import end_of, gestures
from engine.moves import DRAW, Play
from engine.reasons import Reason, because
from engine.tally import Tally
from engine.view import RUNS_TO_WIN, View


class Purpose(StrEnum):
    """Columns count from 1."""

    WIN_THE_ROUND = auto()
    RUN_THEN_TURN = auto()  # column
    FREE_THEN_TURN = auto()  # freed, column
    JOIN_THEN_TURN = auto()  # column
    JUST_TURN = auto()  # column
    RUN_THEN_DRAW = auto()
    JOIN_THEN_DRAW = auto()
    FILL_THEN_DRAW = auto()
    TIDY_THEN_DRAW = auto()
    JUST_DRAW = auto()
    JUST_RUN = auto()
    JUST_TIDY = auto()


def purpose(view: View, plan: Sequence[Play]) -> Reason:
    end = end_of(view, plan)
    before, after = Tally.of(view), Tally.of(end)
    finishes, joins = after.runs > before.runs, after.joins > before.joins
    if after.runs == RUNS_TO_WIN:
        return because(Purpose.WIN_THE_ROUND)
    if end.turning:
        column, freed = end.turning[0] + 1, _first_freed(view, plan)
        if finishes:
            return because(Purpose.RUN_THEN_TURN, column=column)
        if freed is not None:
            return because(Purpose.FREE_THEN_TURN, freed=freed + 1, column=column)
        return because(Purpose.JOIN_THEN_TURN if joins else Purpose.JUST_TURN, column=column)
    if plan[-1] is not DRAW:
        return because(Purpose.JUST_RUN if finishes else Purpose.JUST_TIDY)
    if finishes or joins:
        return because(Purpose.RUN_THEN_DRAW if finishes else Purpose.JOIN_THEN_DRAW)
    if not plan[1:]:
        return because(Purpose.JUST_DRAW)
    return because(Purpose.FILL_THEN_DRAW if before.empty else Purpose.TIDY_THEN_DRAW)


def _first_freed(view: View, plan: Sequence[Play]) -> int | None:
    emptied = (column for here, _ in gestures(view, plan) for column in here.empty_columns)
    return next((column for column in emptied if view.columns[column]), None)
