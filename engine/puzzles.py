"""A puzzle: a position, and a goal to reach in a few moves with no draw and no card turned."""

from dataclasses import dataclass
from enum import StrEnum
from string import ascii_letters
from typing import NamedTuple, Self

from engine.cards import CARDS, KING
from engine.moves import Move
from engine.position import Position
from engine.view import View

_LETTERS = dict(zip(CARDS.values(), ascii_letters, strict=True))
_CODES = dict(zip(ascii_letters, CARDS, strict=True))


class Goal(StrEnum):
    RUN = "run"
    COLUMN = "column"
    """Set only where no column is empty at the start."""


class Task(NamedTuple):
    """What a puzzle asks for, which is much quicker to read than its cards."""

    goal: Goal
    length: int

    @classmethod
    def from_record(cls, record: str) -> Self:
        goal, _, *moves = record.split()
        return cls(Goal(goal), len(moves))


@dataclass(frozen=True)
class Puzzle:
    position: Position
    goal: Goal
    line: tuple[Move, ...]
    """An answer. There is none shorter, so its length is the most moves allowed."""

    def is_solved(self, view: View) -> bool:
        if self.goal is Goal.RUN:
            return len(view.finished) > len(self.position.finished)
        return bool(view.empty_columns)

    @property
    def record(self) -> str:
        """The stored form: `run abc:DE/:f/…|ghi 26a 301`, a letter a card and a word a move."""
        position = self.position
        columns = "/".join(
            f"{''.join(map(_LETTERS.__getitem__, down))}:{''.join(map(_LETTERS.__getitem__, up))}"
            for down, up in zip(position.down, position.up, strict=True)
        )
        stock = "".join(map(_LETTERS.__getitem__, position.stock))
        line = (f"{move.source}{move.target}{move.size:x}" for move in self.line)
        return " ".join((self.goal, f"{columns}|{stock}", *line))

    @classmethod
    def from_record(cls, record: str, suits: int) -> Self:
        goal, cards, *words = record.split()
        table, stock = cards.split("|")
        columns = (column.split(":") for column in table.split("/"))
        written = " / ".join(f"{_spelled(down).lower()} {_spelled(up)}" for down, up in columns)
        position = Position.parse(f"{written} | {_spelled(stock)}", suits)
        view, line = position.view, []
        for source, target, size in ([int(digit, 16) for digit in word] for word in words):
            line.append(Move(source, target, size, fills=not view.columns[target]))
            view = view.after(line[-1])
        return cls(position, Goal(goal), tuple(line))


def _spelled(letters: str) -> str:
    return " ".join(map(_CODES.__getitem__, letters))


def quiet_moves(view: View) -> list[Move]:
    """The moves that a puzzle allows: all that turn no card."""
    return [move for move in view.card_moves if not _turns(view, move)]


def _turns(view: View, move: Move) -> bool:
    source, target = view.columns[move.source], view.columns[move.target]
    if view.hidden[move.source] and move.size == len(source):
        return True
    could_finish = view.hidden[move.target] and len(target) + move.size == KING
    return bool(could_finish) and not view.after(move).columns[move.target]
