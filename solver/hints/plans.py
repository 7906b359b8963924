"""
Fair plans: what to play next, from the visible cards alone.

A wide search finds the best few ways to turn a card or to draw. These rivals are then shown the
same imagined cards, and the worst are dropped. Work is counted, never time.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from engine.cards import KING
from engine.gestures import shortest_way
from engine.moves import Play
from engine.view import View
from solver.hints.fair_search import (
    MOST_WORK,
    SPLIT_MOVES,
    STUCK_PATIENCE,
    Ending,
    FairSearch,
    chance_of,
)
from solver.hints.network import SCALE


class Effort(NamedTuple):
    width: int
    rivals: int
    """The most plans that get to the searches after a draw, or to a second round."""
    rounds: int
    """For plans that turn a card. A round tries every card that it could be."""
    reply_width: int
    work: int
    """No more cards are imagined once the replies have rated so many positions."""
    margin: float
    """A way to turn a card whose log-odds are this much worse than the best is no rival."""
    glances: int = 64
    """Imagined draws that the network rates with no search."""
    draw_work: int = 0
    """As `work`, for the replies to some of those draws."""


EFFORTS = (
    Effort(2048, rivals=8, rounds=3, reply_width=6, work=150_000, margin=1.0),
    Effort(1024, 8, 2, reply_width=6, work=100_000, margin=0.4, glances=256, draw_work=400_000),
    Effort(768, 6, 2, reply_width=6, work=80_000, margin=0.3, glances=256, draw_work=120_000),
    Effort(512, 6, 2, reply_width=4, work=60_000, margin=0.2, glances=128),
)
"""By the draws left; the last is for any more. Late in a round, one plan can decide it."""

MOVE_COST = 0.002
"""Off the log-odds: it keeps moves that gain next to nothing out of a plan."""
LONG_PRICE = {1: 0.0001, 2: 0.0003, 4: 0.0005}
"""By mode, the chance of a win that each further move of a long plan must gain."""
_MOST_LONG_COST = 0.05  # in log-odds, of which a point is many where a round is all but decided
_REPLY_PATIENCE = 5
_TRUST = 0.85  # the most of a rival's worth that comes from searches after imagined cards
_DRAW_DOUBT = 20  # so many searched draws count for as much as the network
_GLANCES_SHARE = 0.7  # of what the network says of a draw; the rest is its word before the draw
_WIDER = 4  # each round's replies, than those of the round before
_LEAD = 0.24  # log-odds behind the best at which a rival is dropped; half of it after each round
_PLANS = 4
_PATIENCE = 8
_FIRST_WIDTH = 32  # enough for most tables
_ENDINGS = 48
_ALIKE = 12  # rivals that turn the same card
_LIKELY, _SETTLED = 0.9, 0.999  # chances from which a search gets narrower, and is not repeated
_GLANCED_AT = 3  # times an effort's rivals, since a glance is cheap
_DRAW_MARGIN = 1.0
_SUREST = 30 * SCALE  # any surer, and a chance would round to 1


class Planner:
    """No plan depends on those before it."""

    def __init__(self, efforts: Sequence[Effort] = EFFORTS) -> None:
        self._efforts, self._search = efforts, FairSearch()

    def plans(self, view: View) -> list[tuple[Play, ...]]:
        """The best plans, best first, each with a different first play."""
        search, effort = self._search, self._efforts[min(view.draws, len(self._efforts) - 1)]
        search.set_view(view, MOVE_COST, SPLIT_MOVES[view.suits])
        if view.draws or any(view.hidden):  # otherwise the plan is the win, however long
            price = LONG_PRICE[view.suits] / _swing(search.glance())
            search.charge_long_plans(min(price, _MOST_LONG_COST))
        endings = self._best_endings(effort.width)
        if not endings:
            return [shortest_way(view, tidying)] if (tidying := search.tidying()) else []
        best, openings = endings[0], search.openings(2 * _PLANS)
        if chance_of(best.cost) < _SETTLED:
            best = self._choose(endings + openings, effort)
        plans: dict[Play, tuple[Play, ...]] = {}
        for ending in (best, *openings):
            if len(plans) < _PLANS and (plan := shortest_way(view, search.plan(ending))):
                plans.setdefault(plan[0], plan)
        return list(plans.values())

    def _best_endings(self, width: int) -> list[Ending]:
        """Search narrowly, and again widely if that left something out that could matter."""
        search = self._search
        endings = search.look_ahead(min(_FIRST_WIDTH, width), _PATIENCE, _ENDINGS)
        if search.complete or (endings and width <= _FIRST_WIDTH):
            return endings
        if not endings:
            search.charge_long_plans(0)
            return search.look_ahead(width, STUCK_PATIENCE, _ENDINGS, MOST_WORK)
        first = chance_of(endings[0].cost)
        if first > _SETTLED:
            return endings
        width = max(int(width * min((1 - first) / (1 - _LIKELY), 1)), 2 * _FIRST_WIDTH)
        cost = endings[0].cost
        endings = search.look_ahead(width, _PATIENCE, _ENDINGS, MOST_WORK)
        if endings and endings[0].cost <= cost + SCALE // 25:
            return endings
        # A wider beam is not always a better one, and it may have run out of work.
        return search.look_ahead(_FIRST_WIDTH, _PATIENCE, _ENDINGS)

    def _choose(self, endings: Sequence[Ending], effort: Effort) -> Ending:
        draw = endings[0].turned is None
        margin, best_of = (_DRAW_MARGIN, best_draw) if draw else (effort.margin, best_turn)
        rivals = _rivals(endings, _GLANCED_AT * effort.rivals, margin)
        return best_of(self._search, rivals, effort) if len(rivals) > 1 else rivals[0]


def _rivals(endings: Sequence[Ending], most: int, margin: float) -> list[Ending]:
    """The first ending, and some unlike it that are close. Draws are compared only with draws."""
    best, rivals, turned = endings[0], list[Ending](), Counter[int | None]()
    for cost, ending in sorted({ending.cost: ending for ending in reversed(endings)}.items()):
        alike = (ending.turned is None) == (best.turned is None)
        if alike and cost <= best.cost + margin * SCALE:
            turned[ending.turned] += 1
            if ending.turned is None or turned[ending.turned] <= _ALIKE:
                rivals.append(ending)
    return rivals[:most]


def best_turn(search: FairSearch, rivals: list[Ending], effort: Effort) -> Ending:
    """
    The best of some plans that turn a card.

    Each card that it could be is glanced at. For as long as rivals stay close, searches then take
    the place of the glances, the likeliest card first, and wider ones take the place of those.
    """
    decks, shares = search.card_decks()
    chances = {rival.cost: search.glances(rival, decks) for rival in rivals}
    penalties = {rival.cost: _move_penalty(search, rival) for rival in rivals}
    limit = search.work + effort.work

    def worth(rival: Ending) -> float:
        own = chance_of(rival.cost)
        tried = float(chances[rival.cost] @ shares) - penalties[rival.cost]
        return own + _TRUST * (tried - own)

    for turn in range(effort.rounds):
        rivals = sorted(rivals, key=worth, reverse=True)[: effort.rivals if turn else None]
        bar = worth(rivals[0]) - _LEAD / 2**turn * _swing(rivals[0].cost)
        rivals = [rival for rival in rivals if worth(rival) >= bar]
        width = effort.reply_width * _WIDER**turn
        for card in np.argsort(-shares, kind="stable"):
            if len(rivals) == 1 or search.work > limit:
                break
            for rival in rivals:
                cost = search.reply(rival, decks[card], width, _REPLY_PATIENCE)
                chances[rival.cost][card] = chance_of(cost)
    return max(rivals, key=worth)


def best_draw(search: FairSearch, rivals: list[Ending], effort: Effort) -> Ending:
    """
    The best of some plans that end in a draw.

    Ten cards bring more luck than a few searches can average out. So many draws are glanced at, and
    the searches only measure what a glance misses.
    """
    decks = search.draw_decks(effort.glances)
    glances = {rival.cost: search.glances(rival, decks) for rival in rivals}
    missed, limit, tries = dict.fromkeys(glances, 0.0), search.work + effort.draw_work, 0

    def worth(rival: Ending) -> float:
        own = chance_of(rival.cost)
        glanced = float(glances[rival.cost].mean()) - _move_penalty(search, rival)
        said, tried = own + _GLANCES_SHARE * (glanced - own), missed[rival.cost] / max(tries, 1)
        return said + _TRUST * tries / (tries + _DRAW_DOUBT) * (glanced + tried - said)

    rivals = sorted(rivals, key=worth, reverse=True)[: effort.rivals]
    while tries < len(decks) and search.work < limit:
        for rival in rivals:
            cost = search.reply(rival, decks[tries], effort.reply_width, _REPLY_PATIENCE)
            missed[rival.cost] += chance_of(cost) - glances[rival.cost][tries]
        tries += 1
        if tries % (2 * KING) == 0:
            rivals = _thin(rivals, worth)
    return max(rivals, key=worth)


def _swing(cost: int) -> float:
    """How far a chance moves with its log-odds."""
    own = chance_of(max(cost, -_SUREST))
    return own * (1 - own)


def _move_penalty(search: FairSearch, rival: Ending) -> float:
    """What the plan's moves take off its chance."""
    return chance_of(rival.cost - search.length_cost(rival)) - chance_of(rival.cost)


def _thin(rivals: list[Ending], worth: Callable[[Ending], float]) -> list[Ending]:
    return sorted(rivals, key=worth, reverse=True)[: max(len(rivals) * 2 // 3, 2)]
