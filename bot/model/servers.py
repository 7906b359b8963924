"""What a server's moderators have chosen, and what they can strike."""

from typing import NamedTuple

from bot.model.contests import Result
from bot.model.rounds import Kind


class ServerChoices(NamedTuple):
    """Posted buttons hold a choice as its place here, and some hold a third that is gone."""

    all_private: bool = False
    shrink_idle: bool = False


class ListedResult(NamedTuple):
    """A ranked win, or the best position that a round reached in a contest."""

    round: int
    kind: Kind
    suits: int
    result: Result
