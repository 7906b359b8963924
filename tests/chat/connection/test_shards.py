"""Logging in to the gateway: which shards, and how often."""

import asyncio
import contextlib
import logging
import time
from collections import Counter
from types import SimpleNamespace

import discord as dpy
import pytest
import simcord

from bot.chat.client import SpiderClient
from bot.chat.connection import login_pacing
from bot.chat.connection.login import ConnectionFailedError, TokenRejectedError, plain_errors
from bot.host.metrics import Metrics
from bot.host.settings import Settings


@pytest.fixture
def waits(monkeypatch):
    """Each wait for a turn, with its seconds and the event that ends it. No clock does."""
    waiting = []

    async def sleep(seconds):
        over = asyncio.Event()
        waiting.append((seconds, over))
        await over.wait()

    monkeypatch.setattr(login_pacing, "asyncio", SimpleNamespace(sleep=sleep))
    return waiting


def end(waits):
    while waits:
        seconds, over = waits.pop()
        assert seconds >= 5
        over.set()


async def test_processes_that_start_together_take_turns(discord, start, waits):
    gateway = discord.gateway
    gateway.max_concurrency = 2
    async with contextlib.AsyncExitStack() as processes:
        for shard in range(6):
            process = start(connect=True, shard_count=6, shard_ids=(shard,))
            await processes.enter_async_context(process)
        for turn in (1, 2, 3):
            await discord.until(lambda: len(gateway.connected()) + len(waits) == 6)
            groups = Counter(session.shard % 2 for session in gateway.connected())
            assert groups == {0: turn, 1: turn}
            end(waits)


@pytest.mark.parametrize(("age", "waited"), [(6, True), (3600, False), (-3600, False)])
async def test_only_a_recent_claim_is_waited_out(discord, games, waits, age, waited):
    await games.remember("turn", f"{time.time() - age} 00")
    turn = asyncio.create_task(login_pacing.take_turn(games, "turn"))
    await discord.until(lambda: waits or turn.done())
    assert bool(waits) == waited
    end(waits)
    await turn


async def test_joining_and_leaving_a_server_are_logged(discord, start, caplog):
    caplog.set_level(logging.INFO)
    async with start(connect=True) as client:
        await discord.until(lambda: client.connected)
        assert "Joined" not in caplog.text
        place = await discord.invite()
        joined = f"Joined server {place.guild_id}, 'Card room'. Servers: 2."
        await discord.until(lambda: joined in caplog.text)
        await discord.kick(place)
        await discord.until(lambda: f"Left server {place.guild_id}" in caplog.text)


@pytest.mark.parametrize(
    ("settings", "shards"),
    [({}, [(0, 2), (1, 2)]), ({"shard_count": 4, "shard_ids": (1, 3)}, [(1, 4), (3, 4)])],
)
async def test_shards_follow_the_settings_or_discords_advice(discord, start, settings, shards):
    discord.gateway.recommended_shards = 2
    async with start(connect=True, **settings) as client:
        await discord.until(lambda: client.connected)
        sessions = discord.gateway.connected()
        assert [(session.shard, session.shard_count) for session in sessions] == shards
        assert {session.intents for session in sessions} == {dpy.Intents(guilds=True).value}
        await client.stop_listening()
        assert not client.connected


@pytest.mark.parametrize(
    ("code", "error"), [(4004, TokenRejectedError), (4011, ConnectionFailedError)]
)
async def test_being_thrown_off_the_gateway_is_a_plain_error(discord, start, code, error):
    async with start(connect=True) as client:
        await discord.until(lambda: client.connected)
        await discord.gateway.drop(code=code)
        with pytest.raises(error), plain_errors():
            await client.running


async def test_a_bot_that_has_started_too_often_waits(discord, start, games, caplog):
    discord.gateway.logins = 600
    async with start(connect=True):
        await discord.until(lambda: "before connecting" in caplog.text)
    assert discord.gateway.logins == 600

    await games.remember(f"login:{discord.bot.id}:0", str(time.time() - 3600))
    async with start(connect=True):
        await discord.until(discord.gateway.connected)


@pytest.mark.parametrize("shards", [1, 4, 16])
def test_a_day_of_crashes_stays_under_discords_limit(shards):
    clock, remaining, waits = 0, 1000, []
    while clock < 86_400:
        reset_after = (86_400 - clock) * 1000
        limits = dpy.SessionStartLimits(
            total=1000, remaining=remaining, reset_after=reset_after, max_concurrency=1
        )
        waits.append(login_pacing.login_gap(limits, shards))
        clock += waits[-1] + 1
        remaining -= shards
    assert remaining > 0
    assert not any(waits[: 250 // shards])


async def test_it_runs_under_simcord(games):
    client = SpiderClient(Settings(), games, Metrics())
    async with simcord.run(client):
        assert "deal" in [command.name for command in await client.tree.fetch_commands()]
