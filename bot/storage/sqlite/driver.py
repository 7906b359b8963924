"""Connections to an SQLite file, and waiting for its lock."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import aiosqlite

from bot.storage import interface
from bot.storage.errors import BusyError, NewerError
from bot.storage.interface import Connection, Row
from bot.storage.migrations import fence
from bot.storage.migrations.migrate import latest_version
from bot.storage.sqlite.faults import translated

T = TypeVar("T")

# The first read may meet another process's recovery, so it comes while there is a busy timeout.
FIRST_READ = "SELECT count(*) FROM sqlite_master"
_LATER_MIGRATIONS = f"SELECT 1 FROM {interface.LEDGER} WHERE version > {fence.FUNCTION}()"


def uri(path: Path, mode: str) -> str:
    """No mode used here creates a file."""
    # `as_uri` puts a Windows share where SQLite expects an empty host.
    text = path.as_uri()
    if not text.startswith("file:///"):
        text = text.replace("file://", "file:////", 1)
    return f"{text}?mode={mode}"


async def connect(path: Path, mode: str, *pragmas: str) -> aiosqlite.Connection:
    with translated(path):
        driver = await aiosqlite.connect(
            uri(path, mode), uri=True, isolation_level=None, timeout=interface.LOCK_WAIT
        )
        try:
            driver.row_factory = sqlite3.Row
            await driver.execute_fetchall(FIRST_READ)
            version = latest_version()
            await driver.create_function(fence.FUNCTION, 0, lambda: version)
            # Some builds of SQLite let no trigger call a program's function unless told to.
            for pragma in ("trusted_schema = ON", *pragmas):
                await driver.execute_fetchall(f"PRAGMA {pragma}")
        except BaseException:
            await driver.close()
            raise
    return driver


class SqliteConnection(Connection):
    def __init__(self, driver: aiosqlite.Connection, path: Path) -> None:
        self.driver = driver
        self.path = path

    async def run(self, sql: str, values: dict[str, Any]) -> list[Row]:
        try:
            with translated(self.path):
                return cast("list[Row]", await self.driver.execute_fetchall(sql, values))
        except sqlite3.OperationalError as error:
            # A statement that names a column which a later release dropped never meets the fence.
            with suppress(sqlite3.Error):
                if await self.driver.execute_fetchall(_LATER_MIGRATIONS):
                    raise NewerError(str(self.path)) from error
            raise


async def when_unlocked(attempt: Callable[[], Awaitable[T]], deadline: float) -> T:
    """Try until another process lets go of the database, and at least once."""
    pause = 0.001
    while True:
        try:
            return await attempt()
        except BusyError:
            if time.monotonic() >= deadline:
                raise
        await asyncio.sleep(pause)
        pause = min(pause * 2, 0.01)
