"""
What a screen is made of.

Text may hold a little markup: **bold**, `code` and `timestamp`s. A player's name must go through
`plain` or `bold`. Labels, and the text of options, are never read as markup.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, Self

from bot.screens.controls import Control
from bot.words import board as words
from engine.gestures import Gesture
from render.scene import Look, Scene
from render.text import alt_text, text_board

MENU_OPTIONS = 25
"""The most that a menu in chat can hold."""

# Control characters, and the marks that reverse the direction of the text after them.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_ACTIVE = re.compile(r"[\\*_~|`<>\[\]:/#]")


class Style(Enum):
    GREY = auto()
    BLUE = auto()
    GREEN = auto()
    RED = auto()


@dataclass(frozen=True)
class Button:
    label: str
    control: Control
    style: Style = Style.GREY
    on: bool = True


@dataclass(frozen=True)
class Option:
    label: str
    args: Sequence[int]
    """Choosing it adds these to its menu's control."""
    detail: str = ""
    chosen: bool = False
    swatch: str = ""
    """The theme and number of suit colours to show a sample of in the browser, as "dark 4"."""


@dataclass(frozen=True)
class Menu:
    label: str
    control: Control
    options: Sequence[Option]


@dataclass(frozen=True)
class Field:
    """Its value is sent with whichever button is pressed."""

    name: str
    label: str
    options: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Note:
    """Small print."""

    text: str


@dataclass(frozen=True)
class Copy(Note):
    """Text that the browser offers to copy or send."""

    label: str
    done: str


@dataclass(frozen=True)
class Items:
    lines: Sequence[str]


@dataclass(frozen=True)
class Offer:
    """Something that can be done with an entry of a list."""

    label: str
    """For a button beside the entry, in the browser."""
    menu: str
    """For the menu of all the entries that offer it, in chat."""
    control: Control
    style: Style = Style.GREY


@dataclass(frozen=True)
class Entry:
    name: str
    detail: str
    at: int
    offers: Mapping[Offer, Sequence[int]]
    """Each with the arguments that mean this entry."""
    day: str = ""
    """Its date, for a menu in chat, where a timestamp is not read."""


@dataclass(frozen=True)
class Entries:
    entries: Sequence[Entry]
    offers: Sequence[Offer]


@dataclass(frozen=True)
class Picture:
    name: str
    draw: Callable[[], bytes]
    description: str
    in_words: Callable[[], str] | None = None
    """What it shows, for a player or a place that takes no pictures. None if the text says it."""


@dataclass(frozen=True, kw_only=True)
class Board(Picture):
    """
    A position that is no round. Chat shows its picture, and the browser lays it on the table.

    There the screen's title and subtitle head it, and its text and buttons lie beside the cards.
    """

    scene: Scene
    look: Look
    subject: str
    """The same for each position of one puzzle, or of one plan."""
    again: Control
    """What shows this position again."""
    moves: Mapping[Gesture, Control] = field(default_factory=dict)
    undo: Control | None = None
    rules: str = ""
    """Why a lawful move may not be among `moves`."""
    strip: Picture | None = None
    """For the browser to lay beside the cards. Chat's picture has it already."""

    @classmethod
    def of(
        cls,
        scene: Scene,
        look: Look,
        draw: Callable[[Scene, Look], bytes],
        *,
        name: str,
        again: Control,
        moves: Mapping[Gesture, Control] | None = None,
        undo: Control | None = None,
        rules: str = "",
        strip: Picture | None = None,
    ) -> Self:
        return cls(
            **vars(position_picture(scene, look, draw)),
            scene=scene,
            look=look,
            subject=name,
            again=again,
            moves=moves or {},
            undo=undo,
            rules=rules,
            strip=strip,
        )


@dataclass(frozen=True)
class Figures:
    """A grid, in which each row starts with its own head. Chat has no grids, and shows `card`."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    card: Picture


Buttons = list[Button]


@dataclass(frozen=True)
class Group:
    heading: str
    buttons: Buttons


@dataclass(frozen=True)
class Grid:
    """Each row starts with its own head."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Download:
    label: str
    name: str
    data: bytes


BrowserPart = Field | Group | Grid | Download
"""Chat leaves these out."""
Part = str | Note | Items | Entries | Figures | Picture | Menu | Buttons | BrowserPart


@dataclass(frozen=True)
class Screen:
    title: str
    """It may be empty, if the text speaks for itself."""
    parts: Sequence[Part]
    """From the top down. Chat has room for one picture and five rows, which it puts last."""
    subtitle: str = ""
    with_device_settings: bool = False
    """The page adds the settings that it keeps itself."""

    @property
    def board(self) -> Board | None:
        return next((part for part in self.parts if isinstance(part, Board)), None)


def confirm(title: str, question: str, keep: Button, label: str, agreed: Control) -> Screen:
    """The harmless answer comes first. It is grey, since green says "go ahead"."""
    return Screen(title, [question, [keep, Button(label, agreed, Style.RED)]])


def pager(control: Control, page: int, *, more: bool) -> Buttons:
    """Previous and Next, which put their page before the control's arguments."""
    if not page and not more:
        return []

    def to(label: str, other: int, on: bool) -> Button:
        return Button(label, control.with_args(other, *control.args), on=on)

    # On the first page, Previous points past Next: no two controls in a message may be the same.
    return [
        to(words.PREVIOUS(), page - 1 if page else 2, page > 0),
        to(words.NEXT(), page + 1, more),
    ]


def position_picture(scene: Scene, look: Look, draw: Callable[[Scene, Look], bytes]) -> Picture:
    return Picture(
        "table.png",
        lambda: draw(scene, look),
        alt_text(scene),
        lambda: text_board(scene.unremarked),
    )


def timestamp(at: int, form: Literal["d", "f", "R"]) -> str:
    """A date, a date and time, or how far off it is, in each reader's own time zone."""
    return f"<t:{at // 1000}:{form}>"


def bold(name: str) -> str:
    return f"**{plain(name)}**"


def plain(name: str) -> str:
    """A player's name, so that it cannot ping, link, format or reorder its line."""
    return isolated(_ACTIVE.sub(r"\\\g<0>", name).replace("@", "@\u200b"))


def isolated(name: str) -> str:
    """For where no markup is read. A right-to-left name would otherwise turn its neighbours."""
    return f"\u2068{_UNSEEN.sub('', name).strip() or '?'}\u2069"
