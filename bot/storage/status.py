"""What the data commands say about a database. Nothing here creates or upgrades one."""

import time
from dataclasses import dataclass
from pathlib import Path

from bot.storage import census, fence
from bot.storage.census import Counts
from bot.storage.migrate import stored_version
from bot.storage.urls import Location, is_new, open_bulk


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
        return Contents(await census.count(database, time.time()), await census.last_play(database))
