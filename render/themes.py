"""A theme is a colour for each ink, and nothing else."""

from functools import lru_cache

from render.inks import FULL, MIXES, Ink
from render.scene import Look

_GREEN = {
    Ink.FELT: "17693f",
    Ink.WEAVE: "21764a",
    Ink.RAIL: "0c3d25",
    Ink.TEXT: "ffffff",
    Ink.MUTED: "a5d2b7",
    Ink.EDGE: "3c4640",
    Ink.PAPER: "ffffff",
    Ink.STUCK: "c3cbc5",
    Ink.LIT: "ffe98a",
    Ink.SPADES: "14161c",
    Ink.HEARTS: "c20e2b",
    Ink.BACK: "8e1b2f",
    Ink.FILIGREE: "e9b98a",
    Ink.LINE: "1d1a26",
    Ink.GOLD: "f6c445",
    Ink.SKIN: "ffe2c6",
    Ink.PARCHMENT: "f7efd8",
    Ink.AZURE: "2f62b8",
    Ink.CRIMSON: "c8283c",
    Ink.MOVED: "ffab1a",
    Ink.TURNED: "35b6ff",
    Ink.TARGET: "4fd8ff",
    Ink.GOOD: "62e08d",
    Ink.BAD: "ff8676",
}

_COLOURS = {
    "green": _GREEN,
    "blue": _GREEN
    | {
        Ink.FELT: "1d4f86",
        Ink.WEAVE: "285c95",
        Ink.RAIL: "102d50",
        Ink.MUTED: "aac7e8",
        Ink.EDGE: "38424f",
        Ink.STUCK: "c2c9d3",
        Ink.TURNED: "2fe0d0",
    },
    "dark": _GREEN
    | {
        Ink.FELT: "23262e",
        Ink.WEAVE: "30343f",
        Ink.RAIL: "121318",
        Ink.TEXT: "eceef4",
        Ink.MUTED: "a2a8ba",
        Ink.EDGE: "2f323c",
        Ink.PAPER: "eeece6",
        Ink.STUCK: "b1b4bd",
        Ink.HEARTS: "a80a26",
        Ink.BACK: "433a86",
        Ink.FILIGREE: "b3a9f2",
        Ink.PARCHMENT: "e2dac3",
    },
    "contrast": _GREEN
    | {
        Ink.FELT: "000000",
        Ink.WEAVE: "3a3a3a",
        Ink.RAIL: "262626",
        Ink.MUTED: "e6e6e6",
        Ink.EDGE: "000000",
        Ink.STUCK: "c6c6c6",
        Ink.LIT: "fff04d",
        Ink.SPADES: "000000",
        Ink.HEARTS: "a30000",
        Ink.BACK: "0b3fd1",
        Ink.FILIGREE: "ffffff",
        Ink.LINE: "000000",
        Ink.PARCHMENT: "ffffff",
        Ink.MOVED: "ff9900",
        Ink.TURNED: "00c8ff",
    },
}

_FOUR_COLOUR = {Ink.DIAMONDS: "0a41ba", Ink.CLUBS: "045c1e"}


def colours(look: Look) -> dict[Ink, bytes]:
    """The red, green and blue of each ink."""
    theme = _COLOURS.get(look.theme, _GREEN)
    classic = {Ink.DIAMONDS: theme[Ink.HEARTS], Ink.CLUBS: theme[Ink.SPADES]}
    suits = _FOUR_COLOUR if look.four_colour else classic
    return {ink: bytes.fromhex(colour) for ink, colour in (theme | suits).items()}


@lru_cache(maxsize=16)
def palette(look: Look) -> bytes:
    """The red, green and blue of each pixel value."""
    colour = colours(look)
    return bytes(
        (a * (FULL - parts) + b * parts) // FULL
        for under, over, parts in MIXES
        for a, b in zip(colour[under], colour[over], strict=True)
    )
