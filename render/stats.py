"""A player's statistics, as a card and as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from PIL import Image

from engine.cards import BLOCKS, mode_name
from render.brush import lettering, paint, pip, rounded, shape, spider
from render.inks import SUIT_INKS, Ink
from render.outlines import arc, circle, path, web
from render.png import Canvas
from render.scene import DEFAULT_LOOK, Look, clock

_RECENT = 10
_NONE = "\u2013"
_LABELS, _PANEL, _GAP = 272, 236, 12
_FIRST_ROW, _ROW, _HEIGHT = 338, 52, 884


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
        if not self.played:
            return _NONE
        percent = round(100 * self.won / self.played)
        return f"{min(max(percent, int(self.won > 0)), 100 - (self.won < self.played))}%"


def stats_text(modes: Sequence[ModeFigures]) -> str:
    """A line a mode, with no markup, so that it also serves as the card's alt text."""
    return "\n".join(f"{mode_name(mode.suits)}: {_sentences(mode)}" for mode in modes)


def stats_card(modes: Sequence[ModeFigures], look: Look = DEFAULT_LOOK) -> bytes:
    canvas = Canvas(_LABELS + len(modes) * (_PANEL + _GAP), _HEIGHT)
    image = canvas.image
    paint(image, shape(lines=web(20, range(48, 176, 34)), width=2), Ink.MUTED)
    image.paste(Ink.TEXT, (203, 0, 205, 74))
    paint(image, spider(92), Ink.TEXT, 204, 90)
    paint(image, lettering("Win rate", 38, "ls"), Ink.TEXT, 20, 219)
    for index, mode in enumerate(modes):
        _draw_mode(image, mode, _LABELS + index * (_PANEL + _GAP))
    labels = [*_rows(modes[0]), "Recent"] if modes else []
    for index, label in enumerate(labels):
        paint(image, lettering(label, 38, "ls"), Ink.TEXT, 20, _FIRST_ROW + index * _ROW)
    return canvas.png(look)


def _sentences(mode: ModeFigures) -> str:
    if not mode.played:
        return "no rounds yet."
    bests = {
        "best time": None if mode.best_seconds is None else clock(mode.best_seconds),
        "fewest moves": mode.fewest_moves,
        "best score": mode.best_score,
    }
    sentences = (
        f"{mode.played} played, {mode.won} won ({mode.win_rate}), {mode.lost} lost, "
        f"{mode.abandoned} abandoned, {mode.clean} clean",
        ", ".join(f"{name} {best}" for name, best in bests.items() if best is not None),
        f"streak {mode.streak}, best {mode.best_streak}",
        f"recent: {_in_order(mode.recent)}" if mode.recent else "",
    )
    return " ".join(f"{sentence.capitalize()}." for sentence in sentences if sentence)


def _in_order(results: tuple[str, ...]) -> str:
    """Repeats are counted, which is easier on the ear and keeps ten results short."""
    groups = ((result, len(list(same))) for result, same in groupby(results[-_RECENT:]))
    return ", ".join(f"{result} {times} times" if times > 1 else result for result, times in groups)


def _rows(mode: ModeFigures) -> dict[str, str]:
    def number(value: int | None) -> str:
        return _NONE if value is None else f"{value:,}"

    return {
        "Played": number(mode.played),
        "Won": number(mode.won),
        "Lost": number(mode.lost),
        "Abandoned": number(mode.abandoned),
        "Clean wins": number(mode.clean),
        "Best time": _NONE if mode.best_seconds is None else clock(mode.best_seconds),
        "Fewest moves": number(mode.fewest_moves),
        "Best score": number(mode.best_score),
        "Streak / best": f"{mode.streak} / {mode.best_streak}",
    }


def _draw_mode(image: Image.Image, mode: ModeFigures, left: int) -> None:
    middle = left + _PANEL // 2
    paint(image, rounded(_PANEL, image.height - 2 * _GAP, 18), Ink.RAIL, left, _GAP)
    paint(image, rounded(_PANEL - 16, 96, 12), Ink.PAPER, left + 8, _GAP + 8)
    paint(image, lettering(mode_name(mode.suits), 44), Ink.LINE, middle, 62)
    suits = dict.fromkeys(BLOCKS[mode.suits])
    for index, suit in enumerate(suits):
        paint(image, pip(suit, 34), SUIT_INKS[suit], middle + 21 * (2 * index + 1 - len(suits)), 90)

    paint(image, shape(lines=[arc(70)], width=14), Ink.WEAVE, middle, 204)
    if mode.won and mode.played:
        paint(
            image, shape(lines=[arc(70, mode.won / mode.played)], width=14), Ink.GOLD, middle, 204
        )
    paint(image, lettering(mode.win_rate, 46), Ink.TEXT, middle, 219)

    rows = _rows(mode)
    for index, value in enumerate(rows.values()):
        y = _FIRST_ROW + index * _ROW
        image.paste(Ink.FELT, (left + 12, y + 12, left + _PANEL - 12, y + 13))
        paint(image, lettering(value, min(42, 420 // len(value))), Ink.TEXT, middle, y)
    for index, result in enumerate(mode.recent[-_RECENT:]):
        row, place = divmod(index, 5)
        y = _FIRST_ROW + len(rows) * _ROW - 10 + 44 * row
        _draw_result(image, result, middle + 43 * (place - 2), y)


def _draw_result(image: Image.Image, result: str, x: int, y: int) -> None:
    if result == "won":
        paint(image, shape([circle(0, 0, 18)]), Ink.GOOD, x, y)
        paint(image, shape(lines=[path("M-9 1 L-3 8 L9 -7")], width=5), Ink.RAIL, x, y)
    elif result == "lost":
        cross = [path("M-11 -11 L11 11"), path("M11 -11 L-11 11")]
        paint(image, shape(lines=cross, width=7), Ink.BAD, x, y)
    else:
        paint(image, shape(lines=[path("M-11 0 L11 0")], width=7), Ink.MUTED, x, y)
