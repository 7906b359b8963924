"""A month in which all three servers change their clocks, with two processes that get killed."""

import asyncio
import random
import re
from collections import Counter
from datetime import date, timedelta
from itertools import takewhile

import pytest

from bot.storage.database import open_database
from tests.games.daily.conftest import (
    AUCKLAND,
    LONDON,
    LOS_ANGELES,
    local,
    posts_in,
    set_up,
    unmarked,
)

FIRST = date(2027, 3, 7)
DAYS = [FIRST + timedelta(n) for n in range(31)]
WIN = 87
# How far into the recorded win a player gets: each of these is a better result than the one before.
STOPS = (31, 45, 63, WIN)


class Server:
    def __init__(self, club, place, zone):
        self.place, self.zone = place, zone
        self.players = [club.player(name, place.guild_id) for name in ("Ann", "Bob", "Cat", "Dan")]
        self.results = {day: {} for day in DAYS}

    def order(self, day):
        return sorted(self.results[day], key=self.results[day].get, reverse=True)

    def expected(self, day):
        """The podium, streak and points for the post that follows this day."""
        back = [one for one in reversed(DAYS) if one <= day]
        streak = len(list(takewhile(lambda one: WIN in self.results[one].values(), back)))
        points = Counter()
        for one in back:
            if one.month == day.month:
                points.update(dict(zip(self.order(one), (5, 3, 2, 1), strict=False)))
        return self.order(day)[:3], streak, dict(points)


def read(post):
    text = unmarked(post.content)
    podium = re.findall(r"\*\*(\w+)\*\* · .* moves? · ", text)
    assert re.findall(r"Place \d: (\w+),", unmarked(post.text)) == podium
    points = {name: int(n) for name, n in re.findall(r"\*\*(\w+)\*\* · (\d+) point", text)}
    return podium, int(re.search(r"Server streak: \D*(\d+)", text)[1]), points


def kill_at_random(daily_posts, chance, kills):
    """Nothing more runs after a kill: before the post is sent, or before that is saved."""

    def mortal(name, step):
        async def run(*arguments):
            if chance.random() < 0.2:
                kills[name] += 1
                raise asyncio.CancelledError
            return await step(*arguments)

        return run

    for name in ("compose", "finish"):
        setattr(daily_posts, name, mortal(name, getattr(daily_posts, name)))


@pytest.mark.thorough
async def test_each_server_gets_one_right_post_a_day(discord, club, process, database_url):
    chance, kills = random.Random(14), Counter()
    servers = [Server(club, discord.server(), zone) for zone in (AUCKLAND, LONDON, LOS_ANGELES)]
    second = await open_database(database_url)
    bots = [await process(), await process(second)]
    for bot in bots:
        kill_at_random(bot.games.daily_posts, chance, kills)

    async def both_run():
        await asyncio.gather(*(bot.herald.post_all_due() for bot in bots), return_exceptions=True)

    async def begin(server, day):
        await set_up(club, server.place.guild_id, server.zone, server.place.id)

    async def evening(server, day):
        count = chance.choice((0, 1, 1, 2, 2, 4))
        for player, stop in zip(chance.sample(server.players, count), STOPS[::-1], strict=False):
            if stop != WIN or chance.random() < 0.8:
                await player.daily()
                await player.follow(stop=stop)
                server.results[day][player.name] = stop
        await both_run()
        assert len(posts_in(server.place)) == (day - FIRST).days

    async def midnight(server, day):
        killed = None
        while killed != kills.total():
            killed = kills.total()
            await both_run()
            club.wait(chance.choice((61, 600)))
            for post in posts_in(server.place):
                post.nonce = None  # Discord has forgotten it
        if chance.random() < 0.2:  # the host's clock is put back over midnight
            club.now = local(f"{day} 00:00", server.zone) - 30
            await both_run()
            club.wait(60)
            await both_run()

    events = [(local(f"{FIRST} 09:00", one.zone), begin, one, FIRST) for one in servers]
    for server in servers:
        events += [(local(f"{day} 23:59", server.zone), evening, server, day) for day in DAYS[:-1]]
        events += [(local(f"{day} 00:00", server.zone), midnight, server, day) for day in DAYS[1:]]
    try:
        for club.now, happen, server, day in sorted(events, key=lambda event: event[0]):
            await happen(server, day)
    finally:
        await second.close()

    assert min(kills["compose"], kills["finish"]) >= 10
    for server in servers:
        posts = posts_in(server.place)
        assert [re.search(r"\d{4}-\d\d-\d\d", post.content)[0] for post in posts] == [
            str(day) for day in DAYS[1:]
        ]
        assert [read(post) for post in posts] == [server.expected(day) for day in DAYS[:-1]]
