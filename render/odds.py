"""How the coach's chance moved through a round, as a plot and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from render.brush import lettering, paint, shape
from render.inks import Ink
from render.language import Phrase
from render.outlines import Point, circle
from render.picture import table_canvas
from render.png import Canvas
from render.rail import WIDTH
from render.scene import DEFAULT_LOOK, Look, Scene

Odds = Sequence[tuple[int, float]]
"""Moves played, and the chance of a win then. In order, and never empty."""

_HEIGHT, _STRIP = 420, 170
_DOUBT = 0.1
"""The odds are known no better than this, so they are drawn as a band and said in tens."""

# Translators: this is also drawn, so keep to the ASCII % sign.
_PERCENT = Phrase("{percent}%")
_ABOUT = Phrase("about {percent}")
_UNDER = Phrase("under {percent}")
_OVER = Phrase("over {percent}")
_SUMMARY = Phrase(
    "The coach's chance of a win: {first} at the start, and {last} at the end. "
    "It was highest at move {best_move} ({best}) and lowest at move {worst_move} ({worst})."
)


class Plot(NamedTuple):
    odds: Odds
    marked: Sequence[int] = ()
    """Moves, which are numbered from 1 in this order."""
    bad_luck: Sequence[tuple[int, float, float]] = ()
    """A move, and the chance before and after its new cards were seen."""
    at: int | None = None
    """The move that is being shown."""

    def chance(self, move: int) -> float:
        """Where the plotted line is at this move."""
        early, before = max(point for point in self.odds if point[0] <= move)
        later = (point for point in self.odds if point[0] > move)
        late, after = min(later, default=(move + 1, before))
        return before + (after - before) * (move - early) / (late - early)


class _Frame(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    last: int
    """The move at its right edge."""

    def place(self, move: float, chance: float) -> Point:
        across, up = move / max(1, self.last), min(max(chance, 0), 1)
        return self.left + (self.right - self.left) * across, self.bottom - self.height * up

    @property
    def height(self) -> int:
        return self.bottom - self.top


def percent(odds: float) -> str:
    """Rounded, but only a certainty is 0% or 100%."""
    return _PERCENT(percent=min(max(round(100 * odds), int(odds > 0)), 100 - (odds < 1)))


def about(odds: float) -> str:
    if odds in (0, 1):
        return percent(odds)
    if odds < _DOUBT:
        return _UNDER(percent=percent(_DOUBT))
    if odds > 1 - _DOUBT:
        return _OVER(percent=percent(1 - _DOUBT))
    return _ABOUT(percent=percent(round(odds, 1)))


def odds_text(odds: Odds) -> str:
    """It also serves as the plot's alt text."""
    best, worst = (pick(odds, key=lambda point: point[1]) for pick in (max, min))
    return _SUMMARY(
        first=about(odds[0][1]),
        last=about(odds[-1][1]),
        best_move=best[0],
        best=about(best[1]),
        worst_move=worst[0],
        worst=about(worst[1]),
    )


def odds_plot(plot: Plot, look: Look = DEFAULT_LOOK) -> bytes:
    canvas, frame = Canvas(WIDTH, _HEIGHT), _Frame(136, 44, WIDTH - 48, 344, plot.odds[-1][0])
    image = canvas.image
    image.paste(Ink.RAIL, (0, 0, WIDTH, _HEIGHT))
    for chance in (0, 0.5, 1):
        y = round(frame.place(0, chance)[1])
        paint(image, lettering(percent(chance), 38, "rs"), Ink.TEXT, frame.left - 34, y + 12)
    for move in {0, frame.last // 2, frame.last}:
        x = round(frame.place(move, 0)[0])
        paint(image, lettering(str(move), 38), Ink.TEXT, x, _HEIGHT - 14)
    _draw(image, plot, frame, badge=28)
    return canvas.png(look)


def odds_strip(plot: Plot, look: Look) -> bytes:
    """The plot with no axes, to lie beside a table."""
    return _with_strip(Canvas(WIDTH, 0), plot).png(look)


def with_plot(scene: Scene, plot: Plot, look: Look) -> bytes:
    return _with_strip(table_canvas(scene), plot).png(look)


def _with_strip(above: Canvas, plot: Plot) -> Canvas:
    top = above.image.height
    canvas = above.extended(top + _STRIP)
    canvas.image.paste(Ink.RAIL, (0, top, WIDTH, top + _STRIP))
    frame = _Frame(28, top + 24, WIDTH - 28, top + _STRIP - 24, plot.odds[-1][0])
    _draw(canvas.image, plot, frame, badge=22)
    return canvas


def _draw(image: Image.Image, plot: Plot, frame: _Frame, badge: int) -> None:
    above = [frame.place(move, chance + _DOUBT) for move, chance in plot.odds]
    below = [frame.place(move, chance - _DOUBT) for move, chance in reversed(plot.odds)]
    paint(image, shape([above + below], fine=2), Ink.FELT)
    for chance in (0, 0.5, 1):
        level = round(frame.place(0, chance)[1])
        image.paste(Ink.MUTED, (frame.left, level - 1, frame.right, level + 1))
    line = [frame.place(*point) for point in plot.odds]
    paint(image, shape(lines=[line], width=6, fine=2), Ink.GOLD)
    for move, expected, found in plot.bad_luck:
        # An arrow, so that it is told from the line without the help of colour.
        top, (x, y) = frame.place(move, expected), frame.place(move, found)
        arrow = shape([[(x - 15, y - 18), (x + 15, y - 18), (x, y + 8)]], [[top, (x, y - 8)]], 10)
        paint(image, arrow, Ink.BAD)
    if plot.at is not None:
        across = round(frame.place(plot.at, 0)[0])
        image.paste(Ink.TEXT, (across - 3, frame.top - 18, across + 3, frame.bottom + 18))
    # The worst is drawn last, so that it is on top where two are close.
    for number, move in reversed(list(enumerate(plot.marked, start=1))):
        centre = tuple(map(round, frame.place(move - 1, plot.chance(move - 1))))
        paint(image, shape([circle(0, 0, badge)]), Ink.PAPER, *centre)
        letters = lettering(str(number), badge * 11 // 7)
        paint(image, letters, Ink.LINE, centre[0], centre[1] + badge // 2)
