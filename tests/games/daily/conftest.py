"""The bot's processes, inside this one, on the stand-in and with a clock that tests set."""

import asyncio
import contextlib
from datetime import datetime

import pytest

from bot.chat.client import SpiderClient
from bot.chat.posts.sending import Poster
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.host.settings import Settings
from bot.model.days import open_zone
from solver.client import Solver
from tests.chat.connection.conftest import discord, point_at
from tests.games.records.conftest import ann, bob, club, real_secrets
from tests.standin.world import snowflake

__all__ = ["ann", "bob", "club", "discord", "point_at", "real_secrets"]

AUCKLAND, LONDON, LOS_ANGELES = "Pacific/Auckland", "Europe/London", "America/Los_Angeles"


def local(text, zone):
    return int(datetime.fromisoformat(text).replace(tzinfo=open_zone(zone)).timestamp())


def posts_in(place):
    return [message for message in place.messages if message.origin is None and message.buttons]


def unmarked(text):
    return text.replace("\u2068", "").replace("\u2069", "")


async def set_up(club, guild, zone="UTC", channel=None, **settings):
    moderator = club.player("Mo", guild).actor
    moderator = type(moderator)(moderator.id, "Mo", guild, interaction=snowflake())
    await club.games.schedules.change(
        moderator, on=channel is not None, channel=channel, zone=zone, **settings
    )


@pytest.fixture
async def process(discord, club, monkeypatch):
    """Starts one, and gives its client with its `games` and its `herald`."""
    monkeypatch.setattr("bot.chat.posts.sending.GAP_SECONDS", 0)
    discord.global_limit = 10**6

    async with contextlib.AsyncExitStack() as running:

        async def start(database=None, **settings):
            games = Games(database or club.database, Solver(0), lambda: club.now)
            client = SpiderClient(Settings(**settings), games, Metrics())
            await running.enter_async_context(client)
            await client.login(discord.token)
            await client._syncing
            running.callback(asyncio.create_task(client.connect()).cancel)
            running.push_async_callback(client.router.drain, 30)
            await client.wait_until_ready()
            client.games, client.herald = games, Poster(client, games)
            running.push_async_callback(client.herald.close)
            return client

        yield start
