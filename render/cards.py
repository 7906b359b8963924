"""
Card sprites. Each is as wide as a column and opaque, so a column is its sprites' bytes joined.

A card is cut in two: the `cap` holds its top corners, which show what lies behind it, and the
`body` is the rest.
"""

from enum import IntEnum
from functools import cache, lru_cache

from PIL import Image

from engine.cards import ACE, Card, Suit
from render import courts
from render.brush import Stencil, lettering, paint, pip, rounded, shape, sheet, spider
from render.inks import SUIT_INKS, Ink
from render.outlines import circle, path, web

PITCH = 100
"""From one column to the next, and the width of every sprite."""
HEIGHT = 140
"""Of a whole card, with its shadow."""
CAP = 6
SLIVER = 9
"""What shows of a folded face-up card."""
MIDDLE = PITCH // 2
PORTRAIT_AT = (MIDDLE - courts.WIDTH // 2, 47)

_GUTTER = 3
_SHADOW = 3
_RADIUS = 8
_RANK_SIZE = 45
_BASELINE = 37


class Tone(IntEnum):
    PLAIN = 0
    STUCK = 1
    MOVED = 2
    TURNED = 3
    LIT = 4
    """Selected, or named by a hint."""
    TARGET = 5
    DOWN = 6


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
_PIP_CENTRE = 89


@cache
def cap(tone: Tone, behind: Tone | None) -> bytes:
    return _top(CAP, tone, behind).tobytes()


@lru_cache(maxsize=1024)
def body(card: Card, tone: Tone, shown: int) -> memoryview:
    """The rows after the cap, of a card whose top `shown` rows are to be seen."""
    return _face(card, tone)[CAP * PITCH : shown * PITCH]


@cache
def back(shown: int) -> bytes:
    """As `body`, for a face-down card. Mostly only a strip shows, so it is a lattice."""
    image = _blank(Tone.DOWN).copy()
    for top in range(CAP, HEIGHT - 3 * CAP, _lattice().height):
        image.paste(_lattice(), (9, top))
    return image.tobytes()[CAP * PITCH : shown * PITCH]


@cache
def sliver(suit: Suit, tone: Tone, behind: Tone | None) -> bytes:
    """A folded card, cap and all. A bar in the suit's colour keeps it in sight on a phone."""
    image = _top(SLIVER, tone, behind)
    image.paste(SUIT_INKS[suit], (30, 4, PITCH - 30, 7))
    return image.tobytes()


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


def rank_letters(card: Card) -> list[tuple[str, int, int, int]]:
    """Each letter of the rank, with its size and the left end of its baseline."""
    if card.rank == 10:
        # Set tight, to leave the suit its full size.
        return [("1", _RANK_SIZE, 8, _BASELINE), ("0", _RANK_SIZE, 30, _BASELINE)]
    if card.rank == courts.QUEEN:
        # Smaller and higher, so that the tightest strip still shows its tail.
        return [("Q", _RANK_SIZE - 5, 10, _BASELINE - 5)]
    return [(card.label, _RANK_SIZE, 10, _BASELINE)]


def suit_signs(rank: int) -> list[tuple[int, int, int, bool]]:
    """Each sign's size and centre, and whether it is upside down."""
    signs = [(30, 75, 22, False)]
    if rank == ACE:
        signs.append((60, MIDDLE, _PIP_CENTRE - 4, False))
    elif rank in _PIPS:
        sides, middle = _PIPS[rank]
        size = 24 if rank <= 5 else 20 if rank <= 8 else 17
        signs += [
            (size, MIDDLE + across, _PIP_CENTRE + round(height * (40 - size / 2)), height > 0)
            for across, heights in ((-21, sides), (0, middle), (21, sides))
            for height in heights
        ]
    return signs


def draw_face(image: Image.Image, card: Card, x: int = 0, y: int = 0) -> None:
    ink = SUIT_INKS[card.suit]
    for letter, size, across, down in rank_letters(card):
        paint(image, lettering(letter, size, "ls"), ink, x + across, y + down)
    for size, across, down, upside_down in suit_signs(card.rank):
        paint(image, pip(card.suit, size, upside_down), ink, x + across, y + down)
    if card.rank >= courts.JACK:
        image.paste(courts.portrait(card), (x + PORTRAIT_AT[0], y + PORTRAIT_AT[1]))


def back_emblem(width: int, height: int) -> Image.Image:
    """The middle of a whole back: a spider in its web."""
    image = sheet(width, height, Ink.BACK)
    x, y = width // 2, height // 2
    paint(image, shape(lines=web(10, range(22, 48, 8)), width=0.8), Ink.FILIGREE, x, y)
    paint(image, shape([circle(0, 0, 18)]), Ink.BACK, x, y)
    paint(image, spider(32), Ink.FILIGREE, x, y)
    return image


@cache
def _face(card: Card, tone: Tone) -> memoryview:
    image = _blank(tone).copy()
    draw_face(image, card)
    if tone is Tone.TURNED:
        # A corner still folded over tells it from a moved card without the help of colour.
        paint(image, _dog_ear(), Ink.TURNED)
    return memoryview(image.tobytes())


@cache
def _dog_ear() -> Stencil:
    return shape([path("M70 135 L96 109 L96 131 L92 135")])


@cache
def _lattice() -> Image.Image:
    tile = sheet(12, 12, Ink.BACK)
    paint(tile, shape(lines=[path("M0 0 L12 12"), path("M12 0 L0 12")], width=1.1), Ink.FILIGREE)
    image = sheet(82, tile.height, Ink.BACK)
    for x in range(-1, image.width, tile.width):
        image.paste(tile, (x, 0))
    return image


def _top(rows: int, tone: Tone, behind: Tone | None) -> Image.Image:
    image = sheet(PITCH, rows, Ink.FELT)
    if behind is not None:
        image.paste(_blank(behind), (0, -HEIGHT // 2))
    draw_blank(image, tone)
    return image


@cache
def _blank(tone: Tone) -> Image.Image:
    image = sheet(PITCH, HEIGHT, Ink.FELT)
    draw_blank(image, tone)
    return image


def _plate(image: Image.Image, x: int, y: int, inset: int, ink: Ink) -> None:
    width, height = PITCH - 2 * (_GUTTER + inset), HEIGHT - _SHADOW - 2 * inset
    paint(image, rounded(width, height, _RADIUS - inset), ink, x + _GUTTER + inset, y + inset)
