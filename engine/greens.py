"""What a move is worth, judged by what it uncovers and what it blocks. There is no search."""

from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from engine.cards import KING, Card, Pile, run_length
from engine.moves import Move
from engine.piles import PileMove
from engine.view import View

# The worth of each trait. `benchmarks.greens` and `benchmarks.shortcuts` measure a change.
_FINISHES = 5.0
_TURNS = 5.5
_EMPTIES = 7.5
_DIGS = -5.5  # lifting cards off one that is out of order is worth what it frees, and no more
_FREES_A_MOVE = 8.5
_FREES_A_PLACE = 7.0
_IN_SUIT = 4.5
_UNDER_A_KING = 1.0  # which was going nowhere
_BLOCKS = -3.0
_BLOCKS_IN_SUIT = -3.0
_TAKES_A_PLACE = -2.0
_FILLS = -2.0
_FILLS_THE_LAST = -5.0
_KING_FILLS = 2.5
_FILLS_FOR_A_MOMENT = 4.0
_PILE = -4.0
_ONLY_SHUFFLES = -20.0
_POINTLESS = -100.0
_FOR_EACH_MOVE = -0.5
_FOR_EACH_RANK = 0.2  # a high card goes first, since it can then take the lower ones
_FOR_EACH_JOINED = 0.35
_FOR_EACH_PIECE_LEFT = -1.6
_FOR_EACH_LAYER_UNDER = 0.15  # building on deep columns leaves the shallow ones to be emptied
DRAW_MERIT = -4.0
AS_GOOD = 2.0
"""How far below the best a move may be, and still be green."""


class Headway(IntEnum):
    """
    Whether a move may be green. This is what keeps green from going in circles.

    No move hides a card or puts one out of order, so turning and digging cannot be taken back, and
    runs of one suit only grow. That leaves emptying a column and filling it again: a column is
    emptied only when something can then be dug into it, and filled idly only when nothing can.
    """

    IDLE = 0
    LAST_RESORT = 1
    ONWARD = 2


RatedPlay = tuple[Headway, float, Move | PileMove]


class Survey:
    """What the columns offer and need, worked out once for all of a position's moves."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.gaps = view.columns.count(())
        self.last_cards: set[Card] = set()
        self.first_cards: set[Card] = set()
        self.ends = [0] * (KING + 2)
        """For each rank, the columns that end in it, as bits."""
        self.heads = [0] * (KING + 1)
        """For each rank, the columns whose movable run starts with it."""
        self.to_dig = 0
        """The columns whose movable run lies on a hidden card, or on one out of order."""
        self.pieces = list(map(_sequences, view.columns))
        """For each column, how many descending sequences its face-up cards make."""
        for column, (pile, run) in enumerate(zip(view.columns, view.movable, strict=True)):
            if pile:
                first, last = pile[-run], pile[-1]
                head = first.rank
                self.first_cards.add(first)
                self.last_cards.add(last)
                self.ends[last.rank] |= 1 << column
                self.heads[head] |= 1 << column
                if pile[-run - 1].rank != head + 1 if run < len(pile) else view.hidden[column]:
                    self.to_dig |= 1 << column

    def rate(self, play: Move | PileMove) -> RatedPlay:
        view, source, target, size = self.view, play.source, play.target, play.size
        pile, onto = view.columns[source], view.columns[target]
        rank, suit = pile[-size]
        mixed = size > view.movable[source]
        merit, joined = _FOR_EACH_RANK * rank, 0
        if not onto and size < view.movable[source]:
            # There are dozens of these, and they serve only to fill a column for the draw.
            return Headway.LAST_RESORT if view.draws else Headway.IDLE, _ONLY_SHUFFLES - size, play
        if isinstance(play, PileMove):
            merit += _PILE + _FOR_EACH_MOVE * len(play.moves)
        if not onto:
            merit += _FILLS_THE_LAST if self.gaps == 1 else _FILLS
            if rank == KING:
                merit += _KING_FILLS
        else:
            if onto[-1].suit is suit:
                joined = view.movable[target] + (_head_run(pile[-size:]) if mixed else size)
                merit += _IN_SUIT + _FOR_EACH_JOINED * joined
            merit += _FOR_EACH_LAYER_UNDER * (view.hidden[target] + self.pieces[target])
            if mixed or not joined:
                merit += self._covers(target)

        if size < len(pile):
            merit += self._uncovers(play)
            if pile[-size - 1].rank != rank + 1:
                merit += _DIGS + _FOR_EACH_PIECE_LEFT * (self.pieces[source] - 1)
                headway = Headway.ONWARD
            else:
                headway = self._shifting(play, joined)
        elif view.hidden[source]:
            merit += _TURNS
            headway = Headway.ONWARD
        elif onto:
            merit += _EMPTIES
            to_dig = self.to_dig & ~(1 << target) if mixed or not joined else self.to_dig
            headway = Headway.ONWARD if to_dig or (joined and not view.draws) else Headway.IDLE
        else:
            return Headway.IDLE, _POINTLESS, play
        if joined == KING:
            return Headway.ONWARD, merit + _FINISHES, play
        if headway is not Headway.ONWARD and size != view.movable[source]:
            merit += _ONLY_SHUFFLES
        return headway, merit, play

    def _covers(self, target: int) -> float:
        """What is lost when another suit lands on a column's movable run."""
        pile, run = self.view.columns[target], self.view.movable[target]
        rank, suit = pile[-1]
        merit = 0.0
        if self.to_dig >> target & 1 and self.ends[rank + run]:
            merit += _BLOCKS
        if (rank + run, suit) in self.last_cards:
            merit += _BLOCKS_IN_SUIT
        if (rank - 1, suit) in self.first_cards:
            merit += _TAKES_A_PLACE
        if len(pile) >= (span := KING - rank + 1) and pile[-span].rank == KING:
            merit += _UNDER_A_KING
        return merit

    def _uncovers(self, play: Move | PileMove) -> float:
        """What the face-up card beneath can do next."""
        pile = self.view.columns[play.source]
        rest, head = pile[: -play.size], pile[-play.size]
        others = ~(1 << play.source | 1 << play.target)
        rank, run = rest[-1].rank, run_length(rest)
        merit = 0.0
        if rank != head.rank + 1 and (
            self.ends[rank + run] & others or pile[-1].rank == rank + run
        ):
            merit += _FREES_A_MOVE
        if self.heads[rank - 1] & others and not self.ends[rank]:
            merit += _FREES_A_PLACE
        next_down = rest[-run - 1].rank if run < len(rest) else None
        if next_down == head.rank + 1 and not self.view.columns[play.target]:
            merit += _FILLS_FOR_A_MOMENT
        return merit

    def _shifting(self, play: Move | PileMove, joined: int) -> Headway:
        """For cards that already lie on a card one rank higher."""
        view, source, target = self.view, play.source, play.target
        pile = view.columns[source]
        mixed = play.size > view.movable[source]
        if not view.columns[target]:
            return Headway.IDLE if mixed else Headway.LAST_RESORT
        if pile[-play.size - 1].suit is pile[-play.size].suit:
            gains = not mixed and joined > view.movable[source]
        else:
            stops_digging = mixed and view.draws and self.gaps and self.to_dig == 1 << target
            gains = joined > 0 and not stops_digging
        return Headway.ONWARD if gains else Headway.IDLE


@lru_cache(maxsize=1024)
def _sequences(pile: Pile) -> int:
    breaks = sum(under.rank != over.rank + 1 for under, over in pairwise(pile))
    return breaks + 1 if pile else 0


def _head_run(pile: Pile) -> int:
    """How many cards at the start of a mixed pile are of one suit."""
    return next(count for count, card in enumerate(pile) if card.suit is not pile[0].suit)
