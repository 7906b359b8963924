"""The way in to the search. It loads neither Numba nor NumPy, and never blocks the event loop."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from engine.cards import KING, Card, Suit
from engine.errors import IllegalError
from engine.grades import Grade
from engine.moves import Play
from engine.position import Position
from engine.reasons import Reason, because
from engine.view import COLUMNS, RUNS_TO_WIN, View
from solver.answers import (
    Answer,
    BadLuck,
    Critique,
    Mistake,
    Trouble,
    Turnback,
    UnavailableError,
    Verdict,
)
from solver.stretches import stretches
from solver.workers.capacity import default_workers, has_numba
from solver.workers.first_start import is_compiled
from solver.workers.messages import (
    GradeRequest,
    HurriedRequest,
    PlanRequest,
    Plans,
    RatingRequest,
    ReviewRequest,
    RewindRequest,
    SlicedRequest,
    SolveRequest,
    Urgency,
)
from solver.workers.pool import Limits, WorkerPool

__all__ = [
    "SHORT_SECONDS",
    "Answer",
    "BadLuck",
    "Critique",
    "Limits",
    "Mistake",
    "Solver",
    "Trouble",
    "Turnback",
    "UnavailableError",
    "Verdict",
]

log = logging.getLogger(__name__)

SHORT_SECONDS = 2.0
"""A player's solve of no more than this, such as for a winnable deal, passes the longer ones."""


class Solver:
    """Workers start when they are first needed. While it is `off`, every search is refused."""

    def __init__(self, workers: int | None = None, *, limits: Limits | None = None) -> None:
        size = default_workers() if workers is None else workers
        self._off: Trouble | None = None
        if workers == 0:
            self._off = Trouble.SWITCHED_OFF
        elif not has_numba():
            self._off = Trouble.NOT_INSTALLED
        elif not size:
            self._off = Trouble.TOO_LITTLE_MEMORY
        self._pool = WorkerPool(0 if self._off else size, limits or Limits())

    @property
    def off(self) -> Reason | None:
        """Why there are no workers, or None if there are some."""
        return because(self._off) if self._off else None

    @property
    def workers(self) -> int:
        """The most that may run at once."""
        return self._pool.size

    @property
    def queued(self) -> int:
        """Searches that are waiting for a worker."""
        return len(self._pool.waiting)

    @property
    def getting_ready(self) -> bool:
        """Whether its first worker is compiling, so that a search would wait for up to a minute."""
        return self._pool.starting and not is_compiled()

    def prepare(self) -> None:
        """Compile in the background, if that has yet to be done. It needs a running event loop."""
        if not self._off and not is_compiled():
            log.info("The solver is getting ready. That takes about a minute, the first time only.")
            self._pool.start_one()

    def place(self) -> int:
        """How many players' long searches a new one would wait behind. 0 if it starts at once."""
        return max(0, self._pool.count(Urgency.LONG) + 1 - max(1, self.workers))

    async def plans(self, view: View, *, player: int, wait: float | None = 1.0) -> Plans:
        """
        Fair plans, best first, each with a different first play; none if nothing is useful.

        A plan ends by showing a card, or by leaving the table strictly tidier. The same view
        always gives the same plans. Raises `UnavailableError` after `wait` seconds.
        """
        plans = cast("Plans", await self._run(PlanRequest(view), Urgency.HINT, player, wait))
        return [replay_plan(view, plan) for plan in plans]

    async def hurried_plan(
        self, view: View, width: int, move_cost: float, *, player: int, wait: float | None = None
    ) -> tuple[Play, ...]:
        """A fair plan for a player who is short of moves. Empty if there is no way on."""
        request = HurriedRequest(view, width, move_cost)
        plan = cast("tuple[Play, ...]", await self._run(request, Urgency.SHORT, player, wait))
        return replay_plan(view, plan) if plan else ()

    async def solve(
        self, position: Position, *, seconds: float, player: int | None, wait: float | None = None
    ) -> Answer:
        """
        Search for up to `seconds` with every card known.

        With no `player` it is background work, which starts again whenever a player needs its
        worker. Once accepted it waits its turn, however long: `wait` limits only the time that
        the first worker may take to start.
        """
        request = SolveRequest(position, seconds)
        urgency = Urgency.SHORT if seconds <= SHORT_SECONDS else Urgency.LONG
        answer = cast("Answer", await self._run(request, urgency, player, wait))
        end, line, _ = _replay(position, answer.line)
        if answer.verdict is Verdict.WON and len(end.finished) != RUNS_TO_WIN:
            raise _wrong(answer.line)
        return replace(answer, line=line)

    async def rewind(
        self, earlier: Sequence[Position], *, player: int, seconds: float = 12.0, lost: bool = False
    ) -> Turnback:
        """
        The latest position that can be won, where `earlier[n]` lies n undos back.

        The first of them has been searched already, with no win: `lost` if that was a proof.
        """
        request = RewindRequest(tuple(earlier), seconds, lost)
        return cast("Turnback", await self._run(request, Urgency.LONG, player, None))

    async def review(
        self, start: Position, line: Sequence[Play], *, player: int, wait: float | None = None
    ) -> Critique:
        """Judge a legal line by what its player could see. It always gives the same answer."""
        request = ReviewRequest(await asyncio.to_thread(stretches, start, line))
        critique = cast("Critique", await self._run(request, Urgency.LONG, player, wait))
        return replace(critique, mistakes=tuple(map(_replayed, critique.mistakes)))

    async def rate(self, view: View, plays: Sequence[Play], *, player: int) -> float:
        """The odds after legal plays, as a review gives them. Only the last may show a card."""
        request = RatingRequest(view, tuple(plays))
        return cast("float", await self._run(request, Urgency.SHORT, player, None))

    async def grade(
        self, start: Position, *, player: int | None, wait: float | None = None
    ) -> Grade:
        """How hard a deal is to win fairly. It does not say whether the deal can be won at all."""
        return cast("Grade", await self._run(GradeRequest(start), Urgency.SHORT, player, wait))

    async def close(self) -> None:
        await self._pool.close()

    async def _run(
        self,
        request: PlanRequest | SlicedRequest,
        urgency: Urgency,
        player: int | None,
        wait: float | None,
    ) -> object:
        if self._off:
            raise UnavailableError(self._off)
        urgency = Urgency.BACKGROUND if player is None else urgency
        return await self._pool.run(request, urgency, player, wait)


def _replayed(mistake: Mistake) -> Mistake:
    view = mistake.view
    _, *onward = replay_plan(view, (mistake.played, *mistake.onward))
    return replace(mistake, better=replay_plan(view, mistake.better), onward=tuple(onward))


def replay_plan(view: View, plan: Sequence[Play]) -> tuple[Play, ...]:
    """The plan as the engine writes it. Raises `UnavailableError` if the engine refuses it."""
    # Any card can stand in for the hidden ones, since only a plan's last step may show one.
    blank = (Card(KING, Suit.SPADES),)
    down = tuple(blank * count for count in view.hidden)
    position = Position(down, view.columns, blank * COLUMNS * view.draws, view.suits, view.finished)
    _, line, shown = _replay(position, plan)
    if not line or any(shown[:-1]):
        raise _wrong(plan)
    return line


def _replay(
    position: Position, line: Sequence[Play]
) -> tuple[Position, tuple[Play, ...], list[bool]]:
    """Where a line leads, its plays as the engine writes them, and which of them show a card."""
    steps = []
    for play in line:
        try:
            position, step = position.apply(play)
        except IllegalError:
            raise _wrong(line) from None
        steps.append(step)
    return position, tuple(step.play for step in steps), [step.showed_card for step in steps]


def _wrong(line: Sequence[Play]) -> UnavailableError:
    log.error("The engine refused a line from the search: %s", " ".join(map(str, line)))
    return UnavailableError(Trouble.BROKEN)
