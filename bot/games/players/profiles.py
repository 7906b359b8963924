"""A player's settings, posted boards, and deleting their data."""

from collections import OrderedDict
from dataclasses import dataclass

from bot.games.round.showing import kept_private
from bot.games.store import Store
from bot.model.players import Actor, Preferences
from bot.model.servers import ServerChoices
from bot.storage.interface import Connection, Lock
from bot.storage.queries import personal_data, players

_GREETED = 5000


@dataclass(frozen=True)
class Profile:
    preferences: Preferences
    last_suits: int
    public_channels: tuple[int, ...]
    private: bool
    """Whether replies here should be for the player alone."""
    server: ServerChoices


class Profiles:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._greeted: OrderedDict[tuple[int, int | None], str] = OrderedDict()

    async def greet(self, actor: Actor) -> None:
        """Keep a stored name current. A name that this process has just met costs no query."""
        key, store = (actor.id, actor.guild), self._store
        if self._greeted.get(key) != actor.name and await players.is_renamed(store.db.quick, actor):

            async def rename(db: Connection) -> None:
                if await players.is_renamed(db, actor):  # they may just have deleted their data
                    await players.rename(db, actor)

            await store.write(Lock("player", actor.id), rename)
        self._greeted[key] = actor.name
        self._greeted.move_to_end(key)
        if len(self._greeted) > _GREETED:
            self._greeted.popitem(last=False)

    async def get(self, actor: Actor) -> Profile:
        state = await players.state(self._store.db.quick, actor)
        private = state.preferences.private_boards or kept_private(actor, state)
        return Profile(
            state.preferences, state.last_suits, state.public_channels, private, state.server
        )

    async def language(self, player: int) -> str:
        return await players.language(self._store.db.quick, player)

    async def set(self, actor: Actor, **preferences: bool | str) -> Profile:
        """Change fields of `Preferences`."""
        if "four_colour" in preferences:
            preferences["colours_chosen"] = True
        await self._store.write(
            Lock("player", actor.id), lambda db: players.update(db, actor.id, **preferences)
        )
        return await self.get(actor)

    async def swap_board(self, player: int, channel: int, message: int | None) -> int | None:
        """Note the player's board in a channel, or that they have none. Returns the one before."""
        return await self._store.write(
            Lock("player", player), lambda db: players.swap_board(db, player, channel, message)
        )

    async def erase(self, player: int) -> None:
        """Delete in batches, so that a long history holds up nobody's tap."""
        store, lock = self._store, Lock("player", player)
        async with store.holding(lock):
            await store.settle()
            while await store.write(
                lock, lambda db: personal_data.erase_some(db, player, store.now())
            ):
                pass
