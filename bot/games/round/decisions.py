"""What `decide` is told, and what it can answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.games.round.table import Played
from bot.storage.saved_round import LogEntry, LoggedStep, SavedRound
from engine.hints import Hint
from engine.moves import Step
from engine.outlook import Outlook
from engine.position import Position
from engine.reasons import Reason
from engine.view import View
from solver.client import Answer


class Reach(NamedTuple):
    """How much of its round's log an action needs. Most need none."""

    undos: int = 0
    ahead: bool = False
    to_mark: bool = False


class History(NamedTuple):
    """That much of the log, each part oldest first."""

    behind: Sequence[LoggedStep] = ()
    ahead: Sequence[LoggedStep] = ()
    to_mark: Sequence[LoggedStep] = ()


@dataclass(frozen=True)
class NeedsHints:
    view: View
    trail: tuple[int, ...]


@dataclass(frozen=True)
class NeedsOutlook:
    view: View


@dataclass(frozen=True)
class NeedsVerdict:
    position: Position
    lost: bool
    """It is known already that there is no win from here."""
    behind: tuple[Step, ...]


NeedsSearch = NeedsHints | NeedsOutlook | NeedsVerdict


class Solved(NamedTuple):
    answer: Answer
    back: int | None = None
    """How many moves back lies the latest position from which a win was found."""
    proven: bool = False
    """Whether the position after that one is proven lost, and not merely unknown."""


@dataclass
class Findings:
    """Each result is kept under its question, so none is used for another position."""

    hints: dict[NeedsHints, Sequence[Hint]] = field(default_factory=dict)
    outlooks: dict[NeedsOutlook, Outlook] = field(default_factory=dict)
    verdicts: dict[NeedsVerdict, Solved] = field(default_factory=dict)
    quick: Reason | None = None
    """Why the hints are the quick kind, on a machine that usually gives better ones."""
    waited_ms: int = 0
    """How long they took, which is not playing time."""


@dataclass(frozen=True)
class Known:
    """All that a decision may depend on, beside the round and the action."""

    now: int
    history: History = field(default_factory=History)
    found: Findings = field(default_factory=Findings)
    no_solver: Reason | None = None
    in_browser: bool = False
    player: int = 0
    moderator: bool = False
    guild: int | None = None


@dataclass(frozen=True)
class Change:
    round: SavedRound
    log: Sequence[LogEntry] = ()
    notices: tuple[Reason, ...] = ()
    refusal: Reason | None = None
    """Why a line stopped part of the way."""
    undone: Step | None = None
    played: tuple[Played, ...] = ()


@dataclass(frozen=True)
class Question:
    reason: Reason


Decision = Change | Question | NeedsSearch
