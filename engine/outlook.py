"""Whether moving cards about can still lead anywhere."""

from collections import deque
from enum import StrEnum
from typing import NamedTuple

from engine.cards import Pile
from engine.moves import Move
from engine.ranking import effect
from engine.view import View

BUDGET = 4000
"""How many moves a search may try. It counts work, not time, so that it is repeatable."""


class Outlook(StrEnum):
    OPEN = "open"
    DEAD_END = "dead_end"
    """Every position within reach was tried: no card can be turned and no run finished."""
    UNKNOWN = "unknown"
    """The budget ran out first."""


class WayOut(NamedTuple):
    outlook: Outlook
    moves: tuple[Move, ...] = ()


def way_out(view: View, budget: int = BUDGET) -> WayOut:
    """The fewest moves that turn a card or finish a run, with no draw."""
    seen: set[tuple[Pile, ...]] = set()
    # A path's last move is played only when its turn comes: the budget often runs out first.
    queue: deque[tuple[View, tuple[Move, ...]]] = deque([(view, ())])
    while queue:
        before, path = queue.popleft()
        here = before.after(path[-1]) if path else before
        if here.columns in seen:
            continue
        seen.add(here.columns)
        first_gap = here.empty_columns[:1]
        for move in here.card_moves:
            if move.fills and move.target not in first_gap:
                continue  # one empty column is as good as another
            does = effect(here, move)
            if does.turns or does.finishes:
                return WayOut(Outlook.OPEN, (*path, move))
            if (budget := budget - 1) < 0:
                return WayOut(Outlook.UNKNOWN)
            queue.append((here, (*path, move)))
    return WayOut(Outlook.DEAD_END)


def looks_stuck(view: View) -> bool:
    """Whether `way_out` is worth asking: moves remain, but no draw, and none makes progress."""
    if view.draws or not view.card_moves:
        return False
    return not any(effect(view, move).progress for move in view.card_moves)
