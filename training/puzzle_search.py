"""A breadth-first search for a puzzle's shortest answer, compiled because it runs very often."""

from typing import NamedTuple

import numpy as np
from numba import njit

from engine.cards import Suit
from engine.moves import Move
from engine.puzzles import Goal
from engine.view import View

MOST_POSITIONS = 20_000
_SUITS = {suit: 16 * index for index, suit in enumerate(Suit)}
# A position is its ten lengths, then its face-up cards. Its step is the position before it,
# the source, target and size of the move, how many moves led to it, and its key.
_TABLES = np.zeros((MOST_POSITIONS + 1, 114), np.uint8)
_STEPS = np.zeros((MOST_POSITIONS + 1, 6), np.int64)
# A position's key is the sum of a random number for each card, by its column and its height.
_KEYS = np.random.default_rng(0).integers(0, 2**63, (10, 64, 64))
_SLOTS = 2**16


class Shortest(NamedTuple):
    line: tuple[Move, ...]
    positions: int
    """How many lie nearer than the goal: the more, the harder it is to find."""


def shortest(view: View, goal: Goal, most_moves: int) -> Shortest | None:
    """None also where turning a card would do as well, which would make the rule feel unfair."""
    cards = [_SUITS[suit] + rank for pile in view.columns for rank, suit in pile]
    _TABLES[0, : 10 + len(cards)] = [*map(len, view.columns), *cards]
    hidden = np.array(view.hidden)
    end, positions = _search(_TABLES, _STEPS, _KEYS, hidden, goal is Goal.RUN, most_moves)
    steps, line = [], []
    while end:
        steps.append(_STEPS[end, 1:4].tolist())
        end = _STEPS[end, 0]
    for source, target, size in reversed(steps):
        line.append(Move(source, target, size, fills=not view.columns[target]))
        view = view.after(line[-1])
    return Shortest(tuple(line), positions) if line else None


@njit
def _play(
    tables: np.ndarray,
    here: int,
    there: int,
    starts: np.ndarray,
    source: int,
    target: int,
    size: int,
) -> None:
    at = 10
    for column in range(10):
        first = at
        for place in range(starts[column], starts[column + 1] - (size if column == source else 0)):
            tables[there, at] = tables[here, place]
            at += 1
        if column == target:
            for place in range(starts[source + 1] - size, starts[source + 1]):
                tables[there, at] = tables[here, place]
                at += 1
        tables[there, column] = at - first


@njit
def _survey(
    tables: np.ndarray, here: int, starts: np.ndarray, runs: np.ndarray, lasts: np.ndarray
) -> int:
    """Fill in where each column starts, its movable run and its last card; return the first gap."""
    gap = -1
    for column in range(10):
        length = tables[here, column]
        end = starts[column + 1] = starts[column] + length
        run = min(1, length)
        while run < length and tables[here, end - run - 1] == tables[here, end - run] + 1:
            run += 1
        runs[column], lasts[column] = run, tables[here, end - 1] if length else 0
        if gap < 0 and not length:
            gap = column
    return gap


@njit
def _search(
    tables: np.ndarray,
    steps: np.ndarray,
    keys: np.ndarray,
    hidden: np.ndarray,
    wants_run: bool,
    most_moves: int,
) -> tuple[int, int]:
    """The place of the first position that meets the goal, or 0, and how many were opened."""
    seen = np.zeros(_SLOTS, np.int64)
    starts, runs, lasts = np.full(11, 10), np.zeros(10, np.int64), np.zeros(10, np.int64)
    here, count, answer = 0, 1, 0
    while here < count and steps[here, 4] < most_moves:
        gap = _survey(tables, here, starts, runs, lasts)
        for source in range(10):
            for target in range(10):
                fit, run = lasts[target] % 16 - lasts[source] % 16, runs[source]
                if not run or (target != gap and not 0 < fit <= run):
                    continue
                has, height = tables[here, source], tables[here, target]
                for size in range(1, run + 1) if target == gap else range(fit, fit + 1):
                    head = lasts[source] + size - 1
                    finishes = lasts[target] == head + 1 and size + runs[target] == 13
                    lifts, clears = size == has, finishes and size + height == 13
                    turns = (lifts and hidden[source] > 0) or (clears and hidden[target] > 0)
                    empties = (lifts and not hidden[source]) or (clears and not hidden[target])
                    solves = finishes if wants_run else empties
                    # Nor is it a puzzle of columns if a run can be finished on the way.
                    if (solves and turns) or (finishes and not solves):
                        return 0, here
                    if turns or answer:
                        continue
                    key = steps[here, 5]
                    for card in range(size):
                        key += keys[target, height + card, head - card]
                        key -= keys[source, has - size + card, head - card]
                    slot = key % _SLOTS
                    while seen[slot] and seen[slot] != key:
                        slot = (slot + 1) % _SLOTS
                    if seen[slot] == key:
                        continue
                    seen[slot] = key
                    _play(tables, here, count, starts, source, target, size)
                    steps[count] = here, source, target, size, steps[here, 4] + 1, key
                    if solves:
                        answer, most_moves = count, steps[count, 4]
                    elif (count := count + 1) == MOST_POSITIONS:
                        return 0, here
        here += 1
    return answer, here
