"""Daily deals, challenges and races."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.model.days import DAY_MS, UTC_ZONE
from bot.model.ratings import RatingChange
from bot.model.records import Ranking
from bot.model.rounds import Kind
from engine.grades import Grade


class Result(NamedTuple):
    """The best position reached in a contest, with the counters at that moment."""

    runs: int
    hidden: int
    moves: int
    ms: int
    at: int


@dataclass(frozen=True)
class Contest:
    """A row of `contests`; the migrations describe each field."""

    id: int
    kind: Kind
    suits: int
    number: int
    closes_at: int
    guild: int | None = None
    creator: int | None = None
    secret_until: int = 0
    revealed: bool = False
    cancelled: bool = False
    grade: Grade | None = None
    follows: int | None = None
    channel: int | None = None
    message: int | None = None
    edit_at: int | None = None
    announced: bool = False

    @property
    def day(self) -> int:
        """A daily deal's."""
        return self.closes_at // DAY_MS - 1


@dataclass(frozen=True)
class Standings:
    contest: int
    kind: Kind
    suits: int
    closes_at: int
    """In the place where they were asked for."""
    number: int | None
    """None while it is secret."""
    ranking: Ranking[Result]
    closed: bool = False
    secret_until: int = 0
    cancelled: bool = False
    grade: Grade | None = None
    language: str | None = None
    """That of the server's posts."""
    streak: int = 0
    """The asker's run of days with a daily deal played."""
    changes: Mapping[int, RatingChange] = field(default_factory=dict)
    """Of each player's rating, once it has closed."""


@dataclass(frozen=True)
class Schedule:
    """A row of `schedules`; its migration describes each field."""

    guild: int
    zone: str = UTC_ZONE
    suits: int = 1
    language: str | None = None
    channel: int | None = None
    role: int | None = None
    since: int = 0
    anchor: int = 0
    due_at: int | None = None
    fault: str | None = None
    told: bool = False
