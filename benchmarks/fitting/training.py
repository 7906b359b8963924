"""Teaches the fair player's network by letting it play, and learn from its latest games."""

import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from benchmarks.fitting.descent import BATCH, Learner
from benchmarks.fitting.examples import EXAMPLE, PER_PLAN
from benchmarks.fitting.model import rounded, unrounded
from benchmarks.fitting.selfplay import MOST_PLANS, Manner, play_games
from engine.cards import ACE, BLOCKS, KING, Card
from solver.search.compiling import Record, allocate
from solver.search.encoding import card_code
from solver.search.foresight import FORESIGHT


class Lesson(NamedTuple):
    suits: int
    games: int
    manner: Manner
    rates: tuple[float, float]
    """The size of a step, at the start and at the end."""


COURSES = {
    4: (
        Lesson(2, 5_000, Manner(3, 2, comfort=0.1, sure=0.97), (1.5e-3, 1e-3)),
        Lesson(4, 30_000, Manner(4, 3, comfort=0.1, sure=0.97), (1e-3, 7e-4)),
        Lesson(4, 40_000, Manner(8, 3, comfort=0.05, sure=0.97), (7e-4, 5e-4)),
        Lesson(4, 60_000, Manner(12, 3, comfort=0.05, sure=0.97), (5e-4, 2e-4)),
        Lesson(4, 16_000, Manner(24, 4, comfort=0.03, sure=0.97), (2e-4, 4e-5)),
    ),
    2: (
        Lesson(2, 14_000, Manner(6, 3, comfort=0.03, sure=0.98), (5e-4, 5e-5)),
        Lesson(2, 16_000, Manner(12, 3, comfort=0.03, sure=0.98), (3e-4, 4e-5)),
        Lesson(2, 16_000, Manner(4, 3, comfort=0.03, sure=0.98, carry=0.9), (9e-4, 7e-4)),
        Lesson(2, 30_000, Manner(12, 3, comfort=0.03, sure=0.985, carry=0.7), (5e-4, 4e-5)),
    ),
    1: (
        Lesson(1, 16_000, Manner(3, 3, comfort=0.03, sure=0.998, carry=0.9), (9e-4, 7e-4)),
        Lesson(1, 30_000, Manner(8, 3, comfort=0.03, sure=0.999, carry=0.7), (5e-4, 4e-5)),
        Lesson(1, 50_000, Manner(6, 3, comfort=0.03, sure=0.995, handicap=3), (6e-4, 4e-5)),
    ),
}
"""By mode. The first starts from nothing, and each other from the network of the one before."""

_GAMES_A_ROUND = 50
_PLAYERS, _ROUNDS_AHEAD = 2, 3
_REMEMBERED, _REPLAYS = 150_000, 2
_FRESH = 50  # times the rate: the share of the playing network that each round renews
_MOVE_COST = 10  # small, since it also comes off the chances that are learnt
_SETTLING = 6  # rounds
_REPORT_EVERY = 100


class _Player(threading.local):
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._searches = lesson, (allocate(FORESIGHT), allocate(FORESIGHT))
        self._examples = np.zeros((_GAMES_A_ROUND * MOST_PLANS, PER_PLAN), EXAMPLE)
        ranks = range(ACE, KING + 1)
        pack = [card_code(Card(rank, suit)) for suit in BLOCKS[lesson.suits] for rank in ranks]
        self._packs = np.array([pack] * _GAMES_A_ROUND, np.uint8)

    def play(self, network: Record, seed: int) -> tuple[Record, float]:
        """A round's examples and wins. The packs are shuffled here: no numbered deal is played."""
        for search in self._searches:
            search["move_cost"], search["rater"]["network"] = _MOVE_COST, network
        decks = np.random.default_rng(seed).permuted(self._packs, axis=1)
        count, won = play_games(*self._searches, decks, seed, self._lesson.manner, self._examples)
        return self._examples[:count].copy(), won


def take_up(network: Record, lesson: Lesson) -> Record:
    """A model that goes on from a finished network, ready for this lesson."""
    learner, player = Learner(unrounded(network)), _Player(lesson)
    learner.settle(np.concatenate([player.play(network, seed)[0] for seed in range(_SETTLING)]))
    return learner.average


def teach(model: Record, lesson: Lesson) -> Record:
    """The model after a lesson. Rounds are learnt in order, so the threads' timing is no matter."""
    random = np.random.default_rng([lesson.suits, lesson.games, lesson.manner.width])
    learner, player = Learner(model), _Player(lesson)
    examples = np.zeros((_REMEMBERED, PER_PLAN), EXAMPLE)
    rounds, began = lesson.games // _GAMES_A_ROUND, time.monotonic()
    made, wins = 0, 0.0
    with ThreadPoolExecutor(_PLAYERS) as threads:

        def start_round() -> Record:
            return threads.submit(player.play, rounded(learner.average), random.integers(1 << 31))

        playing = deque(start_round() for _ in range(_ROUNDS_AHEAD))
        for turn in range(1, rounds + 1):
            new, won = playing.popleft().result()
            playing.append(start_round())
            examples[np.arange(made, made + len(new)) % _REMEMBERED] = new
            made, wins = made + len(new), wins + won
            shape = _REPLAYS * len(new) // BATCH + 1, BATCH
            picks = random.integers(min(made, _REMEMBERED), size=shape)
            # The first rounds would be replayed many times over, so they take smaller steps.
            rate = float(np.interp(turn, (0, rounds), lesson.rates))
            learner.learn(examples, picks, rate * min(turn / 10, 1), _FRESH * rate)
            if turn % _REPORT_EVERY == 0:
                share, seconds = wins / _REPORT_EVERY / _GAMES_A_ROUND, time.monotonic() - began
                print(
                    f"{turn * _GAMES_A_ROUND} games: won {share:.1%} ({seconds:.0f} s)", flush=True
                )
                wins = 0
    return learner.average
