"""The database of a running bot on PostgreSQL. It sends no query of its own accord."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.storage import interface
from bot.storage.interface import Connection, Database, Lock, Rationed
from bot.storage.migrations.migrate import latest_version
from bot.storage.postgres.bulk import open_bulk
from bot.storage.postgres.driver import FLUSH, GATE, PostgresConnection
from bot.storage.postgres.pool import ConnectionPool, LongReads
from bot.storage.postgres.url import ServerUrl

T = TypeVar("T")

# With the slow ones, a process holds at most 14 connections, as hosted plans allow few.
WRITERS = 7
QUICK_CONNECTIONS = 3
# Seconds. A statement outlasts the wait for a lock, so that a lock is reported as one.
STATEMENT_TIMEOUT = 6.0
SLOW_TIMEOUT = 60.0


def _advisory(lock: Lock) -> int:
    """An advisory lock has 64 bits, and an id alone fills them. A clash only makes one wait."""
    name = f"{lock.kind}:{lock.id:d}"
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), signed=True)


class PostgresDatabase(Database):
    dialect = "postgres"

    def __init__(
        self, writers: ConnectionPool, quick: ConnectionPool, slow: ConnectionPool
    ) -> None:
        self.quick = quick
        self.slow = Rationed(slow)
        self._writers = writers
        self._version = latest_version()
        self._pools = (writers, quick, slow)
        self._last_commit = time.monotonic()

    async def write(self, work: Callable[[Connection], Awaitable[T]], *, key: Lock | None) -> T:
        arrived = time.monotonic()

        async def begin(connection: PostgresConnection) -> None:
            # Time in a queue that is stuck counts as waiting; time in one that moves does not.
            wait = max(arrived, self._last_commit) + interface.LOCK_WAIT - time.monotonic()
            # The second limit frees a player whose process vanished while it held their lock.
            await connection.script(
                f"{self._writers.begin} SET LOCAL lock_timeout = {max(1, round(wait * 1000))};"
                "SET LOCAL idle_in_transaction_session_timeout = '30s';"
                f"SET LOCAL spiderbot.version = {self._version}; {FLUSH}"
                f"SELECT pg_advisory_xact_lock_shared({GATE});"
                + ("" if key is None else f"SELECT pg_advisory_xact_lock({_advisory(key)})")
            )

        with self._noting_write():
            async with self._writers.borrow(begin) as (connection, _):
                result = await work(connection)
                await connection.commit()
        self._last_commit = time.monotonic()
        return result

    async def close(self) -> None:
        await asyncio.gather(*(pool.close() for pool in self._pools))


async def open_live(url: ServerUrl) -> Database:
    async with open_bulk(url) as database:
        pooled = url.pooled or await database.is_pooled()
    pools = (
        ConnectionPool(url, WRITERS, STATEMENT_TIMEOUT, pooled=pooled),
        ConnectionPool(url, QUICK_CONNECTIONS, STATEMENT_TIMEOUT, pooled=pooled),
        (LongReads if pooled else ConnectionPool)(
            url, interface.SLOW_CONNECTIONS, SLOW_TIMEOUT, pooled=pooled
        ),
    )
    return PostgresDatabase(*pools)
