"""The database of a running bot: one connection that writes, and a few that read."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import TypeVar

from bot.storage import interface
from bot.storage.backups import backup_files
from bot.storage.errors import BusyError, LostError, StorageError
from bot.storage.interface import Connection, Database, Lock, Rationed
from bot.storage.sqlite.driver import FIRST_READ, when_unlocked
from bot.storage.sqlite.faults import translated
from bot.storage.sqlite.files import check_room
from bot.storage.sqlite.identity import Mishap, OpenFiles
from bot.storage.sqlite.readers import Readers
from bot.storage.sqlite.writer import Writer

log = logging.getLogger(__name__)
T = TypeVar("T")

# Seconds between looks at whether the file is still in its place.
WATCH_SECONDS = 1.0
# Seconds between emptyings of the log, whose old pages still hold what has been deleted.
FOLD_SECONDS = 60.0


class SqliteDatabase(Database):
    """If its file goes, it refuses all work until there is one again, and `prepare` accepts it."""

    dialect = "sqlite"
    _watching: asyncio.Task[None]

    def __init__(self, path: Path, prepare: Callable[[], Awaitable[None]]) -> None:
        self._path = path
        self._prepare = prepare
        self._files: OpenFiles | None = None
        self._writer = Writer(path, self._check_in_place)
        self.quick = self._quick = Readers(path, 1, self._lost)
        self._slow = Readers(path, interface.SLOW_CONNECTIONS, self._lost)
        self.slow = Rationed(self._slow)
        self._closed = False
        self._way_back = ""

    async def open(self) -> None:
        await self._connect()
        self._watching = asyncio.create_task(self._watch())

    async def write(self, work: Callable[[Connection], Awaitable[T]], *, key: Lock | None) -> T:
        """SQLite has one writer at a time, which keeps every `key` apart."""
        with self._noting_write():
            result = await self._writer.write(work)
        self._look_again()
        return result

    async def ping(self) -> None:
        self._check_in_place()
        check_room(self._path)
        await super().ping()

    async def close(self) -> None:
        await self._writer.finish()
        async with self._writer.turn:
            if self._closed:
                return
            self._closed = True
            self._watching.cancel()
            await asyncio.wait([self._watching])
            if self._files:
                await self._disconnect()

    def _lost(self) -> LostError:
        # Refused taps soon bury the line that named the rescued copy, so each repeats it.
        return LostError(str(self._path), self._way_back)

    def _open_files(self) -> OpenFiles:
        if self._files is None:
            raise self._lost()
        return self._files

    def _mishap(self) -> Mishap | None:
        with translated(self._path):
            return self._open_files().mishap()

    def _look_again(self) -> None:
        """After the bot's own checkpoint, so that the next change is not put down to that."""
        with suppress(StorageError):
            self._mishap()

    def _check_in_place(self) -> None:
        if self._mishap():
            raise self._lost()

    async def _connect(self) -> None:
        writer = self._writer
        async with AsyncExitStack() as on_failure:
            await writer.connect()
            on_failure.push_async_callback(writer.disconnect)
            db = writer.connection
            # This takes a lock without heeding the busy timeout.
            deadline = time.monotonic() + interface.LOCK_WAIT
            await when_unlocked(lambda: db.execute("PRAGMA journal_mode = WAL"), deadline)
            # A read opens the log, which the readers may not create.
            await when_unlocked(lambda: db.execute(FIRST_READ), deadline)
            for readers in (self._quick, self._slow):
                on_failure.push_async_callback(readers.disconnect, interrupt=True)
                await readers.connect()
            with translated(self._path):
                self._files = OpenFiles(self._path)
            on_failure.pop_all()

    async def _disconnect(self) -> None:
        """The writer folds the log into the file if it closes last. The readers never do."""
        files, mishap = self._open_files(), None
        with suppress(StorageError):
            mishap = self._mishap()
        self._files = None
        if mishap:
            log.error("The database %s %s while in use.", self._path, mishap.value)
        if mishap is Mishap.OVERWRITTEN:
            await self._writer.disconnect()
        await self._quick.disconnect(interrupt=False)
        await self._slow.disconnect(interrupt=True)
        if mishap in (Mishap.MOVED, Mishap.LOG_GONE):
            await self._rescue(copy=mishap is Mishap.MOVED)
        if mishap:
            with suppress(OSError):
                files.remove_logs()
        await self._writer.disconnect()
        files.close()

    async def _rescue(self, *, copy: bool) -> None:
        """The open file holds every move that was shown, and may be the only one that does."""
        try:
            deadline = time.monotonic() + interface.LOCK_WAIT
            await when_unlocked(self._fold_log, deadline)
        except StorageError as error:
            log.error("%s", error)
        if not copy:
            return
        try:
            path = backup_files.fresh_path(self._path, "-rescued")
            async with backup_files.publishing(path, self._path) as partial:
                await self._writer.connection.execute("VACUUM INTO :path", path=str(partial))
        except StorageError as error:
            log.error("What it held could not be saved. %s", error)
        else:
            self._way_back = backup_files.restore_command(path)
            log.error("All that it held is saved. To play on with it: %s", self._way_back)

    async def _fold_log(self) -> None:
        [row] = await self._writer.connection.fetch("PRAGMA wal_checkpoint(TRUNCATE)")
        if row["busy"]:
            raise BusyError(str(self._path))

    async def _watch(self) -> None:
        folded = time.monotonic()
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            with suppress(StorageError):  # a disk that fails is reported by the next write
                if self._mishap():
                    async with self._writer.turn:
                        await self._disconnect()
                    await self._take_up_next_file()
                elif time.monotonic() - folded >= FOLD_SECONDS:
                    # With a reader in the way it fails at once, and is tried at the next look.
                    async with self._writer.turn:
                        self._check_in_place()
                        await self._fold_log()
                    self._look_again()
                    folded = time.monotonic()

    async def _take_up_next_file(self) -> None:
        seen = tried = None
        while self._files is None:
            await asyncio.sleep(WATCH_SECONDS)
            before, seen = seen, _size_and_time(self._path)
            # One that is still changing is being copied or restored.
            if seen and seen == before and seen != tried:
                try:
                    await self._prepare()
                    async with self._writer.turn:
                        await self._connect()
                except BusyError:
                    continue
                except StorageError as error:
                    tried = seen
                    log.error("%s", error)
        self.writes += 1
        self._way_back = ""
        log.warning("Play goes on, with the database that is now at %s.", self._path)


def _size_and_time(path: Path) -> tuple[int, int] | None:
    """None if there is no file, or an empty one. A change of owner or mode counts as a change."""
    with suppress(OSError):
        if (now := path.stat()).st_size:
            return now.st_size, max(now.st_mtime_ns, now.st_ctime_ns)
    return None
