"""
Teaches a network by letting it play, and learn from its latest games.

The packs are shuffled, so no numbered deal is played.
"""

import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from engine.cards import ACE, BLOCKS, KING, Card
from solver.compiled.compiling import Record, allocate
from solver.compiled.encoding import card_code
from solver.compiled.rules import LAYOUT
from solver.hints.kernels import FAIR_SEARCH
from solver.networks.weights import network_file
from training.networks.descent import BATCH, Learner
from training.networks.examples import EXAMPLE, PER_PLAN
from training.networks.lessons import TABLE_SOURCES, Lesson
from training.networks.model import rounded, unrounded
from training.networks.selfplay import MOST_PLANS, play_games
from training.networks.stages import find_tables, play_stages

PLAYERS = 2
"""Threads."""
_GAMES_A_ROUND, _STAGES_A_ROUND = 50, 150
_MOVE_COST = 10  # small, since it also comes off the chances that are learnt
_ROUNDS_AHEAD = 3
_REMEMBERED, _REPLAYS = 150_000, 2
_FRESH = 50  # times the rate: the share of the playing network that each round renews
_SETTLING = 6  # rounds
_REPORTS = 10


class Player(threading.local):
    """Each thread that uses one has searches of its own."""

    def __init__(self, lesson: Lesson) -> None:
        self.games = _GAMES_A_ROUND if lesson.stage is None else _STAGES_A_ROUND
        """In a round."""
        self._lesson, self._searches = lesson, (_search(), _search())
        self._examples = np.zeros((self.games * MOST_PLANS, PER_PLAN), EXAMPLE)
        self._later = _search()
        if lesson.stage:
            self._later["rater"]["network"] = np.load(network_file(lesson.suits, lesson.stage - 1))

    def play(self, network: Record, seed: int) -> tuple[Record, float]:
        """A round's examples and wins."""
        lesson, random, examples = self._lesson, np.random.default_rng(seed), self._examples
        for search in self._searches:
            search["rater"]["network"] = network
        if lesson.stage is None:
            decks = random.permuted(np.array([_pack(lesson.suits)] * self.games), axis=1)
            count, won = play_games(*self._searches, decks, seed, lesson.style, examples)
        else:
            tables = late_tables(lesson.suits)
            picks = random.choice(np.flatnonzero(tables["draws"] == lesson.stage + 1), self.games)
            three = (*self._searches, self._later)
            count, won = play_stages(three, tables[picks], seed, lesson.style, examples)
        return examples[:count].copy(), won


@cache
def late_tables(suits: int) -> Record:
    """Where the mode's own network gets to, just before each of its last draws."""
    source = TABLE_SOURCES[suits]
    tables = np.zeros((PLAYERS, source.tables // PLAYERS), LAYOUT)

    def fill(seed: int) -> None:
        pair = _search(), _search()
        for search in pair:
            search["rater"]["network"] = np.load(network_file(suits))
        find_tables(pair, _pack(suits), seed, source.style, source.draws, tables[seed])

    with ThreadPoolExecutor(PLAYERS) as threads:
        list(threads.map(fill, range(PLAYERS)))
    return tables.ravel()


def _pack(suits: int) -> Record:
    ranks = range(ACE, KING + 1)
    return np.uint8([card_code(Card(rank, suit)) for suit in BLOCKS[suits] for rank in ranks])


def _search() -> Record:
    search = allocate(FAIR_SEARCH)
    search["move_cost"] = _MOVE_COST
    return search


def take_up(network: Record, lesson: Lesson) -> Record:
    """A model that goes on from a finished network, ready for this lesson."""
    learner, player = Learner(unrounded(network)), Player(lesson)
    learner.settle(np.concatenate([player.play(network, seed)[0] for seed in range(_SETTLING)]))
    return learner.average


def teach(model: Record, lesson: Lesson) -> Record:
    """The model after a lesson. Rounds are learnt in order, so the threads' timing is no matter."""
    random = np.random.default_rng(lesson.seed)
    learner, player = Learner(model, lesson.damping, lesson.emphasis), Player(lesson)
    examples = np.zeros((_REMEMBERED, PER_PLAN), EXAMPLE)
    rounds, began = lesson.games // player.games, time.monotonic()
    made, wins, report_every = 0, 0.0, max(rounds // _REPORTS, 1)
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
            if turn % report_every == 0:
                share, seconds = wins / report_every / player.games, time.monotonic() - began
                print(f"{turn * player.games} games: won {share:.1%} ({seconds:.0f} s)", flush=True)
                wins = 0
    return learner.average
