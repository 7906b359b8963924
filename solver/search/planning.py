"""
Fair plans: what to play next, from the visible cards alone.

A wide search finds the best few ways to turn a card. Each is then tried with every card that
might turn, and a narrow search says how good the table would be. Work is counted, never time.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.moves import DRAW, Play
from engine.view import View
from solver.search.beam import SLOT, WORST, heap_cost
from solver.search.columns import UNKNOWN
from solver.search.compiling import Record, allocate
from solver.search.encoding import read_line, write_view
from solver.search.foresight import ENDS, FORESIGHT, MOST_WIDTH, look_ahead
from solver.search.imagining import imagine
from solver.search.network import NETWORK, SCALE
from solver.search.weights import network_weights


class Effort(NamedTuple):
    width: int = MOST_WIDTH
    patience: int = 10
    rivals: int = 8
    """The most ways to turn a card that are tried with imagined cards."""
    reply_width: int = 12
    reply_patience: int = 4
    work: int = 100_000
    """No further rival is tried once the replies have rated so many positions."""


_PLANS = 4
_MOVE_COST = SCALE // 100  # keeps moves that gain next to nothing out of a plan
_MARGIN = SCALE // 2  # an end that costs this much more than the best is no rival
_SETTLED = 6 * SCALE  # with odds so long either way, rivals are not worth the work
_TRUST = 0.7  # the share of a rival's cost that comes from the imagined cards


class Planner:
    """Holds the search's memory. No plan depends on those before it."""

    def __init__(self, effort: Effort | None = None) -> None:
        self._effort = effort or Effort()
        self._real, self._imagined = allocate(FORESIGHT), allocate(FORESIGHT)
        self._real["move_cost"] = self._imagined["move_cost"] = _MOVE_COST
        self._state = self._real[0]
        self._suits = 0

    def plans(self, view: View) -> list[tuple[Play, ...]]:
        """The best plans, best first, each with a different first play."""
        state, effort = self._state, self._effort
        if view.suits != self._suits:
            for memory in (self._real, self._imagined):
                memory["rater"]["network"] = network_weights(view.suits).view(NETWORK)
            self._suits = view.suits
        write_view(view, state["layout"])
        if look_ahead(self._real, effort.width, effort.patience, effort.rivals) == WORST:
            tidying = read_line(state["trail"], state["tidiest"])
            return [tidying] if tidying else []
        costs = state["costs"][: state["openings"]]
        others = [at for at in np.argsort(costs, kind="stable")[:_PLANS] if costs[at] < WORST]
        plans: dict[Play, tuple[Play, ...]] = {}
        for end in (self._best_end(), *state["ends"][others]):
            line = read_line(state["trail"], end)
            if plan := (*line, DRAW) if view.draws and not self._turns(end) else line:
                plans.setdefault(plan[0], plan)
        return list(plans.values())[:_PLANS]

    def _turns(self, end: Record) -> bool:
        columns = self._state["store"]["columns"][end["columns"]]
        return bool(((columns["low"] == UNKNOWN) & (columns["cards"] > 0)).any())

    def _best_end(self) -> Record:
        lane = self._state["lanes"][ENDS]
        nodes, ranked = lane["nodes"], sorted(lane["heap"][: lane["size"]].tolist())
        least, best = heap_cost(ranked[0]), nodes[ranked[0] & SLOT]
        # A draw has too many outcomes to try, so the network alone rates it.
        rivals = [
            item
            for item in ranked
            if heap_cost(item) <= least + _MARGIN and self._turns(nodes[item & SLOT])
        ]
        if len(rivals) < 2 or abs(least) > _SETTLED or not self._turns(best):
            return best
        self._imagined["work"] = 0
        tried = []
        for item in rivals:
            imagined = self._imagined_cost(nodes[item & SLOT :])
            tried.append((_TRUST * imagined + (1 - _TRUST) * heap_cost(item), item))
            if self._imagined["work"][0] > self._effort.work:
                break
        return nodes[min(tried)[1] & SLOT]

    def _imagined_cost(self, ends: Record) -> float:
        """The cost of the first of `ends`, from the mean chance over the cards that might turn."""
        effort, unseen = self._effort, self._state["layout"]["unseen"]
        # A move can turn two cards. The second is then whichever follows in this deck.
        deck = np.tile(np.repeat(np.arange(len(unseen), dtype=np.uint8), unseen), 2)
        won = lost = 1e-9
        for copies in unseen[unseen > 0].tolist():
            imagine(self._real, ends, False, deck, self._imagined)
            cost = look_ahead(self._imagined, effort.reply_width, effort.reply_patience, 1)
            chance = 1 / (1 + math.exp(min(cost / SCALE, 30)))
            won, lost, deck = won + copies * chance, lost + copies * (1 - chance), deck[copies:]
        return SCALE * math.log(lost / won) + _MOVE_COST * int(ends["depth"][0])
