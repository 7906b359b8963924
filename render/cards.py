"""
Card sprites. Each is as wide as a column and opaque, so a column is its sprites' bytes joined.

A card is cut in two: the `cap` holds its top corners, which show what lies behind it, and the
`body` is the rest.
"""

from enum import IntEnum
from functools import cache

from PIL import Image

from engine.cards import ACE, Card
from render import courts
from render.brush import lettering, paint, pip, rounded, shape, sheet, spider
from render.inks import SUIT_INKS, Ink
from render.outlines import circle, path, web

PITCH = 100
"""From one column to the next, and the width of every sprite."""
HEIGHT = 140
"""Of a whole card, with its shadow."""
CAP = 6
MIDDLE = PITCH // 2

_GUTTER = 3
_SHADOW = 3
_RADIUS = 8


class Tone(IntEnum):
    PLAIN = 0
    STUCK = 1
    MOVED = 2
    TURNED = 3
    LIT = 4
    """Selected, or named by a hint."""
    TARGET = 5
    DOWN = 6


FACE_UP = tuple(tone for tone in Tone if tone is not Tone.DOWN)

# The paper, the border, and how far the border reaches out of and into the card.
_STYLES = {
    Tone.PLAIN: (Ink.PAPER, Ink.EDGE, 0, 1),
    Tone.STUCK: (Ink.STUCK, Ink.EDGE, 0, 1),
    Tone.MOVED: (Ink.PAPER, Ink.MOVED, 2, 4),
    Tone.TURNED: (Ink.PAPER, Ink.TURNED, 2, 4),
    Tone.LIT: (Ink.LIT, Ink.MOVED, 2, 3),
    Tone.TARGET: (Ink.PAPER, Ink.TARGET, 2, 4),
    Tone.DOWN: (Ink.PAPER, Ink.EDGE, 0, 1),
}

# For each rank, the heights of the pips at each side and down the middle, from -1 to 1.
_FOUR_ROWS = (-1, -1 / 3, 1 / 3, 1)
_PIPS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (-0.8, 0.8)),
    3: ((), (-1, 0, 1)),
    4: ((-0.9, 0.9), ()),
    5: ((-1, 1), (0,)),
    6: ((-1, 0, 1), ()),
    7: ((-1, 0, 1), (-0.5,)),
    8: ((-1, 0, 1), (-0.5, 0.5)),
    9: (_FOUR_ROWS, (0,)),
    10: (_FOUR_ROWS, (-2 / 3, 2 / 3)),
}
_PIP_CENTRE = 88


@cache
def cap(tone: Tone, behind: Tone | None) -> bytes:
    image = sheet(PITCH, CAP, Ink.FELT)
    if behind is not None:
        image.paste(_blank(behind), (0, -HEIGHT // 2))
    draw_blank(image, tone)
    return image.tobytes()


@cache
def body(card: Card, tone: Tone) -> bytes:
    image = _blank(tone).copy()
    draw_face(image, card)
    if tone is Tone.TURNED:
        # A corner still folded over tells it from a moved card without the help of colour.
        paint(image, shape([path("M62 135 L95 102 L95 131 L91 135")]), Ink.TURNED)
    return image.tobytes()[CAP * PITCH :]


@cache
def back_body() -> bytes:
    image = _blank(Tone.DOWN).copy()
    image.paste(back_pattern(82, 24), (9, CAP))
    return image.tobytes()[CAP * PITCH :]


@cache
def gap(marked: bool) -> bytes:
    """An empty column."""
    image = sheet(PITCH, HEIGHT, Ink.FELT)
    border, ink = (5, Ink.TARGET) if marked else (2, Ink.MUTED)
    _plate(image, 0, 0, 0, ink)
    _plate(image, 0, 0, border, Ink.FELT)
    paint(image, spider(56), Ink.TARGET if marked else Ink.WEAVE, MIDDLE, HEIGHT // 2)
    return image.tobytes()


def draw_blank(image: Image.Image, tone: Tone, x: int = 0, y: int = 0) -> None:
    paper, border, outside, inside = _STYLES[tone]
    if not outside:
        _plate(image, x, y + _SHADOW, 0, Ink.RAIL)
    size = PITCH - 2 * (_GUTTER - outside), HEIGHT - _SHADOW + outside
    paint(image, rounded(*size, _RADIUS), border, x + _GUTTER - outside, y)
    _plate(image, x, y, inside, paper)
    if tone is Tone.DOWN:
        _plate(image, x, y, 3, Ink.BACK)


def draw_face(image: Image.Image, card: Card, x: int = 0, y: int = 0) -> None:
    ink = SUIT_INKS[card.suit]
    if card.rank == 10:
        # Set tight, to leave the suit its full size.
        paint(image, lettering("1", 47, "ls"), ink, x + 7, y + 37)
        paint(image, lettering("0", 47, "ls"), ink, x + 30, y + 37)
    else:
        paint(image, lettering(card.label, 47, "ls"), ink, x + 10, y + 37)
    paint(image, pip(card.suit, 32), ink, x + 75, y + 22)

    if card.rank == ACE:
        paint(image, pip(card.suit, 62), ink, x + MIDDLE, y + _PIP_CENTRE - 2)
    elif card.rank in _PIPS:
        sides, middle = _PIPS[card.rank]
        size = 26 if card.rank <= 5 else 23 if card.rank <= 8 else 20
        for across, heights in ((-24, sides), (0, middle), (24, sides)):
            for height in heights:
                down = _PIP_CENTRE + round(height * (41 - size / 2))
                paint(image, pip(card.suit, size, height > 0), ink, x + MIDDLE + across, y + down)
    else:
        image.paste(courts.portrait(card), (x + MIDDLE - courts.WIDTH // 2, y + 47))


def back_pattern(width: int, height: int) -> Image.Image:
    """The top of a back: a lattice, since only a strip of a face-down card ever shows."""
    image = sheet(width, height, Ink.BACK)
    threads = shape(lines=[path("M0 0 L12 12"), path("M12 0 L0 12")], width=1.1)
    tile = sheet(12, 12, Ink.BACK)
    paint(tile, threads, Ink.FILIGREE)
    for x in range(-1, width, 12):
        for y in range(0, height, 12):
            image.paste(tile, (x, y))
    return image


def back_emblem(width: int, height: int) -> Image.Image:
    """The middle of a whole back: a spider in its web."""
    image = sheet(width, height, Ink.BACK)
    x, y = width // 2, height // 2
    paint(image, shape(lines=web(10, range(22, 48, 8)), width=0.8), Ink.FILIGREE, x, y)
    paint(image, shape([circle(0, 0, 18)]), Ink.BACK, x, y)
    paint(image, spider(32), Ink.FILIGREE, x, y)
    return image


@cache
def _blank(tone: Tone) -> Image.Image:
    image = sheet(PITCH, HEIGHT, Ink.FELT)
    draw_blank(image, tone)
    return image


def _plate(image: Image.Image, x: int, y: int, inset: int, ink: Ink) -> None:
    width, height = PITCH - 2 * (_GUTTER + inset), HEIGHT - _SHADOW - 2 * inset
    paint(image, rounded(width, height, _RADIUS - inset), ink, x + _GUTTER + inset, y + inset)
