"""
What a button or a menu asks for. In chat it is the `custom_id`, and in the browser a request.

It carries all that a tap needs, so it works after a restart and on any process.
"""

import re
import zlib
from collections.abc import Container, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.round.table import Table
from bot.model.rounds import Seen
from bot.words.languages import LANGUAGES

ANYONE = 0
_NUMBERS = r"(?:[0-9]{1,20}(?:\.[0-9]{1,20})*)?"
_CUSTOM_ID = re.compile(rf"([a-z-]+):([0-9]{{1,19}}):([0-9]{{1,19}}):([0-9]{{1,9}}):({_NUMBERS})")
ID = range(2**63)
FLAG = range(2)
PAGE = range(10**6)


class Verb(StrEnum):
    """Posted buttons last for ever: add verbs and trailing arguments, but never change one."""

    MOVE = "move"  # source, target, size
    MENU = "menu"  # the option is a page, a move, or a pile move with a 1 after it
    PILE = "pile"  # source, target, size, apart from the board
    FINISH = "finish"
    PICK = "pick"  # source
    COUNT = "count"  # source, target
    DRAW = "draw"
    UNDO = "undo"
    REDO = "redo"
    POINTS = "points"
    GO_TO = "go-to"  # point
    MARK = "mark"
    UNDO_DRAW = "undo-draw"
    ASK_RESTART = "ask-restart"
    RESTART = "restart"
    TYPE = "type"  # the chosen language, since a modal cannot wait for the database
    LINE = "line"
    MORE = "more"
    BACK = "back"
    BRING = "bring"  # a chosen round, if it is a menu
    CURRENT = "current"
    DM = "dm"
    HINT = "hint"  # sure
    AUTO = "auto"  # sure, the whole plan
    SOLVE = "solve"  # sure
    REWIND = "rewind"  # steps
    REVIEW = "review"  # sure; or a chosen round, if it is a menu
    REVIEW_PAGE = "moment"  # moment or 0, step, way; the revision is a review's line
    SECOND_TRY = "try"  # moment, what is asked, its detail, then the gestures so far; as above
    ANSWER = "answer"  # moment; as above
    REPLAY = "replay"  # move, way; as above
    PRACTISE = "practise"  # move; as above
    END_PRACTICE = "end-practice"
    ASK_DEAL = "ask-deal"
    DEAL = "deal"  # suits, number or 0, privacy, winnable, grade
    STANDINGS = "standings"  # page, in place; the subject is a contest
    CHALLENGE = "challenge"  # page; the subject is a contest
    JOIN = "join"  # away from its post; the subject is a contest
    REMATCH = "rematch"  # the subject is a contest
    DAILY = "daily"  # suits or 0, sure; the subject is the day of the post that it is on
    SCHEDULE = "schedule"  # 0 to turn the daily post off, 1 to mention nobody
    CALL_OFF = "call-off"  # a challenge to ask about; the subject is one to cancel
    SHARE = "share"
    HISTORY = "history"  # page
    LEADERBOARD = "leaders"  # page, then suits, measure and month unless it is a menu
    SETTINGS = "settings"
    SWITCH = "switch"  # which, on
    THEME = "theme"
    LANGUAGE = "language"
    HELP = "help"  # page, in place
    ERASE = "erase"  # sure
    AFRESH = "afresh"
    CHANNELS = "channels"
    CANCEL = "cancel"
    PUZZLE = "puzzle"  # suits or 0 for the last, number or 0 for the next; opens it in private
    ATTEMPT = "attempt"  # suits, number, what is asked, its detail, then the moves so far
    BROWSER = "browser"
    SERVER = "server"  # which choice, on
    REVEAL = "reveal"  # sure
    TOGETHER = "together"  # suits, take turns
    TABLE_MENU = "table-menu"  # the option
    AGREE = "agree"
    STRIKE = "strike"  # page, then struck and a round if it is a menu; the subject is a player
    STATISTICS = "stats"
    SIGN_OUT = "sign-out"  # sure
    DAILIES = "dailies"
    PUZZLES = "puzzles"
    CHALLENGES = "challenges"
    MY_DATA = "my-data"
    PAUSE = "pause"  # paused
    GIVE_UP = "give-up"
    RACE = "race"  # what is asked of a race's post; the subject is a contest
    RACE_BOT = "race-bot"  # strength or 0 to ask, suits
    RACE_DONE = "race-done"  # sure
    RACE_RESULT = "race-result"  # the subject is a contest
    OWN_REVIEW = "own-review"  # the subject is a contest


class Control(NamedTuple):
    verb: Verb
    owner: int = ANYONE
    subject: int = 0
    """A round, unless the verb says otherwise."""
    revision: int = 0
    args: tuple[int, ...] = ()
    """A menu's chosen values are added to these."""

    def __str__(self) -> str:
        verb, owner, subject, revision, args = self
        return f"{verb}:{owner}:{subject}:{revision}:{dotted(args)}"

    @classmethod
    def parse(cls, custom_id: str, values: Sequence[str] = ()) -> Self:
        match = _CUSTOM_ID.fullmatch(custom_id)
        if not match or not all(re.fullmatch(_NUMBERS, value) for value in values):
            raise refused(Refusal.UNKNOWN_CONTROL)
        owner, subject, revision = map(int, match.group(2, 3, 4))
        if match[1] not in _VERBS or subject not in ID:
            raise refused(Refusal.UNKNOWN_CONTROL)
        args = tuple(int(n) for text in (match[5], *values) for n in text.split(".") if n)
        return cls(Verb(match[1]), owner, subject, revision, args)

    @property
    def seen(self) -> Seen:
        return Seen(self.subject, self.revision)

    def arg(self, index: int, allowed: Container[int], default: int | None = None) -> int:
        """An argument, checked: anyone can alter a `custom_id`."""
        value = self.args[index] if index < len(self.args) else default
        if value is None or value not in allowed:
            raise refused(Refusal.UNKNOWN_CONTROL)
        return value

    def with_args(self, *args: int) -> Self:
        return self._replace(args=args)

    def flag(self, index: int) -> bool:
        return bool(self.arg(index, FLAG, 0))


_VERBS = frozenset(Verb)


def on(table: Table, verb: Verb, *args: int) -> Control:
    """A control for this board, as it is now."""
    return Control(verb, table.owner, table.id, table.revision, args)


def language_number(code: str) -> int:
    """For a control. It stays the same when languages are added, and is 0 for no choice."""
    return zlib.crc32(code.encode())


def language_code(number: int) -> str:
    return next((code for code in LANGUAGES if language_number(code) == number), "")


def dotted(numbers: Iterable[int]) -> str:
    """Arguments as a control or a menu's option writes them."""
    return ".".join(str(int(number)) for number in numbers)
