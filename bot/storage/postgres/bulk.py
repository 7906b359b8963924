"""Work on a whole PostgreSQL database."""

from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from graphlib import TopologicalSorter

import psycopg

from bot.storage import interface
from bot.storage.errors import ReadOnlyError, StorageError
from bot.storage.interface import Batch, Bulk, quoted
from bot.storage.migrations.migrate import latest_version
from bot.storage.postgres.connecting import connect
from bot.storage.postgres.driver import FLUSH, GATE, PostgresConnection, translated
from bot.storage.postgres.url import ServerUrl


class PostgresBulk(PostgresConnection, Bulk):
    dialect = "postgres"

    @asynccontextmanager
    async def _atomic(self, begin: str) -> AsyncIterator[None]:
        try:
            await self.script(begin)
            yield
            await self.commit()
        except Exception:
            await self.roll_back()
            raise

    def reading(self) -> AbstractAsyncContextManager[None]:
        return self._atomic("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def writing(self) -> AbstractAsyncContextManager[None]:
        return self._atomic(
            f"BEGIN; SET LOCAL lock_timeout = {round(interface.BULK_LOCK_WAIT * 1000)};"
            f"SET LOCAL spiderbot.version = {latest_version()}; {FLUSH}"
            f"SELECT pg_advisory_xact_lock({GATE})"
        )

    async def tables(self) -> list[str]:
        rows = await self.fetch(
            """
            SELECT relname AS name, ARRAY(
                SELECT parent.relname::text FROM pg_constraint
                JOIN pg_class AS parent ON parent.oid = confrelid
                WHERE conrelid = child.oid AND confrelid <> conrelid
            ) AS parents
            FROM pg_class AS child JOIN pg_namespace ON pg_namespace.oid = relnamespace
            WHERE relkind = 'r' AND nspname = current_schema() AND NOT EXISTS (
                SELECT FROM pg_depend WHERE objid = child.oid AND deptype = 'e'  -- an extension's
            )
            ORDER BY child.oid
            """
        )
        parents = {row["name"]: row["parents"] for row in rows}
        return [name for name in TopologicalSorter(parents).static_order() if name in parents]

    async def columns(self, table: str) -> list[str]:
        rows = await self.fetch(
            "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(:table)"
            " AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
            table=quoted(table),
        )
        return [row["attname"] for row in rows]

    async def read(self, table: str, columns: list[str]) -> AsyncGenerator[Batch, None]:
        await self.script(
            f"DECLARE batch CURSOR FOR SELECT {quoted(*columns)} FROM {quoted(table)}"
        )
        while rows := await self.fetch(f"FETCH {interface.BATCH_ROWS} FROM batch"):
            yield [tuple(row) for row in rows]
        await self.script("CLOSE batch")

    async def write(self, table: str, columns: list[str], rows: AsyncIterable[Batch]) -> None:
        # One COPY for the table, since a row may refer to a later one.
        statement = f"COPY {quoted(table)} ({quoted(*columns)}) FROM STDIN"
        with translated(self.name):
            try:
                async with self.driver.cursor().copy(statement) as copy:
                    async for batch in rows:
                        for row in batch:
                            await copy.write_row(row)
            except psycopg.DataError as error:  # SQLite lets any column hold anything
                raise StorageError(
                    f"The table {table} holds a value of the wrong type ({_reason(error)}), so "
                    "nothing was copied: correct it and try again."
                ) from error

    async def check_integrity(self) -> None:
        """The server looks after its own files, and reports damage when it meets it."""

    async def check_writable(self) -> None:
        [row] = await self.fetch(
            "SELECT current_setting('transaction_read_only') = 'off' AND coalesce("
            f" has_table_privilege(to_regclass('{interface.LEDGER}'), 'INSERT'),"
            " has_schema_privilege(current_schema(), 'CREATE')) AS writable"
        )
        if not row["writable"]:
            raise ReadOnlyError(self.name)

    async def is_pooled(self) -> bool:
        """A pooler greets its client with a process number of its own invention."""
        [row] = await self.fetch("SELECT pg_backend_pid() AS pid")
        return bool(row["pid"] != self.driver.info.backend_pid)


def _reason(error: psycopg.Error) -> str:
    return str(error).partition("\n")[0]


@asynccontextmanager
async def open_bulk(url: ServerUrl) -> AsyncIterator[PostgresBulk]:
    database = PostgresBulk(await connect(url), url.name)
    try:
        yield database
    except psycopg.DatabaseError as error:
        raise StorageError(
            f"The database {url.name} refused the work ({_reason(error)}) and is left as it was: "
            "undo any change made to its tables by hand."
        ) from error
    finally:
        database.drop()
