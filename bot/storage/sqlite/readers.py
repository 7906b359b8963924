"""The connections that read."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.storage.errors import LostError
from bot.storage.interface import Connection, Row
from bot.storage.sqlite.driver import SqliteConnection, connect


class Readers(Connection):
    """Gives each read to a connection that is idle."""

    def __init__(self, path: Path, size: int, lost: Callable[[], LostError]) -> None:
        self._lost = lost
        self._path = path
        self._size = size
        self._all: list[SqliteConnection] = []
        self._idle: list[SqliteConnection] = []
        self._vacancies = asyncio.Semaphore(size)

    async def connect(self) -> None:
        for _ in range(self._size):
            self._all.append(SqliteConnection(await connect(self._path, "ro"), self._path))
        self._idle = self._all.copy()

    async def disconnect(self, *, interrupt: bool) -> None:
        self._idle = []
        while self._all:
            driver = self._all.pop().driver
            if interrupt:
                await driver.interrupt()
            await driver.close()

    async def run(self, sql: str, values: dict[str, Any]) -> list[Row]:
        if self._size == 1:
            # Its thread's own queue keeps the order, and runs a crowd's reads without a pause.
            return await self._available()[0].run(sql, values)
        async with self._vacancies:
            idle = self._available()
            reader = idle.pop()
            try:
                return await reader.run(sql, values)
            except asyncio.CancelledError:
                # The thread would run on, and the next read would queue behind it.
                with suppress(ValueError):  # already closed
                    await reader.driver.interrupt()
                raise
            finally:
                idle.append(reader)

    def _available(self) -> list[SqliteConnection]:
        if not self._idle:
            raise self._lost()
        return self._idle
