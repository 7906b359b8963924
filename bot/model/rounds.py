"""What anyone may know about a round."""

from enum import StrEnum
from typing import NamedTuple

FREE_HELPS = 3
"""In how many positions a round may use Hint or Auto, and still rank."""


class Seen(NamedTuple):
    """The board that a control was on."""

    round: int
    revision: int


NO_BOARD = Seen(0, 0)
"""What a button that is not on one of the player's own boards has seen."""


class Kind(StrEnum):
    RANDOM = "random"
    CHOSEN = "chosen"
    TOGETHER = "together"
    DAILY = "daily"
    CHALLENGE = "challenge"
    RACE = "race"
    PRACTICE = "practice"
    """From a moment of a review. It belongs to no server, and is in no record."""


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


class Summary(NamedTuple):
    """A round as a list shows it."""

    id: int
    kind: Kind
    suits: int
    number: int | None
    """None while it is secret."""
    outcome: Outcome
    moves: int
    seconds: int
    started_at: int
    clean: bool
    resumable: bool
    in_contest: bool
    """Its contest is still open somewhere, so it has no review yet."""
    dead_end: bool = False
    """It stands at a dead end, and has not been left for another round."""
