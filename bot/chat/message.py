"""A message before it is sent, and how discord.py wants it."""

import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import discord

from bot.chat.controls import ActionRow
from bot.words import delivery
from render.text import fitted

# Control characters, and the marks that reverse the direction of the text after them.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_ACTIVE = re.compile(r"[\\*_~|`<>\[\]:/#]")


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
        return {"content": self.text, "view": _Rows(self.rows), "files": self._files()}

    def to_edit(self) -> dict[str, Any]:
        """An edit drops the attachments that it does not list, so the old picture goes."""
        return {"content": self.text, "view": _Rows(self.rows), "attachments": self._files()}

    def _files(self) -> list[discord.File]:
        if self.upload is None:
            return []
        name, data, description = self.upload
        return [
            discord.File(io.BytesIO(data), name, description=description and fitted(description))
        ]


class _Rows(discord.ui.View):
    """Finished from the start, so that discord.py sends it and does not keep it."""

    def __init__(self, rows: Sequence[ActionRow]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": 1, "components": row} for row in self._rows if row]


@lru_cache(maxsize=512)
def plain(name: str) -> str:
    """A player's name, so that it cannot ping, link, format or reorder its line."""
    return isolated(_ACTIVE.sub(r"\\\g<0>", name).replace("@", "@\u200b"))


def isolated(name: str) -> str:
    """For where no markup is read. A right-to-left name would otherwise turn its neighbours."""
    return f"\u2068{_UNSEEN.sub('', name).strip() or '?'}\u2069"
