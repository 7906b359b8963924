"""Letting a browser in: a link that works once is swapped for a cookie. Only hashes are kept."""

import hashlib
import secrets
from collections.abc import Sequence

from bot.games.store import Store
from bot.model.days import DAY_MS
from bot.model.players import Actor
from bot.model.tabs import Holder, TabState
from bot.storage.interface import Connection, Lock
from bot.storage.queries import passes
from bot.storage.queries.passes import PassKind

LINK_MINUTES = 5
COOKIE_DAYS = 30
"""Since it was last used."""


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Browsing:
    """Anyone can make it look a secret up, so it reads on connections that no tap waits for."""

    def __init__(self, store: Store) -> None:
        self._store, self.now = store, store.now
        self.address: str | None = None
        """Where players open the table, if the host serves one."""

    async def link(self, actor: Actor, place: str = "") -> str:
        """The secret is in the fragment, which a preview does not send. `place` names a server."""
        secret, expires_at = secrets.token_urlsafe(), self._store.now() + LINK_MINUTES * 60_000
        holder = Holder(actor, place, expires_at)
        await self._store.write(
            Lock("player", actor.id),
            lambda db: passes.issue(db, PassKind.LINK, hashed(secret), holder),
        )
        return f"{self.address}/#{secret}"

    async def enter(self, link_secret: str) -> str | None:
        """Spend a link for a cookie. None if it is spent, too old or unknown."""
        store, link, cookie = self._store, hashed(link_secret), secrets.token_urlsafe()
        holder = await passes.holder(store.db.slow, PassKind.LINK, link, store.now())
        if holder is None:
            return None

        async def swap(db: Connection) -> str | None:
            if not await passes.end(db, link):
                return None
            lasting = holder._replace(expires_at=store.now() + COOKIE_DAYS * DAY_MS)
            await passes.issue(db, PassKind.COOKIE, hashed(cookie), lasting)
            return cookie

        return await store.write(Lock("player", holder.actor.id), swap)

    async def holder(self, cookie_hash: str) -> Holder | None:
        """Asking renews the cookie, with one write a day at most."""
        store, now = self._store, self._store.now()
        holder = await passes.holder(store.db.slow, PassKind.COOKIE, cookie_hash, now)
        until = now + COOKIE_DAYS * DAY_MS
        if holder and holder.expires_at <= until - DAY_MS:
            lock = Lock("player", holder.actor.id)
            await store.write(lock, lambda db: passes.renew(db, cookie_hash, until))
        return holder

    async def sign_out(self, player: int) -> None:
        """In every browser, so that one that was left signed in can be shut out from another."""
        await self._store.write(Lock("player", player), lambda db: passes.end_all(db, player))

    async def revisions(self, ids: Sequence[int]) -> dict[int, int]:
        return await passes.revisions(self._store.db.slow, ids)

    async def tab_states(self, players: Sequence[int]) -> dict[int, TabState]:
        return await passes.tab_states(self._store.db.slow, players, self._store.now())
