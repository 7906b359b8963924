"""
One figure for how well a round was played.

Each plan is compared with the best one, and both are rated before their new cards are seen. The
loss is in log-odds, so a slip counts about the same in a lucky round as in an unlucky one. Only
where a round is all but decided do plans count for less, since little there is right or wrong.
"""

import math
from collections.abc import Iterable

_DECIDED = 0.01
"""Log-odds level off within about this of 0 and of 1."""
_HALVED_BY = 0.1
"""A loss of these log-odds, which is 2.5 points in an even round, halves a plan's mark."""


def accuracy(choices: Iterable[tuple[float, float]]) -> float:
    """From 0 to 100. A choice is the odds of the best plan, and those of the one played."""
    marks = weights = 0.0
    for best, played in choices:
        weight = _steepness(best) + _steepness(played)
        loss = max(_log_odds(best) - _log_odds(played), 0)
        marks, weights = marks + weight * 0.5 ** (loss / _HALVED_BY), weights + weight
    return 100 * marks / weights if weights else 100.0


def _log_odds(odds: float) -> float:
    return math.log((odds + _DECIDED) / (1 - odds + _DECIDED))


def _steepness(odds: float) -> float:
    """How much of a change in the true log-odds is left once they are levelled off."""
    return odds * (1 - odds) / ((odds + _DECIDED) * (1 - odds + _DECIDED))
