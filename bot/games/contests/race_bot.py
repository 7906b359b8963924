"""The bot as a rival. It plays its whole race at the start, each plan from a view alone."""

import asyncio
from collections.abc import Sequence

from bot.games.contests.race_state import progress
from bot.model.races import RACE_MOVES, BotRun, Strength
from engine.gestures import plays_of
from engine.moves import DRAW, Play
from engine.position import Position
from engine.ranking import choices
from engine.view import RUNS_TO_WIN, View
from solver.client import Solver

_BEAMS = {Strength.SKILLED: 4, Strength.EXPERT: 256}
_MOVE_COST = 0.04
"""Twenty times Auto's, whose patient plans would not fit a race's moves."""
_WAIT_SECONDS = 10.0


def needs_solver(strength: Strength) -> bool:
    return strength in _BEAMS


async def play_race(solver: Solver, position: Position, strength: Strength, asker: int) -> BotRun:
    """Raises `UnavailableError` if the strength needs the solver, and that cannot answer."""
    course: list[int] = []
    reached = [(0, sum(position.view.hidden), 0)]
    while len(course) < RACE_MOVES and len(position.finished) < RUNS_TO_WIN:
        plan = await _plan(solver, position.view, strength, asker)
        if not plan:
            break
        for play in plan[: RACE_MOVES - len(course)]:
            position, _ = position.apply(play)
            course.append(progress(position.view))
            reached.append((len(position.finished), sum(position.view.hidden), len(course)))
    return BotRun(strength, tuple(course), min(reached, key=lambda one: (-one[0], *one[1:])))


async def _plan(solver: Solver, view: View, strength: Strength, asker: int) -> Sequence[Play]:
    if needs_solver(strength):
        width = _BEAMS[strength]
        return await solver.hurried_plan(view, width, _MOVE_COST, player=asker, wait=_WAIT_SECONDS)
    await asyncio.sleep(0)  # other players' taps go on
    for play, green in choices(view):
        if green:
            return plays_of(play)
    return (DRAW,) if view.can_draw else ()
