"""Statistics, history and leaderboards."""

from datetime import UTC, datetime

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.store import Store
from bot.model.players import Actor
from bot.model.records import Measure, ModeStats, Ranking, ReviewedRound
from bot.model.rounds import Summary
from bot.storage.interface import Lock
from bot.storage.queries import results, reviews, rounds, servers

_REVIEWS_SHOWN = 30


class Records:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def stats(self, actor: Actor, player: int | None = None) -> list[ModeStats]:
        """All of the actor's own rounds; of another player's, only those dealt in this server."""
        own = player is None or player == actor.id
        if not own and actor.guild is None:
            raise refused(Refusal.STATS_NEED_SERVER)
        async with self._store.holding(Lock("reader", actor.id)):
            db, guild = self._store.db.slow, None if own else actor.guild
            return await results.mode_stats(db, player or actor.id, guild, self._store.now())

    async def reviewed(self, player: int) -> list[ReviewedRound]:
        """The player's latest rounds that have been reviewed, oldest first."""
        async with self._store.holding(Lock("reader", player)):
            return await reviews.latest(self._store.db.slow, player, _REVIEWS_SHOWN)

    async def history(self, actor: Actor, count: int, skip: int = 0) -> list[Summary]:
        await self._store.settle()
        return await rounds.recent(self._store.db.quick, actor.id, self._store.now(), count, skip)

    async def open_rounds(self, actor: Actor) -> list[Summary]:
        await self._store.settle()
        # It reads the player's whole history, which must not keep a tap waiting.
        return await rounds.still_open(self._store.db.slow, actor.id, self._store.now())

    async def leaderboard(
        self, actor: Actor, suits: int, measure: Measure, *, month: bool, page: int = 0
    ) -> Ranking[int]:
        if actor.guild is None:
            raise refused(Refusal.LEADERS_NEED_SERVER)
        db = self._store.db
        since = await servers.fresh_at(db.quick, actor.guild)
        if month:
            today = datetime.fromtimestamp(self._store.now() // 1000, UTC)
            first = datetime(today.year, today.month, 1, tzinfo=UTC)
            since = max(since, int(first.timestamp()) * 1000)
        # One at a time for a server, so that a huge one cannot take every reader and every core.
        # Each player has one place in its queue, so nobody waits for all of another's requests.
        holding = self._store.holding
        async with holding(Lock("reader", actor.id)), holding(Lock("leaderboards", actor.guild)):
            return await results.leaderboard(
                db.slow, actor.guild, suits, measure, since, actor.id, page
            )
