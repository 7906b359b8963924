"""The use cases, put together."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from bot.games.coach.practice import Practice
from bot.games.coach.puzzles import Puzzling
from bot.games.coach.reviewing import Reviewing
from bot.games.coach.second_try import SecondTries
from bot.games.contests.challenges import Challenges
from bot.games.contests.daily_posts import DailyPosts
from bot.games.contests.entering import Contests
from bot.games.contests.race_posts import RacePosts
from bot.games.contests.races import Races
from bot.games.contests.schedules import Schedules
from bot.games.limits import Pace
from bot.games.players.browser_access import Browsing
from bot.games.players.data_export import Exports
from bot.games.players.moderation import Moderation
from bot.games.players.profiles import Profiles
from bot.games.players.ratings import Ratings
from bot.games.players.records import Records
from bot.games.round.deal_pool import WinnableDeals
from bot.games.round.dealing import Dealing
from bot.games.round.playing import Playing
from bot.games.round.searching import Searches
from bot.games.shared.starting import Together
from bot.games.store import Store
from bot.storage.errors import StorageError
from bot.storage.interface import Database, Lock
from bot.storage.queries import upkeep
from solver.client import Solver

log = logging.getLogger(__name__)

_PRUNE_SECONDS = 60
_UPKEEP = Lock("upkeep", 0)


class Games:
    """Whoever opened the database and the solver closes them, after closing this."""

    def __init__(
        self, database: Database, solver: Solver, clock: Callable[[], float] = time.time
    ) -> None:
        self._store = store = Store(database, clock)
        self._chores: list[asyncio.Task[None]] = []
        self.pace = Pace()
        self.pool = WinnableDeals(store, solver)
        self.searches = Searches(solver, self.pace)
        self.playing = Playing(store, self.searches, self.pace)
        self.act, self.look = self.playing.act, self.playing.look
        self.dealing = Dealing(store, self.playing, self.pool)
        self.schedules = Schedules(store)
        self.ratings = Ratings(store)
        self.contests = Contests(store, self.playing, self.pool, self.schedules, self.ratings)
        self.races = Races(store, self.playing, self.contests, solver)
        self.race_posts = RacePosts(store, self.races)
        self.challenges = Challenges(store, self.contests)
        self.daily_posts = DailyPosts(store, self.contests, self.schedules)
        self.reviewing = Reviewing(store, self.playing, self.searches, solver)
        self.second_tries = SecondTries(solver)
        self.practice = Practice(store, self.playing)
        self.together = Together(store, self.playing)
        self.browsing = Browsing(store)
        self.exports = Exports(store, self.ratings)
        self.puzzling = Puzzling(store)
        self.records = Records(store)
        self.profiles = Profiles(store)
        self.moderation = Moderation(store)

    def start(self) -> None:
        """Start the background chores. No rule depends on their having run."""
        self._chores = [
            asyncio.create_task(c) for c in (self.pool.keep_full(), self._keep_pruned())
        ]

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)

    async def recall(self, name: str) -> str | None:
        return await upkeep.recall(self._store.db.quick, name)

    async def remember(self, name: str, value: str) -> None:
        await self._store.write(_UPKEEP, lambda db: upkeep.remember(db, name, value))

    async def revise(self, name: str, old: str | None, new: str) -> bool:
        """Remember `new` if the note is still `old`, and say whether it was."""
        return await self._store.write(_UPKEEP, lambda db: upkeep.revise(db, name, old, new))

    async def prune(self) -> None:
        """Drop expired markers and interaction ids, in batches between players' taps."""
        await self._store.settle()
        while await self._store.write(_UPKEEP, lambda db: upkeep.prune(db, self._store.now())):
            pass

    async def _keep_pruned(self) -> None:
        """Only after play, or when a marker expires: an idle bot sends no query."""
        store = self._store
        while True:
            await asyncio.sleep(_PRUNE_SECONDS)
            due = None
            try:
                await self.prune()
                due = await upkeep.next_marker_expiry(store.db.slow)
            except StorageError as error:
                log.warning("%s", error)
            store.written.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(None if due is None else (due - store.now()) / 1000):
                    await store.written.wait()
