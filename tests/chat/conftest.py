"""The real bot on simcord's simulated Discord, with each request checked against the limits."""

import logging
import shutil
from dataclasses import dataclass, replace

import discord
import pytest

from bot.chat.client import SpiderClient
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.host.settings import Settings
from bot.model.players import Actor
from bot.storage.database import open_database
from bot.storage.locations import locate
from tests.games.conftest import Clock, ScriptedSolver
from tests.samples import lay_out, saved
from tests.standin.limits import check_body, walk

BLUE, GREY, GREEN = 1, 2, 3
"""Discord's numbers for a button's style."""


def unisolated(text):
    """Without the marks around each name, which no reader sees."""
    return text.replace("\u2068", "").replace("\u2069", "")


class Seen:
    """A message as it stands now."""

    def __init__(self, response):
        self.response = response

    id = property(lambda self: self.response.id)
    raw = property(lambda self: self.response.content)
    text = property(lambda self: unisolated(self.raw))
    private = property(lambda self: self.response.ephemeral)
    files = property(lambda self: self.response.attachments)
    rows = property(lambda self: [row["components"] for row in self.response.components])

    @property
    def buttons(self):
        return {p["label"]: p for p in walk(self.response.components) if p["type"] == 2}

    @property
    def menus(self):
        return [part for part in walk(self.response.components) if part["type"] in (3, 8)]

    @property
    def options(self):
        menus = [menu for menu in self.menus if not menu.get("disabled")]
        return {o["label"]: (menu, o) for menu in menus for o in menu.get("options", ())}

    @property
    def enabled(self):
        return [label for label, button in self.buttons.items() if not button.get("disabled")]


@dataclass(frozen=True)
class Person:
    """Each action gives the last message that it brought or changed."""

    world: "World"
    member: object
    channel: object

    @property
    def id(self):
        return self.member.id

    def at(self, channel):
        return replace(self, channel=channel)

    @property
    def messages(self):
        return self.channel.history(viewer=self.member)

    async def slash(self, name, /, **options):
        where = [] if self.channel.guild is None else [self.channel]
        return self._answer(await self.member.slash(*where, name, **options))

    async def suggestions(self, name, option, typed=""):
        return await self.member.autocomplete(self.channel, name, option, typed)

    async def tap(self, message, label):
        assert label in message.enabled, message.enabled
        return await self.press(message, message.buttons[label])

    async def press(self, message, button):
        """By its place, since two columns' buttons can read alike."""
        clicked = await self.member.click(message.response, custom_id=button["custom_id"])
        return self._answer(clicked, message)

    async def tap_as_posted(self, custom_id):
        """Tap a button with this id, as on an old message."""
        carrier = await self.slash("help")
        stored = self.world.env.backend.get_message(self.channel.id, carrier.id)
        button = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
        stored.components = [{"type": 1, "components": [button]}]
        return self._answer(await self.member.click(carrier.response, custom_id=custom_id), carrier)

    async def choose(self, message, start):
        menu, option = next(v for label, v in message.options.items() if label.startswith(start))
        return await self.select(message, menu, [option["value"]])

    async def select(self, message, menu, values):
        result = await self.member.select(message.response, values, custom_id=menu["custom_id"])
        return self._answer(result, message)

    async def type_line(self, message, line):
        opened = await self.member.click(message.response, label="Type moves")
        return self._answer(await self.member.submit_modal(opened, {"moves": line}), message)

    async def table(self):
        guild = self.channel.guild
        return await self.world.games.look(Actor(self.id, self.member.name, guild and guild.id))

    async def saved(self):
        return await saved(self.world.database, await self.table())

    async def sit_at(self, position):
        """A board with this position on it."""
        board = await self.slash("deal", suits=1, number="1")
        if "Keep playing" in board.buttons:
            await self.tap(board, "Deal #1, 1 suit")
        await lay_out(self.world.database, (await self.table()).id, position)
        return await self.slash("board")

    def _answer(self, result, tapped=None):
        assert result.acknowledged
        last = [result.response, *result.followups][-1]
        return Seen(last) if last else tapped


class World:
    def __init__(self, env, games, database, solver, clock):
        self.env, self.games, self.database = env, games, database
        self.solver, self.clock = solver, clock
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")

    def person(self, name, *, moderator=False):
        permissions = discord.Permissions(manage_guild=True)
        roles = [self.guild.create_role("Mods", permissions=permissions)] if moderator else []
        return Person(
            self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel
        )

    def in_dm(self, person):
        return Person(self, person.member.user, person.member.user.dm_channel)

    @property
    def requests(self):
        return self.env.http_requests


@pytest.fixture
async def parts(sqlite_url, migrated):
    shutil.copy(migrated, locate(sqlite_url))
    database, solver, clock = await open_database(sqlite_url), ScriptedSolver(), Clock()
    yield Games(database, solver, clock), database, solver, clock
    await database.close()


@pytest.fixture
def simcord_bot(parts):
    return SpiderClient(Settings(), parts[0], Metrics())


@pytest.fixture
def world(simcord_env, parts, caplog):
    yield World(simcord_env, *parts)
    for request in simcord_env.http_requests:
        check_body(request.method, request.path, request.json)
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


@pytest.fixture
def ann(world):
    return world.person("Ann")


@pytest.fixture
def bob(world):
    return world.person("Bob")


@pytest.fixture
def deal_one(monkeypatch):
    """The bot always picks deal 1, whose winning lines are known."""
    monkeypatch.setattr("bot.games.round.dealing.random_number", lambda **_: 1)
