"""What a search for a win can say."""

from dataclasses import dataclass
from enum import StrEnum

from engine.moves import Play


class UnavailableError(Exception):
    """No search can be made just now. The message is a sentence fit for a player."""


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
