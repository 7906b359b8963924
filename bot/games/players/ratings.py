"""
Each server's rating, replayed from its contests' results.

Nothing is stored, so no ruling, deletion or restore has a rating to correct. A process remembers
how far it has replayed, and checks that against the database each time that it is asked.
"""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.players.skill import Skill, heats, rate
from bot.games.store import Store
from bot.model.days import DAY_MS
from bot.model.players import Actor
from bot.model.ratings import HeadToHead, Rating, RatingChange
from bot.model.records import Place, Ranking
from bot.storage.interface import Lock
from bot.storage.queries import ratings
from bot.storage.queries.ratings import Closed
from bot.storage.queries.results import PAGE

_CONTESTS_AT_ONCE = 50
_RECENT = 50
"""How many of a server's contests keep their changes. An older one's are replayed again."""
_KEPT = 200_000
"""Entries in memory for all servers together, of about 150 bytes each."""


@dataclass
class _Replay:
    skills: dict[int, Skill] = field(default_factory=dict)
    changes: dict[int, dict[int, RatingChange]] = field(default_factory=dict)
    contests: int = 0
    checksum: int = 0

    def leads_to(self, history: Sequence[Closed]) -> bool:
        return _checksum(0, history[: self.contests]) == self.checksum

    def size(self) -> int:
        duels = sum(3 + len(skill.taken) for skill in self.skills.values())
        return 5 + duels + sum(map(len, self.changes.values()))


class Ratings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: dict[int, tuple[_Replay, int]] = {}
        """By server, each with its size, and the one asked for last at the end."""

    async def changes(self, guild: int | None, contest: int) -> Mapping[int, RatingChange]:
        """By player. Nothing for a contest that is open or is not rated."""
        if guild is None:
            return {}
        async with self._store.holding(Lock("ratings", guild)):
            history = await self._history(guild)
            ids = [one.contest for one in history]
            if contest not in ids:
                return {}
            if contest in ids[-_RECENT:]:
                return (await self._current(guild, history)).changes[contest]
            replay = _Replay()
            await self._extend(replay, guild, history[: ids.index(contest) + 1])
            return replay.changes[contest]

    async def of(self, guild: int | None, player: int) -> Rating | None:
        return (await self._all(guild)).get(player) if guild else None

    async def exist(self, guild: int | None) -> bool:
        return bool(guild and await self._all(guild))

    async def leaderboard(self, actor: Actor, page: int = 0) -> Ranking[Rating]:
        if actor.guild is None:
            raise refused(Refusal.LEADERS_NEED_SERVER)
        async with self._store.holding(Lock("reader", actor.id)):
            everyone = await self._all(actor.guild)
        order = sorted(everyone, key=lambda player: (-everyone[player].rating, player))
        last_page = max(0, len(order) - 1) // PAGE
        page = min(page, last_page)
        shown = order[page * PAGE : (page + 1) * PAGE]
        names = await ratings.names(self._store.db.slow, actor.guild, [*shown, actor.id])

        def place(player: int) -> Place[Rating]:
            name = names.get(player, "")
            return Place(order.index(player) + 1, player, name, everyone[player], clean=False)

        own = place(actor.id) if actor.id in everyone else None
        return Ranking([place(player) for player in shown], own, page, last_page + 1)

    async def head_to_head(self, guild: int | None, player: int, other: int) -> HeadToHead:
        """How often each finished ahead of the other. A reset leaves it, as it does standings."""
        store = self._store
        return await ratings.head_to_head(store.db.slow, guild, player, other, store.now())

    async def _all(self, guild: int) -> dict[int, Rating]:
        async with self._store.holding(Lock("ratings", guild)):
            replay = await self._current(guild, await self._history(guild))
            return {player: skill.shown for player, skill in replay.skills.items()}

    async def _history(self, guild: int) -> list[Closed]:
        return await ratings.closed_contests(self._store.db.slow, guild, self._store.now())

    async def _current(self, guild: int, history: Sequence[Closed]) -> _Replay:
        # It is taken out meanwhile, so that a fault cannot leave half a contest in memory.
        replay, _ = self._kept.pop(guild, (_Replay(), 0))
        if not replay.leads_to(history):
            replay = _Replay()
        await self._extend(replay, guild, history)
        excess = sum(size for _, size in self._kept.values()) - _KEPT
        while excess > 0:
            excess -= self._kept.pop(next(iter(self._kept)))[1]
        self._kept[guild] = replay, replay.size()
        return replay

    async def _extend(self, replay: _Replay, guild: int, history: Sequence[Closed]) -> None:
        while some := history[replay.contests : replay.contests + _CONTESTS_AT_ONCE]:
            orders = await ratings.entrants(self._store.db.slow, guild, some)
            for closed, order in orders.items():
                changes = replay.changes[closed.contest] = {}
                for heat in heats(order):
                    changes |= rate(replay.skills, heat, closed.closed_at // DAY_MS)
                    await asyncio.sleep(0)  # a tap waits for one heat at most
                if len(replay.changes) > _RECENT:
                    del replay.changes[next(iter(replay.changes))]
            replay.contests += len(some)
            replay.checksum = _checksum(replay.checksum, list(orders))


def _checksum(so_far: int, contests: Sequence[Closed]) -> int:
    for contest in contests:
        so_far = hash((so_far, contest))
    return so_far
