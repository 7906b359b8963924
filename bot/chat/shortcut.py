"""
The request that answers nearly every tap, at less cost than through `response.edit_message`.

Sending the upload in one piece, and not asking for the message back, saves a seventh of a tap's
CPU. The body is the one that discord.py would send, and errors and retries are still its own.
"""

import secrets
from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.chat.message import Message, Upload


async def edit_tapped(interaction: discord.Interaction, message: Message) -> bool:
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    body = interaction_message_response_params(
        type=discord.InteractionResponseType.message_update.value,
        previous_allowed_mentions=interaction.client.allowed_mentions,
        **message.to_edit(),
    )
    session: Any = interaction.followup.session
    if message.upload and body.multipart:
        session = _InOnePiece(session, body.multipart[0]["value"], message.upload)
    await async_context.get().request(
        route, session, payload=body.payload, multipart=body.multipart, files=body.files
    )
    return True


class _InOnePiece:
    """Stands for a session in one request. aiohttp would build and write the form part by part."""

    def __init__(self, session: aiohttp.ClientSession, payload: str, upload: Upload) -> None:
        boundary = secrets.token_hex(16)
        head = (
            f"--{boundary}\r\nContent-Type: text/plain; charset=utf-8\r\n"
            f'Content-Disposition: form-data; name="payload_json"\r\n\r\n{payload}\r\n'
            f"--{boundary}\r\nContent-Type: application/octet-stream\r\n"
            f'Content-Disposition: form-data; name="files[0]"; filename="{upload.name}"\r\n\r\n'
        )
        self._session = session
        self._form: dict[str, Any] = {
            "headers": {"Content-Type": f"multipart/form-data; boundary={boundary}"},
            "data": b"".join((head.encode(), upload.data, f"\r\n--{boundary}--\r\n".encode())),
        }

    def request(self, method: str, url: str, **options: Any) -> Any:
        return self._session.request(method, url, **options | self._form)
