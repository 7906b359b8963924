"""Connections to PostgreSQL that are made when needed, and hold no state between uses.

psycopg's own pool connects in the background and keeps trying, so a player would wait out its
time limit for a server that is down, and the host would not be told the cause.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from psycopg.errors import UndefinedColumn, UndefinedTable

from bot.storage.errors import DisconnectedError, NewerError
from bot.storage.interface import LEDGER, Connection, Row
from bot.storage.migrations.migrate import latest_version
from bot.storage.postgres import driver as postgres
from bot.storage.postgres.connecting import connect
from bot.storage.postgres.driver import PostgresConnection, translated
from bot.storage.postgres.url import ServerUrl

T = TypeVar("T")

# An unused connection is closed after this long, so that a hosted server can sleep.
SPARE_SECONDS = 300.0


class ConnectionPool(Connection):
    """As a `Connection` it reads, and retries once.

    Behind a pooler such as PgBouncer each transaction may get another server, shared with other
    clients. So there it sets nothing for the session.
    """

    def __init__(self, url: ServerUrl, size: int, timeout: float, *, pooled: bool) -> None:
        self._url = url
        self._size = size
        self._version = latest_version()
        self._timeout = timeout + postgres.GRACE
        self._places = asyncio.Semaphore(size)
        # Each with the timer that will close it.
        self._spare: dict[PostgresConnection, asyncio.TimerHandle] = {}
        self._closed = False
        limit = f"statement_timeout = {round(timeout * 1000)}"
        self._set_up = None if pooled else f"SET {limit}"
        self.begin = f"BEGIN; SET LOCAL {limit};" if pooled else "BEGIN;"

    @asynccontextmanager
    async def borrow(
        self, first: Callable[[PostgresConnection], Awaitable[T]]
    ) -> AsyncIterator[tuple[PostgresConnection, T]]:
        """Lend a connection on which `first` has worked, with its result.

        Only using a connection shows that it is dead, so `first` must be safe to repeat.
        """
        for may_retry in (True, False):
            if self._closed:
                raise DisconnectedError(self._url.name, "the bot is stopping")
            with translated(self._url.name):
                async with asyncio.timeout(self._timeout):
                    connection = await self._take()
            try:
                result = await first(connection)
                may_retry = False
                yield connection, result
                return
            except DisconnectedError as error:
                # Whatever cut this one is probably cutting the others too.
                connection.drop()
                self._drop_spares()
                if not may_retry or isinstance(error.__cause__, TimeoutError):
                    raise
            except (UndefinedColumn, UndefinedTable) as error:
                # A statement that names what a later release dropped never meets the fence.
                await connection.roll_back()
                later = f"SELECT 1 FROM {LEDGER} WHERE version > :known"
                if await connection.fetch(later, known=self._version):
                    raise NewerError(self._url.name) from error
                raise
            except asyncio.CancelledError:
                # Its state is unknown. Hanging up makes the server roll back.
                connection.drop()
                raise
            finally:
                await self._give_back(connection)

    async def _take(self) -> PostgresConnection:
        await self._places.acquire()
        if self._spare:
            spare, timer = self._spare.popitem()
            timer.cancel()
            return spare
        connection = None
        try:
            connection = PostgresConnection(await connect(self._url), self._url.name, self._timeout)
            if self._set_up:
                await connection.script(self._set_up)
        except BaseException:
            self._places.release()
            if connection:
                connection.drop()
            raise
        return connection

    async def _give_back(self, connection: PostgresConnection) -> None:
        try:
            await connection.roll_back()
        finally:
            self._places.release()
            if self._closed:
                connection.drop()
            if not connection.dropped:
                loop = asyncio.get_running_loop()
                self._spare[connection] = loop.call_later(SPARE_SECONDS, self._drop, connection)

    def _drop(self, spare: PostgresConnection) -> None:
        self._spare.pop(spare).cancel()
        spare.drop()

    def _drop_spares(self) -> None:
        for spare in list(self._spare):
            self._drop(spare)

    async def run(self, sql: str, values: dict[str, object]) -> list[Row]:
        async with self.borrow(lambda connection: connection.run(sql, values)) as (_, rows):
            return rows

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._drop_spares()
        with suppress(TimeoutError):
            async with asyncio.timeout(postgres.GRACE):
                for _ in range(self._size):
                    await self._places.acquire()


class LongReads(ConnectionPool):
    """Behind a pooler, only a transaction can carry the limit that stops a query on the server."""

    async def run(self, sql: str, values: dict[str, object]) -> list[Row]:
        async with self.borrow(lambda connection: connection.script(self.begin)) as (connection, _):
            return await connection.run(sql, values)
