"""Compiles the kernels, or loads them from the cache, so that no player's search has to."""

from engine.deals import deal
from solver.search.planning import EFFORTS, Planner
from solver.search.scouting import Scout
from solver.search.solving import solve


def warm_up() -> None:
    """Use every compiled function once. This deal has rival plans, so cards are imagined."""
    position = deal(1, 4)
    Planner([EFFORTS[0]._replace(width=4, work=1)]).plans(position.view)
    scout = Scout()
    scout.face(position.view, 0)
    scout.glances(scout.start(), scout.draw_decks(1))
    next(solve(position))
