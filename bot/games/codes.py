"""The codes of the service's Reasons, with their facts."""

from enum import StrEnum, auto

from solver.client import Trouble

__all__ = ["Ask", "Notice", "PostFault", "Refusal", "Trouble", "Unranked"]


class Refusal(StrEnum):
    """Why nothing was done."""

    NO_ROUND = auto()
    ROUND_GONE = auto()
    PRACTICE_ENDED = auto()
    PUZZLE_IN_SIGHT = auto()
    ROUND_DAMAGED = auto()
    ROUND_WON = auto()
    NOT_YOURS = auto()
    LINE_TOO_LONG = auto()  # n
    ROUND_FULL = auto()  # n
    LOG_FULL = auto()  # n
    TOO_FAST = auto()
    NOT_DRAWN = auto()
    AT_THE_START = auto()
    NO_PILE_MOVE = auto()
    NO_FINISH = auto()
    NO_SUCH_POINT = auto()
    NO_MOVE_LEFT = auto()
    NO_USEFUL_MOVE = auto()
    HELP_LOCKED = auto()
    SOLVER_UNAVAILABLE = auto()  # cause, from the solver
    SOLVER_SHED = auto()
    MOVED_ON = auto()
    NUMBER_AND_WINNABLE = auto()
    NUMBER_AND_GRADE = auto()
    NUMBER_IN_CONTEST = auto()
    NO_WINNABLE_DEAL = auto()
    DEAL_NOT_READY = auto()
    NOTHING_TO_REVIEW = auto()
    REVIEW_LOCKED = auto()
    PRACTICE_LOCKED = auto()
    CONTEST_GONE = auto()
    CONTEST_ELSEWHERE = auto()
    CONTEST_CLOSED = auto()  # number
    ENTRY_SPENT = auto()
    NOTHING_TO_SHARE = auto()
    ALREADY_SHARED = auto()
    REMOVED_FROM_POSTING = auto()
    CHALLENGE_CANCELLED = auto()
    CHALLENGE_NOT_OPEN = auto()
    REMATCH_POSTED = auto()
    UNKNOWN_ZONE = auto()
    AMBIGUOUS_ZONE = auto()  # zones
    NO_SUCH_CHANNEL = auto()
    CANNOT_POST = auto()  # channel, missing
    CANNOT_MENTION = auto()
    CHALLENGE_IS_PUBLIC = auto()  # channels
    RESULT_IS_PUBLIC = auto()  # channels
    OWN_CHALLENGES = auto()  # n
    SERVER_CHALLENGES = auto()  # n
    STATS_NEED_SERVER = auto()
    LEADERS_NEED_SERVER = auto()
    EXPORT_RUNNING = auto()
    NO_SUCH_PLAYER = auto()
    SEVERAL_PLAYERS = auto()
    RESULT_GONE = auto()
    TOGETHER_NEEDS_SERVER = auto()
    TOGETHER_IS_PUBLIC = auto()  # channels, if it may be played in some
    REMOVED_FROM_TABLES = auto()
    NOT_YOUR_TURN = auto()
    NOTHING_PROPOSED = auto()
    NEEDS_ANOTHER = auto()
    NOT_MODERATOR = auto()
    UNKNOWN_CONTROL = auto()
    COMMAND_CHANGED = auto()


class Ask(StrEnum):
    """What the player must agree to first. `streak` says whether a winning streak would end."""

    HELP_UNRANKS = auto()
    PLAN_UNRANKS = auto()
    SOLVER_UNRANKS = auto()
    HELP_COSTS_BEST = auto()
    PLAN_COSTS_BEST = auto()
    SOLVER_COSTS_BEST = auto()
    REVIEW_UNRANKS = auto()
    NUMBER_UNRANKS = auto()
    DAILY_UNRANKED = auto()  # suits
    LEAVE_ROUND = auto()  # n (moves), lost, streak


class Notice(StrEnum):
    """What an action did, where the cards do not show it. `told` is an `engine.telling.Told`."""

    WELCOME = auto()
    AUTO_PLAYED = auto()  # play, aim
    PLAN_PLAYED = auto()  # n
    PILE_PLAYED = auto()  # n, told
    FINISH_PLAYED = auto()  # n
    UNDID = auto()  # told
    REDID = auto()  # told
    UNDID_MANY = auto()  # n, told (the earliest)
    REDID_MANY = auto()  # n, told (the latest)
    CLEAN_WIN_SPENT = auto()
    MARK_SET = auto()
    AT_THE_MARK = auto()
    QUICK_UNTIL_READY = auto()
    QUICK_WHILE_BUSY = auto()
    GETTING_READY = auto()
    LOOKING = auto()
    REVIEWING = auto()
    PRACTISING = auto()
    QUEUED = auto()  # n, searches that come first
    CAN_WIN = auto()
    CANNOT_WIN = auto()
    NO_WAY_FOUND = auto()
    LOST_SINCE = auto()  # n, steps back to a win; the position after that one is proven lost
    UNSURE_SINCE = auto()  # n, the same, where that position is only unknown


class Unranked(StrEnum):
    """Why a round does not rank."""

    OUTSIDE_SERVER = auto()
    SHARED_TABLE = auto()
    NUMBER_SHOWN = auto()
    UNLISTED = auto()
    STRUCK = auto()
    CHOSEN_DEAL = auto()
    EASY_DEAL = auto()
    PRACTICE = auto()
    AFTER_CLOSING = auto()
    SOLVER_HELPED = auto()
    TOO_MUCH_HELP = auto()  # n


class PostFault(StrEnum):
    """Why a server's daily post turned itself off. Each has the fact `channel`."""

    CHANNEL_DELETED = auto()
    CHANNEL_HIDDEN = auto()
    POSTING_FORBIDDEN = auto()
