"""What can be counted on a table at the end of a plan, so that two plans can be compared."""

from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple, Self

from engine.cards import KING, Card
from engine.view import View


class Contrast(StrEnum):
    """A count in which one plan does better than another could. The weightiest comes first."""

    RUNS = "runs"
    TURN = "turn"
    COLUMNS = "columns"
    JOINS = "joins"


class Tally(NamedTuple):
    runs: int
    turned: int
    """Face-down cards that the plan has uncovered."""
    empty: int
    joins: int
    """Cards that lie on the next higher of their suit, those of finished runs included."""

    @classmethod
    def of(cls, view: View) -> Self:
        pairs = (pair for pile in view.columns for pair in pairwise(pile))
        joins = sum(under == Card(card.rank + 1, card.suit) for under, card in pairs)
        runs, turned = len(view.finished), len(view.turning)
        return cls(runs, turned, len(view.empty_columns) - turned, joins + (KING - 1) * runs)

    def joins_since(self, start: Self) -> int:
        """Its joins, but for those of runs that had left the table before."""
        return self.joins - (KING - 1) * start.runs
