"""The hint's arrow. It keeps below the rank and suit of each column's last card."""

import math
from itertools import pairwise

from PIL import Image

from render.brush import paint, shape
from render.cards import PITCH
from render.inks import Ink
from render.outlines import Outline, Point, curve, path, placed

_SHAFT = 12
_BORDER = 3
_HEAD = path("M6 0 L-32 20 L-26 0 L-32 -20 L6 0")
_NECK = 22
_STEP = 12
_SMOOTHING = 3
_STEPS_IN_PIECE = 10
_LIFT = 44
"""The arrow's ends are this far above the foot of their columns, among the pips."""
_BERTH = 0.7 * PITCH
"""The arrow climbs and falls at least this far from the middle of a taller column."""


def draw_arrow(image: Image.Image, feet: list[Point]) -> None:
    """`feet` has the middle of each column's lower edge, from the source to the target."""
    *route, tip = _smoothed(_route(feet, image.height))
    spine = [point for point in route if math.dist(point, tip) >= _NECK]
    heading = math.atan2(tip[1] - spine[-1][1], tip[0] - spine[-1][0])
    head = placed(_HEAD, *tip, turn=heading)
    # One stencil around a long curve would be nearly all empty, and slow to paint.
    pieces = [spine[i : i + _STEPS_IN_PIECE + 1] for i in range(0, len(spine), _STEPS_IN_PIECE)]
    for ink, border in ((Ink.LINE, 2 * _BORDER), (Ink.MOVED, 0)):
        for piece in pieces:
            paint(image, shape(lines=[piece], width=_SHAFT + border, fine=2), ink)
        paint(image, shape([head], [head], border + 1, fine=2), ink)


def _route(feet: list[Point], height: int) -> Outline:
    """The line of a slack rope between the two ends, pushed down by each column that it meets."""
    start, *between, end = ((x, y - _LIFT) for x, y in feet)
    sag = min(80, 2 * (height - _LIFT / 2 - max(start[1], end[1])))
    points = curve([start, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2 + sag), end])
    beside = [(x + side * _BERTH, y) for x, y in (start, *between, end) for side in (-1, 1)]
    left, right = sorted((start[0], end[0]))
    points += [(x, y + _LIFT / 3) for x, y in beside if left < x < right]
    rope: Outline = []
    for x, y in sorted(points):
        while len(rope) > 1:
            (x0, y0), (x1, y1) = rope[-2:]
            if (y1 - y0) * (x - x0) > (y - y0) * (x1 - x0):
                break
            rope.pop()
        rope.append((x, y))
    return rope if start < end else rope[::-1]


def _smoothed(line: Outline) -> Outline:
    """Cut the line into short steps, and put each point at the mean of those around it."""
    even = line[:1]
    for (x0, y0), (x1, y1) in pairwise(line):
        steps = math.ceil(math.hypot(x1 - x0, y1 - y0) / _STEP)
        even += [
            (x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(1, steps + 1)
        ]
    smooth = []
    for index in range(len(even)):
        reach = min(_SMOOTHING, index, len(even) - 1 - index)
        xs, ys = zip(*even[index - reach : index + reach + 1], strict=True)
        smooth.append((sum(xs) / len(xs), sum(ys) / len(ys)))
    return smooth
