"""Fair odds: how often Auto would go on to win, judged from the visible cards alone."""

import itertools
from statistics import fmean
from typing import NamedTuple

from engine.moves import Move, Play
from engine.position import Position
from engine.view import RUNS_TO_WIN, View
from solver.compiled.beam import WORST
from solver.compiled.compiling import Record
from solver.hints.fair_search import (
    MOST_WORK,
    SPLIT_MOVES,
    STUCK_PATIENCE,
    Ending,
    FairSearch,
    chance_of,
)
from solver.hints.kernels import WIN
from solver.hints.plans import EFFORTS
from solver.networks.weights import calibration

_PATIENCE = 5
_MOVE_COST = 0.01
_LAST_WIDTH = EFFORTS[0].width
"""A real table is given no chance only once a search as hard as a hint's has found no way on."""
_LAST_REPLY_WIDTH = 128  # for a table with imagined cards, of which there are many


class RatedPlan(NamedTuple):
    plan: tuple[Play, ...]
    """The plays up to the next new card or the win. Empty if the search finds neither."""
    odds: float


class Judge:
    """No answer depends on those before it."""

    def __init__(self) -> None:
        self._search = FairSearch()

    def best_plan(self, view: View, width: int = 64, move_cost: float = _MOVE_COST) -> RatedPlan:
        """The best plan of a beam so wide. Each move takes `move_cost` off a plan's log-odds."""
        if len(view.finished) == RUNS_TO_WIN:
            return RatedPlan((), 1.0)
        for best in self._endings(view, width, move_cost):
            return RatedPlan(self._search.plan(best), odds_for(best.cost, view.suits))
        return RatedPlan((), 0.0)

    def odds(self, view: View, width: int = 64) -> float:
        """From 0 to 1."""
        return self.best_plan(view, width).odds

    def cost(self, view: View, width: int = 64) -> int:
        """What the network says of the best plan, before it is calibrated."""
        return min((best.cost for best in self._endings(view, width, _MOVE_COST)), default=WORST)

    def odds_at_end(self, view: View) -> float:
        """With no search, for a table on which a card is turning, or else a draw is to be made."""
        self._search.set_view(view, 0)
        return odds_for(self._search.start().cost, view.suits)

    def odds_after(self, view: View, play: Play, width: int = 64, samples: int = 16) -> float:
        """The odds once a legal play is made: if it shows cards, the mean over sampled ones."""
        if isinstance(play, Move):
            view = view.after(play)
            if not view.turning:
                return self.odds(view, width)
        search = self._search
        search.set_view(view, _MOVE_COST)
        start = search.start()
        decks = itertools.islice(search.decks(draw=start.turned is None), samples)
        return fmean(odds_for(self._reply(start, deck, width), view.suits) for deck in decks)

    def play_out(self, start: Position, width: int = 64, move_cost: float = _MOVE_COST) -> bool:
        """Whether a beam so wide, and never wider, wins. It sees hidden cards only as they turn."""
        while len(start.finished) < RUNS_TO_WIN:
            self._search.set_view(start.view, move_cost)
            endings = self._search.look_ahead(width, _PATIENCE)
            if not (plan := self._search.plan(endings[0]) if endings else ()):
                return False
            for play in plan:
                start, _ = start.apply(play)
        return True

    def _endings(self, view: View, width: int, move_cost: float) -> list[Ending]:
        self._search.set_view(view, move_cost)
        if endings := self._search.look_ahead(width, _PATIENCE):
            return endings
        self._search.set_view(view, move_cost, SPLIT_MOVES[view.suits])
        return self._search.look_ahead(_LAST_WIDTH, STUCK_PATIENCE, work=MOST_WORK)

    def _reply(self, start: Ending, deck: Record, width: int) -> int:
        cost = self._search.reply(start, deck, width, _PATIENCE)
        if cost == WORST:
            return self._search.reply(start, deck, _LAST_REPLY_WIDTH, STUCK_PATIENCE)
        return cost


def odds_for(cost: int, suits: int) -> float:
    """The share of games that Auto wins after the network has said this."""
    if cost == WORST:
        return 0.0
    slope, offset = calibration(suits)
    return chance_of(slope * cost + offset) if cost > WIN // 2 else 1.0
