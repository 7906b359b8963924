"""The hint's arrow."""

import math

from PIL import Image

from render.brush import paint, shape
from render.inks import Ink
from render.outlines import Outline, Point, curve, placed

_HEAD = 38
_BORDER = 3


def draw_arrow(image: Image.Image, start: Point, end: Point) -> None:
    """An arrow that sags, because the felt below the columns is where it hides least."""
    length = math.dist(start, end)
    sag = min(40 + length / 4, 2 * (image.height - 30 - max(start[1], end[1])))
    bend = ((start[0] + end[0]) / 2, max(start[1], end[1]) + sag)
    spine = [point for point in curve([start, bend, end], 48) if math.dist(point, end) >= _HEAD]
    outline = _around(spine, end)
    paint(image, shape([outline], [[*outline, outline[0]]], 2 * _BORDER, fine=2), Ink.LINE)
    paint(image, shape([outline], fine=2), Ink.MOVED)


def _around(spine: Outline, tip: Point) -> Outline:
    """A shaft that widens along the spine, and a head from its end to the tip."""
    left, right = [], []
    for index, (point, ahead) in enumerate(zip(spine, [*spine[1:], tip], strict=True)):
        heading = math.atan2(ahead[1] - point[1], ahead[0] - point[0])
        half = 3.5 + 4 * index / len(spine)
        for width in (half, 21) if ahead is tip else (half,):
            one, other = placed([(0, width), (0, -width)], *point, turn=heading)
            left.append(one)
            right.append(other)
    return [*left, tip, *right[::-1]]
