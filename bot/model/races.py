"""A race, as anyone may see it: who is in it and how far they are, and never a card."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from bot.model.contests import Result
from bot.model.ratings import is_progress

RACE_MOVES = 120
RACE_MINUTES = 12
RACE_SUITS = 2
MOST_RACERS = 12
FULL_BAR = 44 + 8 * 13
"""The progress of a win: every card turned, and every run finished."""
THE_BOT = -2
"""The bot's place among the players."""


class Strength(IntEnum):
    """Of the bot. Posted buttons and stored races hold these numbers."""

    CASUAL = 1
    SKILLED = 2
    EXPERT = 3


class RaceStage(StrEnum):
    LOBBY = auto()
    COUNTDOWN = auto()
    RUNNING = auto()
    OVER = auto()
    LAPSED = auto()
    """Nobody started it."""
    CANCELLED = auto()


class RaceCode(StrEnum):
    """The codes of a race's Reasons, with their facts."""

    RACE_ON = auto()
    RACE_ENDED = auto()
    RACE_GONE = auto()
    RACE_BEGUN = auto()
    RACE_FULL = auto()  # n
    RACE_IS_PUBLIC = auto()
    NOT_INVITED = auto()
    NOT_RACING = auto()
    NOT_STARTED = auto()
    NOT_THE_HOST = auto()
    NEEDS_A_RIVAL = auto()
    RACING_ONESELF = auto()
    OWN_RACES = auto()  # n
    OUT_OF_MOVES = auto()  # n
    WAIT_FOR_RIVALS = auto()


class Racer(NamedTuple):
    player: int
    name: str
    progress: int = 0
    moves: int = 0
    done: bool = False
    best: Result | None = None
    browser: bool = False

    @property
    def placed(self) -> bool:
        return self.best is not None and is_progress(self.best.runs, self.best.hidden)


@dataclass(frozen=True)
class Race:
    contest: int
    suits: int
    guild: int | None
    stage: RaceStage
    starts_at: int | None
    ends_at: int
    """For a lobby, when it goes away."""
    racers: tuple[Racer, ...]
    """In a lobby, its host comes first. Once it is over, the best does."""
    invited: int | None = None
    duel: bool = False
    strength: Strength | None = None
    changes_at: int | None = None
    """When it will next change though no player acts."""
    language: str = ""
    minutes_left: int = 0
    """Rounded up, while it runs."""

    @property
    def over(self) -> bool:
        return self.stage in (RaceStage.OVER, RaceStage.LAPSED, RaceStage.CANCELLED)

    @property
    def winner(self) -> Racer | None:
        if self.stage is RaceStage.OVER and self.racers and self.racers[0].placed:
            return self.racers[0]
        return None

    def racer(self, player: int) -> Racer | None:
        return next((one for one in self.racers if one.player == player), None)


class RaceTally(NamedTuple):
    """One player's races that are over."""

    races: int = 0
    won: int = 0
    against_bot: int = 0
    won_against_bot: int = 0


class BotRun(NamedTuple):
    """How the bot plays a race's deal. The clock says how far along it is."""

    strength: Strength
    course: tuple[int, ...]
    """Its progress after each move."""
    best: tuple[int, ...]
    """Runs, cards face down and moves."""


class RaceSetup(NamedTuple):
    """A row of `races`; its migration describes each field."""

    contest: int
    starts_at: int | None
    dealt: bool
    duel: bool
    bot: BotRun | None
    language: str
    by_channel: bool
    showing: int
    edit_after: int | None
