"""Finish: the rest of a round in which nothing is left to find out or to think about."""

from functools import lru_cache

from engine.gestures import plays_of
from engine.moves import Move
from engine.ranking import last_green
from engine.view import View

BUDGET = 60
"""The most taps that it stands for."""


def finish(view: View) -> tuple[Move, ...] | None:
    """The moves that win, if every card shows and following the best green button is enough."""
    if view.draws or any(view.hidden) or not any(view.columns):
        return None
    line: list[Move] = []
    for _ in range(BUDGET):
        moves, view = _tap(view)
        if not moves:
            break
        line += moves
    return None if any(view.columns) else tuple(line)


# A player who taps on instead of finishing passes through the same positions.
@lru_cache(maxsize=256)
def _tap(view: View) -> tuple[tuple[Move, ...], View]:
    play = last_green(view)
    if play is None:
        return (), view
    moves = plays_of(play)
    for move in moves:
        view = view.after(move)
    return moves, view
