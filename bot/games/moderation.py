"""What a server's moderators can do. The front end checks who is one."""

from collections.abc import Sequence

from bot.games.store import Store
from bot.storage import guilds


class Moderation:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def set_removed(self, guild: int, player: int, *, removed: bool) -> bool:
        """Keep a player off leaderboards and standings, or restore them. False if so already."""
        return await self._store.write(
            player, lambda db: guilds.set_removed(db, guild, player, removed)
        )

    async def find_players(
        self, guild: int, text: str, *, removed: bool, count: int = 25
    ) -> list[tuple[int, str]]:
        """Ids and names, also of players who have left."""
        return await guilds.find_players(self._store.db.slow, guild, text, removed, count)

    async def start_afresh(self, guild: int) -> None:
        after = self._store.now() + 1
        await self._store.write(guild, lambda db: guilds.start_afresh(db, guild, after))

    async def choose_channels(self, guild: int, channels: Sequence[int]) -> None:
        """Make play private outside these channels. With none, it may be public anywhere."""
        await self._store.write(guild, lambda db: guilds.choose_channels(db, guild, channels))
