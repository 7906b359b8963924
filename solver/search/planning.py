"""
Fair plans: what to play next, from the visible cards alone.

A wide search finds the best few ways to show a card. Each is then tried with cards that might
show, and a narrow search says how good the table would be. Only work is counted, never time.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.moves import DRAW, Play
from engine.view import View
from solver.search.beam import SLOT, WORST
from solver.search.columns import UNKNOWN
from solver.search.compiling import Record, allocate
from solver.search.encoding import read_line, write_view
from solver.search.foresight import ENDS, FORESIGHT, MOST_WIDTH, MOVE_COST, WIN, look_ahead
from solver.search.imagining import imagine
from solver.search.network import NETWORK, SCALE
from solver.search.weights import network_weights


class Effort(NamedTuple):
    width: int = 128
    patience: int = 5
    rivals: int = 6
    """How many ends of plans are tried with imagined cards."""
    margin: float = 0.5
    """An end whose log-odds are further than this from the best is not tried."""
    draws: int = 32
    """How many draws are imagined."""
    reply_width: int = 4
    reply_patience: int = 3
    work: int = 100_000
    """No further rival is tried once so many positions have been rated."""
    trust: float = 0.7
    """The share of a rating that comes from the imagined cards."""


_PLANS = 4
_STUCK_PATIENCE = 12
_SHUFFLES = np.random.RandomState(0).random_sample((256, 104))


class Planner:
    """Holds the search's memory. No plan depends on those before it."""

    def __init__(self, effort: Effort | None = None) -> None:
        self._effort = effort or Effort()
        self._real, self._imagined = allocate(FORESIGHT), allocate(FORESIGHT)
        self._state = self._real[0]
        self._suits = 0

    def plans(self, view: View) -> list[tuple[Play, ...]]:
        """The best plans, best first, each with a different first play."""
        state, effort = self._state, self._effort
        if view.suits != self._suits:
            for memory in (self._real, self._imagined):
                memory["rater"]["network"] = network_weights(view.suits).view(NETWORK)
            self._suits = view.suits
        self._imagined["work"] = 0
        write_view(view, state["layout"])
        if look_ahead(self._real, effort.width, effort.patience, effort.rivals) == WORST:
            look_ahead(self._real, MOST_WIDTH, _STUCK_PATIENCE, effort.rivals)
        if state["best_end"] == WORST:
            tidying = read_line(state["trail"], state["tidiest"])
            return [tidying] if tidying else []
        costs = state["costs"][: state["openings"]]
        others = [at for at in np.argsort(costs, kind="stable")[:_PLANS] if costs[at] < WORST]
        plans: dict[Play, tuple[Play, ...]] = {}
        for end in (self._best_end()[0], *state["ends"][others]):
            line = read_line(state["trail"], end)
            if plan := (*line, DRAW) if self._draws_after(end) else line:
                plans.setdefault(plan[0], plan)
        return list(plans.values())[:_PLANS]

    def _draws_after(self, end: Record) -> bool:
        columns = self._state["store"]["columns"][end["columns"]]
        turned = ((columns["low"] == UNKNOWN) & (columns["cards"] > 0)).any()
        return bool(self._state["layout"]["draws"] and not turned)

    def _best_end(self) -> Record:
        """An array of one node."""
        effort, lane = self._effort, self._state["lanes"][ENDS]
        ranked = sorted(lane["heap"][: lane["size"]].tolist())
        ends = [(item // (SLOT + 1), lane["nodes"][item & SLOT :][:1]) for item in ranked]
        least = ends[0][0]
        ends = [(cost, end) for cost, end in ends if cost <= least + effort.margin * SCALE]
        if len(ends) == 1 or least < WIN // 2:
            return ends[0][1]
        tried = []
        for cost, end in ends:
            imagined = self._imagined_cost(end) + MOVE_COST * int(end["depth"][0])
            tried.append(effort.trust * imagined + (1 - effort.trust) * cost)
            if self._imagined["work"][0] > effort.work:
                break
        return ends[tried.index(min(tried))][1]

    def _imagined_cost(self, end: Record) -> float:
        effort, draw = self._effort, self._draws_after(end[0])
        won = lost = 1e-9
        for deck, weight in self._decks(draw=draw):
            imagine(self._real, end, draw, deck, self._imagined)
            cost = look_ahead(self._imagined, effort.reply_width, effort.reply_patience, 1)
            chance = 1 / (1 + math.exp(min(cost / SCALE, 30)))
            won, lost = won + weight * chance, lost + weight * (1 - chance)
        return SCALE * math.log(lost / won)

    def _decks(self, *, draw: bool) -> Iterator[tuple[Record, int]]:
        """Orders that the unseen cards might come in, and how many ways each stands for."""
        unseen = self._state["layout"]["unseen"]
        cards = np.repeat(np.arange(len(unseen), dtype=np.uint8), unseen)
        if draw:
            for deck in cards[_SHUFFLES[: self._effort.draws, : len(cards)].argsort()]:
                yield deck, 1
        else:
            twice, at = np.tile(cards, 2), 0
            for copies in unseen[unseen > 0].tolist():
                yield twice[at:], copies
                at += copies
