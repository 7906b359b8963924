"""A message before it is sent: made from a screen, and handed over as discord.py wants it."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, assert_never

import discord

from bot.screens.controls import Control, dotted
from bot.screens.screen import (
    MENU_OPTIONS,
    Button,
    Download,
    Entries,
    Field,
    Figures,
    Grid,
    Group,
    Items,
    Menu,
    Note,
    Option,
    Part,
    Picture,
    Screen,
    Style,
    timestamp,
)
from bot.words import delivery
from render.text import fitted

_STYLES = {
    Style.GREY: discord.ButtonStyle.secondary,
    Style.BLUE: discord.ButtonStyle.primary,
    Style.GREEN: discord.ButtonStyle.success,
    Style.RED: discord.ButtonStyle.danger,
}
_LONGEST_LABEL = 100
_BUTTONS_A_ROW = 5


@dataclass(frozen=True)
class ChannelMenu:
    label: str
    control: Control
    chosen: Sequence[int]


@dataclass(frozen=True)
class Link:
    """A button that opens a page. Whoever can see its message can open it."""

    label: str
    url: str


ActionRow = Sequence[Button] | Menu | ChannelMenu | Link


class Upload(NamedTuple):
    name: str
    data: bytes
    description: str | None = None


@dataclass(frozen=True)
class Message:
    text: str
    rows: Sequence[ActionRow] = ()
    upload: Upload | None = None
    in_words: Callable[[], str] | None = None
    """What the upload shows, for a place that refuses it. None if the text says it already."""

    def as_text(self) -> "Message":
        lines = [self.text, self.in_words()] if self.in_words else [self.text]
        return replace(self, text="\n".join([*lines, f"-# {delivery.NO_UPLOADS()}"]), upload=None)

    def to_send(self) -> dict[str, Any]:
        return {"content": self.text, "view": self._view(), "files": self._files()}

    def to_edit(self) -> dict[str, Any]:
        """An edit drops the attachments that it does not list, so the old picture goes."""
        return {"content": self.text, "view": self._view(), "attachments": self._files()}

    def _view(self) -> discord.ui.View:
        """It is stopped from the start, so that discord.py sends it and does not keep it."""
        view = discord.ui.View(timeout=None)
        for index, row in enumerate(filter(None, self.rows)):
            for item in _items(row):
                item.row = index
                view.add_item(item)
        view.stop()
        return view

    def _files(self) -> list[discord.File]:
        if self.upload is None:
            return []
        name, data, description = self.upload
        return [
            discord.File(io.BytesIO(data), name, description=description and fitted(description))
        ]


def drawn(screen: Screen, *, text_only: bool = False) -> Message:
    """With `text_only`, a picture that can be put into words is."""
    heading = " · ".join(filter(None, [screen.title and f"**{screen.title}**", screen.subtitle]))
    lines = [heading] if heading else []
    lines += [line for part in screen.parts for line in _lines(part)]
    upload = in_words = None
    for part in screen.parts:
        picture = part.card if isinstance(part, Figures) else part
        if not isinstance(picture, Picture):
            continue
        if picture.in_words and text_only:
            lines.append(picture.in_words())
        else:
            upload = Upload(picture.name, picture.draw(), picture.description)
            in_words = picture.in_words
    rows = [row for part in screen.parts for row in _rows(part)]
    return Message("\n".join(lines), rows, upload, in_words)


def in_fives(buttons: Sequence[Button]) -> list[ActionRow]:
    return [buttons[at : at + _BUTTONS_A_ROW] for at in range(0, len(buttons), _BUTTONS_A_ROW)]


def _lines(part: Part) -> list[str]:
    match part:
        case str():
            return [part]
        case Note(text):
            return [f"-# {text}"]
        case Items(lines):
            return [f"- {line}" for line in lines]
        case Entries(entries):
            return [f"{timestamp(one.at, 'd')} · {one.name} · {one.detail}" for one in entries]
        case Figures() | Picture() | Field() | Group() | Grid() | Download() | Menu() | list():
            return []
        case _:
            assert_never(part)


def _rows(part: Part) -> Iterator[ActionRow]:
    if isinstance(part, list):
        yield from in_fives(part)
    elif isinstance(part, Menu):
        yield part
    elif isinstance(part, Entries):
        for offer in part.offers:
            # No two options may have the same value, as they would for a deal played twice.
            options: dict[Sequence[int], Option] = {}
            for entry in part.entries:
                if args := entry.offers.get(offer):
                    detail = " · ".join(filter(None, [entry.day, entry.detail]))
                    options.setdefault(args, Option(entry.name, args, detail))
            if options:
                yield Menu(offer.menu, offer.control, list(options.values()))


def _items(row: ActionRow) -> Sequence[discord.ui.Item[discord.ui.View]]:
    if isinstance(row, Menu):
        return [_select(row)]
    if isinstance(row, Link):
        return [discord.ui.Button(label=row.label, url=row.url)]
    if isinstance(row, ChannelMenu):
        return [_channel_select(row)]
    return [
        discord.ui.Button(
            label=one.label,
            custom_id=str(one.control),
            style=_STYLES[one.style],
            disabled=not one.on,
        )
        for one in row
    ]


def _select(menu: Menu) -> discord.ui.Select[discord.ui.View]:
    """With no options it is greyed out, not dropped, so that the rows under it stay put."""
    options = [
        discord.SelectOption(
            label=fitted(one.label, _LONGEST_LABEL),
            value=dotted(one.args),
            description=fitted(one.detail, _LONGEST_LABEL) or None,
            default=one.chosen,
        )
        for one in menu.options[:MENU_OPTIONS] or [Option(menu.label, [0])]
    ]
    return discord.ui.Select(
        custom_id=str(menu.control),
        placeholder=menu.label,
        options=options,
        disabled=not menu.options,
    )


def _channel_select(menu: ChannelMenu) -> discord.ui.ChannelSelect[discord.ui.View]:
    kind = discord.ChannelType
    return discord.ui.ChannelSelect(
        custom_id=str(menu.control),
        placeholder=menu.label,
        channel_types=[kind.text, kind.voice, kind.news, kind.forum],
        min_values=0,
        max_values=MENU_OPTIONS,
        required=False,
        default_values=[discord.Object(channel) for channel in menu.chosen],
    )
