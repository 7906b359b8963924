"""A round as it is stored. It holds hidden cards, so only `games` and `storage` may import it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.model.contests import Result
from bot.model.players import Preferences
from bot.model.rounds import FREE_HELPS, Kind, Outcome, Seen
from bot.model.servers import ServerChoices
from bot.model.together import Proposal
from engine.grades import Grade
from engine.hints import Hint
from engine.moves import Retrace, Step
from engine.outlook import Outlook
from engine.position import Position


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


class SavedRound(NamedTuple):
    """A row of `rounds`; the migrations describe each field. A tuple is quick to copy."""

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
    secret_until: int | None = None
    revealed: bool = False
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
    tip: int = 0
    depth: int = 0
    mark: int | None = None
    browser: bool = False
    channel: int | None = None
    starter: int | None = None
    take_turns: bool = False
    last_mover: int | None = None
    proposal: Proposal | None = None
    proposer: int | None = None
    grade: Grade | None = None
    secret: bool = False
    unlisted: bool = False
    struck: bool = False
    moved_at: tuple[int, ...] = ()

    @property
    def seen(self) -> Seen:
        return Seen(self.id, self.revision)

    @property
    def over(self) -> bool:
        """Whether nothing more can be played in it. Undo reopens a round that is merely lost."""
        return self.replaced or self.outcome is Outcome.WON

    @property
    def aided(self) -> bool:
        """Whether it had the solver, or more help than ranks."""
        return self.solver_help or len(self.helped) > FREE_HELPS

    def is_secret(self, now: int) -> bool:
        """Whether its player may not know its number yet."""
        return self.in_contest(now) or (self.secret and self.ranked and not self.over)

    def in_contest(self, now: int) -> bool:
        """Whether its contest is still open anywhere, which keeps it secret and without help."""
        return self.secret_until is not None and now < self.secret_until and not self.revealed

    def in_time(self, now: int) -> bool:
        """Whether its contest is still open where it was dealt, so that a move counts."""
        return self.closes_at is not None and now < self.closes_at and not self.revealed

    def unsettled(self, now: int) -> bool:
        """Whether `Store.settle` has something to note about its contest."""
        return self.contest is not None and not self.revealed and now >= (self.secret_until or 0)


class LoggedStep(NamedTuple):
    seq: int
    parent: int
    step: Step
    joined: bool = False
    """It carries on a pile move, so it is undone with the step before it."""
    mover: int | None = None
    """On a shared table."""


class LoggedRetrace(NamedTuple):
    seq: int
    parent: int
    way: Retrace
    steps: int
    """In single moves."""
    mover: int | None = None


LogEntry = LoggedStep | LoggedRetrace


@dataclass(frozen=True)
class Seat:
    """All that an action needs to know, which one query reads."""

    round: SavedRound | None = None
    damaged: str | None = None
    """If there is a round but it cannot be read: why, for the log."""
    preferences: Preferences = field(default_factory=Preferences)
    last_suits: int = 1
    ordinary: int | None = None
    shown: int | None = None
    name: str | None = None
    public_channels: tuple[int, ...] = ()
    server: ServerChoices = field(default_factory=ServerChoices)
    table_language: str = ""
    """For a shared round, the language that its server's moderators chose."""
