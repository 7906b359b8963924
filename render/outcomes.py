"""Two tables side by side, small enough for a phone: each run is one block, named by its head."""

from collections.abc import Iterator

from PIL import Image

from engine.cards import Pile, run_length
from engine.view import View
from render.brush import lettering, paint, pip, rounded
from render.inks import SUIT_INKS, Ink
from render.png import Canvas
from render.scene import Look
from render.signs import sign

_PITCH, _BLOCK, _SIDE, _GAP = 48, 44, 8, 24
_PANEL = 10 * _PITCH + _SIDE
_HEAD, _NUMBERS = 64, 36
_DOWN, _FIRST, _FURTHER = 8, 62, 12
"""The height of a face-down card, of a run's head, and of each other card in the run."""


def side_by_side(worse: View, better: View, look: Look) -> bytes:
    columns = zip(worse.hidden + better.hidden, worse.columns + better.columns, strict=True)
    tallest = max(hidden * _DOWN + sum(map(_height, _runs(pile))) for hidden, pile in columns)
    canvas = Canvas(2 * _PANEL + _GAP, _HEAD + _NUMBERS + tallest + _FIRST)
    canvas.image.paste(Ink.RAIL, (0, 0, canvas.image.width, _HEAD))
    canvas.image.paste(Ink.RAIL, (_PANEL, 0, _PANEL + _GAP, canvas.image.height))
    sides = ((worse, 0, "cross", Ink.BAD), (better, _PANEL + _GAP, "tick", Ink.GOOD))
    for view, left, mark, ink in sides:
        paint(canvas.image, sign(mark, 44), ink, left + _PANEL // 2, _HEAD // 2)
        for column, (hidden, pile) in enumerate(zip(view.hidden, view.columns, strict=True)):
            x = left + (_SIDE + _PITCH - _BLOCK) // 2 + column * _PITCH
            number = lettering(str(column + 1), 26)
            paint(canvas.image, number, Ink.TEXT, x + _BLOCK // 2, _HEAD + _NUMBERS - 9)
            _draw_column(canvas.image, hidden, pile, x)
    return canvas.png(look)


def _draw_column(image: Image.Image, hidden: int, pile: Pile, x: int) -> None:
    y, middle = _HEAD + _NUMBERS, x + _BLOCK // 2
    for _ in range(hidden if pile else hidden - 1):
        image.paste(Ink.BACK, (x, y, x + _BLOCK, y + _DOWN - 2))
        y += _DOWN
    if not pile:
        paint(image, rounded(_BLOCK, _FIRST - 3, 6), Ink.TURNED if hidden else Ink.TEXT, x, y)
        inside = rounded(_BLOCK - 6, _FIRST - 9, 4)
        paint(image, inside, Ink.BACK if hidden else Ink.FELT, x + 3, y + 3)
        if hidden:
            paint(image, lettering("?", 40), Ink.PAPER, middle, y + 42)
    for run in _runs(pile):
        ink = SUIT_INKS[run[0].suit]
        paint(image, rounded(_BLOCK, _height(run) - 3, 6), Ink.PAPER, x, y)
        paint(image, lettering(run[0].label, 35), ink, middle, y + 29)
        paint(image, pip(run[0].suit, 22), ink, middle, y + 45)
        for line in range(y + _FIRST, y + _height(run), _FURTHER):
            image.paste(ink, (x + 8, line, x + _BLOCK - 8, line + 4))
        y += _height(run)


def _runs(pile: Pile) -> Iterator[Pile]:
    """From the deepest."""
    if pile:
        yield from _runs(pile[: -run_length(pile)])
        yield pile[-run_length(pile) :]


def _height(run: Pile) -> int:
    return _FIRST + _FURTHER * (len(run) - 1)
