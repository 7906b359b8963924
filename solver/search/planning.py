"""
Fair plans: what to play next, from the visible cards alone.

A wide search finds the best few ways to turn a card or to draw. They are then tried with the same
imagined cards (`trying.py`). Work is counted, never time.
"""

from collections import Counter
from collections.abc import Sequence

from engine.moves import Play
from engine.view import View
from solver.search.network import SCALE
from solver.search.scouting import MOST_WORK, SPLIT_MOVES, STUCK_PATIENCE, Ending, Scout, chance_of
from solver.search.trying import MOVE_COST, Effort, best_draw, best_turn

__all__ = ["EFFORTS", "Effort", "Planner"]

EFFORTS = (
    Effort(2048, rivals=8, rounds=3, reply_width=6, work=150_000, margin=1.0),
    Effort(1024, 8, 2, reply_width=6, work=100_000, margin=0.4, glances=256, draw_work=400_000),
    Effort(768, 6, 2, reply_width=6, work=80_000, margin=0.3, glances=256, draw_work=120_000),
    Effort(512, 6, 2, reply_width=4, work=60_000, margin=0.2, glances=128),
)
"""By the draws left; the last is for any more. Late in a round, one plan can decide it."""

_PLANS = 4
_PATIENCE = 8
_FIRST_WIDTH = 32  # enough for most tables
_ENDINGS = 48
_ALIKE = 12  # rivals that turn the same card
_LIKELY, _SETTLED = 0.9, 0.999  # chances from which a search gets narrower, and is not repeated
_GLANCED_AT = 3  # times an effort's rivals, since a glance is cheap
_DRAW_MARGIN = 1.0


class Planner:
    """No plan depends on those before it."""

    def __init__(self, efforts: Sequence[Effort] = EFFORTS) -> None:
        self._efforts, self._scout = efforts, Scout()

    def plans(self, view: View) -> list[tuple[Play, ...]]:
        """The best plans, best first, each with a different first play."""
        scout, effort = self._scout, self._efforts[min(view.draws, len(self._efforts) - 1)]
        scout.face(view, MOVE_COST, SPLIT_MOVES[view.suits])
        endings = self._search(effort.width)
        if not endings:
            return [tidying] if (tidying := scout.tidying()) else []
        best, openings = endings[0], scout.openings(2 * _PLANS)
        if chance_of(best.cost) < _SETTLED:
            best = self._choose(endings + openings, effort)
        plans: dict[Play, tuple[Play, ...]] = {}
        for ending in (best, *openings):
            if len(plans) < _PLANS and (plan := scout.plan(ending)):
                plans.setdefault(plan[0], plan)
        return list(plans.values())

    def _search(self, width: int) -> list[Ending]:
        """Search narrowly, and again widely if that left something out that could matter."""
        scout = self._scout
        endings = scout.look(min(_FIRST_WIDTH, width), _PATIENCE, _ENDINGS)
        if scout.complete or width <= _FIRST_WIDTH:
            return endings
        if not endings:
            return scout.look(width, STUCK_PATIENCE, _ENDINGS, MOST_WORK)
        first = chance_of(endings[0].cost)
        if first > _SETTLED:
            return endings
        width = max(int(width * min((1 - first) / (1 - _LIKELY), 1)), 2 * _FIRST_WIDTH)
        cost = endings[0].cost
        endings = scout.look(width, _PATIENCE, _ENDINGS, MOST_WORK)
        if endings and endings[0].cost <= cost + SCALE // 25:
            return endings
        # A wider beam is not always a better one, and it may have run out of work.
        return scout.look(_FIRST_WIDTH, _PATIENCE, _ENDINGS)

    def _choose(self, endings: Sequence[Ending], effort: Effort) -> Ending:
        draw = endings[0].turned is None
        margin, best_of = (_DRAW_MARGIN, best_draw) if draw else (effort.margin, best_turn)
        rivals = _rivals(endings, _GLANCED_AT * effort.rivals, margin)
        return best_of(self._scout, rivals, effort) if len(rivals) > 1 else rivals[0]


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
