"""A round as it is stored. It holds hidden cards, so only `games` and `storage` may import it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from bot.model.contests import Result
from bot.model.players import EVERY_LESSON, Lesson, Preferences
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


class LogPlace(NamedTuple):
    """Where a round stands in its log of steps."""

    logged: int = 0
    """How many entries the log has."""
    head: int = 0
    """The step that undo takes back next, or 0."""
    tip: int = 0
    """The last step that redo can reach, or 0."""
    depth: int = 0
    """How many steps undo can take back."""
    mark: int | None = None


class SolverSaid(NamedTuple):
    verdict: str
    """A `solver.client.Verdict`."""
    back: int | None = None
    """How many moves back it found a win."""
    proven: bool = False


class HelpGiven(NamedTuple):
    helped: tuple[int, ...] = ()
    """Fingerprints of the first few positions in which Hint or Auto was used."""
    solver_help: bool = False
    advice: Advice | None = None
    trail: tuple[int, ...] = ()
    """Fingerprints of the positions that hints have just led through."""
    verdict: SolverSaid | None = None
    """It is kept until the next action."""

    @property
    def too_much(self) -> bool:
        """Whether there was the solver, or more help than ranks."""
        return self.solver_help or len(self.helped) > FREE_HELPS


class ContestEntry(NamedTuple):
    """What a round in a contest has, and no other."""

    contest: int
    closes_at: int
    """Where the round was dealt."""
    secret_until: int
    revealed: bool = False
    best: Result | None = None
    moved_at: tuple[int, ...] = ()
    """The moves that count for a daily streak."""
    progress: int = 0
    """In a race, the length of its player's bar."""

    def is_open(self, now: int) -> bool:
        """Whether the contest is still open anywhere, which keeps it secret and without help."""
        return now < self.secret_until and not self.revealed

    def in_time(self, now: int) -> bool:
        """Whether the contest is still open where the round was dealt, so that a move counts."""
        return now < self.closes_at and not self.revealed

    def unsettled(self, now: int) -> bool:
        """Whether `Store.settle` has something to note about the contest."""
        return now >= self.secret_until and not self.revealed


class SharedTable(NamedTuple):
    """What a round that a whole channel plays has, and no other."""

    channel: int
    starter: int | None
    take_turns: bool = False
    last_mover: int | None = None
    proposal: Proposal | None = None
    proposer: int | None = None


class SavedRound(NamedTuple):
    """A row of `rounds`. Each field, here or in a part, is a column that a migration describes."""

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
    secret: bool = False
    unlisted: bool = False
    struck: bool = False
    grade: Grade | None = None
    private: bool | None = None
    revision: int = 0
    moves: int = 0
    active_ms: int = 0
    last_step: Step | None = None
    outcome: Outcome = Outcome.PLAYING
    outlook: Outlook = Outlook.OPEN
    replaced: bool = False
    ended_at: int | None = None
    clean: bool = True
    free_suggestions: bool = False
    paused: bool = False
    browser: bool = False
    log: LogPlace = LogPlace()
    help: HelpGiven = HelpGiven()
    entry: ContestEntry | None = None
    together: SharedTable | None = None

    @property
    def seen(self) -> Seen:
        return Seen(self.id, self.revision)

    @property
    def over(self) -> bool:
        """Whether nothing more can be played in it. Undo reopens a round that is merely lost."""
        return self.replaced or self.outcome is Outcome.WON

    @property
    def stuck(self) -> bool:
        return self.outcome is Outcome.LOST or self.outlook is Outlook.DEAD_END

    def with_help(self, **changes: Any) -> Self:
        return self._replace(help=self.help._replace(**changes))

    def with_log(self, **changes: Any) -> Self:
        return self._replace(log=self.log._replace(**changes))


class LoggedStep(NamedTuple):
    seq: int
    parent: int
    step: Step
    joined: bool = False
    """It carries on a pile move or a plan, so it is undone with the step before it."""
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
class PlayerState:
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
    to_learn: Lesson = EVERY_LESSON
    used_browser: bool = False
    seen_in: dict[str, int | str] = field(default_factory=dict)
    """By channel, the latest last: the round that they last saw there, or a puzzle's control."""
