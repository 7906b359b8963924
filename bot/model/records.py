"""Statistics, leaderboards, and how reviews and puzzles have gone."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Generic, NamedTuple, TypeVar

from bot.model.rounds import Outcome

T = TypeVar("T")


@dataclass(frozen=True)
class ModeStats:
    suits: int
    played: int = 0
    won: int = 0
    lost: int = 0
    abandoned: int = 0
    clean: int = 0
    best_seconds: int | None = None
    fewest_moves: int | None = None
    best_score: int | None = None
    streak: int = 0
    best_streak: int = 0
    recent: tuple[Outcome, ...] = ()


class Slip(StrEnum):
    """A kind of costly move. These are stored, so never rename one."""

    EARLY_DRAW = auto()
    SPENT_COLUMN = auto()
    LOST_TURN = auto()
    LOST_JOIN = auto()


class ReviewedRound(NamedTuple):
    accuracy: int
    slips: tuple[Slip, ...]


class PuzzleOutcome(StrEnum):
    FIRST_TRY = auto()
    LATER_TRY = auto()
    MISSED = auto()
    """A try failed, or the first move was shown. It can still be solved."""
    ANSWER_SEEN = auto()

    @property
    def solved(self) -> bool:
        return self in (self.FIRST_TRY, self.LATER_TRY)


class PuzzleResult(NamedTuple):
    suits: int
    number: int
    outcome: PuzzleOutcome


class Measure(StrEnum):
    WINS = "wins"
    TIME = "time"
    MOVES = "moves"
    STREAK = "streak"
    BROWSER_TIME = "browser time"
    """Dragging is faster than chat, so `TIME` leaves these rounds out."""


class Place(NamedTuple, Generic[T]):
    place: int
    player: int
    name: str
    value: T
    clean: bool
    browser: bool = False
    """Only in a contest: its round had a move from a browser."""
    placed: bool = True
    """False for a contest's result with too little progress. It is listed, and earns nothing."""


class Ranking(NamedTuple, Generic[T]):
    """A page of a leaderboard or of a contest's standings."""

    places: list[Place[T]]
    own: Place[T] | None
    page: int
    pages: int
