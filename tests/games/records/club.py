"""Players, a clock and a bot whose deals can be foreseen, for tests that read as stories."""

import itertools
import json
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from bot.games.round.actions import AskHint, typed
from bot.games.round.dealing import Order
from bot.games.service import Games
from bot.model.players import Actor
from bot.model.records import Measure
from solver.client import Solver
from tests.samples import exported, saved

HOME, AWAY, DM = 7001, 7002, None
MINUTE, HOUR, DAY = 60, 3600, 86_400

_WINS = json.loads((Path(__file__).parents[2] / "cases/wins.json").read_text())
LINES = {(win["suits"], int(win["deal"])): win["line"].split() for win in _WINS}
# In any mode, five draws leave no move in the one and only idle moves in the other.
LOSER, DEAD_END, FIVE_DRAWS = 136, 273, "d d d d d"


def moment(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


class Club:
    def __init__(self, database, solver=None):
        self.now = moment("2027-01-15 12:00")
        self.next_number = 1
        self.interactions = itertools.count(1)
        self._ids = itertools.count(880_000_000_000_000_001)
        self.start(database, solver)

    def start(self, database, solver=None):
        """A new process, which knows only what the database holds."""
        self.database = database
        self.games = Games(database, solver or Solver(0), lambda: self.now)

    def pick(self, *, secret=False):
        return self.next_number

    async def saved(self, table):
        return await saved(self.database, table)

    async def number(self, table):
        """Even while it is secret."""
        return (await self.saved(table)).number

    def wait(self, seconds):
        self.now += seconds

    def wait_until(self, text):
        self.now = moment(text)

    def player(self, name, guild=HOME):
        return Player(self, next(self._ids), name, guild)


@dataclass(frozen=True)
class Player:
    club: Club
    id: int
    name: str
    guild: int | None
    channels: tuple[int, ...] = ()

    @property
    def games(self):
        return self.club.games

    @property
    def actor(self):
        return Actor(self.id, self.name, self.guild, self.channels, next(self.club.interactions))

    def at(self, guild, **changes):
        return replace(self, guild=guild, **changes)

    async def deal(self, number=1, suits=1, *, chosen=False):
        """Deal, agreeing to leave the round before. Unless it is `chosen`, the bot picks."""
        self.club.next_number = number
        await self.games.profiles.set(self.actor, suggestions=False)
        order = Order(suits, number if chosen else None)
        table = await self.games.dealing.deal(self.actor, order)
        if table.news.question:
            table = await self.games.dealing.deal(self.actor, order, table.seen)
        return table

    async def play(self, line):
        table = await self.games.act(self.actor, typed(line))
        assert table.news.refusal is None
        return table

    async def look(self, table=None):
        return await self.games.look(self.actor, table and table.id)

    async def follow(self, start=0, stop=None):
        """Play part of the recorded win of the round last shown."""
        row = await self.club.saved(await self.look())
        return await self.play(" ".join(LINES[row.suits, row.number][start:stop]))

    async def win(self, number=1, suits=1, *, seconds=10, chosen=False):
        await self.deal(number, suits, chosen=chosen)
        self.club.wait(seconds)
        return await self.follow()

    async def lose(self, *, chosen=False):
        await self.deal(LOSER, chosen=chosen)
        self.club.wait(10)
        return await self.play(FIVE_DRAWS)

    async def hint(self, *, sure=False):
        return await self.games.act(self.actor, AskHint(sure=sure))

    async def daily(self, number=1, suits=1):
        self.club.next_number = number
        return await self.games.contests.daily(self.actor, suits, sure=True)

    async def challenge(self, number=1, suits=1):
        self.club.next_number = number
        return (await self.games.contests.challenge(self.actor, suits)).contest

    async def race(self, *guests):
        """One that has just been dealt."""
        races = self.games.races
        contest = (await races.open(self.actor, 1)).contest
        for guest in guests:
            await races.join(guest.actor, contest)
        await races.start(self.actor, contest)
        self.club.wait(5)
        await races.look(contest)
        return contest

    async def join(self, contest):
        return await self.games.contests.join(self.actor, contest)

    async def standings(self, contest, page=0):
        return await self.games.contests.standings(self.actor, contest, page)

    async def listed(self, contest):
        return [place.name for place in (await self.standings(contest)).ranking.places]

    async def stats(self, suits=1, of=None):
        modes = await self.games.records.stats(self.actor, of and of.id)
        return next(mode for mode in modes if mode.suits == suits)

    async def ranking(self, measure=Measure.WINS, suits=1, *, month=False, page=0):
        return await self.games.records.leaderboard(
            self.actor, suits, measure, month=month, page=page
        )

    async def leaders(self, measure=Measure.WINS, suits=1, *, month=False):
        ranking = await self.ranking(measure, suits, month=month)
        return [(place.name, place.value) for place in ranking.places]

    async def export(self):
        return await exported(self.games, self.id)

    async def erase(self):
        await self.games.profiles.erase(self.id)
