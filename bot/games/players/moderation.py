"""What a server's moderators can do. The front end checks who is one."""

import re
from collections.abc import Sequence

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.store import Store
from bot.model.servers import ListedResult
from bot.storage.interface import Connection, Lock
from bot.storage.queries import challenges, servers


class Moderation:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def set_removed(self, guild: int, player: int, *, removed: bool) -> bool:
        """Keep a player off leaderboards and standings, or restore them. False if so already."""

        async def change(db: Connection) -> bool:
            await challenges.edit_all_by(db, guild, self._store.now())
            return await servers.set_removed(db, guild, player, removed)

        return await self._store.write(Lock("player", player), change)

    async def results(
        self, guild: int, player: int, *, struck: bool, count: int, skip: int = 0
    ) -> list[ListedResult]:
        """What a player has on this server's leaderboards and standings, or has had struck."""
        db = self._store.db.slow
        return await servers.listed_results(
            db, guild, player, struck=struck, count=count, skip=skip
        )

    async def set_struck(self, guild: int, player: int, round_id: int, *, struck: bool) -> None:
        """Take one result off, or put it back. Its player keeps it in their own statistics."""

        async def change(db: Connection) -> None:
            if not await servers.set_struck(db, guild, player, round_id, struck):
                raise refused(Refusal.RESULT_GONE)
            await challenges.edit_all_by(db, guild, self._store.now())

        await self._store.write(Lock("round", round_id), change)

    async def find_players(
        self, guild: int, text: str, *, removed: bool, count: int = 25
    ) -> list[tuple[int, str]]:
        """Ids and names, also of players who have left."""
        return await servers.find_players(self._store.db.slow, guild, text, removed, count)

    async def identify(self, guild: int, text: str, *, removed: bool) -> int:
        """From a mention, an id, a suggestion, or a name that only one player has."""
        text = text.strip()
        if match := re.fullmatch(r"<@!?([0-9]{1,19})>", text):
            return _checked(int(match[1]))
        # A name can look like an id or a label. Where it does, neither is taken.
        named = await self._named(guild, text, removed) or await self._named(
            guild, text.removeprefix("@"), removed
        )
        written = re.fullmatch(r"(?:.* \(([0-9]{15,19})\)|([0-9]{15,19}))", text)
        meant = {*named, int(written[1] or written[2])} if written else set(named)
        if len(meant) != 1:
            raise refused(Refusal.SEVERAL_PLAYERS if meant else Refusal.NO_SUCH_PLAYER)
        return _checked(meant.pop())

    async def _named(self, guild: int, name: str, removed: bool) -> list[int]:
        found = await self.find_players(guild, name, removed=removed)
        return [player for player, known in found if known.casefold() == name.casefold()]

    async def choose(self, guild: int, choice: str, *, on: bool) -> None:
        """Change a field of `ServerChoices`."""
        await self._store.write(
            Lock("server", guild), lambda db: servers.choose(db, guild, choice, on)
        )

    async def start_afresh(self, guild: int) -> None:
        after = self._store.now() + 1
        await self._store.write(
            Lock("server", guild), lambda db: servers.start_afresh(db, guild, after)
        )

    async def choose_channels(self, guild: int, channels: Sequence[int]) -> None:
        """Make play private outside these channels. With none, it may be public anywhere."""
        await self._store.write(
            Lock("server", guild), lambda db: servers.choose_channels(db, guild, channels)
        )


def _checked(player: int) -> int:
    if player >= 2**63:
        raise refused(Refusal.NO_SUCH_PLAYER)
    return player
