"""
The whole bot against the stand-in. A process takes seconds to start, so tests that need no
signal and no restart run the same parts in this process.
"""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

import discord as dpy
import pytest
import yarl

from bot.chat.client import SpiderClient
from bot.games import limits
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.host.settings import Settings
from bot.storage.database import open_database
from bot.storage.interface import Database
from bot.storage.locations import locate
from solver.client import Solver
from tests.by_hand import by_hand
from tests.standin import StandIn
from tests.standin.launch import without_the_five_second_wait

PATIENT = 6
"""In place of Discord's three seconds, so that a busy machine cannot fail a test."""


@dataclass
class Bot:
    client: SpiderClient
    games: Games
    database: Database
    log: pytest.LogCaptureFixture
    name: str = "here"

    async def idle(self):
        await self.client.router.drain(PATIENT)

    async def lines(self):
        """What the bot has logged since the last look, once it has finished what it was doing."""
        await self.idle()
        records = [r for r in self.log.records if r.name[:4] == "bot." or r.levelname == "ERROR"]
        self.log.clear()
        assert not [record for record in records if record.exc_info], "A traceback was logged"
        return [record.getMessage() for record in records]


@pytest.fixture
async def discord():
    async with StandIn(deadline=PATIENT) as standin:
        yield standin


@pytest.fixture
def ann(discord):
    return discord.player("Ann")


@pytest.fixture
def defers_after(monkeypatch):
    """Set how long the bot in this process works on an answer, and then on sending it."""

    def set_to(seconds, gives_up=PATIENT):
        monkeypatch.setattr("bot.chat.replies.reply.DEFER_AFTER", seconds)
        monkeypatch.setattr("bot.chat.replies.reply.GIVE_UP_AFTER", gives_up)

    return set_to


@pytest.fixture
def set_limits(monkeypatch):
    def set_to(**values):
        for name, value in values.items():
            monkeypatch.setattr(limits, name, value)

    return set_to


@pytest.fixture
async def start(discord, monkeypatch, caplog):
    """Start a bot in this process, on a database."""
    gateway = yarl.URL(discord.url).with_scheme("ws") / "gateway" / Bot.name
    monkeypatch.setattr(dpy.http.Route, "BASE", f"{discord.url}/api/v10")
    monkeypatch.setattr(dpy.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    monkeypatch.setattr(dpy.Client, "before_identify_hook", without_the_five_second_wait)
    caplog.set_level(logging.INFO)
    logged = []

    def note(record):
        logged.append(record.getMessage())
        return True

    async def hang_up(connection):
        connection.cancel()
        with suppress(asyncio.CancelledError):
            await connection

    async def started(url, solver=None):
        database = await open_database(url)
        parts.push_async_callback(database.close)
        games = Games(database, solver or Solver(0))
        client = await parts.enter_async_context(SpiderClient(Settings(), games, Metrics()))
        await client.login(discord.token)
        parts.push_async_callback(hang_up, asyncio.create_task(client.connect()))
        await discord.until(lambda: discord.commands and discord.gateway.connected(Bot.name))
        await discord.until(lambda: "Ready as" in caplog.text)
        bot = Bot(client, games, database, caplog)
        parts.push_async_callback(bot.idle)
        await bot.lines()
        return bot

    async with AsyncExitStack() as parts:
        caplog.handler.addFilter(note)
        parts.callback(caplog.handler.removeFilter, note)
        yield started
    text = "\n".join(logged)
    assert not [token for token in (discord.token, *discord.interactions) if token in text]


@pytest.fixture
async def bot(start, sqlite_url, defers_after):
    defers_after(PATIENT)
    return await start(sqlite_url)


@pytest.fixture
async def board(bot, ann):
    """Ann's public board, freshly dealt."""
    dealt = await ann.slash("deal", suits=4, number="1")
    await bot.idle()
    return dealt.message


@pytest.fixture
def other_program(sqlite_url):
    """A connection to the bot's file, as a host's own tool would have."""
    with by_hand(locate(sqlite_url)) as connection:
        yield connection
