"""A round: a position, its counters and the way back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from engine.deals import deal
from engine.errors import IllegalError, SpiderError
from engine.moves import Play, Step, Undo
from engine.position import Position
from engine.refusals import WON
from engine.requests import Request, resolve
from engine.typed import read_line
from engine.view import RUNS_TO_WIN, View


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


def score(moves: int, runs: int) -> int:
    return max(0, 500 - moves + 100 * runs)


@dataclass(frozen=True)
class Round:
    """
    Immutable: each step gives a new round.

    >>> game = Round.deal(number=1, suits=4)
    >>> game = game.play("8-1")
    >>> game.moves, game.status
    (1, <Status.PLAYING: 'playing'>)
    """

    position: Position
    moves: int = 0
    history: tuple[Step, ...] = ()
    """The steps that undo can take back, oldest first. The latest few are enough to play on."""

    @classmethod
    def deal(cls, number: int, suits: int) -> Self:
        return cls(deal(number, suits))

    @property
    def view(self) -> View:
        return self.position.view

    @property
    def legal_moves(self) -> tuple[Play, ...]:
        return self.view.legal_moves

    @property
    def runs(self) -> int:
        return len(self.position.finished)

    @property
    def score(self) -> int:
        return score(self.moves, self.runs)

    @property
    def status(self) -> Status:
        if self.runs == RUNS_TO_WIN:
            return Status.WON
        return Status.PLAYING if self.position.stock or self.view.card_moves else Status.LOST

    def apply(self, play: Play) -> "Round":
        position, step = self.position.apply(play)
        return Round(position, self.moves + 1, (*self.history, step))

    def undo(self) -> "Round":
        if self.runs == RUNS_TO_WIN:
            raise IllegalError(WON)
        if not self.history:
            raise IllegalError("There is nothing to undo: this is the start of the deal.")
        step = self.history[-1]
        refund = 0 if step.showed_card else 1
        return Round(self.position.revert(step), self.moves - refund, self.history[:-1])

    def play(self, line: str) -> "Round":
        """The round after a typed line. Raises a `SpiderError` if any step of it fails."""
        game = self
        for game in self.follow(read_line(line)):  # noqa: B007
            pass
        return game

    def follow(self, requests: Iterable[Request]) -> Iterator["Round"]:
        """Yield the round after each step, and raise at the first that fails, naming it."""
        steps = list(requests)
        game = self
        for index, request in enumerate(steps, start=1):
            try:
                play = resolve(game.view, request)
                game = game.undo() if isinstance(play, Undo) else game.apply(play)
            except SpiderError as error:
                if len(steps) == 1:
                    raise
                raise type(error)(f"Step {index} ({request}) failed. {error}") from None
            yield game
