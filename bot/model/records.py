"""Statistics and leaderboards."""

from dataclasses import dataclass
from enum import StrEnum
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
