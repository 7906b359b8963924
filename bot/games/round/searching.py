"""Runs the searches that a decision asks for: in a worker, or in a thread."""

import asyncio
from collections.abc import Sequence

from bot.games.codes import Notice, Refusal
from bot.games.errors import refused
from bot.games.limits import Pace
from bot.games.round.decisions import (
    Findings,
    NeedsHints,
    NeedsOutlook,
    NeedsSearch,
    NeedsVerdict,
    Solved,
)
from engine.hints import Plan, hints
from engine.outlook import Outlook, way_out
from engine.position import Position
from engine.ranking import last_green
from engine.reasons import Reason, because
from engine.view import View
from solver.client import Answer, Solver, Trouble, UnavailableError, Verdict

SOLVE_SECONDS = 8.0


class Searches:
    def __init__(self, solver: Solver, pace: Pace) -> None:
        self._solver, self._pace = solver, pace
        # More threads at once would only take more of the interpreter from everyone's taps.
        self._in_thread = asyncio.Lock()
        self.patience: float | None = 3.0
        """Seconds that a hint waits before it falls back: enough for an idle worker to start."""

    @property
    def no_solver(self) -> Reason | None:
        if self._solver.off:
            return because(Refusal.SOLVER_UNAVAILABLE, cause=self._solver.off)
        return because(Refusal.SOLVER_SHED) if self._pace.behind else None

    @property
    def queued(self) -> int:
        """How many searches would come before a new verdict."""
        return self._solver.place()

    def while_waiting(self, searching: Notice) -> Reason:
        """What to tell a player whose long search is about to begin."""
        if self._solver.getting_ready:
            return because(Notice.GETTING_READY)
        return because(Notice.QUEUED, n=self.queued) if self.queued else because(searching)

    async def run(self, need: NeedsSearch, player: int, found: Findings) -> None:
        """Add the result to `found`."""
        match need:
            case NeedsHints(view, trail):
                plans, found.quick = await self._plans(view, player)
                found.hints[need] = await asyncio.to_thread(hints, view, plans, set(trail))
            case NeedsOutlook(view):
                found.outlooks[need] = await self._outlook(view, player)
            case NeedsVerdict():
                found.verdicts[need] = await self._verdict(need, player)

    async def _plans(self, view: View, player: int) -> tuple[Sequence[Plan], Reason | None]:
        """The solver's plans or, if it should have given some and could not, a notice of why."""
        if self._solver.off:
            return (), None
        if self._solver.getting_ready and self.patience is not None:
            return (), because(Notice.QUICK_UNTIL_READY)
        if self._pace.behind:
            return (), because(Notice.QUICK_WHILE_BUSY)
        try:
            return await self._solver.plans(view, player=player, wait=self.patience), None
        except UnavailableError as error:
            starting = error.reason.code is Trouble.STARTING
            return (), because(Notice.QUICK_UNTIL_READY if starting else Notice.QUICK_WHILE_BUSY)

    async def _outlook(self, view: View, player: int) -> Outlook:
        """The board says that no useful move was found only if a hint would find none either."""
        async with self._in_thread:
            outlook = (await asyncio.to_thread(way_out, view)).outlook
        if outlook is not Outlook.UNKNOWN:
            return outlook
        if last_green(view):
            return Outlook.OPEN
        plans, not_asked = await self._plans(view, player)
        return Outlook.OPEN if plans or not_asked else outlook

    async def _verdict(self, need: NeedsVerdict, player: int) -> Solved:
        answer = Answer(Verdict.UNWINNABLE, (), 0.0)
        if not need.lost:
            try:
                answer = await self._solver.solve(
                    need.position, seconds=SOLVE_SECONDS, player=player
                )
            except UnavailableError as error:
                raise refused(Refusal.SOLVER_UNAVAILABLE, cause=error.reason) from None
        if answer.verdict is Verdict.WON or not need.behind:
            return Solved(answer)
        earlier = await asyncio.to_thread(_earlier, need)
        try:
            lost = answer.verdict is Verdict.UNWINNABLE
            back = await self._solver.rewind(earlier, player=player, lost=lost)
        except UnavailableError:
            return Solved(answer)  # the verdict stands, with no way back to offer
        return Solved(answer, back.steps, back.proven)


def _earlier(need: NeedsVerdict) -> list[Position]:
    """The position now, and then each one before it."""
    positions = [need.position]
    for step in reversed(need.behind):
        positions.append(positions[-1].revert(step))
    return positions
