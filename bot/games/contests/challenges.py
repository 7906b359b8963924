"""What becomes of a challenge once it is made: its post is kept current, or it is called off."""

from typing import NamedTuple

from bot.games.codes import Refusal
from bot.games.contests.entering import Contests
from bot.games.errors import refused
from bot.games.limits import POST_LEASE_MS
from bot.games.store import Store
from bot.model.contests import Contest, Standings
from bot.model.days import DAY_MS
from bot.model.players import Actor
from bot.model.races import RACE_MINUTES
from bot.model.rounds import Kind
from bot.storage.interface import Connection, Lock
from bot.storage.queries import challenges, contests


class OpenChallenge(NamedTuple):
    id: int
    suits: int
    starter: str
    minutes_old: int
    kind: Kind = Kind.CHALLENGE


class PostEdit(NamedTuple):
    """A post to bring up to date. `due_at` tells this edit from one that was asked for later."""

    guild: int | None
    channel: int
    message: int
    standings: Standings
    due_at: int


class Challenges:
    def __init__(self, store: Store, contests: Contests) -> None:
        self._store, self._contests = store, contests

    async def posted(self, contest: int, channel: int, message: int) -> None:
        await self._store.write(
            Lock("contest", contest), lambda db: challenges.note_post(db, contest, channel, message)
        )

    async def withdraw(self, contest: int) -> None:
        """Nobody else could see it, so it does not count towards any limit."""
        await self._store.write(
            Lock("contest", contest), lambda db: challenges.withdraw(db, contest)
        )

    async def still_open(self, guild: int) -> list[OpenChallenge]:
        now = self._store.now()
        found = await challenges.still_open(self._store.db.slow, guild, now)
        return [
            OpenChallenge(one.id, one.suits, name, _age(one, now), one.kind) for one, name in found
        ]

    async def cancel(self, guild: int, contest: int) -> None:
        """Wins stand, and no streak ends for a round that is cut short."""
        store = self._store
        if not await store.write(
            Lock("contest", contest), lambda db: challenges.cancel(db, guild, contest, store.now())
        ):
            raise refused(Refusal.CHALLENGE_NOT_OPEN)

    async def due(self) -> list[int]:
        return await challenges.due(self._store.db.slow, self._store.now())

    async def take(self, contest: int) -> PostEdit | None:
        """None if another process has taken it."""
        now = self._store.now()
        until = now + POST_LEASE_MS
        taken = await self._store.write(
            Lock("contest", contest), lambda db: challenges.put_off(db, contest, now, until)
        )
        if taken is None or taken.channel is None or taken.message is None:
            return None
        standings = await self._contests.standings(Actor(0, "", taken.guild), contest)
        return PostEdit(taken.guild, taken.channel, taken.message, standings, until)

    async def begin_announcing(self, contest: int) -> bool:
        """Call before sending a closing message. False if one may have been sent already."""
        return await self._store.write(
            Lock("contest", contest), lambda db: contests.begin_announcing(db, contest)
        )

    async def not_announced(self, contest: int) -> None:
        """Discord has refused the closing message, so it is sure not to have been sent."""
        await self._store.write(
            Lock("contest", contest), lambda db: contests.note_unannounced(db, contest)
        )

    async def finish(self, edit: PostEdit, *, reachable: bool) -> None:
        """A post that shows the close, or that the bot cannot edit, is left to its buttons."""
        contest, now = edit.standings.contest, self._store.now()

        async def finish(db: Connection) -> None:
            if reachable and now >= edit.due_at:
                # It came so late that it may have replaced a newer edit by another process.
                await challenges.edit_again(db, contest, edit.channel, edit.message, now)
            elif edit.standings.closed or not reachable:
                await challenges.forget_post(db, contest)
            else:
                await challenges.edited(db, contest, edit.due_at)

        await self._store.write(Lock("contest", contest), finish)


def _age(contest: Contest, now: int) -> int:
    lasts = RACE_MINUTES * 60_000 if contest.kind is Kind.RACE else DAY_MS
    return max(0, now + lasts - contest.closes_at) // 60_000
