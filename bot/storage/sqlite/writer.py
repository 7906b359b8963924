"""The one connection that writes. Writes that wait together share a commit, and so a flush."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from bot.storage import interface
from bot.storage.interface import Connection, Row
from bot.storage.sqlite.driver import SqliteConnection, connect, when_unlocked
from bot.storage.sqlite.faults import translated

T = TypeVar("T")

_PRAGMAS = (
    # The writer waits in `when_unlocked`, where a wait can be cancelled and can be shared.
    "busy_timeout = 0",
    "foreign_keys = ON",
    "secure_delete = ON",
    # A commit returns only once it is on the disk. On macOS that takes the second setting too.
    "synchronous = FULL",
    "fullfsync = ON",
    "journal_size_limit = 16777216",
    # Or savepoints would spill into a temporary file, for which a container may have no place.
    "temp_store = MEMORY",
)
# Writes that end together are drawn together. Too many at once would keep the event loop from
# deferring the other taps in time.
_WRITES_A_COMMIT = 32


class _Lent(Connection):
    """The writer's connection for one write, until that ends or one of its statements fails.

    A later statement would be saved with another's write, or on its own: on a full disk SQLite
    may end the transaction.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.ended = False

    def check(self) -> None:
        if self.ended:
            raise RuntimeError("The transaction has already ended.")

    async def run(self, sql: str, values: dict[str, Any]) -> list[Row]:
        self.check()
        try:
            return await self._connection.run(sql, values)
        except BaseException:
            self.ended = True
            raise


@dataclass
class _Write:
    work: Callable[[Connection], Awaitable[Any]]
    answer: asyncio.Future[Any]
    arrived: float = field(default_factory=time.monotonic)
    alone: bool = False
    """A commit that it shared has failed, so it gets one of its own."""
    result: Any = None
    error: BaseException | None = None

    def settle(self) -> None:
        if self.answer.cancelled():
            return
        if self.error:
            self.answer.set_exception(self.error)
        else:
            self.answer.set_result(self.result)


class Writer:
    """Runs writes in the order in which they came. `check` may refuse to begin or to commit."""

    connection: SqliteConnection

    def __init__(self, path: Path, check: Callable[[], None]) -> None:
        self.turn = asyncio.Lock()
        """Whoever holds it has the connection, with no transaction open."""
        self._path, self._check = path, check
        self._waiting: deque[_Write] = deque()
        self._working: asyncio.Task[None] | None = None
        self._last_begun = 0.0

    async def connect(self) -> None:
        self.connection = SqliteConnection(await connect(self._path, "rw", *_PRAGMAS), self._path)

    async def disconnect(self) -> None:
        with translated(self._path):
            await self.connection.driver.close()

    async def write(self, work: Callable[[Connection], Awaitable[T]]) -> T:
        """Returns once the work is on the disk. Work whose caller gives up waiting is not begun."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, answer))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_off())
        return await answer

    async def finish(self) -> None:
        """Wait for the writes that have come so far."""
        if self._working:
            await asyncio.wait([self._working])

    async def _work_off(self) -> None:
        while self._waiting:
            group = [self._waiting.popleft()]
            try:
                async with self.turn:
                    await self._commit(group)
            except Exception as error:
                if len(group) > 1:
                    # There is no telling whose fault it was, as when the disk has room for some.
                    for write in reversed(group):
                        write.alone = True
                        self._waiting.appendleft(write)
                    continue
                group[0].error = error
            # A refusal waits for the commit too, since it may rest on what another write did.
            for write in group:
                write.settle()

    async def _commit(self, group: list[_Write]) -> None:
        """One transaction for the group's first write and those behind it, which join the group."""
        first, db = group[0], self.connection
        if first.answer.cancelled():
            return
        self._check()
        # Time in a queue that is stuck counts as waiting; time in one that moves does not.
        deadline = max(first.arrived, self._last_begun) + interface.LOCK_WAIT
        await when_unlocked(lambda: db.execute("BEGIN IMMEDIATE"), deadline)
        self._last_begun = time.monotonic()
        try:
            first.result, first.error = await self._run(first), None
            while self._waiting and not first.alone and len(group) < _WRITES_A_COMMIT:
                write = self._waiting.popleft()
                if not write.answer.cancelled():
                    group.append(write)
                    await self._join(write)
            self._check()
            await db.execute("COMMIT")
        finally:
            if db.driver.in_transaction:
                await db.execute("ROLLBACK")

    async def _join(self, write: _Write) -> None:
        """If it fails, only its own work is taken back."""
        await self.connection.execute("SAVEPOINT work")
        try:
            write.result = await self._run(write)
        except Exception as error:
            write.error = error
            # This fails, and the commit with it, if SQLite has rolled everything back by itself.
            await self.connection.execute("ROLLBACK TO work")

    async def _run(self, write: _Write) -> object:
        lent = _Lent(self.connection)
        try:
            result = await write.work(lent)
            lent.check()
        except asyncio.CancelledError as error:
            if self._working and self._working.cancelling():
                raise
            # Passing it on would end this task, and leave every other write waiting.
            raise RuntimeError("Something that a write waited for was cancelled.") from error
        finally:
            lent.ended = True
        return result
