"""What `/health` checks and `/metrics` counts in a running bot."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from bot.host.metrics import Metrics
from bot.host.monitor import UnhealthyError, monitoring
from bot.storage.errors import StorageError
from bot.storage.interface import Database
from bot.storage.queries.counts import CachedCounts

# A longer count goes on in the background, and the next reading has it.
_COUNT_SECONDS = 2


@contextlib.asynccontextmanager
async def watching(
    host: str,
    port: int,
    metrics: Metrics,
    database: Database,
    connected: Callable[[], bool],
    problems: Callable[[], list[str]] = list,
) -> AsyncIterator[None]:
    census = CachedCounts(database)
    counting: asyncio.Task[None] | None = None

    async def discord_is_up() -> bool:
        return connected()

    async def database_is_up() -> bool:
        for problem in problems():
            raise UnhealthyError(problem)
        try:
            await database.ping()
        except StorageError as error:
            raise UnhealthyError(f"Moves cannot be saved. {error}") from error
        return True

    async def count() -> None:
        with contextlib.suppress(StorageError):  # the other metrics matter most just then
            metrics.counted((await census.counts())._asdict())

    async def recount() -> None:
        nonlocal counting
        if counting is None or counting.done():
            counting = asyncio.create_task(count())
        await asyncio.wait([counting], timeout=_COUNT_SECONDS)

    checks = {"discord": discord_is_up, "database": database_is_up}
    try:
        async with monitoring(host, port, metrics, checks, recount):
            yield
    finally:
        if counting:
            counting.cancel()
