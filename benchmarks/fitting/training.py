"""Teaches the fair player's network by letting it play, and learn from its latest games."""

import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.fitting.courses import Lesson
from benchmarks.fitting.descent import BATCH, Learner
from benchmarks.fitting.examples import EXAMPLE, PER_PLAN
from benchmarks.fitting.model import rounded, unrounded
from benchmarks.fitting.players import PLAYERS, Player
from solver.search.compiling import Record

_ROUNDS_AHEAD = 3
_REMEMBERED, _REPLAYS = 150_000, 2
_FRESH = 50  # times the rate: the share of the playing network that each round renews
_SETTLING = 6  # rounds
_REPORTS = 10


def take_up(network: Record, lesson: Lesson) -> Record:
    """A model that goes on from a finished network, ready for this lesson."""
    learner, player = Learner(unrounded(network)), Player(lesson)
    learner.settle(np.concatenate([player.play(network, seed)[0] for seed in range(_SETTLING)]))
    return learner.average


def teach(model: Record, lesson: Lesson) -> Record:
    """The model after a lesson. Rounds are learnt in order, so the threads' timing is no matter."""
    random = np.random.default_rng([lesson.suits, lesson.games, lesson.manner.width])
    learner, player = Learner(model, lesson.damping, lesson.emphasis), Player(lesson)
    examples = np.zeros((_REMEMBERED, PER_PLAN), EXAMPLE)
    rounds, began = lesson.games // player.games, time.monotonic()
    made, wins, spell = 0, 0.0, max(rounds // _REPORTS, 1)
    with ThreadPoolExecutor(PLAYERS) as threads:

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
            if turn % spell == 0:
                share, seconds = wins / spell / player.games, time.monotonic() - began
                print(f"{turn * player.games} games: won {share:.1%} ({seconds:.0f} s)", flush=True)
                wins = 0
    return learner.average
