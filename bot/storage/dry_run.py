"""A database on which the real use cases can run and leave nothing, for `doctor`."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from bot.storage.errors import StorageError
from bot.storage.interface import Bulk, Connection, Database, Lock, Row, Through
from bot.storage.locations import check_writable, is_new, locate, open_bulk
from bot.storage.migrations.migrate import known_version, latest_version, migrate
from bot.storage.sqlite import files
from bot.storage.sqlite.faults import check_version, translated

T = TypeVar("T")


class _DryRunOverError(Exception):
    """Raised to roll back."""


class _DryRun(Database):
    """All on one connection, in one transaction. Its own transactions are savepoints."""

    def __init__(self, bulk: Bulk) -> None:
        self.quick = self.slow = self._connection = Through(self._run)
        self._bulk = bulk
        self.dialect = bulk.dialect
        self._turn = asyncio.Lock()
        self._one_statement = asyncio.Lock()

    async def _run(self, sql: str, values: dict[str, Any]) -> list[Row]:
        async with self._one_statement:
            return await self._bulk.run(sql, values)

    async def write(self, work: Callable[[Connection], Awaitable[T]], *, key: Lock | None) -> T:
        async with self._turn:
            await self._connection.execute("SAVEPOINT work")
            try:
                return await work(self._connection)
            except StorageError:
                raise  # the whole transaction may be gone, and the rehearsal has failed
            except Exception:
                await self._connection.execute("ROLLBACK TO work")
                raise

    async def close(self) -> None:
        """`dry_run` does."""


@asynccontextmanager
async def dry_run(url: str) -> AsyncIterator[Database]:
    """The database as the bot would have it after starting. A running bot waits meanwhile."""
    location = locate(url)
    await check_writable(location)
    async with AsyncExitStack() as parts:
        if isinstance(location, Path):
            check_version()
            if is_new(location):
                with translated(location):
                    scratch = tempfile.TemporaryDirectory(dir=files.nearest_folder(location))
                location = Path(parts.enter_context(scratch), location.name)
        bulk = await parts.enter_async_context(open_bulk(location, write=True))
        with suppress(_DryRunOverError):
            async with bulk.writing():
                version = await known_version(bulk)
                if version < latest_version():
                    await migrate(bulk, version)
                yield _DryRun(bulk)
                raise _DryRunOverError
