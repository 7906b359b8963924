"""What a front end is given: all that a round's player may know, and nothing else."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

from bot.model.players import NO_LESSON, Lesson, Preferences
from bot.model.races import Race
from bot.model.rounds import Kind, Outcome, Seen
from bot.model.together import Company
from engine.gestures import Gesture
from engine.grades import Grade
from engine.moves import Step
from engine.outlook import Outlook
from engine.reasons import Reason
from engine.round import score
from engine.view import View


class Best(StrEnum):
    FIRST_WIN = auto()
    TIME = auto()
    MOVES = auto()


class ShownHint(NamedTuple):
    """Its first gesture only: the rest would be help that nobody counted."""

    play: Gesture
    aim: Reason
    useful: bool
    length: int
    """Of its plan in gestures, or of the solver's line in moves."""
    place: int
    """Which candidate it is, from 1."""
    of: int
    winning: bool
    purpose: Reason | None = None
    """Of a plan that has several moves."""


class Landmark(StrEnum):
    START = auto()
    MARK = auto()
    BEFORE_DRAW = auto()
    BEFORE_TURN = auto()
    AFTER_TURN = auto()
    FURTHEST = auto()


class TurningPoint(NamedTuple):
    at: int
    landmark: Landmark
    draw: int
    """Which draw it is before, or 0."""
    steps: int | None
    """How far ahead it lies; negative if behind, and None if on a line that was left."""
    moves: int | None = None
    """The round's count of moves once there; None on a line that was left."""


class ContestState(NamedTuple):
    """What a round shows of the contest that it is in."""

    id: int
    closes_at: int
    is_open: bool
    """Somewhere, so its deal is still secret."""
    reveals_at: int | None = None
    """Set once its day has ended here, while the deal is still open in other time zones."""
    has_result: bool = False


class Played(NamedTuple):
    step: Step
    view: View
    """What the player could see after it."""


@dataclass(frozen=True)
class News:
    """What came of the action that was just taken."""

    stale: bool = False
    """It was meant for an earlier board, and was not played."""
    question: Reason | None = None
    refusal: Reason | None = None
    """Why a line stopped part of the way."""
    notices: tuple[Reason, ...] = ()
    undone: Step | None = None
    played: tuple[Played, ...] = ()
    """For the browser: each move and draw in order, unless the action also went back."""
    rewind: int | None = None
    """How many moves back the solver found a win."""
    bests: tuple[Best, ...] = ()
    points: tuple[TurningPoint, ...] = ()


@dataclass(frozen=True)
class Table:
    """`json.dumps(dataclasses.asdict(table))` writes it out."""

    id: int
    revision: int
    owner: int
    kind: Kind
    suits: int
    number: int | None
    """None while it is secret."""
    view: View
    grade: Grade | None = None
    moves: int = 0
    seconds: int = 0
    clock_runs_for: int = 0
    """For how many more seconds the clock runs if nothing is played. 0 if it stands still."""
    can_pause: bool = False
    paused: bool = False
    """Then `view` has every card face down."""
    outcome: Outcome = Outcome.PLAYING
    outlook: Outlook = Outlook.OPEN
    replaced: bool = False
    clean: bool = True
    unranked: Reason | None = None
    in_server: bool = True
    """Whether it is shown in a server. Anywhere else, ranking is not worth a word."""
    helps_left: int = 0
    too_much_help: bool = False
    """Then a win sets no personal best."""
    last_step: Step | None = None
    can_undo: bool = False
    can_redo: bool = False
    can_review: bool = True
    at_mark: bool = False
    finish: int = 0
    """How many moves Finish would play, or 0."""
    hint: ShownHint | None = None
    suggests: bool = True
    """Whether a board in chat may mark good moves in green, and list the best first."""

    contest: ContestState | None = None
    preferences: Preferences = Preferences()  # noqa: RUF009 (it is frozen)
    last_suits: int = 1
    """The mode that the player's next deal has by default."""
    to_learn: Lesson = NO_LESSON
    used_browser: bool = False
    """Whether the player has ever made a step in a browser."""
    private: bool = False
    """Whether only its owner may see it here."""
    dealt_private: bool | None = None
    shrinks: bool = False
    """Whether its board should shrink when idle."""
    company: Company | None = None
    """Only on a shared table, whose owner is 0."""

    race: Race | None = None
    """Only in a race."""

    news: News = News()

    def with_news(self, **changes: Any) -> Self:
        return replace(self, news=replace(self.news, **changes))

    @property
    def in_contest(self) -> bool:
        return self.contest is not None and self.contest.is_open

    @property
    def seen(self) -> Seen:
        return Seen(self.id, self.revision)

    @property
    def score(self) -> int:
        return score(self.moves, len(self.view.finished))

    @property
    def ranks(self) -> bool:
        return self.unranked is None

    @property
    def over(self) -> bool:
        """Whether nothing more can be played in it. Undo reopens a round that is merely lost."""
        return self.replaced or self.outcome is Outcome.WON

    @property
    def stuck(self) -> bool:
        return self.outcome is Outcome.LOST or self.outlook is Outlook.DEAD_END

    @property
    def four_colour(self) -> bool:
        return self.preferences.four_colour_for(self.suits)
