from types import SimpleNamespace

import aiohttp
import discord
import pytest
from aiohttp import test_utils, web
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.chat.controls import Control, Verb, button
from bot.chat.message import Message, Upload
from bot.chat.shortcut import edit_tapped


@pytest.mark.parametrize("upload", [None, Upload("table.png", bytes(range(256)), 'The "8♥"')])
async def test_it_sends_the_bytes_that_discord_py_would(monkeypatch, upload):
    received = []

    async def record(request):
        kind, _, boundary = request.headers["Content-Type"].partition("; boundary=")
        body = await request.read()
        received.append((request.path, kind, body.replace(boundary.encode(), b"")))
        return web.Response(status=204)

    app = web.Application()
    app.router.add_post("/{path:.*}", record)
    message = Message("**Änn**\r\n--", [[button("1→6", Control(Verb.DRAW))]], upload)
    mentions = discord.AllowedMentions.none()
    async with test_utils.TestServer(app) as server, aiohttp.ClientSession() as session:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("/api")))
        client, followup = (
            SimpleNamespace(allowed_mentions=mentions),
            SimpleNamespace(session=session),
        )
        await edit_tapped(
            SimpleNamespace(id=1, token="t", client=client, followup=followup), message
        )
        params = interaction_message_response_params(
            type=7, previous_allowed_mentions=mentions, **message.to_edit()
        )
        await async_context.get().create_interaction_response(
            1, "t", session=session, params=params
        )
    ours, theirs = received
    assert ours == theirs
