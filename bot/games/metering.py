"""
Measures an action's work, so that no feature has to declare what it costs.

Work is the seconds for which it holds the event loop or a thread, and an estimate for the database.
Waiting for Discord, a flush or the solver is not work. The seconds are the clock's and not the
processor's, since a host may give the bot only a part of one.
"""

import asyncio
import time
import types
from collections.abc import Awaitable, Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, TypeVar
from weakref import WeakSet

from bot.storage.interface import Connection, Database, Lock, Row

T = TypeVar("T")

_SECONDS_A_STATEMENT = 100e-6
_SECONDS_A_ROW_OR_VALUE = 2e-6
_LONGEST_SCAN = 1.0


class Meter:
    def __init__(self, charge: Callable[[float], None] | None = None) -> None:
        self._charge = charge

    def add(self, seconds: float) -> None:
        if self._charge:
            self._charge(seconds)

    async def measure(self, action: Callable[[], Awaitable[T]]) -> T:
        """Run it, and count its threads and queries too."""
        loop = asyncio.get_running_loop()
        if loop not in _metered_loops:
            _metered_loops.add(loop)
            loop.set_default_executor(_MeteredThreads())
        token = _current.set(self)
        try:
            return await self.on_the_loop(action())
        finally:
            _current.reset(token)
            self._charge = None  # a task that the action started may go on to serve others

    @types.coroutine
    def on_the_loop(self, work: Awaitable[T]) -> Generator[Any, None, T]:
        """As `await work`, timing each stretch between two of its waits."""
        steps = work.__await__()
        thrown: BaseException | None = None
        while True:
            began = time.perf_counter()
            try:
                awaited = steps.throw(thrown) if thrown else next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            finally:
                thrown = None
                self.add(time.perf_counter() - began)
            try:
                yield awaited
            except BaseException as error:
                thrown = error


_NOBODYS = Meter()
_current = ContextVar("meter", default=_NOBODYS)
_metered_loops: WeakSet[asyncio.AbstractEventLoop] = WeakSet()


class _MeteredThreads(ThreadPoolExecutor):
    """Runs all that is given to `asyncio.to_thread`."""

    def submit(self, work: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        meter, loop = _current.get(), asyncio.get_running_loop()

        def timed() -> T:
            began = time.perf_counter()
            try:
                return work(*args, **options)
            finally:
                loop.call_soon_threadsafe(meter.add, time.perf_counter() - began)

        return super().submit(timed)


class _MeteredConnection(Connection):
    def __init__(self, connection: Connection, meter: Meter, *, scans: bool = False) -> None:
        self._connection, self._meter, self._scans = connection, meter, scans

    async def run(self, sql: str, values: dict[str, Any]) -> list[Row]:
        began = time.perf_counter()
        rows = await self._connection.run(sql, values)
        self._meter.add(_SECONDS_A_STATEMENT + (len(rows) + len(values)) * _SECONDS_A_ROW_OR_VALUE)
        if self._scans:
            # A leaderboard reads far more rows than it returns, and only its time shows that.
            # Half is counted, since the time includes the network and others' queries.
            self._meter.add(min(time.perf_counter() - began, _LONGEST_SCAN) / 2)
        return rows


class MeteredDatabase:
    """The database as the use cases see it: each query counts towards the action that sent it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def writes(self) -> int:
        return self._database.writes

    @property
    def quick(self) -> Connection:
        return _MeteredConnection(self._database.quick, _current.get())

    @property
    def slow(self) -> Connection:
        return _MeteredConnection(self._database.slow, _current.get(), scans=True)

    async def write(self, work: Callable[[Connection], Awaitable[T]], *, key: Lock | None) -> T:
        meter, caller = _current.get(), asyncio.current_task()

        async def metered(db: Connection) -> T:
            working = work(_MeteredConnection(db, meter))
            # SQLite's writer has a task of its own, which the action's timing does not cover.
            timed_already = asyncio.current_task() is caller
            return await (working if timed_already else meter.on_the_loop(working))

        return await self._database.write(metered, key=key)
