"""A podium, in figures and signs. No font has every name, so names also go beside the picture."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image

from engine.cards import BLOCKS
from engine.view import RUNS_TO_WIN
from render.brush import Stencil, can_letter, lettering, paint, pip, rounded, shape, sheet, spider
from render.inks import SUIT_INKS, Ink
from render.outlines import arc, circle, path, placed, star, web
from render.png import Canvas
from render.scene import DEFAULT_LOOK, clock

_WIDTH, _HEIGHT, _STEP = 1000, 640, 304
# For each place: the middle and the top of its step, and its medal.
_STEPS = ((500, 270, Ink.GOLD), (184, 330, Ink.PAPER), (816, 380, Ink.MOVED))
_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP = 62, 80, 8
_FIRST_ROW, _ROW = 160, 62
_NAME_SIZES = (56, 48, 40)
# Emoji and what joins them, controls, and accents that stand on no letter of their own.
_ORNAMENTS = {"So", "Sk", "Mn", "Me", "Cf", "Cc", "Co", "Cs", "Cn"}


class Finisher(NamedTuple):
    runs: int
    moves: int
    seconds: int
    clean: bool
    name: str = ""


def podium(finishers: Sequence[Finisher], suits: int) -> bytes:
    """The first three, each with a card for every run that they finished."""
    canvas = _steps(min(len(finishers), len(_STEPS))).extended(_HEIGHT)
    image = canvas.image
    for one, (middle, top, _) in zip(finishers, _STEPS, strict=False):
        cards = _cards(one.runs, suits)
        image.paste(cards, (middle - cards.width // 2, top - _CARD_GAP - cards.height))
        if name := _name(one.name):
            paint(image, name, Ink.TEXT, middle, top - cards.height - 26)
        if one.clean:
            paint(image, _sparkle(), Ink.GOLD, middle + 92, top + 58)
        for row, figure in enumerate((str(one.moves), clock(one.seconds))):
            writing = lettering(figure, min(56, 350 // len(figure)), "ls")
            paint(image, writing, Ink.TEXT, middle - 54, top + _FIRST_ROW + _ROW * row)
    return canvas.png(DEFAULT_LOOK)


def _name(name: str) -> Stencil | None:
    """As wide as a step at most. None if the font lacks any of its letters."""
    letters = unicodedata.normalize("NFKC", name)
    text = " ".join(
        "".join(c for c in letters if unicodedata.category(c) not in _ORNAMENTS).split()
    )
    if not text or not can_letter(text):
        return None
    tries = [(text, size) for size in _NAME_SIZES]
    tries += [(f"{text[:end].rstrip()}…", _NAME_SIZES[-1]) for end in range(16, 0, -1)]
    stencils = (lettering(*one) for one in tries)
    return next(stencil for stencil in stencils if stencil.coverage.width <= _STEP)


@cache
def _steps(taken: int) -> Canvas:
    """A thousand servers may want a podium at once, so all that they share is drawn once."""
    canvas = Canvas(_WIDTH, _HEIGHT)
    image = canvas.image
    threads = web(20, range(48, 176, 34))
    corner = (line for line in threads if all(x < 1 and y > -1 for x, y in line))
    paint(image, shape(lines=corner, width=3, fine=2), Ink.WEAVE, _WIDTH - 1, 0)
    image.paste(Ink.TEXT, (879, 0, 881, 60))
    paint(image, spider(92), Ink.TEXT, 880, 76)
    disc = shape([circle(0, 0, 44)])
    arrow = shape(lines=[path("M-20 0 L20 0"), path("M5 -15 L20 0 L5 15")], width=7)
    dial = shape(lines=[arc(21), path("M0 -12 L0 1 L9 6")], width=5)
    for place, (middle, top, medal) in enumerate(_STEPS, 1):
        paint(image, rounded(_STEP, _HEIGHT, 18), Ink.RAIL, middle - _STEP // 2, top)
        paint(image, disc, medal if place <= taken else Ink.WEAVE, middle, top + 58)
        number = lettering(str(place), 68)
        paint(image, number, Ink.LINE if place <= taken else Ink.RAIL, middle, top + 80)
        for row, sign in enumerate((arrow, dial) if place <= taken else ()):
            paint(image, sign, Ink.MUTED, middle - 96, top + _FIRST_ROW + _ROW * row - 18)
    return canvas


@cache
def _cards(runs: int, suits: int) -> Image.Image:
    across, wide, high = RUNS_TO_WIN // 2, _CARD_WIDTH + _CARD_GAP, _CARD_HEIGHT + _CARD_GAP
    image = sheet(across * wide - _CARD_GAP, 2 * high - _CARD_GAP, Ink.FELT)
    for index in range(RUNS_TO_WIN):
        row, column = divmod(index, across)
        x, y = column * wide, (1 - row) * high
        suit = BLOCKS[suits][index % len(BLOCKS[suits])]
        if index < runs:
            paint(image, rounded(_CARD_WIDTH, _CARD_HEIGHT, 8), Ink.PAPER, x, y)
        ink = SUIT_INKS[suit] if index < runs else Ink.WEAVE
        paint(image, pip(suit, 46), ink, x + _CARD_WIDTH // 2, y + _CARD_HEIGHT // 2)
    return image


@cache
def _sparkle() -> Stencil:
    return shape([placed(star(4, 0.35), 0, 0, 32)])
