"""Compiles the kernels, or loads them from the cache, so that no player's search has to."""

from engine.deals import deal
from solver.search.planning import Effort, Planner
from solver.search.solving import solve


def warm_up() -> None:
    """Use every compiled function once. With so wide a margin, cards are sure to be imagined."""
    position = deal(1, 1)
    Planner(Effort(width=4, rivals=2, margin=100)).plans(position.view)
    next(solve(position))
