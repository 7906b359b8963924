"""
What a server's daily post says, and whose turn it is to send it.

A process notes a day before it sends the post, and puts the server's next turn off for a minute,
again and again for as long as Discord keeps the post waiting. If it dies, whoever takes that turn
finds the note, and must look in the channel before sending.
"""

import asyncio
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from bot.games.codes import PostFault
from bot.games.contests.entering import Contests
from bot.games.contests.schedules import Schedules
from bot.games.limits import POST_LEASE_MS
from bot.games.store import Store
from bot.model.contests import Schedule, Standings
from bot.model.days import day_at, end_of, month_start
from bot.model.players import Actor
from bot.model.records import Ranking
from bot.storage.interface import Connection, Lock
from bot.storage.queries import contests, results, schedules
from engine.grades import Grade

QUIET_DAYS = 7
GLANCE_SECONDS = 5.0
"""How often a sleeper looks at the clock, which can be set meanwhile. That needs no query."""

_STREAK_WINDOW = 64
_PASSES_TOLD = 3


class PostTurn(NamedTuple):
    schedule: Schedule
    day: int
    maybe_sent: bool


@dataclass(frozen=True)
class Recap:
    """A day that has ended, in one server or for one player outside servers."""

    day: int
    suits: int
    standings: Standings | None
    """None if nobody anywhere asked for the deal."""
    points: Ranking[int] | None = None
    """For the day's month."""
    server_streak: int = 0
    passes: tuple[tuple[str, str], ...] = ()
    """The names of who went ahead in points that day, and of the best player whom each passed."""


@dataclass(frozen=True)
class DailyPost:
    day: int
    suits: int
    grade: Grade | None
    closes_at: int
    yesterday: Recap


class DailyPosts:
    def __init__(self, store: Store, games: Contests, zones: Schedules) -> None:
        self._store, self._contests, self._zones = store, games, zones

    async def yesterday(self, actor: Actor, suits: int | None = None) -> Recap:
        here = await self._zones.calendar(actor.id, actor.guild)
        day = here.today - 1
        mode = suits or await self._contests.usual_mode(actor, here, day)
        return await self._recap(actor, day, mode, here.schedule)

    async def due(self) -> list[int]:
        """The servers whose turn has come."""
        return await schedules.due(self._store.db.slow, self._store.now())

    async def sleep(self) -> None:
        """Until a post or an edit is due, or play or the clock may have changed when that is."""
        store = self._store
        writes, since = store.db.writes, store.now()
        due_at = await schedules.next_due(store.db.slow)
        while True:
            left = GLANCE_SECONDS if due_at is None else (due_at - since) / 1000
            await asyncio.sleep(min(max(left, GLANCE_SECONDS / 50), GLANCE_SECONDS))
            now = store.now()
            if store.db.writes != writes or now < since or (due_at is not None and now >= due_at):
                return
            since = now

    async def take(self, guild: int) -> PostTurn | None:
        """Today's post, however many days were missed. None if it is done or another's to do."""

        async def take(db: Connection) -> PostTurn | None:
            schedule, now = await schedules.get(db, guild), self._store.now()
            if schedule is None or not schedules.is_due(schedule, now):
                return None
            day = day_at(now, schedule.zone)
            done = await schedules.is_done(db, guild, day)
            if done or day == schedule.since:
                await schedules.put(db, replace(schedule, due_at=end_of(day, schedule.zone)))
                return None
            if done is None:
                await schedules.begin_day(db, schedule, day)
            schedule = replace(schedule, due_at=now + POST_LEASE_MS)
            await schedules.put(db, schedule)
            return PostTurn(schedule, day, maybe_sent=done is not None)

        return await self._store.write(Lock("server", guild), take)

    async def prolong(self, turn: PostTurn) -> PostTurn:
        """Keep the turn for another minute, unless someone has had a later word."""
        guild = turn.schedule.guild

        async def prolong(db: Connection) -> PostTurn:
            schedule = await schedules.get(db, guild)
            if schedule is None or schedule.due_at != turn.schedule.due_at:
                return turn
            schedule = replace(schedule, due_at=self._store.now() + POST_LEASE_MS)
            await schedules.put(db, schedule)
            return turn._replace(schedule=schedule)

        return await self._store.write(Lock("server", guild), prolong)

    async def compose(self, turn: PostTurn) -> DailyPost | None:
        """None after a week with no player."""
        (schedule, day, _), db = turn, self._store.db.slow
        week = range(day - QUIET_DAYS, day + 1)
        if schedule.since < week[0] and not await schedules.days_played(
            db, schedule.guild, week, won=False
        ):
            return None
        suits, before = [await schedules.featured(db, schedule, one) for one in (day, day - 1)]
        deal = await self._contests.deal_of(day, suits, 0)
        recap = await self._recap(Actor(0, "", schedule.guild), day - 1, before, schedule)
        return DailyPost(day, suits, deal.grade, end_of(day, schedule.zone), recap)

    async def finish(
        self, turn: PostTurn, message: int | None = None, fault: PostFault | None = None
    ) -> None:
        """The day's post was sent as `message`, or never will be. A `fault` turns the post off."""
        guild = turn.schedule.guild

        async def finish(db: Connection) -> None:
            await schedules.end_day(db, guild, turn.day)
            schedule = await schedules.get(db, guild)
            if schedule is None or schedule.due_at != turn.schedule.due_at:
                return  # a moderator, or a process that took over, has had a later word
            if fault:
                schedule = replace(schedule, due_at=None, fault=str(fault), told=False)
            else:
                due_at = end_of(turn.day, schedule.zone)
                schedule = replace(schedule, due_at=due_at, anchor=message or schedule.anchor)
            await schedules.put(db, schedule)

        await self._store.write(Lock("server", guild), finish)

    async def _recap(self, actor: Actor, day: int, suits: int, schedule: Schedule | None) -> Recap:
        db = self._store.db.slow
        contest = await contests.daily(db, suits, day)
        standings = await self._contests.standings(actor, contest.id) if contest else None
        if actor.guild is None:
            return Recap(day, suits, standings)
        month = range(month_start(day), day + 1)
        usual = schedule.suits if schedule else suits
        points = await results.points(db, actor.guild, usual, month, actor.id)
        passes: tuple[tuple[str, str], ...] = ()
        if len(month) > 1 and len(points.places) > 1:
            before = await results.points(db, actor.guild, usual, month[:-1], actor.id)
            passes = tuple(islice(_passes(before, points), _PASSES_TOLD))
        streak = await self._server_streak(actor.guild, day)
        return Recap(day, suits, standings, points, streak, passes)

    async def _server_streak(self, guild: int, last: int) -> int:
        day = last
        while True:
            window = range(day - _STREAK_WINDOW + 1, day + 1)
            won = await schedules.days_played(self._store.db.slow, guild, window, won=True)
            while day in won:
                day -= 1
            if day in window:
                return last - day


def _passes(before: Ranking[int], after: Ranking[int]) -> Iterator[tuple[str, str]]:
    was = {place.player: place.place for place in before.places}
    for index, one in enumerate(after.places):
        for other in after.places[index + 1 :]:
            if was.get(other.player, math.inf) < was.get(one.player, math.inf):
                yield one.name, other.name
                break
