"""
A thousand servers with one midnight: how fast their posts go out, and what that does to a tap.

    .venv/bin/python -m benchmarks.midnight [--servers N]

Each server had three players yesterday. The stand-in adds 100 ms to each request, and keeps
Discord's limit of 50 a second. Ten players tap at their ease before, during and after the posts.
"""

import argparse
import asyncio
import statistics
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from benchmarks.rig import cpu_seconds, machine, running
from bot.games.round.actions import PlaySteps
from bot.games.service import Games
from bot.model.players import Actor
from bot.storage.database import open_database
from bot.storage.interface import Connection, Database
from bot.storage.queries import schedules
from engine.moves import DRAW
from solver.client import Solver
from tests.e2e.crowd import Regular, gather_crowd
from tests.standin import Place

LATENCY = 0.1
_CALM_SECONDS = 15


async def _play_yesterday(database: Database, places: Sequence[Place]) -> None:
    games = Games(database, Solver(0), lambda: time.time() - 86_400)
    for place in places:
        await games.schedules.change(Actor(1, "Mo", place.guild_id), on=False, channel=place.id)
        for number in range(3):
            actor = Actor(place.id - (number << 40), f"Player {number}", place.guild_id)
            await games.contests.daily(actor)
            await games.act(actor, PlaySteps([DRAW] * (number + 1)))


async def _strike_midnight(database: Database, places: Sequence[Place]) -> None:
    async def make_due(db: Connection) -> None:
        for place in places:
            schedule = await schedules.get(db, place.guild_id)
            await schedules.put(db, replace(schedule, due_at=int(time.time() * 1000)))

    await database.write(make_due, key=None)


async def _taps(crowd: Sequence[Regular], enough: Callable[[], bool]) -> list[float]:
    """How long each took, in milliseconds, without the stand-in's delay."""
    times = []

    async def play(regular: Regular, pause: float) -> None:
        while not enough():
            await asyncio.sleep(pause)
            if regular.won:
                await regular.deal()
            times.append(1000 * ((await regular.tap()).seconds_to_answer - LATENCY))

    await asyncio.gather(*(play(one, 0.4 + n / 37) for n, one in enumerate(crowd)))
    return times


async def _calm_taps(crowd: Sequence[Regular]) -> list[float]:
    until = time.monotonic() + _CALM_SECONDS
    return await _taps(crowd, lambda: time.monotonic() > until)


async def main(servers: int) -> None:
    async with running() as bot:
        discord = bot.discord
        places = [discord.server() for _ in range(servers)]
        database = await open_database(f"sqlite:///{bot.data_dir / 'spiderbot.db'}")
        try:
            await bot.kill()  # it would close yesterday's deal
            await _play_yesterday(database, places)
            await bot.start()
            crowd = await gather_crowd(discord, 10)
            discord.faults.latency = LATENCY
            at_rest = cpu_seconds(bot)
            calm = await _calm_taps(crowd)
            a_tap = (cpu_seconds(bot) - at_rest) / len(calm)
            await _strike_midnight(database, places)
        finally:
            await database.close()
        await _taps(crowd, lambda: any(place.history for place in places))
        used = cpu_seconds(bot)
        busy = await _taps(crowd, lambda: all(place.history for place in places))
        used = cpu_seconds(bot) - used
        calm += await _calm_taps(crowd)

    sent = sorted(message.sent_at for place in places for message in place.messages)
    pictures = sum(len(message.attachments) for place in places for message in place.messages)
    peak = max(bisect_left(sent, at + 1) - index for index, at in enumerate(sent))
    refused = sum(request.status == 429 for request in discord.requests)
    seconds = sent[-1] - sent[0]
    print(machine())
    print(f"{len(sent)} posts, {pictures} with a picture, in {seconds:.0f} s")
    print(f"At most {peak} in a second, {refused} refused")
    a_post = (used - a_tap * len(busy)) / len(sent)
    print(f"CPU: {1000 * a_post:.1f} ms a post, which is that of {a_post / a_tap:.1f} taps")
    for name, cut in (("Median", 49), ("95th percentile", 94), ("99th percentile", 98)):
        before, during = (statistics.quantiles(times, n=100)[cut] for times in (calm, busy))
        print(f"{name} tap: {before:.1f} ms, {during:.1f} ms at midnight ({during / before:.2f})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=1000)
    asyncio.run(main(parser.parse_args().servers))
