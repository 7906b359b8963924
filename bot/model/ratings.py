"""A server's rating, and what it is worked out from."""

from typing import NamedTuple

CARDS_FOR_A_PLACE = 5
"""A place in a contest needs this many cards turned face up, or a finished run."""
MOST_HIDDEN_FOR_A_PLACE = 44 - CARDS_FOR_A_PLACE


def is_progress(runs: int, hidden: int) -> bool:
    return runs > 0 or hidden <= MOST_HIDDEN_FOR_A_PLACE


class Entrant(NamedTuple):
    player: int
    progressed: bool
    """Only such a player can gain rating, or give any to another."""


class Rating(NamedTuple):
    rating: int
    provisional: bool


class RatingChange(NamedTuple):
    rating: int
    """After the contest."""
    by: int
    provisional: bool


class HeadToHead(NamedTuple):
    wins: int
    losses: int
