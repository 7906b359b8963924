"""Smooth painting on images whose pixels are inks."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont

from engine.cards import Suit
from render.inks import FULL, MAIN_INK, Ink, coat
from render.outlines import SPIDER_BODY, SPIDER_LEGS, SUITS, Outline, placed

_FINE = 4
_PARTS = bytes(round(FULL * grey / 255) for grey in range(256))


class Stencil(NamedTuple):
    """A shape, ready to be painted in any ink."""

    coverage: Image.Image
    """From 0 to `FULL`."""
    left: int
    top: int


def sheet(width: int, height: int, ink: Ink) -> Image.Image:
    return Image.new("L", (width, height), ink)


def paint(image: Image.Image, stencil: Stencil, ink: Ink, x: int = 0, y: int = 0) -> None:
    """Paint with the stencil's origin at (x, y)."""
    coverage, left, top = stencil
    box = (x + left, y + top, x + left + coverage.width, y + top + coverage.height)
    mixed = ImageChops.add_modulo(_mapped(image.crop(box), MAIN_INK), coverage)
    covered = Image.frombytes("1", coverage.size, coverage.tobytes(), "raw", "1;8")
    image.paste(_mapped(mixed, coat(ink)), box, covered)


def shape(
    filled: Iterable[Outline] = (),
    lines: Iterable[Outline] = (),
    width: float = 0,
    fine: int = _FINE,
) -> Stencil:
    """Filled outlines and round-ended lines, drawn `fine` times too large and then reduced."""
    filled, lines = list(filled), list(lines)
    xs, ys = zip(*(point for outline in filled + lines for point in outline), strict=True)
    margin = width / 2 + 1
    left, top = math.floor(min(xs) - margin), math.floor(min(ys) - margin)
    size = math.ceil(max(xs) + margin - left), math.ceil(max(ys) + margin - top)
    large = Image.new("L", (size[0] * fine, size[1] * fine))
    pen = ImageDraw.Draw(large)
    for outline in filled:
        pen.polygon(placed(outline, -left * fine, -top * fine, fine), 255)
    for outline in lines:
        points = placed(outline, -left * fine, -top * fine, fine)
        pen.line(points, 255, round(width * fine))
        for point in points:
            pen.circle(point, max(0, width * fine - 1) / 2, 255)
    return Stencil(_mapped(large.reduce(fine), _PARTS), left, top)


@lru_cache(maxsize=64)
def rounded(width: int, height: int, radius: int) -> Stencil:
    """A rectangle with round corners, whose origin is its top left."""
    side = 2 * radius
    large = Image.new("L", (side * _FINE, side * _FINE))
    ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.height - 1), 255)
    disc = _mapped(large.reduce(_FINE), _PARTS)
    coverage = Image.new("L", (width, height), FULL)
    for x, to_x in ((0, 0), (radius, width - radius)):
        for y, to_y in ((0, 0), (radius, height - radius)):
            coverage.paste(disc.crop((x, y, x + radius, y + radius)), (to_x, to_y))
    return Stencil(coverage, 0, 0)


@lru_cache(maxsize=64)
def pip(suit: Suit, size: int, upside_down: bool = False) -> Stencil:
    """A suit's sign, centred on the origin."""
    return shape(placed(part, 0, 0, size / 100, math.pi * upside_down) for part in SUITS[suit])


@lru_cache(maxsize=8)
def spider(size: int) -> Stencil:
    body, legs = ([placed(p, 0, 0, size / 100) for p in ps] for ps in (SPIDER_BODY, SPIDER_LEGS))
    return shape(body, legs, size / 18)


@lru_cache(maxsize=160)
def lettering(text: str, size: int, anchor: str = "ms", weight: str = "Bold") -> Stencil:
    """Text whose origin is on its baseline: at the middle, or with `ls` and `rs` at an end."""
    font = _font(weight, size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor))
    grey = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(grey).text((-left, -top), text, 255, font, anchor)
    return Stencil(_mapped(grey, _PARTS), left, top)


@cache
def _font(weight: str, size: int) -> ImageFont.FreeTypeFont:
    file = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    # The basic layout is in every build of Pillow, so all hosts space the letters alike.
    return ImageFont.truetype(str(file), size, layout_engine=ImageFont.Layout.BASIC)


def _mapped(image: Image.Image, table: bytes) -> Image.Image:
    # Image.point rounds its whole table in Python first, which costs more than a small sprite.
    return Image.frombytes("L", image.size, image.tobytes().translate(table))
