"""Each start leaves Discord with the bot's commands, whatever it had."""

import asyncio

import discord as dpy
import pytest
from discord import app_commands

from bot.chat.client import SpiderClient, compare_commands
from bot.host.metrics import Metrics
from bot.host.settings import Settings


async def nothing(interaction: dpy.Interaction, size: app_commands.Range[int, 0, 9] = 0):
    pass


def with_novel(german=None):
    class German(app_commands.Translator):
        async def translate(self, string, locale, context):
            return german if locale is dpy.Locale.german and string.message == "New" else None

    async def prepare(client):
        client.tree.command(name="novel", description="New")(nothing)
        if german:
            await client.tree.set_translator(German())

    return prepare


async def test_commands_are_sent_only_when_they_or_their_translations_change(discord, start):
    changes = [None, with_novel(), with_novel("Neu"), with_novel("Ganz neu")]
    for syncs, prepare in enumerate(changes, 1):
        for _ in range(2):
            async with start(prepare=prepare):
                assert discord.count("sync") == syncs
    assert discord.commands["novel"]["description_localizations"] == {"de": "Ganz neu"}
    assert discord.commands["deal"]["integration_types"] == [0, 1]
    assert discord.commands["deal"]["contexts"] == [0, 1, 2]


TAMPERING = {
    "missing: /deal": lambda held: held.pop("deal"),
    "not this bot's: /ping": lambda held: held.update(ping=held["draw"] | {"name": "ping"}),
    "out of date: /deal": lambda held: held["deal"]["options"].pop(),
    "out of date: /draw": lambda held: held["draw"].update(default_member_permissions="0"),
    "out of date: /board": lambda held: held["board"].update(contexts=[0]),
}


@pytest.mark.parametrize("finding", TAMPERING)
async def test_what_other_code_overwrote_is_found_and_repaired(discord, start, games, finding):
    settings = Settings(token=discord.token)
    async with start():
        TAMPERING[finding](discord.commands)
    assert str(await compare_commands(settings, games)) == finding
    assert (discord.count("sync"), discord.gateway.logins) == (1, 0)
    async with start():
        assert not await compare_commands(settings, games)


async def test_with_activities_on_the_commands_register_and_the_entry_point_stays(discord, start):
    discord.turn_on_activities()
    before = discord.commands["launch"]
    for _ in range(2):
        async with start():
            assert "deal" in discord.commands
    after = discord.commands["launch"]
    assert after | {"version": None} == before | {"version": None}
    assert [request.status for request in discord.requests if request.route == "sync"] == [200]


async def test_activities_turned_on_in_the_middle_of_a_start(discord, start):
    async def turn_on():
        await discord.until(lambda: discord.count("sync"))
        discord.turn_on_activities()

    discord.faults.delay("sync", 0.1)
    turning = asyncio.create_task(turn_on())
    async with start():
        await turning
    assert {"deal", "launch"} <= set(discord.commands)
    assert 50240 in [request.code for request in discord.requests]


@pytest.mark.parametrize("route", ["commands", "sync"])
async def test_a_sync_that_meets_an_outage_is_tried_again(discord, start, warnings, route):
    discord.faults.fail(route, status=503)
    async with start():
        assert "deal" in discord.commands
    (line,) = warnings()
    assert "Slash commands were not updated" in line


async def test_a_refused_sync_stops_nothing(discord, start, warnings):
    discord.faults.fail("sync", 50035)
    async with start(connect=True):
        await discord.until(discord.gateway.connected)
    (line,) = warnings()
    assert "50035" in line


async def test_a_rate_limited_sync_does_not_hold_up_the_login(discord, games, monkeypatch):
    monkeypatch.setattr("bot.chat.client._SYNC_PATIENCE", 0.05)
    discord.faults.rate_limit("sync", retry_after=3600)
    async with SpiderClient(Settings(), games, Metrics()) as client:
        await asyncio.wait_for(client.login(discord.token), 30)
    assert discord.commands == {}


@pytest.mark.parametrize("portal", [{}, {"integration_types_config": {}}])
async def test_an_application_without_user_install_gets_its_commands(discord, start, games, portal):
    discord.user_install, discord.portal = False, portal
    async with start():
        assert {tuple(c["integration_types"]) for c in discord.commands.values()} == {(0,)}
    assert not await compare_commands(Settings(token=discord.token), games)


async def test_moderate_is_offered_only_in_servers_that_have_the_bot(discord, start):
    async with start():
        moderate, deal = discord.commands["moderate"], discord.commands["deal"]
    assert (moderate["contexts"], moderate["integration_types"]) == ([0], [0])
    assert (deal["contexts"], deal["integration_types"]) == ([0, 1, 2], [0, 1])
