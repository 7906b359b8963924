"""Fits the weights of the search that knows every card, with an evolution strategy."""

import itertools
from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.deals import deal
from engine.position import Position
from solver.full_search.kernels import TERMS
from solver.full_search.solving import FullSearch
from training import FIRST_DEAL

Vector = NDArray[np.float64]


class Goal(NamedTuple):
    suits: int
    width: int
    """Far narrower than in use, so that a game takes milliseconds and some are lost."""
    lost: int
    """A lost game, or a longer line, counts as this many moves."""
    move: int
    """The first guess at the weight of a move."""
    rounds: int


GOALS = {
    "short-1": Goal(suits=1, width=40, lost=130, move=60, rounds=50),
    "short-2": Goal(suits=2, width=40, lost=125, move=70, rounds=50),
    "short-4": Goal(suits=4, width=60, lost=165, move=55, rounds=70),
    "sure": Goal(suits=4, width=16, lost=1000, move=5, rounds=120),
}

# The first guess at each weight, and how far a trial strays from it.
_GUESSES = {
    "move": (0, 8),
    "floor": (100, 20),
    "king_floor": (60, 20),
    "face_down": (20, 10),
    "own_suit": (10, 20),
    "link": (70, 10),
    "lower": (110, 12),
    "higher": (120, 12),
    "king": (10, 15),
    "blocks": (10, 8),
    "unfinished": (10, 15),
    "curve": (60, 30),
    "first_gap": (-30, 20),
    "second_gap": (-10, 20),
    "fits_suit": (-60, 15),
    "fits_rank": (-30, 12),
    "ready": (-20, 7),
    "ready_suit": (-20, 7),
    "ends": (-5, 5),
    "noise": (5, 4),
}
_PAIRS = 160
SEED = 0


def evolve(goal: Goal) -> dict[str, list[float]]:
    """Each round plays a new deal with each of many opposite changes, and follows the better."""
    random = np.random.default_rng(SEED)
    mean = np.array([[_GUESSES[term][0]] * 2 for term in TERMS], np.float64)
    mean[TERMS.index("move")] = goal.move
    spread = np.array([[_GUESSES[term][1]] for term in TERMS])
    deals = (deal(number, goal.suits) for number in itertools.count(FIRST_DEAL))
    search = FullSearch(next(deals))
    for turn in range(goal.rounds):
        changes = random.standard_normal((_PAIRS, *mean.shape))
        lengths = np.array(
            [
                [_length(search, start, mean + sign * spread * change, goal) for sign in (1, -1)]
                for change, start in zip(changes, deals, strict=False)
            ]
        )
        gains = lengths[:, 1] - lengths[:, 0]
        slope = np.tensordot(gains / (gains.std() + 1e-9), changes, 1) / _PAIRS
        mean += spread * slope * (3.0 - 2.6 * turn / goal.rounds)
        if turn % 10 == 9:
            won = lengths[lengths < goal.lost]
            print(f"round {turn + 1}: won {won.size / lengths.size:.0%} in {won.mean():.1f} moves")
    return _named(mean)


def _length(search: FullSearch, start: Position, weights: Vector, goal: Goal) -> int:
    search.start(start)
    deque(search.beam(goal.width, _named(weights)), maxlen=0)
    return min(len(search.line()), goal.lost) if search.won else goal.lost


def _named(weights: Vector) -> dict[str, list[float]]:
    return dict(zip(TERMS, weights.round(1).tolist(), strict=True))
