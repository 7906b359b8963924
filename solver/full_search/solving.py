"""Looks for a win with ever wider beams, and between them for a proof that there is none."""

import itertools
from collections.abc import Generator, Iterator, Mapping, Sequence

import numpy as np

from engine.moves import Play
from engine.position import Position
from engine.view import COLUMNS
from solver.answers import Verdict
from solver.compiled.beam import WORST
from solver.compiled.columns import CAPACITY
from solver.compiled.encoding import read_line, write_position
from solver.compiled.rules import EVERY, FILLING, PROMISING
from solver.full_search import kernels
from solver.networks.weights import solver_weights

Conclusion = tuple[Verdict, tuple[Play, ...]]
Weights = Mapping[str, Sequence[float]]
"""For each term, its weight with the stock full and with the stock empty."""

_FIRST_WIDTHS = {1: 300, 2: 400, 4: 350}
_LAST_WIDTH = kernels.MOST_WIDTH // 4
# Moves with no gain before a stage ends: in the first attempt, in the others, and with no stock.
_FIRST_PATIENCE, _PATIENCE, _LAST_PATIENCE = 2, 5, 14
_LONG_LINE = {1: 99, 2: 120, 4: 160}  # a sixth over the median for a whole deal
_SHORTENING = ((2, 0.0), (2, 0.3), (4, 0.15), (4, 0.5), (8, 0.3))  # times the width; caution
_DEALT_HIDDEN = 44
_SALTS = np.random.default_rng(0).integers(1 << 62, size=COLUMNS) * 2 + 1


def solve(position: Position) -> Generator[None, None, Conclusion]:
    """Search until there is a verdict, yielding every few milliseconds. The caller keeps time."""
    search = FullSearch(position)
    proof_width = 0
    for salt, (width, name) in enumerate(_attempts(position.suits)):
        patience = _PATIENCE if salt else _FIRST_PATIENCE
        if (yield from search.beam(width, solver_weights(name), salt, patience)):
            break
        if 4 * width > proof_width:
            proof_width = 4 * width
            if (yield from search.exhaust(proof_width)):
                break
    if not search.won:
        return Verdict.UNWINNABLE, ()
    line = search.line()
    if sum(position.view.hidden) == _DEALT_HIDDEN:
        line = yield from _shorten(search, line, position.suits)
    return Verdict.WON, line


def _shorten(
    search: "FullSearch", line: tuple[Play, ...], suits: int
) -> Generator[None, None, tuple[Play, ...]]:
    """Try a few more beams while a deal's line is long, with weights between short and sure."""
    short, sure = solver_weights(f"short-{suits}"), solver_weights("sure")
    for salt, (times, caution) in enumerate(_SHORTENING, start=100):
        if len(line) <= _LONG_LINE[suits]:
            break
        weights = {
            term: [
                one + caution * (other - one) for one, other in zip(pair, sure[term], strict=True)
            ]
            for term, pair in short.items()
        }
        if (yield from search.beam(times * _FIRST_WIDTHS[suits], weights, salt)):
            line = min(line, search.line(), key=len)
    return line


def _attempts(suits: int) -> Iterator[tuple[int, str]]:
    """The width and the weights of each beam: first for a short line, then for any."""
    width = _FIRST_WIDTHS[suits]
    while True:
        yield width, f"short-{suits}"
        yield width, "sure"
        width = min(2 * width, _LAST_WIDTH)


class FullSearch:
    """The memory for searching one position. Pages that a search never touches cost nothing."""

    def __init__(self, position: Position) -> None:
        self._memory = np.zeros(1, kernels.FULL_SEARCH)
        self._state = self._memory[0]
        self._lanes = self._state["lanes"]
        self.start(position)

    def start(self, position: Position) -> None:
        write_position(position, self._state["layout"])
        self._draws = position.view.draws

    @property
    def won(self) -> bool:
        return bool(self._state["won"])

    @property
    def tried(self) -> int:
        """How many positions had their moves tried."""
        return int(self._state["steps"])

    def line(self) -> tuple[Play, ...]:
        return read_line(self._state["trail"], self._state["child"])

    def beam(
        self, width: int, weights: Weights, salt: int = 0, patience: int = _PATIENCE
    ) -> Generator[None, None, bool]:
        """Try for a win, keeping `width` positions at each move and across each draw."""
        kernels.begin(self._memory, _room(256 * width, CAPACITY))
        self._state["salt"] = salt
        for draws in range(self._draws, -1, -1):
            self._weigh(draws, weights)
            self._next_stage(draws, width)
            if not (
                yield from self._run(0, PROMISING, width, patience if draws else _LAST_PATIENCE)
            ):
                return False
            if draws and not (yield from self._run(kernels.GAPPED, FILLING, width, COLUMNS)):
                return False
        return self.won

    def exhaust(self, width: int) -> Generator[None, None, bool]:
        """Try every line, and say whether that was done with no lane over `width` positions."""
        kernels.begin(self._memory, _room(256 * width, CAPACITY))
        for draws in range(self._draws, -1, -1):
            self._next_stage(draws, width)
            lane, size = 0, 1
            while size:
                size = kernels.advance(self._memory, lane, 1 - lane, EVERY, width)
                if not 0 <= size < width or self._lanes["size"][kernels.DRAWN] == width:
                    return self.won
                lane = 1 - lane
                yield
        return True

    def _run(self, lane: int, which: int, width: int, patience: int) -> Generator[None, None, bool]:
        """Advance until the beam stops improving. False means that the search is out of room."""
        state, best, stale = self._state, WORST, 0
        for moves in itertools.count():
            target, state["best"] = int(lane == 0), WORST
            size = kernels.advance(self._memory, lane, target, which, width)
            if size <= 0:
                return size == 0
            lane, stale = target, stale + 1
            # A better table counts as progress, however many moves it took.
            if (cost := state["best"] - moves * state["weights"]["move"]) < best:
                best, stale = cost, 0
            if stale == patience:
                break
            yield
        return True

    def _next_stage(self, draws: int, width: int) -> None:
        """Start from the positions that the last draw gave."""
        state, lanes = self._state, self._lanes
        size = lanes["size"][0] = lanes["size"][kernels.DRAWN]
        for field in ("heap", "nodes"):
            lanes[field][0, :size] = lanes[field][kernels.DRAWN, :size]
        lanes["size"][kernels.GAPPED :] = 0
        lanes["width"], lanes["bar"] = width, WORST
        state["draws"] = draws
        # Once the stock is gone, the order of the columns no longer matters.
        state["salts"] = _SALTS if draws else 1
        room = _room(256 * width, kernels.MOST_SEEN)
        state["seen"]["mask"] = room - 1
        state["seen"]["keys"][:room] = 0

    def _weigh(self, draws: int, weights: Weights) -> None:
        state = self._state
        now = {
            term: round(last + (first - last) * draws / 5)
            for term, (first, last) in weights.items()
        }
        state["weights"] = tuple(now[term] for term in kernels.TERMS)
        state["store"]["rated"] = 0
        fits = state["fits"]
        fits[:] = 0
        if draws:
            for place, card in enumerate(state["layout"]["stock"][draws].tolist()):
                fits[place, (card & 15) + 1 :: 16] = now["fits_rank"]
                fits[place, card + 1] = now["fits_suit"]


def _room(wanted: int, most: int) -> int:
    """A power of two that is at least `wanted`, within reason."""
    return min(1 << max(wanted, 8192).bit_length(), most)
