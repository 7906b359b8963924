"""The way in to the search. It loads neither Numba nor NumPy, and never blocks the event loop."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from engine.cards import KING, Card, Suit
from engine.errors import IllegalError
from engine.moves import Play
from engine.position import Position
from engine.view import COLUMNS, RUNS_TO_WIN, View
from solver.answers import Answer, UnavailableError, Verdict
from solver.capacity import default_workers
from solver.pool import BROKEN, Limits, Pool
from solver.wire import Plan, Plans, Solve

__all__ = ["Answer", "Limits", "Solver", "UnavailableError", "Verdict", "default_workers"]

log = logging.getLogger(__name__)


class Solver:
    """Workers start when they are first needed. With `workers=0`, every search is refused."""

    def __init__(self, workers: int | None = None, *, limits: Limits | None = None) -> None:
        self._pool = Pool(default_workers() if workers is None else workers, limits or Limits())

    @property
    def workers(self) -> int:
        """The most that may run at once."""
        return self._pool.size

    @property
    def queued(self) -> int:
        """Searches that are waiting for a worker."""
        return len(self._pool.waiting)

    async def plans(self, view: View, *, player: int, wait: float | None = 1.0) -> Plans:
        """
        Fair plans, best first, each with a different first play; none if nothing is useful.

        A plan ends by showing a card, or by leaving the table strictly tidier. The same view
        always gives the same plans. Raises `UnavailableError` after `wait` seconds.
        """
        plans = cast("Plans", await self._pool.run(Plan(view), player, wait))
        return [replay_plan(view, plan) for plan in plans]

    async def solve(
        self, position: Position, *, seconds: float, player: int | None, wait: float | None = 30.0
    ) -> Answer:
        """
        Search for up to `seconds` with every card known.

        With no `player` it is background work, which starts again whenever a player needs its
        worker. Raises `UnavailableError` if the search has not started after `wait` seconds.
        """
        answer = cast("Answer", await self._pool.run(Solve(position, seconds), player, wait))
        end, line, _ = _replay(position, answer.line)
        if answer.verdict is Verdict.WON and len(end.finished) != RUNS_TO_WIN:
            raise _wrong(answer.line)
        return replace(answer, line=line)

    async def close(self) -> None:
        await self._pool.close()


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
    return UnavailableError(BROKEN)
