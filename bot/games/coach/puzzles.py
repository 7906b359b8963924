"""
Puzzles. They touch no round.

An attempt is not stored: whoever shows it keeps its moves, and they are checked again each time.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.games.coach.puzzle_book import puzzle
from bot.games.coach.puzzle_choice import next_puzzle
from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.store import Store
from bot.model.players import Actor, Preferences
from bot.model.records import PuzzleOutcome, PuzzleResult
from bot.storage.interface import Lock
from bot.storage.queries import players, puzzles
from engine.moves import Move, Play
from engine.puzzles import Goal, quiet_moves
from engine.view import View


class PuzzleRecord(NamedTuple):
    solved: int
    run: int
    """How many of the latest were solved at the first try."""
    best_run: int


@dataclass(frozen=True)
class Attempt:
    suits: int
    number: int
    goal: Goal
    most_moves: int
    line: tuple[Move, ...]
    view: View
    solved: bool
    preferences: Preferences
    outcome: PuzzleOutcome | None = None
    """Once it is solved: how it stands in the player's record."""
    run: int = 0
    """Their run of first tries, if this is the latest of them."""
    answer: Move | None = None
    """The answer's next move, where `line` is the answer so far."""

    @property
    def moves(self) -> list[Move]:
        """What may be played next."""
        return [] if self.solved or len(self.line) == self.most_moves else quiet_moves(self.view)


class Puzzling:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def start(self, actor: Actor, suits: int | None, number: int | None) -> Attempt:
        """By default, the player's next puzzle in the mode of their last."""
        db = self._store.db.quick
        results = await puzzles.results(db, actor.id)
        if suits is None:
            suits = results[-1].suits if results else (await players.state(db, actor)).last_suits
        return await self._attempt(actor, suits, number or next_puzzle(suits, results), ())

    async def play(self, actor: Actor, suits: int, number: int, line: Sequence[Play]) -> Attempt:
        """A try has failed once its moves have run out, so a mis-tap can be undone for nothing."""
        attempt = await self._attempt(actor, suits, number, line)
        if attempt.moves:
            return attempt
        if not attempt.solved:
            await self._note(actor, attempt, PuzzleOutcome.MISSED)
            return attempt
        outcome = await self._note(actor, attempt, PuzzleOutcome.FIRST_TRY)
        results = await puzzles.results(self._store.db.quick, actor.id)
        latest = results[-1:] == [PuzzleResult(suits, number, outcome)]
        return replace(attempt, outcome=outcome, run=_record(results).run if latest else 0)

    async def give_up_try(self, actor: Actor, suits: int, number: int) -> Attempt:
        """The puzzle from its start, to try again or to be shown the first move."""
        attempt = await self._attempt(actor, suits, number, ())
        await self._note(actor, attempt, PuzzleOutcome.MISSED)
        return attempt

    async def answer(self, actor: Actor, suits: int, number: int, played: int) -> Attempt:
        """The answer after so many of its moves. A puzzle whose answer was seen never counts."""
        line = puzzle(suits, number).line
        attempt = await self._attempt(actor, suits, number, line[:played])
        await self._note(actor, attempt, PuzzleOutcome.ANSWER_SEEN)
        return replace(attempt, answer=line[played] if played < len(line) else None)

    async def record(self, player: int) -> PuzzleRecord:
        return _record(await puzzles.results(self._store.db.quick, player))

    async def _attempt(
        self, actor: Actor, suits: int, number: int, line: Sequence[Play]
    ) -> Attempt:
        found = puzzle(suits, number)
        view = found.position.view
        played: list[Move] = []
        for wanted in line:
            move = next((move for move in quiet_moves(view) if move[:3] == wanted[:3]), None)
            if move is None or found.is_solved(view) or len(played) == len(found.line):
                raise refused(Refusal.UNKNOWN_CONTROL)
            view = view.after(move)
            played.append(move)
        state = await players.state(self._store.db.quick, actor)
        return Attempt(
            suits,
            number,
            found.goal,
            len(found.line),
            tuple(played),
            view,
            found.is_solved(view),
            state.preferences,
        )

    async def _note(self, actor: Actor, attempt: Attempt, outcome: PuzzleOutcome) -> PuzzleOutcome:
        now = self._store.now()
        return await self._store.write(
            Lock("player", actor.id),
            lambda db: puzzles.note(db, actor.id, attempt.suits, attempt.number, outcome, now),
        )


def _record(results: Sequence[PuzzleResult]) -> PuzzleRecord:
    run = best = 0
    for result in results:
        run = run + 1 if result.outcome is PuzzleOutcome.FIRST_TRY else 0
        best = max(best, run)
    return PuzzleRecord(sum(result.outcome.solved for result in results), run, best)
