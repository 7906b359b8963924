"""The one connection that writes, on a thread of its own.

A trip to a thread costs more than a statement, so a tap's whole transaction makes one trip.
aiosqlite has no public call for that.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from bot.storage import seam
from bot.storage.seam import Connection, Row, Through
from bot.storage.sqlite.driver import FIRST_READ, uri
from bot.storage.sqlite.faults import translated
from bot.storage.sqlite.thread import JobThread

T = TypeVar("T")

_PRAGMAS = (
    # The writer waits in `when_unlocked`, where a wait can be cancelled and can be shared.
    "busy_timeout = 0",
    "foreign_keys = ON",
    "secure_delete = ON",
    # A commit is safe from a killed process but is not flushed, so a power cut can take the
    # latest ones. FULL would queue every tap behind a flush of the disk.
    "synchronous = NORMAL",
    "journal_size_limit = 16777216",
)


class Writer(Connection):
    """Its calls run in the order in which they were made."""

    _raw: sqlite3.Connection

    def __init__(self, path: Path, before_commit: Callable[[], None]) -> None:
        self._path = path
        self._before_commit = before_commit
        self._thread = JobThread("sqlite-writer")

    async def connect(self) -> None:
        await self._call(self._connect)

    async def disconnect(self) -> None:
        await asyncio.shield(self._call(self._raw.close))

    async def close(self) -> None:
        last = self._call(lambda: None)
        self._thread.close()
        await last

    async def run(self, sql: str, values: dict[str, Any]) -> list[Row]:
        return await self._call(self._fetch, sql, values)

    async def run_inside(self, sql: str, values: dict[str, Any]) -> list[Row]:
        return await self._call(self._fetch_inside, sql, values)

    async def commit(self) -> None:
        await self._call(self._commit)

    async def roll_back(self) -> None:
        # Shielded, so that it comes before the next transaction even if it is cancelled.
        await asyncio.shield(self._call(self._raw.rollback))

    def complete(self, work: Callable[[Connection], Awaitable[T]]) -> Awaitable[T]:
        """Queue `work` as one transaction."""
        return self._thread.run(partial(self._complete, work))

    def _call(self, function: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        async def call() -> T:
            with translated(self._path):
                return function(*arguments)

        return self._thread.run(call)

    # The rest runs on the thread.

    def _connect(self) -> None:
        self._raw = sqlite3.connect(
            uri(self._path, "rw"), uri=True, isolation_level=None, timeout=seam.LOCK_WAIT
        )
        try:
            self._raw.row_factory = sqlite3.Row
            self._fetch(FIRST_READ, {})
            for pragma in _PRAGMAS:
                self._fetch(f"PRAGMA {pragma}", {})
        except BaseException:
            self._raw.close()
            raise

    def _fetch(self, sql: str, values: dict[str, Any]) -> list[Row]:
        return self._raw.execute(sql, values).fetchall()

    def _fetch_inside(self, sql: str, values: dict[str, Any]) -> list[Row]:
        # SQLite rolls back by itself on a full disk. What followed would be saved on its own.
        if not self._raw.in_transaction:
            raise RuntimeError("The transaction has already ended.")
        with translated(self._path):
            return self._fetch(sql, values)

    async def _run_here(self, sql: str, values: dict[str, Any]) -> list[Row]:
        return self._fetch_inside(sql, values)

    def _commit(self) -> None:
        self._before_commit()
        self._raw.execute("COMMIT")

    async def _complete(self, work: Callable[[Connection], Awaitable[T]]) -> T:
        with translated(self._path):
            self._raw.execute("BEGIN IMMEDIATE")
            try:
                result = await work(Through(self._run_here))
                self._commit()
                return result
            finally:
                self._raw.rollback()  # nothing, after a commit
