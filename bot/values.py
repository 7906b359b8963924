"""The plain values that storage, the use cases and the two front ends pass to each other."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from engine.hints import Hint
from engine.moves import Step
from engine.outlook import Outlook
from engine.position import Position

DAY_MS = 86_400_000
T = TypeVar("T")


@dataclass(frozen=True)
class Actor:
    """Who acts, and where."""

    id: int
    name: str
    guild: int | None = None
    channels: tuple[int, ...] = ()
    """The channel and, for a thread, its parent."""
    interaction: int | None = None


class Seen(NamedTuple):
    """The board that a control was on."""

    round: int
    revision: int


NO_BOARD = Seen(0, 0)
"""What a button that is not on one of the player's own boards has seen."""


@dataclass(frozen=True)
class Preferences:
    two_taps: bool = False
    four_colour: bool = False
    theme: str = "green"
    text_board: bool = False
    private_boards: bool = False


class Kind(StrEnum):
    RANDOM = "random"
    CHOSEN = "chosen"
    DAILY = "daily"
    CHALLENGE = "challenge"


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Advice:
    """The hints for one revision of a round."""

    hints: tuple[Hint, ...]
    shown: int | None = None
    """Which one is on the board. The rest of a plan is kept unshown until it is asked for."""
    winning: bool = False
    """Whether the first is the solver's line."""

    @property
    def hint(self) -> Hint:
        return self.hints[self.shown or 0]

    @property
    def on_winning_line(self) -> bool:
        return self.winning and not self.shown


class Result(NamedTuple):
    """The best position reached in a contest, with the counters at that moment."""

    runs: int
    hidden: int
    moves: int
    ms: int
    at: int


@dataclass(frozen=True)
class SavedRound:
    """A row of `rounds`; the first migration describes each field."""

    id: int
    player: int
    guild: int | None
    kind: Kind
    suits: int
    number: int
    position: Position
    started_at: int
    acted_at: int
    ranked: bool
    private: bool | None = None
    contest: int | None = None
    closes_at: int | None = None
    moves: int = 0
    active_ms: int = 0
    outcome: Outcome = Outcome.PLAYING
    outlook: Outlook = Outlook.OPEN
    replaced: bool = False
    revision: int = 0
    logged: int = 0
    head: int = 0
    last_step: Step | None = None
    ended_at: int | None = None
    clean: bool = True
    helped: tuple[int, ...] = ()
    solver_help: bool = False
    advice: Advice | None = None
    trail: tuple[int, ...] = ()
    best: Result | None = None

    @property
    def seen(self) -> Seen:
        return Seen(self.id, self.revision)

    @property
    def over(self) -> bool:
        """Whether nothing more can be played in it. Undo reopens a round that is merely lost."""
        return self.replaced or self.outcome is Outcome.WON

    def in_contest(self, now: int) -> bool:
        return self.closes_at is not None and now < self.closes_at


class LogEntry(NamedTuple):
    seq: int
    parent: int
    step: Step | int
    """A step played, or how many were undone."""


@dataclass(frozen=True)
class Seat:
    """All that an action needs to know, which one query reads."""

    round: SavedRound | None = None
    damaged: bool = False
    """There is a round, but it cannot be read."""
    preferences: Preferences = Preferences()
    last_suits: int = 1
    ordinary: int | None = None
    shown: int | None = None
    name: str | None = None
    public_channels: tuple[int, ...] = ()


@dataclass(frozen=True)
class Contest:
    id: int
    kind: Kind
    suits: int
    number: int
    closes_at: int
    guild: int | None = None
    creator: int | None = None


class Summary(NamedTuple):
    """A round as a list shows it."""

    id: int
    kind: Kind
    suits: int
    number: int | None
    """None while its contest is open."""
    outcome: Outcome
    moves: int
    seconds: int
    started_at: int
    clean: bool
    resumable: bool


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


class Place(NamedTuple, Generic[T]):
    place: int
    player: int
    name: str
    value: T
    clean: bool


class Ranking(NamedTuple, Generic[T]):
    """A page of a leaderboard or of a contest's standings."""

    places: list[Place[T]]
    own: Place[T] | None
    page: int
    pages: int
