"""Plays a lesson's games, a round at a time. The packs are shuffled: no numbered deal is played."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from benchmarks.fitting.courses import OPENINGS, Lesson
from benchmarks.fitting.examples import EXAMPLE, PER_PLAN
from benchmarks.fitting.selfplay import MOST_PLANS, play_games
from benchmarks.fitting.stages import find_tables, play_stages
from engine.cards import ACE, BLOCKS, KING, Card
from solver.search.compiling import Record, allocate
from solver.search.encoding import card_code
from solver.search.foresight import FORESIGHT
from solver.search.table import LAYOUT
from solver.search.weights import network_file

PLAYERS = 2
"""Threads."""
_GAMES_A_ROUND, _STAGES_A_ROUND = 50, 150
_MOVE_COST = 10  # small, since it also comes off the chances that are learnt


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
            count, won = play_games(*self._searches, decks, seed, lesson.manner, examples)
        else:
            tables = late_tables(lesson.suits)
            picks = random.choice(np.flatnonzero(tables["draws"] == lesson.stage + 1), self.games)
            three = (*self._searches, self._later)
            count, won = play_stages(three, tables[picks], seed, lesson.manner, examples)
        return examples[:count].copy(), won


@cache
def late_tables(suits: int) -> Record:
    """Where the mode's own network gets to, just before each of its last draws."""
    opening = OPENINGS[suits]
    tables = np.zeros((PLAYERS, opening.tables // PLAYERS), LAYOUT)

    def fill(seed: int) -> None:
        pair = _search(), _search()
        for search in pair:
            search["rater"]["network"] = np.load(network_file(suits))
        find_tables(pair, _pack(suits), seed, opening.manner, opening.draws, tables[seed])

    with ThreadPoolExecutor(PLAYERS) as threads:
        list(threads.map(fill, range(PLAYERS)))
    return tables.ravel()


def _pack(suits: int) -> Record:
    ranks = range(ACE, KING + 1)
    return np.uint8([card_code(Card(rank, suit)) for suit in BLOCKS[suits] for rank in ranks])


def _search() -> Record:
    search = allocate(FORESIGHT)
    search["move_cost"] = _MOVE_COST
    return search
