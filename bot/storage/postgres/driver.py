"""One connection to PostgreSQL: its statements, and its faults as the host is told them."""

import asyncio
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.pq import TransactionStatus

from bot.storage.errors import (
    BusyError,
    CorruptError,
    DisconnectedError,
    FullError,
    NewerError,
    ReadOnlyError,
    StorageError,
)
from bot.storage.interface import Connection, Row

# Seconds for which a server may stay silent past a time limit, and that closing waits for work.
GRACE = 2.0

# Transactions share this advisory lock, and work on the whole database takes it alone. Locking
# the tables instead would deadlock with them. Its two numbers keep it apart from every `key`.
GATE = "104, 10"

# In every transaction that writes: its commit waits for the disk, whatever the server's default.
# The other values all do, and some wait for a standby too.
FLUSH = (
    "SELECT set_config('synchronous_commit', 'on', true)"
    " WHERE current_setting('synchronous_commit') = 'off';"
)

# By SQLSTATE, or by its class: the first two characters.
_FAULTS: dict[str, type[StorageError]] = {
    "08": DisconnectedError,
    "25006": ReadOnlyError,
    "25P03": DisconnectedError,  # idle in a transaction for too long
    "40": BusyError,  # deadlock
    "42501": ReadOnlyError,
    "53": BusyError,  # out of memory or of connections
    "53100": FullError,
    "55P03": BusyError,
    "57": DisconnectedError,  # shutting down or starting up
    "57014": BusyError,  # statement timed out
    "SB001": NewerError,  # the trigger that keeps older releases from writing
    "XX001": CorruptError,
    "XX002": CorruptError,
}

# Strings, quoted names, comments and `::` casts are matched only to be passed over.
_PLACEHOLDER = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|::|:([A-Za-z_]\w*)""", re.DOTALL)


@contextmanager
def translated(name: str) -> Iterator[None]:
    """Turn faults of the server and the network into storage errors. Bugs in SQL pass through."""
    try:
        yield
    except psycopg.Error as error:
        state = error.sqlstate or ""
        if fault := _FAULTS.get(state) or _FAULTS.get(state[:2]):
            raise fault(name) from error
        if not state and isinstance(error, psycopg.OperationalError):
            raise DisconnectedError(name) from error
        raise
    except OSError as error:  # timeouts too
        raise DisconnectedError(name, str(error)) from error


@lru_cache(maxsize=512)
def _names(sql: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, _PLACEHOLDER.findall(sql))))


@lru_cache(maxsize=1024)
def _numbered(sql: str, kinds: tuple[type, ...]) -> str:
    """Spell placeholders as PostgreSQL does.

    Each takes its type from its value, as on SQLite. Left to guess, PostgreSQL refuses
    `:a IS NULL` and `:a + :b`, and takes the `:a` of `:a > 0` for 32 bits.
    """
    spellings = {}
    number = 0
    for name, kind in zip(_names(sql), kinds, strict=True):
        if kind is type(None):
            spellings[name] = "NULL"
        else:
            number += 1
            sql_type = "text" if issubclass(kind, str) else "float8" if kind is float else "bigint"
            spellings[name] = f"${number}::{sql_type}"
    return _PLACEHOLDER.sub(lambda match: spellings.get(match[1], match[0]), sql)


class _Number(Loader):
    """SUM and AVG give NUMERIC, which would arrive as a Decimal."""

    def load(self, data: Buffer) -> int | float:
        text = bytes(data)
        return float(text) if b"." in text else int(text)


class _Row:
    """Like SQLite's: indexed by a column's name or place."""

    __slots__ = ("_places", "_values")

    def __init__(self, places: dict[str, int], values: tuple[Any, ...]) -> None:
        self._places = places
        self._values = values

    def __getitem__(self, column: str | int, /) -> Any:
        return self._values[self._places[column] if isinstance(column, str) else column]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def keys(self) -> list[str]:
        return list(self._places)


class PostgresConnection(Connection):
    def __init__(
        self, driver: psycopg.AsyncConnection[Any], name: str, timeout: float | None = None
    ) -> None:
        driver.adapters.register_loader("numeric", _Number)
        self.driver = driver
        self.name = name
        self.dropped = False
        self._timeout = timeout
        self._statements: set[asyncio.Task[psycopg.AsyncCursor[Any]]] = set()

    async def _send(self, sql: str, values: list[Any] | None = None) -> psycopg.AsyncCursor[Any]:
        """Given up or cancelled, it hangs up at once.

        The statement is shielded because psycopg, when cancelled, waits ten seconds more for a
        server that may be gone.
        """
        if self.dropped:
            raise DisconnectedError(self.name)
        statement = asyncio.create_task(self.driver.execute(sql, values))
        self._statements.add(statement)
        statement.add_done_callback(self._ended)
        with translated(self.name):
            try:
                async with asyncio.timeout(self._timeout):
                    return await asyncio.shield(statement)
            except (TimeoutError, asyncio.CancelledError):
                self.drop()
                raise

    def _ended(self, statement: asyncio.Task[psycopg.AsyncCursor[Any]]) -> None:
        self._statements.remove(statement)
        if not statement.cancelled():
            statement.exception()  # nobody may be left to read it, which asyncio would log
        if self.dropped:
            self.drop()

    def drop(self) -> None:
        """Hang up, which makes the server roll back."""
        self.dropped = True
        if not self._statements:
            self.driver.pgconn.finish()
            return
        # The event loop is watching the socket, so it is only cut. That ends the statement.
        with suppress(OSError, psycopg.OperationalError):
            link = socket.socket(fileno=self.driver.fileno())
            try:
                link.shutdown(socket.SHUT_RDWR)
            finally:
                link.detach()

    async def run(self, sql: str, values: dict[str, Any]) -> list[Row]:
        used = [values[name] for name in _names(sql)]
        query = _numbered(sql, tuple(map(type, used)))
        given = [int(each) if isinstance(each, int) else each for each in used if each is not None]
        cursor = await self._send(query, given)
        if (columns := cursor.description) is None:
            return []
        places = {column.name: place for place, column in enumerate(columns)}
        return [_Row(places, row) for row in await cursor.fetchall()]

    async def script(self, sql: str) -> None:
        await self._send(sql)

    async def commit(self) -> None:
        # After a failed statement the server answers COMMIT by quietly rolling back.
        if (await self._send("COMMIT")).statusmessage != "COMMIT":
            raise RuntimeError("The transaction has already ended.")

    async def roll_back(self) -> None:
        """End a transaction that is still open. Failing that, hang up, which ends it too."""
        if not self.dropped and self.driver.info.transaction_status != TransactionStatus.IDLE:
            try:
                await self._send("ROLLBACK")
            except StorageError:
                self.drop()
