"""What a player can see of a position. Every rule about what is legal needs no more."""

from dataclasses import dataclass
from functools import cache, cached_property

from engine.cards import KING, Pile, Suit, run_length
from engine.moves import DRAW, Move, Play

COLUMNS = 10
RUNS_TO_WIN = 8


@cache
def _fillings(source: int, gap: int, run: int) -> tuple[Move, ...]:
    return tuple(Move(source, gap, size, fills=True) for size in range(run, 0, -1))


@dataclass(frozen=True)
class View:
    """A position with its hidden cards taken out, so whatever holds one cannot leak them."""

    columns: tuple[Pile, ...]
    """Each column's face-up cards."""
    hidden: tuple[int, ...]
    """How many cards lie face down under them."""
    draws: int
    suits: int
    finished: tuple[Suit, ...]
    """The suit of each run that has left the table, sorted."""

    @cached_property
    def movable(self) -> tuple[int, ...]:
        """For each column, how many cards at its end move together."""
        return tuple(map(run_length, self.columns))

    @property
    def empty_columns(self) -> list[int]:
        return [index for index, pile in enumerate(self.columns) if not pile]

    @property
    def turning(self) -> list[int]:
        """The columns in which `after` has uncovered a face-down card."""
        return [index for index in self.empty_columns if self.hidden[index]]

    @property
    def arrangement(self) -> tuple[tuple[int, Pile], ...]:
        """The same for two views that differ only in the order of their columns."""
        return tuple(sorted(zip(self.hidden, self.columns, strict=True)))

    @property
    def can_draw(self) -> bool:
        if not self.draws:
            return False
        # Fewer than ten cards cannot fill ten columns, so the rule about gaps is waived.
        return all(self.columns) or sum(map(len, self.columns)) + sum(self.hidden) < COLUMNS

    @cached_property
    def card_moves(self) -> tuple[Move, ...]:
        """Every legal move but the draw."""
        ends = [(target, pile[-1].rank) for target, pile in enumerate(self.columns) if pile]
        gaps, movable = self.empty_columns, self.movable
        moves: list[Move] = []
        for source, low in ends:
            run = movable[source]
            high = low + run
            for target, rank in ends:
                if low < rank <= high:
                    moves.append(Move(source, target, rank - low))
            for gap in gaps:
                moves += _fillings(source, gap, run)
        return tuple(moves)

    @property
    def legal_moves(self) -> tuple[Play, ...]:
        return (*self.card_moves, DRAW) if self.can_draw else self.card_moves

    def after(self, move: Move) -> "View":
        """The view after a legal move. A card that it turns is left face down."""
        columns = list(self.columns)
        columns[move.target] += columns[move.source][-move.size :]
        columns[move.source] = columns[move.source][: -move.size]
        finished = self.finished
        # Only in a typed position can the source hold a whole run that was covered.
        for place in move.source, move.target:
            if len(columns[place]) >= KING and run_length(columns[place]) == KING:
                finished = tuple(sorted((*finished, columns[place][-1].suit)))
                columns[place] = columns[place][:-KING]
        return View(tuple(columns), self.hidden, self.draws, self.suits, finished)
