"""What a search can say, and why there may be none."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from engine.moves import Play
from engine.reasons import because
from engine.tally import Contrast
from engine.view import View


class Trouble(StrEnum):
    NOT_INSTALLED = auto()
    SWITCHED_OFF = auto()
    TOO_LITTLE_MEMORY = auto()
    STARTING = auto()
    BUSY = auto()
    ALREADY_SEARCHING = auto()
    BROKEN = auto()


_ENGLISH = {
    Trouble.NOT_INSTALLED: "The solver needs Numba, which is not installed on this machine.",
    Trouble.SWITCHED_OFF: "The solver is switched off here.",
    Trouble.TOO_LITTLE_MEMORY: "This machine has too little memory for the solver.",
    Trouble.STARTING: "The solver is still starting. Try again in a moment.",
    Trouble.BUSY: "The solver is busy. Try again in a moment.",
    Trouble.ALREADY_SEARCHING: "You already have a search running.",
    Trouble.BROKEN: "The solver stopped working. Try again later.",
}


class UnavailableError(Exception):
    """No search can be made just now. `str()` says why in English, for the host."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(_ENGLISH[trouble])
        self.reason = because(trouble)


class Verdict(StrEnum):
    WON = "won"
    UNWINNABLE = "unwinnable"
    """Every position that can be reached has been tried."""
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    line: tuple[Play, ...]
    """The plays that win, if the verdict is WON."""
    seconds: float
    """Time spent searching, without any wait for a worker."""


@dataclass(frozen=True)
class Turnback:
    """How far back a win was found."""

    steps: int | None
    """Undos to the latest position from which one was found. None if there is no such position."""
    proven: bool
    """The position after that one cannot be won. If false, its search only gave up."""


@dataclass(frozen=True)
class Mistake:
    """A play that lowered the odds, as far as its player could see."""

    step: int
    """Its place in the line, from 1."""
    view: View
    """Before the play."""
    played: Play
    better: tuple[Play, ...]
    """A plan up to the next new card, or to the win."""
    odds_played: float
    odds_better: float
    onward: tuple[Play, ...] = ()
    """What best follows the play, up to the next new card. Empty if the play shows one."""
    contrast: Contrast | None = None
    """Where the plan is proven to do better than anything that could follow the play."""

    @property
    def cost(self) -> float:
        return self.odds_better - self.odds_played


class BadLuck(NamedTuple):
    """New cards that were much worse than most would have been."""

    step: int
    expected: float
    found: float


SOUND = 0.05
"""Play is sound if its worst mistakes, together, cost less of the odds than this."""


@dataclass(frozen=True)
class Critique:
    odds: tuple[tuple[int, float], ...]
    """Steps played, and the odds then: at both ends, and around each new card and mistake."""
    mistakes: tuple[Mistake, ...]
    """The three that cost most, at most, with the worst first."""
    accuracy: float = 100.0
    """From 0 to 100: how near each plan came to the best, before its new cards were seen."""
    bad_luck: tuple[BadLuck, ...] = ()

    @property
    def sound(self) -> bool:
        return sum(mistake.cost for mistake in self.mistakes) < SOUND
