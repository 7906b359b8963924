"""Work on a whole SQLite file."""

import sqlite3
import time
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.storage import interface
from bot.storage.errors import CorruptError, StorageError
from bot.storage.interface import Batch, Bulk, quoted
from bot.storage.sqlite.driver import SqliteConnection, connect, when_unlocked
from bot.storage.sqlite.faults import translated
from bot.storage.sqlite.files import create_file, exists, with_logs

# A new file has no write-ahead log yet. Its commit is the removal of a journal, which only EXTRA
# flushes.
_PRAGMAS = ("secure_delete = ON", "synchronous = EXTRA", "fullfsync = ON")


class SqliteBulk(SqliteConnection, Bulk):
    """Foreign keys are checked once, before the commit, so that a migration can rebuild a table."""

    dialect = "sqlite"

    def __init__(self, driver: aiosqlite.Connection, path: Path) -> None:
        super().__init__(driver, path)
        self.name = str(path)

    @asynccontextmanager
    async def _atomic(self, begin: str, deadline: float) -> AsyncIterator[None]:
        try:
            await when_unlocked(lambda: self.execute(begin), deadline)
            yield
            await self.execute("COMMIT")
        except BaseException:
            with translated(self.path):
                await self.driver.rollback()
            raise

    def reading(self) -> AbstractAsyncContextManager[None]:
        return self._atomic("BEGIN", deadline=0)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[None]:
        async with self._atomic("BEGIN IMMEDIATE", time.monotonic() + interface.BULK_LOCK_WAIT):
            yield
            if await self.fetch("SELECT 1 FROM pragma_foreign_key_check LIMIT 1"):
                raise StorageError(
                    f"{self.name} would hold rows that refer to missing ones, so it is left as it "
                    "was: restore a sound backup."
                )

    async def script(self, sql: str) -> None:
        # The driver's `executescript` would commit first.
        statement = ""
        for piece in sql.split(";"):
            statement += piece + ";"
            if sqlite3.complete_statement(statement):
                await self.execute(statement)
                statement = ""
        await self.execute(statement)

    async def tables(self) -> list[str]:
        rows = await self.fetch(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        )
        return [row["name"] for row in rows]

    async def columns(self, table: str) -> list[str]:
        rows = await self.fetch("SELECT name FROM pragma_table_info(:table)", table=table)
        return [row["name"] for row in rows]

    async def read(self, table: str, columns: list[str]) -> AsyncGenerator[Batch, None]:
        query = f"SELECT {quoted(*columns)} FROM {quoted(table)}"
        with translated(self.path):
            async with self.driver.execute(query) as cursor:
                while rows := await cursor.fetchmany(interface.BATCH_ROWS):
                    yield [tuple(row) for row in rows]

    async def write(self, table: str, columns: list[str], rows: AsyncIterable[Batch]) -> None:
        marks = ", ".join("?" * len(columns))
        insert = f"INSERT INTO {quoted(table)} ({quoted(*columns)}) VALUES ({marks})"
        async for batch in rows:
            with translated(self.path):
                await self.driver.executemany(insert, batch)

    async def check_integrity(self) -> None:
        if (await self.fetch("PRAGMA integrity_check(1)"))[0]["integrity_check"] != "ok":
            raise CorruptError(self.name)


@asynccontextmanager
async def open_bulk(path: Path, *, write: bool) -> AsyncIterator[Bulk]:
    """Without `write`, the file stays the same byte for byte."""
    if write:
        create_file(path)
    elif not exists(path):
        raise StorageError(f"There is no database at {path}: check the path.")
    # On closing, a connection that may write folds a leftover log into the file. One that may
    # not leaves an empty log behind where there was none.
    read_only = not write and exists(with_logs(path)[1])
    driver = await connect(path, "ro" if read_only else "rw", *_PRAGMAS)
    try:
        yield SqliteBulk(driver, path)
    except sqlite3.Error as error:
        raise StorageError(
            f"{path} refused the work ({error}) and is left as it was: undo any change made to "
            "its tables by hand, or restore a backup."
        ) from error
    finally:
        await driver.interrupt()  # or a cancelled backup would run to its end first
        await driver.close()
