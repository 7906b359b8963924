"""
Puzzles. They touch no round.

An attempt is not stored: whoever shows it keeps its moves, and they are checked again each time.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.coach.puzzle_book import NUMBERS, puzzle
from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.store import Store
from bot.model.players import Actor, Preferences
from bot.storage.interface import Lock
from bot.storage.queries import players, puzzles
from engine.moves import Move
from engine.puzzles import Goal, quiet_moves
from engine.view import View

_STRIDE = 8
"""How far along the book each solution takes a player: the hardest come after forty."""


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
    counts: bool = False
    """It is solved, and its answer had not been seen."""
    answer: Move | None = None
    """The answer's next move, where `line` is the answer so far."""

    @property
    def moves(self) -> list[Move]:
        """What may be played next. One empty column is as good as another."""
        if self.solved or len(self.line) == self.most_moves:
            return []
        first_gap = self.view.empty_columns[:1]
        return [m for m in quiet_moves(self.view) if not m.fills or m.target in first_gap]


class Puzzling:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def start(self, actor: Actor, suits: int | None, number: int | None) -> Attempt:
        """By default, the player's next puzzle in the mode of their last."""
        db = self._store.db.quick
        ended = await puzzles.ended(db, actor.id)
        if suits is None:
            suits = ended[-1][0] if ended else (await players.state(db, actor)).last_suits
        if number is None:
            number = _next({number: solved for mode, number, solved in ended if mode == suits})
        return await self._attempt(actor, suits, number, ())

    async def play(self, actor: Actor, suits: int, number: int, line: Sequence[Move]) -> Attempt:
        attempt = await self._attempt(actor, suits, number, line)
        if not attempt.solved:
            return attempt
        return replace(attempt, counts=await self._note(actor, attempt, solved=True))

    async def answer(self, actor: Actor, suits: int, number: int, played: int) -> Attempt:
        """The answer after so many of its moves. A puzzle whose answer was seen never counts."""
        line = puzzle(suits, number).line
        attempt = await self._attempt(actor, suits, number, line[:played])
        await self._note(actor, attempt, solved=False)
        return replace(attempt, answer=line[played] if played < len(line) else None)

    async def solved(self, player: int) -> int:
        return sum(solved for *_, solved in await puzzles.ended(self._store.db.quick, player))

    async def _attempt(
        self, actor: Actor, suits: int, number: int, line: Sequence[Move]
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

    async def _note(self, actor: Actor, attempt: Attempt, *, solved: bool) -> bool:
        now = self._store.now()
        return await self._store.write(
            Lock("player", actor.id),
            lambda db: puzzles.note(db, actor.id, attempt.suits, attempt.number, solved, now),
        )


def _next(ended: dict[int, bool]) -> int:
    """The first new puzzle at the player's level or above, else the hardest that is left."""
    level = _STRIDE * sum(ended.values())
    new = [number for number in NUMBERS if number not in ended] or [NUMBERS[-1]]
    return next((number for number in new if number > level), new[-1])
