"""The client against the stand-in, in this process."""

import asyncio
import contextlib
import logging

import discord as dpy
import pytest
import yarl

from bot.chat.client import SpiderClient
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.host.settings import Settings
from bot.storage.database import open_database
from solver.client import Solver
from tests.standin import StandIn
from tests.standin.launch import without_the_five_second_wait


@pytest.fixture
def point_at(monkeypatch):
    def point(url):
        gateway = yarl.URL(url.replace("http", "ws")) / "gateway/test"
        monkeypatch.setattr(dpy.http.Route, "BASE", f"{url}/api/v10")
        monkeypatch.setattr(dpy.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)

    monkeypatch.setattr(dpy.Client, "before_identify_hook", without_the_five_second_wait)
    monkeypatch.setattr("bot.chat.connection.outage.FIRST_PAUSE", 0.01)
    return point


@pytest.fixture
async def discord(point_at):
    async with StandIn(deadline=30) as standin:
        point_at(standin.url)
        yield standin


@pytest.fixture
async def games(sqlite_url):
    database = await open_database(sqlite_url)
    yield Games(database, Solver(0))
    await database.close()


@pytest.fixture
def start(discord, games):
    """Log in and bring the commands up to date. `prepare` gets the client before that."""

    @contextlib.asynccontextmanager
    async def started(connect=False, prepare=None, token=discord.token, **settings):
        async with SpiderClient(Settings(**settings), games, Metrics()) as client:
            if prepare:
                await prepare(client)
            await client.login(token)
            await client._syncing
            client.running = asyncio.create_task(client.connect()) if connect else None
            yield client
            if connect:
                await client.router.drain(30)
                client.running.cancel()

    return started


@pytest.fixture
def warnings(caplog):
    """What the host has been warned of, none of it with a traceback."""

    def so_far():
        records = [record for record in caplog.records if record.levelno >= logging.WARNING]
        assert not [record for record in records if record.exc_info]
        return [record.getMessage() for record in records]

    return so_far
