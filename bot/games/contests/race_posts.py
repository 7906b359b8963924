"""
What chat still owes each race, and whose turn it is to do it.

A turn is a few seconds in which one process alone edits a race's post, or announces its end. If
that process dies, the next turn finds the work undone.
"""

import zlib
from typing import NamedTuple

from bot.games.contests.race_state import all_done, race_of
from bot.games.contests.races import Races
from bot.games.store import Store
from bot.model.days import DAY_MS
from bot.model.races import Race, RaceSetup, RaceStage
from bot.storage.interface import Connection, Lock
from bot.storage.queries import races
from bot.storage.queries.races import SavedRace

EDIT_GAP_MS = 2500
"""Discord allows about five edits in five seconds in a channel, which races may share."""
CLOSING_TURN_MS = 10_000
LAST_MOVES_MS = 1000
"""After the end, for moves that were made in time and are still being saved."""
_LINGER_MS = 30_000
_GIVE_UP_MS = 3_600_000
_POSTS = Lock("race posts", 0)


class RacePost(NamedTuple):
    race: Race
    setup: RaceSetup
    channel: int | None
    message: int | None
    """None if it has no post, as against the bot."""
    due: bool
    resting: bool
    """It ended a while ago, so nothing is gained by looking at it each second."""


class RacePosts:
    def __init__(self, store: Store, racing: Races) -> None:
        self._store, self._races = store, racing

    @property
    def writes(self) -> int:
        """While this stays the same, no race has begun in this process."""
        return self._store.db.writes

    async def unfinished(self) -> list[RacePost]:
        """It deals and ends races whose time has come, and drops those long out of reach."""
        now, posts = self._store.now(), []
        for saved in await races.to_post(self._store.db.slow, now):
            race = race_of(saved, now)
            starts = race.stage is RaceStage.COUNTDOWN and now >= (race.starts_at or 0)
            if starts or all_done(saved, now):
                race = await self._races.look(race.contest)
            patience = _GIVE_UP_MS if race.stage is RaceStage.OVER else _LINGER_MS
            if now >= race.ends_at + (DAY_MS if saved.setup.by_channel else patience):
                await self.finish(race.contest)
            else:
                posts.append(_post(saved, race, now))
        return posts

    async def take(self, posts: list[RacePost]) -> list[RacePost]:
        """Those whose turn no other process has taken. One transaction serves them all."""
        now = self._store.now()

        async def take(db: Connection) -> list[RacePost]:
            taken = []
            for post in posts:
                until = now + (CLOSING_TURN_MS if post.race.over else EDIT_GAP_MS)
                if await races.take_turn(db, post.setup, _checksum(post.race), until):
                    taken.append(post)
            return taken

        return await self._store.write(_POSTS, take) if posts else []

    async def posted(
        self, contest: int, channel: int, message: int, language: str, *, by_channel: bool
    ) -> None:
        await self._store.write(
            Lock("contest", contest),
            lambda db: races.note_post(db, contest, channel, message, language, by_channel),
        )

    async def shut_out(self, contest: int) -> None:
        """The bot cannot use the channel after all, so only a token will do."""
        await self._store.write(_POSTS, lambda db: races.note_shut_out(db, contest))

    async def not_shown(self, contest: int) -> None:
        await self._store.write(_POSTS, lambda db: races.note_unshown(db, contest))

    async def finish(self, contest: int) -> None:
        """Nothing is kept of a race that was never dealt."""

        async def finish(db: Connection) -> None:
            await races.finish_posting(db, contest)
            await races.delete_undealt(db, contest)

        await self._store.write(Lock("contest", contest), finish)


def _post(saved: SavedRace, race: Race, now: int) -> RacePost:
    setup, message = saved.setup, saved.contest.message
    if race.over:
        owed = now >= race.ends_at + LAST_MOVES_MS
    else:
        owed = message is not None and setup.showing != _checksum(race)
    due = owed and now >= (setup.edit_after or 0)
    resting = race.over and now >= race.ends_at + _LINGER_MS
    return RacePost(race, setup, saved.contest.channel, message, due, resting)


def _checksum(race: Race) -> int:
    return zlib.crc32(repr((race.stage.value, race.invited, race.racers)).encode()) + 1
