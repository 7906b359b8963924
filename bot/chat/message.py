"""A message before it is sent, and how discord.py wants it."""

import io
import re
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.chat.controls import Row

NO_UPLOADS = (
    "-# This is text because pictures are refused here. A moderator can allow Attach Files."
)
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
    rows: Sequence[Row] = ()
    upload: Upload | None = None
    in_words: Callable[[], str] | None = None
    """What the upload shows, for a place that refuses it."""

    def as_text(self) -> "Message":
        words = self.in_words() if self.in_words else ""
        return replace(self, text=f"{self.text}\n{words}\n{NO_UPLOADS}", upload=None)

    def to_send(self) -> dict[str, Any]:
        return {"content": self.text, "view": _Rows(self.rows), "files": self._files()}

    def to_edit(self) -> dict[str, Any]:
        """An edit drops the attachments that it does not list, so the old picture goes."""
        return {"content": self.text, "view": _Rows(self.rows), "attachments": self._files()}

    async def answer_as_edit(self, interaction: discord.Interaction) -> bool:
        """
        What `response.edit_message` does, and how nearly every tap is answered.

        It saves a seventh of a tap's CPU, by sending the upload in one piece and by not asking
        for the message back. Errors and retries are still discord.py's.
        """
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
        body = interaction_message_response_params(
            type=discord.InteractionResponseType.message_update.value,
            previous_allowed_mentions=interaction.client.allowed_mentions,
            **self.to_edit(),
        )
        session: Any = interaction.followup.session
        if self.upload and body.multipart:
            session = _InOnePiece(session, body.multipart[0]["value"], self.upload)
        await async_context.get().request(
            route, session, payload=body.payload, multipart=body.multipart, files=body.files
        )
        return True

    def _files(self) -> list[discord.File]:
        if self.upload is None:
            return []
        name, data, description = self.upload
        return [discord.File(io.BytesIO(data), name, description=description)]


class _Rows(discord.ui.View):
    """Finished from the start, so that discord.py sends it and does not keep it."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": 1, "components": row} for row in self._rows if row]


class _InOnePiece:
    """Stands for a session in one request. aiohttp would build and write the form part by part."""

    def __init__(self, session: aiohttp.ClientSession, payload: str, upload: Upload) -> None:
        boundary = secrets.token_hex(16)
        part = f"--{boundary}\r\nContent-Disposition: form-data; name="
        head = (
            f'{part}"payload_json"\r\nContent-Type: application/json\r\n\r\n{payload}\r\n'
            f'{part}"files[0]"; filename="{upload.name}"\r\n'
            "Content-Type: application/octet-stream\r\n\r\n"
        )
        self._session = session
        self._form: dict[str, Any] = {
            "headers": {"Content-Type": f"multipart/form-data; boundary={boundary}"},
            "data": b"".join((head.encode(), upload.data, f"\r\n--{boundary}--\r\n".encode())),
        }

    def request(self, method: str, url: str, **options: Any) -> Any:
        return self._session.request(method, url, **options | self._form)


def plain(name: str) -> str:
    """A player's name, so that it cannot ping, link or format."""
    return _ACTIVE.sub(r"\\\g<0>", _UNSEEN.sub("", name)).replace("@", "@\u200b").strip() or "?"
