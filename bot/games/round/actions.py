"""What a player asks of a round. A command, a button, a typed line and a drag all become one."""

from dataclasses import dataclass

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.limits import LINE_LENGTH
from bot.model.rounds import Seen
from engine.codes import Why
from engine.errors import UnreadableError
from engine.reasons import because
from engine.requests import Request
from engine.typed import read_line

Target = Seen | None
"""The board that the player acted on, or None for "my current round"."""


@dataclass(frozen=True)
class PlaySteps:
    requests: tuple[Request, ...]


@dataclass(frozen=True)
class PlayPile:
    source: int
    target: int
    size: int


@dataclass(frozen=True)
class PlayFinish:
    pass


@dataclass(frozen=True)
class Undo:
    """Goes as far as it can, if that is less than was asked. A pile move or a plan is one step."""

    steps: int = 1


@dataclass(frozen=True)
class Redo:
    steps: int = 1


@dataclass(frozen=True)
class Rewind:
    """Back by single moves, as the solver counts them."""

    moves: int


@dataclass(frozen=True)
class UndoDraw:
    """Back to before the last draw."""


@dataclass(frozen=True)
class GoTo:
    point: int
    """A `TurningPoint.at`."""


RESTART = GoTo(0)


@dataclass(frozen=True)
class SetMark:
    pass


@dataclass(frozen=True)
class AskHint:
    """Mark a move, or the next candidate if one is marked already."""

    sure: bool = False
    """The player has agreed to what it costs."""


@dataclass(frozen=True)
class PlayHint:
    """Auto: play the move that is marked, or that a hint would mark."""

    sure: bool = False
    whole: bool = False
    """Play all of its plan."""


@dataclass(frozen=True)
class AskSolver:
    sure: bool = False


@dataclass(frozen=True)
class AcceptHelp:
    """The round has had the solver's help in another way, such as a review."""


@dataclass(frozen=True)
class RevealNumber:
    """Give up a round's ranking, to see its number."""

    sure: bool = False


@dataclass(frozen=True)
class GiveUp:
    """End a shared table, for a new deal."""


@dataclass(frozen=True)
class Agree:
    """Carry out what was proposed on a shared table."""


@dataclass(frozen=True)
class KeepTime:
    """
    Bring the clock up to now, and pause it or let it run. Where there is no pausing, it runs on.

    It plays nothing, so it is never stale or refused, and it makes no board stale.
    """

    paused: bool = False


Stepping = PlaySteps | PlayPile | PlayFinish | Undo | Redo | Rewind | UndoDraw | GoTo
Alone = Stepping | SetMark | AskHint | PlayHint | AskSolver | AcceptHelp | RevealNumber | GiveUp
Action = Alone | Agree


def typed(line: str) -> PlaySteps:
    if len(line) > LINE_LENGTH:
        raise refused(Refusal.LINE_TOO_LONG, n=LINE_LENGTH)
    if requests := read_line(line):
        return PlaySteps(tuple(requests))
    raise UnreadableError(because(Why.EMPTY_LINE))
