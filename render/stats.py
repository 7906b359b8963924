"""A player's statistics, as a card and as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

from PIL import Image

from engine.cards import BLOCKS
from render.brush import Stencil, can_letter, lettering, paint, pip, rounded, shape, sheet, spider
from render.inks import SUIT_INKS, Ink
from render.language import Phrase, Plural, Sense, grouped
from render.naming import MODE, listed
from render.odds import percent
from render.outlines import Outline, arc, circle, path, web
from render.png import Canvas
from render.scene import DEFAULT_LOOK, Look, clock
from render.signs import legible, sign, within

_RECENT = 10
_NONE = "\u2013"
_LABELS, _PANEL, _GAP = 272, 236, 12
_FIRST_ROW, _ROW, _HEIGHT, _PLOT = 338, 52, 884, 290

# Each row's label, from the top, and the signs that stand for it.
_SIGNS = {
    Sense("on the statistics card", "Win rate"): "cup",
    Sense("on the statistics card", "Played"): "cards",
    Sense("on the statistics card", "Won"): "tick",
    Sense("on the statistics card", "Lost"): "cross",
    Sense("on the statistics card", "Abandoned"): "dash",
    Sense("on the statistics card", "Clean wins"): "sparkle tick",
    Sense("on the statistics card", "Best time"): "cup clock",
    Sense("on the statistics card", "Fewest moves"): "cup arrow",
    Sense("on the statistics card", "Best score"): "cup star",
    Sense("on the statistics card", "Streak / best"): "tick tick tick",
    Sense("on the statistics card", "Recent"): "dots",
}
_ACCURACY = Sense("on the statistics card", "Accuracy")
_NO_ROUNDS = Phrase("{mode}: no rounds yet.")
# Translators: each is a count. Labels, as in "played: {played:,}", need no plural forms.
_COUNTS = Phrase(
    "{mode}: {played:,} played, {won:,} won ({rate}), {lost:,} lost, {abandoned:,} abandoned, "
    "{clean:,} clean."
)
_BEST_TIME = Phrase("Best time {time}.")
_FEWEST_MOVES = Phrase("Fewest moves {moves:,}.")
_BEST_SCORE = Phrase("Best score {score:,}.")
_STREAK = Phrase("Streak {streak:,}, best {best:,}.")
_LATELY = Phrase("Recent: {results}.")
_TIMES = Plural("{result} {n} time", "{result} {n} times")
_MARKS = {"won": "✓", "lost": "✗", "abandoned": "○"}
_RESULTS = {
    "won": Sense("a round's result", "won"),
    "lost": Sense("a round's result", "lost"),
    "abandoned": Sense("a round's result", "abandoned"),
}


@dataclass(frozen=True)
class ModeFigures:
    suits: int
    played: int
    """Includes rounds still in play."""
    won: int
    lost: int
    abandoned: int
    clean: int
    """Wins with no help."""
    best_seconds: int | None
    fewest_moves: int | None
    best_score: int | None
    streak: int
    best_streak: int
    recent: tuple[str, ...]
    """Up to ten of `won`, `lost` and `abandoned`, oldest first."""

    @property
    def win_rate(self) -> str:
        """Rounded, but never to 0% with a win or to 100% without all of them."""
        if not self.ended:
            return _NONE
        return percent(self.won / self.ended)

    @property
    def ended(self) -> int:
        return self.won + self.lost + self.abandoned


def stats_text(modes: Sequence[ModeFigures]) -> str:
    """A line a mode, with no markup, so that it also serves as the card's alt text."""
    return "\n".join(map(_sentences, modes))


def stats_rows(modes: Sequence[ModeFigures]) -> list[tuple[str, ...]]:
    """The card's rows as text: a label, and then a figure for each mode."""
    columns = [[mode.win_rate, *_rows(mode), _marks(mode.recent) or _NONE] for mode in modes]
    return list(zip((label() for label in _SIGNS), *columns, strict=True))


def _marks(results: Sequence[str]) -> str:
    """Ten words would not fit a phone's column."""
    return "".join(_MARKS[result] for result in results[-_RECENT:])


def stats_card(
    modes: Sequence[ModeFigures], look: Look = DEFAULT_LOOK, accuracies: Sequence[int] = ()
) -> bytes:
    canvas = Canvas(_LABELS + len(modes) * (_PANEL + _GAP), _HEIGHT)
    image = canvas.image
    paint(image, _corner_web(), Ink.MUTED)
    image.paste(Ink.TEXT, (203, 0, 205, 74))
    paint(image, spider(92), Ink.TEXT, 204, 90)
    _draw_labels(image)
    for index, mode in enumerate(modes):
        _draw_mode(image, mode, _LABELS + index * (_PANEL + _GAP))
    return (_with_accuracies(canvas, accuracies) if accuracies else canvas).png(look)


def accuracy_plot(accuracies: Sequence[int], look: Look) -> bytes:
    return _with_accuracies(Canvas(_LABELS + 3 * (_PANEL + _GAP), _GAP), accuracies).png(look)


def _with_accuracies(above: Canvas, accuracies: Sequence[int]) -> Canvas:
    """A dot for each reviewed round, oldest first."""
    width, top = above.image.size
    canvas = above.extended(top + _PLOT)
    image, left, right = canvas.image, 120, width - 48
    paint(image, rounded(width - 2 * _GAP, _PLOT - _GAP, 18), Ink.RAIL, _GAP, top)
    if legible([_ACCURACY]):
        paint(image, lettering(_ACCURACY(), 38, "ls"), Ink.TEXT, left, top + 46)
    floor = 50 if min(accuracies) >= 50 else 0

    def height(accuracy: int) -> int:
        return top + 72 + (_PLOT - 116) * (100 - accuracy) // (100 - floor)

    for mark in (floor, (floor + 100) // 2, 100):
        image.paste(Ink.MUTED, (left, height(mark) - 1, right, height(mark) + 1))
        paint(image, lettering(str(mark), 38, "rs"), Ink.TEXT, left - 24, height(mark) + 12)
    pitch = (right - left) / len(accuracies)
    points: Outline = [
        (left + pitch * (at + 0.5), height(one)) for at, one in enumerate(accuracies)
    ]
    paint(image, shape([circle(x, y, 11) for x, y in points], [points], 6, fine=2), Ink.GOLD)
    return canvas


def _draw_labels(image: Image.Image) -> None:
    in_words = legible(_SIGNS)
    heights = [219, *range(_FIRST_ROW, _HEIGHT, _ROW)]
    for (label, names), y in zip(_SIGNS.items(), heights, strict=False):
        if in_words:
            paint(image, within(_LABELS - 24, label(), 38, "ls"), Ink.TEXT, 20, y)
        else:
            for place, name in enumerate(reversed(names.split())):
                paint(image, sign(name, 38), Ink.TEXT, _LABELS - 44 - 52 * place, y - 14)


def _sentences(mode: ModeFigures) -> str:
    if not mode.played:
        return _NO_ROUNDS(mode=MODE(mode.suits))
    counts = {name: getattr(mode, name) for name in ("played", "won", "lost", "abandoned", "clean")}
    sentences = [_COUNTS(mode=MODE(mode.suits), rate=mode.win_rate, **counts)]
    if mode.best_seconds is not None:
        sentences.append(_BEST_TIME(time=clock(mode.best_seconds)))
    if mode.fewest_moves is not None:
        sentences.append(_FEWEST_MOVES(moves=mode.fewest_moves))
    if mode.best_score is not None:
        sentences.append(_BEST_SCORE(score=mode.best_score))
    sentences.append(_STREAK(streak=mode.streak, best=mode.best_streak))
    if mode.recent:
        sentences.append(_LATELY(results=_in_order(mode.recent)))
    return " ".join(sentences)


def _in_order(results: tuple[str, ...]) -> str:
    """Repeats are counted, which is easier on the ear and keeps ten results short."""
    groups = [(_RESULTS[result](), len(list(same))) for result, same in groupby(results[-_RECENT:])]
    return listed(_TIMES(times, result=result) if times > 1 else result for result, times in groups)


def _rows(mode: ModeFigures) -> list[str]:
    def number(value: int | None) -> str:
        return _NONE if value is None else grouped(value)

    return [
        *map(number, (mode.played, mode.won, mode.lost, mode.abandoned, mode.clean)),
        _NONE if mode.best_seconds is None else clock(mode.best_seconds),
        number(mode.fewest_moves),
        number(mode.best_score),
        f"{mode.streak} / {mode.best_streak}",
    ]


def _draw_mode(image: Image.Image, mode: ModeFigures, left: int) -> None:
    middle = left + _PANEL // 2
    paint(image, rounded(_PANEL, image.height - 2 * _GAP, 18), Ink.RAIL, left, _GAP)
    paint(image, rounded(_PANEL - 16, 96, 12), Ink.PAPER, left + 8, _GAP + 8)
    heading = MODE(mode.suits) if can_letter(MODE(mode.suits)) else str(mode.suits)
    paint(image, within(_PANEL - 28, heading, 44), Ink.LINE, middle, 62)
    suits = dict.fromkeys(BLOCKS[mode.suits])
    for index, suit in enumerate(suits):
        paint(image, pip(suit, 34), SUIT_INKS[suit], middle + 21 * (2 * index + 1 - len(suits)), 90)

    paint(image, _ring(100), Ink.WEAVE, middle, 204)
    if mode.won:
        paint(image, _ring(max(1, 100 * mode.won // mode.ended)), Ink.GOLD, middle, 204)
    paint(image, within(118, mode.win_rate, 46), Ink.TEXT, middle, 219)

    rows = _rows(mode)
    for index, value in enumerate(rows):
        y = _FIRST_ROW + index * _ROW
        image.paste(Ink.FELT, (left + 12, y + 12, left + _PANEL - 12, y + 13))
        paint(image, lettering(value, min(42, 420 // len(value))), Ink.TEXT, middle, y)
    for index, result in enumerate(mode.recent[-_RECENT:]):
        row, place = divmod(index, 5)
        y = _FIRST_ROW + len(rows) * _ROW - 10 + 44 * row
        image.paste(_result_mark(result), (middle - 20 + 43 * (place - 2), y - 20))


@cache
def _corner_web() -> Stencil:
    threads = web(20, range(48, 176, 34))
    return shape(lines=(line for line in threads if min(map(min, line)) > -1), width=2)


@lru_cache(maxsize=4)
def _ring(hundredths: int) -> Stencil:
    return shape(lines=[arc(70, hundredths / 100)], width=14, fine=3)


@cache
def _result_mark(result: str) -> Image.Image:
    """A tick, a cross or a dash, so that colour is not needed."""
    image = sheet(40, 40, Ink.RAIL)
    if result == "won":
        paint(image, shape([circle(20, 20, 18)]), Ink.GOOD)
        paint(image, shape(lines=[path("M11 21 L17 28 L29 13")], width=5), Ink.RAIL)
    elif result == "lost":
        paint(image, shape(lines=[path("M9 9 L31 31"), path("M31 9 L9 31")], width=7), Ink.BAD)
    else:
        paint(image, shape(lines=[path("M9 20 L31 20")], width=7), Ink.MUTED)
    return image
