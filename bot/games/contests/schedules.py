"""Whose midnight ends a day, and what a server's moderators have set for its daily post."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.games.store import Store
from bot.model.contests import Schedule
from bot.model.days import UTC_ZONE, OwnZones, day_at, end_of
from bot.model.players import Actor
from bot.storage.interface import Connection, Lock
from bot.storage.queries import schedules, time_zones


class Calendar(NamedTuple):
    """How the days go in one place."""

    zone: str
    today: int
    schedule: Schedule | None


class Schedules:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def calendar(self, player: int, guild: int | None) -> Calendar:
        """The server's or, outside servers, the player's own."""
        db, schedule = self._store.db.quick, None
        if guild is None:
            own = await time_zones.own_zones(db, player)
            zone = own.current if own else UTC_ZONE
        else:
            schedule = await schedules.get(db, guild)
            zone = schedule.zone if schedule else UTC_ZONE
        return Calendar(zone, day_at(self._store.now(), zone), schedule)

    async def set_own_zone(self, player: int, zone: str) -> None:
        """The first holds for the past too. A later one leaves past days as they were."""

        async def change(db: Connection) -> None:
            old = await time_zones.own_zones(db, player)
            played = await time_zones.last_played(db, player)
            new = old.changed(zone, self._store.now(), played) if old else OwnZones(zone)
            await time_zones.set_own_zones(db, player, new)

        await self._store.write(Lock("player", player), change)

    async def get(self, guild: int) -> Schedule | None:
        return await schedules.get(self._store.db.quick, guild)

    async def change(self, moderator: Actor, *, on: bool, **settings: Any) -> Schedule:
        """Change fields of the server's `Schedule`. A post that is turned on starts at midnight."""
        guild = moderator.guild or 0

        async def change(db: Connection) -> Schedule:
            old, now = await schedules.get(db, guild) or Schedule(guild), self._store.now()
            new = replace(old, **settings, fault=None, told=False)
            today = day_at(now, new.zone)
            if not on:
                new = replace(new, due_at=None)
            elif old.due_at is None or (new.zone, new.channel) != (old.zone, old.channel):
                anchor = moderator.interaction or 0
                new = replace(new, since=today, anchor=anchor, due_at=end_of(today, new.zone))
            await schedules.put(db, new)
            for day in range(today - 1, today + 2):
                await schedules.prolong_rounds(db, new, day, now)
            return new

        await self._store.settle()
        return await self._store.write(Lock("server", guild), change)

    async def untold_fault(self, guild: int) -> Schedule | None:
        """The schedule, once, if something has turned its post off."""

        async def tell(db: Connection) -> Schedule | None:
            schedule = await schedules.get(db, guild)
            if not _untold(schedule) or schedule is None:
                return None
            await schedules.put(db, replace(schedule, told=True))
            return schedule

        if not _untold(await self.get(guild)):
            return None
        return await self._store.write(Lock("server", guild), tell)


def _untold(schedule: Schedule | None) -> bool:
    return schedule is not None and schedule.fault is not None and not schedule.told
