"""
What puzzles and second tries share: cards that are moved with no round behind them.

The moves so far travel in each control, so they outlast a restart.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.screens.controls import Control
from bot.screens.screen import Button, Buttons, Menu, Option, Part
from bot.words import moves as words
from bot.words.board import CANCEL
from bot.words.puzzles import WHICH_MOVE
from engine.cards import KING
from engine.gestures import Gesture, as_one, to_first_gap
from engine.moves import DRAW, Move, Play
from engine.piles import PileMove
from engine.telling import tell
from engine.view import COLUMNS, View

_CODES = COLUMNS * COLUMNS * KING
_DRAW_CODE = 1  # that of a move from the first column to itself
_A_NUMBER = 6  # gestures, which keeps each number under 20 digits
_MOST_BUTTONS = 5


class Study(NamedTuple):
    """The controls that move cards in chat. None is green: finding the good move is the task."""

    view: View
    allowed: Sequence[Gesture]
    so_far: Control
    """It shows this position. With a gesture's number added, it plays that."""
    playing: Callable[[Gesture], Control]
    picking: Callable[[int], Control]
    two_taps: bool

    def column_buttons(self) -> Buttons:
        return [self._column(column) for column in range(COLUMNS)]

    def moves_from(self, column: int) -> list[Part]:
        """For a second tap."""
        labels = {move: words.describe(tell(self.view, as_one(move))) for move in self._own(column)}
        asked, cancel = WHICH_MOVE(column=column + 1), Button(CANCEL(), self.so_far)
        if len(labels) <= _MOST_BUTTONS:
            return [
                asked,
                [Button(text, self.playing(one)) for one, text in labels.items()],
                [cancel],
            ]
        options = [Option(text, packed([move])) for move, text in labels.items()]
        # Its own last argument, which unpacks to nothing, sets the menu apart from Cancel.
        return [Menu(asked, self.so_far.with_args(*self.so_far.args, 0), options), [cancel]]

    def _own(self, column: int) -> list[Move | PileMove]:
        return [move for move in to_first_gap(self.view, self.allowed) if move.source == column]

    def _column(self, column: int) -> Button:
        own = self._own(column)
        if len(own) == 1 and not self.two_taps:
            return Button(words.on_button(self.view, own[0]), self.playing(own[0]))
        label = words.to_choose(self.view, column) if own else words.column_label(column)
        return Button(label, self.picking(column), on=bool(own))


def packed(line: Iterable[Gesture]) -> list[int]:
    """A gesture's code is never 0, since a move's size is not."""
    codes = [
        (play.source * COLUMNS + play.target) * KING + play.size
        if isinstance(play, Move)
        else _DRAW_CODE
        for play in map(as_one, line)
    ]
    groups = (codes[at : at + _A_NUMBER] for at in range(0, len(codes), _A_NUMBER))
    return [sum(code * _CODES**place for place, code in enumerate(each)) for each in groups]


def unpacked(numbers: Sequence[int]) -> list[Play]:
    """A pile move comes back as one move."""
    line: list[Play] = []
    for number in numbers:
        while number:
            number, code = divmod(number, _CODES)
            columns, size = divmod(code - 1, KING)
            line.append(DRAW if code == _DRAW_CODE else Move(*divmod(columns, COLUMNS), size + 1))
    return line
