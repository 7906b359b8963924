"""The fair search as Python sees it: give it a view, then read its plans and try cards on them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.cards import KING
from engine.moves import DRAW, Play
from engine.view import COLUMNS, View
from solver.compiled.beam import SLOT, WORST, heap_cost
from solver.compiled.columns import EMPTY, UNKNOWN
from solver.compiled.compiling import Record, allocate
from solver.compiled.encoding import write_view
from solver.compiled.rules import DRAW_CODE
from solver.hints.kernels import (
    ENDS,
    FAIR_SEARCH,
    glance,
    glance_at_decks,
    imagine,
    length_cost,
    look_ahead,
)
from solver.hints.network import SCALE
from solver.hints.pile_moves import single_moves
from solver.networks.weights import network_weights, stage_for

SPLIT_MOVES = {1: 0, 2: 20, 4: 20}
"""By mode. The networks overrate some doubtful splits, and in one suit those gain nothing."""
MOST_WORK = 400_000  # for one search
STUCK_PATIENCE = 16  # for a search that follows one which found no way on
_GOLDEN = (math.sqrt(5) - 1) / 2


class Ending(NamedTuple):
    """A position at which a plan can stop. It is good until the next search."""

    cost: int
    nodes: Record
    """An array that starts with the position."""
    turned: int | None
    """The column in which a card turns, if one does."""


class FairSearch:
    """Holds the search's memory. No answer depends on those before it."""

    def __init__(self) -> None:
        self._real, self._imagined = allocate(FAIR_SEARCH), allocate(FAIR_SEARCH)
        self._state, self._reply = self._real[0], self._imagined[0]
        self._lows = self._state["store"]["columns"]["low"]
        self._view: View
        self._networks: dict[int, tuple[int, int | None]] = {}
        self.work = 0
        """Positions rated since the view was given."""

    def set_view(self, view: View, move_cost: float, split_moves: int = 0) -> None:
        """
        Take up a view. Each move will take `move_cost` off a plan's log-odds.

        Given `split_moves`, a plan may split any run, but then counts as so many moves longer.
        """
        self._state["split_moves"], self._state["long_cost"] = split_moves, 0
        for state in (self._state, self._reply):
            state["move_cost"] = round(move_cost * SCALE)
        self._view, self.work = view, 0
        write_view(view, self._state["layout"])
        self._load_network(self._state, view.draws)

    def charge_long_plans(self, log_odds: float) -> None:
        """Until the next view, take this much more off a plan for each move that makes it long."""
        self._state["long_cost"] = round(log_odds * SCALE)

    def length_cost(self, ending: Ending) -> int:
        return length_cost(self._real, ending.nodes)

    def glance(self) -> int:
        """The network's guess at the best plan's cost, with no search."""
        return glance(self._real)

    def look_ahead(self, width: int, patience: int, ends: int = 1, work: int = 0) -> list[Ending]:
        """Search, going no deeper after `work` if that is given. The best endings come first."""
        self._state["most_work"] = work
        look_ahead(self._real, width, patience, ends)
        self.work += int(self._state["work"])
        lane = self._state["lanes"][ENDS]
        items = sorted(lane["heap"][: lane["size"]].tolist())
        return [self._ending(heap_cost(item), lane["nodes"][item & SLOT :]) for item in items]

    @property
    def complete(self) -> bool:
        """Whether the last search left nothing for a wider one to find."""
        return bool(self._state["complete"])

    def openings(self, most: int) -> list[Ending]:
        """The best ending after each first move of the last search, best first."""
        costs, ends = self._state["costs"][: self._state["openings"]], self._state["ends"]
        order = np.argsort(costs, kind="stable")[:most].tolist()
        return [self._ending(int(costs[at]), ends[at:]) for at in order if costs[at] < WORST]

    def start(self) -> Ending:
        """The view's own position, as if a plan ended there: by a turned card, or else a draw."""
        self.look_ahead(1, 1, work=1)
        return self._ending(int(self._state["costs"][0]), np.array([self._state["root"]]))

    def plan(self, ending: Ending) -> tuple[Play, ...]:
        moves = self._line(ending.nodes[0])
        draws = ending.turned is None and self._state["layout"]["draws"]
        return (*moves, DRAW) if draws else moves

    def tidying(self) -> tuple[Play, ...]:
        """The way to the tidiest position that the last search met."""
        return self._line(self._state["tidiest"])

    def decks(self, draw: bool) -> Iterator[Record]:
        """Orders for the unseen cards, without end. Any first few cover the pack evenly."""
        pack = self._pack()
        by_rank, random, place = np.argsort(pack & 15, kind="stable"), np.random.default_rng(0), 0.5
        while draw:
            deck = random.permutation(pack)
            for first in range(0, len(pack) - COLUMNS + 1, COLUMNS):
                yield np.roll(deck, -first)
        while True:
            place = (place + _GOLDEN) % 1
            for step in range(KING):
                # A move can turn two cards. The second is then whichever follows in the pack.
                first = by_rank[int((5 * step % KING + place) / KING * len(pack))]
                yield np.concatenate((pack[first:], pack[:first]))

    def card_decks(self) -> tuple[Record, Record]:
        """An order for the unseen cards that starts with each of them, and that card's chance."""
        pack = np.random.default_rng(0).permutation(self._pack())
        _, places, copies = np.unique(pack, return_index=True, return_counts=True)
        return _cuts(pack, places), copies / len(pack)

    def draw_decks(self, count: int) -> Record:
        """So many orders for the unseen cards, in which each column gets each card as often."""
        pack, random = self._pack(), np.random.default_rng(0)
        places = np.argsort(np.arange(len(pack)) % COLUMNS, kind="stable")
        decks = [_cuts(random.permutation(pack), places) for _ in range(0, count, len(pack))]
        return np.concatenate(decks)[:count]

    def glances(self, ending: Ending, decks: Record) -> Record:
        """The network's chances after an ending, with each deck's cards and no search."""
        costs = np.zeros(len(decks), np.int64)
        self._load_network(self._reply, self._view.draws - (ending.turned is None))
        glance_at_decks(self._real, ending.nodes, decks, self._imagined, costs)
        return 1 / (1 + np.exp(costs / SCALE))

    def reply(self, ending: Ending, deck: Record, width: int, patience: int) -> int:
        """The cost of the best plan after an ending, if its new cards came from `deck`."""
        imagine(self._real, ending.nodes, ending.turned is None, deck, self._imagined)
        self._load_network(self._reply, int(self._reply["layout"]["draws"]))
        cost = look_ahead(self._imagined, width, patience, 1)
        self.work += int(self._reply["work"])
        return cost

    def _pack(self) -> Record:
        unseen = self._state["layout"]["unseen"]
        return np.repeat(np.arange(len(unseen), dtype=np.uint8), unseen)

    def _load_network(self, state: Record, draws: int) -> None:
        """Give a search the network for so many draws left, unless it has it already."""
        wanted = self._view.suits, stage_for(self._view.suits, draws)
        if self._networks.get(id(state)) != wanted:
            state["rater"]["network"], self._networks[id(state)] = network_weights(*wanted), wanted

    def _ending(self, cost: int, nodes: Record) -> Ending:
        numbers = nodes["columns"][0]
        turned = ((self._lows[numbers] == UNKNOWN) & (numbers != EMPTY)).tolist()
        return Ending(cost, nodes, turned.index(True) if any(turned) else None)

    def _line(self, node: Record) -> tuple[Play, ...]:
        codes = []
        while node["play"] != DRAW_CODE:
            codes.append(int(node["play"]))
            node = self._state["trail"][node["parent"]]
        return single_moves(self._view, codes[::-1])


def _cuts(pack: Record, places: Record) -> Record:
    """The pack cut at each of these places."""
    return pack[(places[:, None] + np.arange(len(pack))) % len(pack)]


def chance_of(cost: float) -> float:
    """The network's own chance of winning for a cost."""
    return 1 / (1 + math.exp(min(cost / SCALE, 30)))
