"""What SQLite and PostgreSQL both offer to the rest of the bot."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Sequence,
)
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

from bot.storage.errors import BusyError, StorageError

# Seconds that a transaction waits for a lock.
LOCK_WAIT = 5.0
# Seconds that a migration or a restore waits for one, perhaps behind another migration.
BULK_LOCK_WAIT = 60.0
SLOW_CONNECTIONS = 4
# The table that lists the migrations that have run, and marks a database as Spiderbot's.
LEDGER = "spiderbot_migrations"
BATCH_ROWS = 2000

# PostgreSQL cannot store a NUL, and neither database can store half a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Batch = Sequence[Sequence[Any]]
T = TypeVar("T")


class Lock(NamedTuple):
    """What a transaction holds to itself, such as `Lock("round", 7)`. Kinds never collide."""

    kind: str
    id: int


class Row(Protocol):
    """One result. Index it by column name, or call `dict` on it."""

    def __getitem__(self, column: str, /) -> Any: ...

    def __iter__(self) -> Iterator[Any]: ...

    def keys(self) -> Iterable[str]: ...


class Connection(ABC):
    """Runs SQL whose placeholders are written `:name`. Values that it does not name are ignored."""

    @abstractmethod
    async def run(self, sql: str, values: dict[str, Any]) -> list[Row]:
        """Hand one statement to the driver, and translate the driver's faults."""

    async def fetch(self, sql: str, /, **values: Any) -> list[Row]:
        for name, value in values.items():
            if isinstance(value, str) and not value.isprintable():
                values[name] = _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value)
        return await self.run(sql, values)

    async def fetch_one(self, sql: str, /, **values: Any) -> Row | None:
        rows = await self.fetch(sql, **values)
        return rows[0] if rows else None

    async def execute(self, sql: str, /, **values: Any) -> None:
        await self.fetch(sql, **values)


class Through(Connection):
    """Hands each statement to a function."""

    def __init__(self, run: Callable[[str, dict[str, Any]], Awaitable[list[Row]]]) -> None:
        self._run = run

    async def run(self, sql: str, values: dict[str, Any]) -> list[Row]:
        return await self._run(sql, values)


class Rationed(Connection):
    """Gives any one query half of the slow connections, so a run of it leaves room for others."""

    def __init__(self, readers: Connection) -> None:
        self._readers = readers
        self._rations: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(SLOW_CONNECTIONS // 2)
        )

    async def run(self, sql: str, values: dict[str, Any]) -> list[Row]:
        async with self._rations[sql]:
            return await self._readers.run(sql, values)


class Database(ABC):
    """An open database. Reads see every transaction that has ended."""

    dialect: str

    quick: Connection
    """For short reads on a tap's path."""

    slow: Connection
    """For statistics and leaderboards. It shares no connection with taps."""

    writes = 0
    """Grows with each commit of this process, so a chore needs no query to see that none came."""

    _writes_fail = False

    @abstractmethod
    async def write(self, work: Callable[[Connection], Awaitable[T]], *, key: Lock | None) -> T:
        """Save all that `work` does, and flush it to the disk; or save nothing, if it raises.

        Writes with the same `key` run one after another, even in different processes. `work` may
        be run again after a fault that undid it, and must not start another write.
        """

    @abstractmethod
    async def close(self) -> None:
        """Let the transactions under way finish, and drop every connection."""

    async def ping(self) -> None:
        """Raise a `StorageError` if the database cannot be read, or while writes to it fail."""
        if self._writes_fail:
            await self.write(_write_much, key=Lock("ping", 0))
            self._writes_fail = False
        await self.quick.fetch(f"SELECT version FROM {LEDGER} LIMIT 1")

    @contextmanager
    def _noting_write(self) -> Iterator[None]:
        try:
            yield
        except BusyError:
            raise
        except StorageError:
            # Only `ping` clears it: a full disk lets the odd small write through.
            self._writes_fail = True
            raise
        self.writes += 1


async def _write_much(connection: Connection) -> None:
    """Take more room than a tap does, and leave nothing."""
    await connection.execute(
        f"""WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)
        INSERT INTO {LEDGER} SELECT -i FROM n"""
    )
    await connection.execute(f"DELETE FROM {LEDGER} WHERE version < 0")


class Bulk(Connection):
    """A connection of its own, with no time limit, for work on a whole database."""

    name: str
    dialect: str

    @abstractmethod
    def reading(self) -> AbstractAsyncContextManager[None]:
        """See the database as of one moment, without holding up its writers."""

    @abstractmethod
    def writing(self) -> AbstractAsyncContextManager[None]:
        """One transaction, with every other transaction shut out."""

    @abstractmethod
    async def script(self, sql: str) -> None:
        """Run several statements inside the current transaction."""

    @abstractmethod
    async def tables(self) -> list[str]:
        """The tables, in an order in which a `writing` block can fill them."""

    @abstractmethod
    async def columns(self, table: str) -> list[str]: ...

    @abstractmethod
    def read(self, table: str, columns: list[str]) -> AsyncGenerator[Batch, None]: ...

    @abstractmethod
    async def write(self, table: str, columns: list[str], rows: AsyncIterable[Batch]) -> None: ...

    @abstractmethod
    async def check_integrity(self) -> None:
        """Raise `CorruptError` if the database is damaged."""


def quoted(*names: str) -> str:
    """Names of tables or columns, as a list in SQL."""
    return ", ".join('"' + name.replace('"', '""') + '"' for name in names)
