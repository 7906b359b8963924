"""Copying every row from one database to another, and proving the copy."""

from collections.abc import AsyncIterable, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.host.settings import program
from bot.storage.backups.sources import reading_source
from bot.storage.errors import BusyError, ReadOnlyError, StorageError
from bot.storage.interface import LEDGER, Batch, Bulk, quoted
from bot.storage.locations import Location, locate, open_bulk
from bot.storage.migrations import fence
from bot.storage.migrations.migrate import known_version, migrate, own_tables
from bot.storage.sqlite import files


@dataclass
class _Fingerprint:
    """A sum of hashes, which does not depend on the order in which a database gives its rows."""

    rows: int = 0
    digest: int = 0

    def add(self, batch: Batch) -> None:
        self.rows += len(batch)
        # Hashed as text, which tells 1 from 1.0. Both sums are taken in this one process.
        self.digest += sum(map(hash, map(repr, batch)))

    async def tally(self, batches: AsyncIterable[Batch]) -> AsyncIterator[Batch]:
        async for batch in batches:
            self.add(batch)
            yield batch


async def copy_table(source: Bulk, target: Bulk, table: str) -> int:
    """Fill an empty table, read it back, and return the number of rows."""
    columns = await source.columns(table)
    if set(columns) != set(await target.columns(table)):
        raise StorageError(
            f"The table {table} in {source.name} is missing or has been altered, so nothing was "
            "copied: use a database that only Spiderbot has changed."
        )
    sent, stored = _Fingerprint(), _Fingerprint()
    async with aclosing(source.read(table, columns)) as batches:
        await target.write(table, columns, sent.tally(batches))
    async for batch in target.read(table, columns):
        stored.add(batch)
    if stored != sent:
        raise StorageError(
            f"The table {table} in {target.name} differs from the original, so the copy was "
            "undone: check that the database uses UTF-8 and alters no rows, and try again."
        )
    return sent.rows


async def rebuild(source: Bulk, target: Bulk) -> int:
    """Give `target` the tables and rows of `source`, at its version. Returns the rows copied."""
    not_copied = {LEDGER, *await target.tables()}
    await migrate(target, 0, await known_version(source))
    tables = [table for table in await target.tables() if table not in not_copied]
    # A migration may have put rows in, and the source has those too.
    for table in reversed(tables):
        await target.execute(f"DELETE FROM {quoted(table)}")
    return sum([await copy_table(source, target, table) for table in tables])


async def replace(source: Bulk, target: Bulk, old_tables: list[str]) -> int:
    """Put `source` in place of `old_tables`, and bring it up to date."""
    for table in reversed(await target.tables()):
        if table in old_tables:
            await target.script(f"DROP TABLE {quoted(table)}")
    rows = await rebuild(source, target)
    await migrate(target, await known_version(target))
    return rows


@asynccontextmanager
async def _alone_with(path: Path) -> AsyncIterator[Bulk]:
    """Lock all others out. SQLite refuses while any process has the file open, even idly."""
    try:
        files.check_writable(path)
    except ReadOnlyError as error:
        raise StorageError(
            f"copy-db closes {path} to play, but cannot write to it: run it as the bot's user, or "
            f"set DATABASE_URL to the new database and use `{program()} restore FILE`."
        ) from error
    async with open_bulk(path, write=True) as database:
        try:
            await database.script(
                "PRAGMA busy_timeout = 500; PRAGMA locking_mode = EXCLUSIVE;BEGIN EXCLUSIVE; COMMIT"
            )
        except BusyError as error:
            raise StorageError(
                f"{path} is in use, so nothing was copied: stop the bot, `{program()} web` and "
                f"`{program()} play`, and try again."
            ) from error
        yield database


async def _close(source: Bulk, why: str | None) -> None:
    """Have the file refuse every write with these words. With None, it takes them again."""
    async with source.writing():
        await fence.refuse_writes(source, await own_tables(source) if why else [], why or "")


async def reopen(url: str) -> bool:
    """Let a file that `copy_database` closed take moves again. False if it was not closed."""
    path = locate(url)
    if not isinstance(path, Path):
        raise StorageError("Only an SQLite file is closed by a copy: name it with --from FILE.")
    async with open_bulk(path) as database:
        if not await fence.why_refused(database):
            return False
    async with open_bulk(path, write=True) as database:
        await _close(database, None)
    return True


async def copy_database(source_url: str, target_url: str) -> int:
    """Copy an SQLite database to a PostgreSQL one that has no data. Returns the rows copied.

    The file is then closed, so that no move is saved where the new database will never see it.
    """
    origin, destination = locate(source_url), locate(target_url)
    if not isinstance(origin, Path) or isinstance(destination, Path):
        raise StorageError(
            "copy-db copies from SQLite to PostgreSQL: for any other move, use backup and restore."
        )
    async with reading_source(origin) as source:
        if await known_version(source) == 0:
            raise StorageError(f"{source.name} is empty: check the path.")
    async with _alone_with(origin) as source:
        before = await fence.why_refused(source)
        try:
            return await _copy_and_close(source, destination)
        except BaseException:
            if await fence.why_refused(source) != before:
                await _close(source, before)
            raise


async def _copy_and_close(source: Bulk, destination: Location) -> int:
    async with open_bulk(destination, write=True) as target, target.writing():
        await known_version(target)
        for table in await target.tables():
            if table != LEDGER and await target.fetch(f"SELECT 1 FROM {quoted(table)} LIMIT 1"):
                raise StorageError(
                    f"The database {target.name} already has data: copy to an empty one."
                )
        rows = await replace(source, target, await target.tables())
        # Before the copy commits, so that no crash leaves both open to play.
        await _close(
            source,
            f"It was copied to {target.name}, and takes no more moves: set DATABASE_URL to that "
            f"database, or go back to this file with `{program()} copy-db --undo`.",
        )
    return rows
