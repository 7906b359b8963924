"""How many players, rounds and servers a database has, today and in all."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bot.storage.interface import Connection, Database
from bot.storage.locations import Location, is_new, open_bulk
from bot.storage.migrations import fence
from bot.storage.migrations.migrate import stored_version

DAY_MS = 86_400_000
# Counting reads every round, so a monitor that asks more often gets the last answer.
_FRESH_SECONDS = 60


class Counts(NamedTuple):
    """Of those with a round. "Today" is since midnight UTC, and counts what was played in."""

    players: int = 0
    rounds: int = 0
    servers: int = 0
    players_today: int = 0
    rounds_today: int = 0
    servers_today: int = 0


def _midnight(now: float) -> int:
    return int(now * 1000) // DAY_MS * DAY_MS


async def count(db: Connection, now: float) -> Counts:
    [row] = await db.fetch(
        """SELECT count(DISTINCT player) AS players, count(*) AS rounds,
            count(DISTINCT guild) AS servers,
            count(DISTINCT player) FILTER (WHERE acted_at >= :today) AS players_today,
            count(*) FILTER (WHERE acted_at >= :today) AS rounds_today,
            count(DISTINCT guild) FILTER (WHERE acted_at >= :today) AS servers_today
        FROM rounds""",
        today=_midnight(now),
    )
    return Counts(**dict(row))


async def last_play(db: Connection) -> float:
    """In seconds since 1970, or 0 if there has been none."""
    [row] = await db.fetch("SELECT coalesce(max(acted_at), 0) AS at FROM rounds")
    return float(row["at"] / 1000)


class CachedCounts:
    """Counts for a monitor. It sends no query unless this process has written since the last."""

    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self._database = database
        self._clock = clock
        self._counts = Counts()
        self._taken_at = 0.0
        self._writes = -1
        self._one_at_a_time = asyncio.Lock()

    async def counts(self) -> Counts:
        async with self._one_at_a_time:
            now, writes = self._clock(), self._database.writes
            if writes != self._writes and abs(now - self._taken_at) >= _FRESH_SECONDS:
                self._counts = await count(self._database.slow, now)
                self._taken_at, self._writes = now, writes
        if _midnight(now) != _midnight(self._taken_at):
            return self._counts._replace(players_today=0, rounds_today=0, servers_today=0)
        return self._counts


@dataclass(frozen=True)
class Contents:
    counts: Counts
    last_play: float

    def __str__(self) -> str:
        return f"{counted(self.counts.players, 'player')}, {counted(self.counts.rounds, 'round')}"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


async def why_closed(location: Location) -> str | None:
    """What a file that `copy-db` has closed says to a bot."""
    if not isinstance(location, Path) or is_new(location):
        return None
    async with open_bulk(location) as database:
        return await fence.why_refused(database)


async def contents(location: Location) -> Contents:
    async with open_bulk(location) as database, database.reading():
        if await stored_version(database) == 0 or "rounds" not in await database.tables():
            return Contents(Counts(), 0)
        return Contents(await count(database, time.time()), await last_play(database))
