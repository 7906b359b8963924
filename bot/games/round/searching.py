"""Runs the searches that a decision asks for: in a worker, or in a thread."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from bot.games.codes import Refusal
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
from engine.hints import Hint, Plan, hints
from engine.outlook import way_out
from engine.position import Position
from engine.reasons import Reason, because
from solver.client import Answer, Solver, UnavailableError, Verdict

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

    async def run(self, need: NeedsSearch, player: int, found: Findings) -> None:
        """Add the result to `found`."""
        match need:
            case NeedsHints():
                found.hints[need] = await self._hints(need, player)
            case NeedsOutlook(view):
                async with self._in_thread:
                    found.outlooks[need] = (await asyncio.to_thread(way_out, view)).outlook
            case NeedsVerdict():
                found.verdicts[need] = await self._verdict(need, player)

    async def _hints(self, need: NeedsHints, player: int) -> list[Hint]:
        plans: Sequence[Plan] = ()
        if not self.no_solver:
            with suppress(UnavailableError):
                plans = await self._solver.plans(need.view, player=player, wait=self.patience)
        return await asyncio.to_thread(hints, need.view, plans, set(need.trail))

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
