"""Keeps the open tables up to date with chat, other tabs and other processes."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.games.errors import StorageError
from bot.games.players.browser_access import Browsing
from bot.web.tab import CloseCode, Tab

log = logging.getLogger(__name__)

TABS_A_PLAYER = 8
TABS = 5000
_SECONDS = 0.5


class OpenTabs:
    """One query serves a hundred players, and none is sent while no table is open."""

    def __init__(self, browsing: Browsing) -> None:
        self._browsing = browsing
        self._tabs: dict[int, list[Tab]] = {}
        self._count = 0
        self._watching: asyncio.Task[None] | None = None

    @property
    def full(self) -> bool:
        return self._count >= TABS

    @contextmanager
    def watching(self, tab: Tab) -> Iterator[None]:
        player = tab.actor.id
        own = self._tabs.setdefault(player, [])
        own.append(tab)
        self._count += 1
        for oldest in own[:-TABS_A_PLAYER]:
            oldest.part(CloseCode.TOO_MANY_TABS)
        if self._watching is None:
            self._watching = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            self._count -= 1
            own.remove(tab)
            if not own:
                del self._tabs[player]
            if not self._tabs and self._watching:
                self._watching.cancel()
                self._watching = None

    def close_all(self) -> None:
        for own in self._tabs.values():
            for tab in own:
                tab.part(CloseCode.RESTARTING)

    async def _watch(self) -> None:
        failing = False
        while True:
            await asyncio.sleep(_SECONDS)
            # A tab that opens during the query is newer than its answer.
            watched = [tab for own in self._tabs.values() for tab in own]
            followed = {tab.followed for tab in watched if tab.followed}
            try:
                tab_states = await self._browsing.tab_states(list(self._tabs))
                revisions = await self._browsing.revisions(list(followed))
            except StorageError as error:
                if not failing:
                    log.warning("Open tables cannot be kept up to date. %s", error)
                failing = True
                continue
            failing = False
            for tab in watched:
                tab.compare(tab_states.get(tab.actor.id), revisions, self._browsing.now())
