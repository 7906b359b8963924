"""What a running bot does for its database: backups, checks, and showing that it runs."""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

from bot.host.disks import lasts
from bot.host.settings import program
from bot.storage.backups import backup, backup_files, health
from bot.storage.errors import BusyError, CorruptError, StorageError
from bot.storage.interface import Database
from bot.storage.locations import Location, locate, open_bulk
from bot.storage.queries import counts, deletions
from bot.storage.sqlite import files
from bot.storage.sqlite.driver import FIRST_READ, uri
from bot.storage.sqlite.faults import translated

log = logging.getLogger(__name__)

LOOK_SECONDS = 60.0
_RETRY_SECONDS = 3600.0
_DAY_SECONDS = 86_400
# A check of the whole file is followed by a rest this many times as long.
REST = 200
# For how many days a copy may keep data that has since been deleted.
_BACKUP_DAYS, _REPLACED_DAYS = 7, 30


def why_no_backups(location: Location) -> str | None:
    """What to tell a host whose PostgreSQL database the bot has nowhere to back up to."""
    if isinstance(location, Path):
        return None
    folder = backup_files.folder_of(location)
    try:
        files.check_writable(backup_files.marker(location, "running"))
    except StorageError:
        cause = "cannot be written to"
    else:
        if lasts(folder):
            return None
        cause = "is on a disk that does not last"
    return (
        f"The bot takes no daily backups, since {folder} {cause}. You must take them: turn on your "
        f"database provider's, or run `{program()} backup` on another machine."
    )


@asynccontextmanager
async def looking_after(
    database: Database,
    url: str,
    *,
    backups: bool,
    clock: Callable[[], float] = time.time,
    say: Callable[[str], object] = log.warning,
) -> AsyncIterator[None]:
    location = locate(url)
    if backups and (why := why_no_backups(location)):
        say(why)
        backups = False
    if not backups:
        health.clear(location, "backup-failed")
    async with AsyncExitStack() as parts:
        # With PostgreSQL the bot may have no disk that it can write to.
        with suppress(StorageError, sqlite3.Error):
            parts.enter_context(closing(_mark_as_running(location)))
        chores = [_back_up_daily(database, location, clock)] if backups else []
        if isinstance(location, Path):
            chores.append(_keep_checking(location))
        for chore in map(asyncio.create_task, chores):
            parts.push_async_callback(asyncio.wait, [chore])
            parts.callback(chore.cancel)
        yield


def _mark_as_running(location: Location) -> sqlite3.Connection:
    """Hold a shared lock on an empty file. SQLite's works on every system, and ends with a kill."""
    path = backup_files.marker(location, "running")
    files.create_file(path)
    mark = sqlite3.connect(uri(path, "ro"), uri=True, isolation_level=None)
    mark.execute("BEGIN")
    mark.execute(FIRST_READ).fetchall()
    return mark


def is_running(location: Location) -> bool:
    """Whether a bot on this machine has the database open."""
    path = backup_files.marker(location, "running")
    if not files.exists(path):
        return False
    files.check_writable(path)
    try:
        with (
            translated(path),
            closing(sqlite3.connect(uri(path, "rw"), timeout=0, uri=True)) as mark,
        ):
            mark.execute("PRAGMA journal_mode = OFF")  # so that it works on a full disk
            mark.execute("BEGIN EXCLUSIVE")
    except BusyError:
        return True
    return False


def note_deletion(location: Location) -> None:
    """Tell a bot on this machine, which asks nothing of an idle database, to look at it again."""
    path = backup_files.marker(location, "deleted")
    with suppress(StorageError, OSError):
        files.create_file(path)
        path.touch()


def _changed_at(path: Path) -> int:
    try:
        return path.stat().st_ctime_ns
    except OSError:
        return 0


async def _keep_checking(path: Path) -> None:
    """Check the file at the start, soon after it changes, and once a day for a failing disk."""
    checked, due = None, 0.0
    while True:
        began = time.monotonic()
        damaged = health.is_noted(path, "damaged")
        state = ([_changed_at(each) for each in files.with_logs(path)[:2]], damaged)
        if (state != checked and (began >= due or damaged)) or began >= due + _DAY_SECONDS:
            with suppress(StorageError):  # a file that is gone or locked shows in play
                if not await health.check(path) and not damaged:
                    log.error("%s", health.damage(path))
                checked = state
            due = began + min(REST * (time.monotonic() - began), _DAY_SECONDS)
        await asyncio.sleep(LOOK_SECONDS)


async def _back_up_daily(
    database: Database, location: Location, clock: Callable[[], float]
) -> None:
    on_server = not isinstance(location, Path)
    looked_at = cleared_on = None
    patience = LOOK_SECONDS
    while True:
        path = backup_files.daily_path(location, clock())
        # A server is asked only after a write, so that it can sleep. A file is asked every day.
        state = (
            database.writes,
            _changed_at(backup_files.marker(location, "deleted")),
            on_server or path,
        )
        try:
            if state != looked_at and not files.exists(path):
                await _back_up_if_changed(database, location, path, clock())
                looked_at, cleared_on = state, None
            if cleared_on != path:
                await _remove_deleted_data(location, clock())
                cleared_on = path
        except StorageError as error:
            if not os.path.exists(path):  # noqa: ASYNC240, PTH110 (another process was first)
                log.warning("The daily backup failed, and will be tried again. %s", error)
                health.note(location, "backup-failed", str(error))
                await _wait_to_retry(location, patience)
                patience = min(2 * patience, _RETRY_SECONDS)
                continue
        health.clear(location, "backup-failed")
        patience = LOOK_SECONDS
        await asyncio.sleep(LOOK_SECONDS)


async def _wait_to_retry(location: Location, seconds: float) -> None:
    """A restore or a backup by hand ends the wait."""
    until = time.monotonic() + seconds
    while True:
        noted = health.is_noted(location, "backup-failed")
        await asyncio.sleep(LOOK_SECONDS)
        if time.monotonic() >= until or noted != health.is_noted(location, "backup-failed"):
            return


async def _back_up_if_changed(
    database: Database, location: Location, path: Path, now: float
) -> None:
    # One from the future, after the clock was wrong, must not stand for play that is yet to come.
    written, last = max(
        (each for each in backup_files.automatic(location) if each[0] <= now), default=(0, None)
    )
    deleted = last and await _deletions_in(last) < await deletions.count(database.slow)
    if not deleted and await counts.last_play(database.slow) <= written:
        return
    # Filling the disk would stop play.
    files.check_room(path, await _size(database, location) + files.LEAST_ROOM)
    await backup.save(location, path)
    with translated(path):
        os.utime(path, (now, now))  # it lacks what was played while it was written
    backup_files.clear_out(location, path)
    log.info("Saved the daily backup as %s", path)


async def _size(database: Database, location: Location) -> int:
    if isinstance(location, Path):
        with translated(location):
            return sum(each.stat().st_size for each in files.with_logs(location))
    [row] = await database.slow.fetch("SELECT pg_database_size(current_database()) AS size")
    return int(row["size"])


async def _deletions_in(path: Path) -> int:
    """-1 for a file that cannot say, such as one of a release that kept no record of them."""
    with suppress(CorruptError):
        async with open_bulk(path) as copy:
            if "deletions" in await copy.tables():
                return await deletions.count(copy)
    return -1


async def _remove_deleted_data(location: Location, now: float) -> None:
    """Remove the old copies that hold deleted data, once there is a backup without it."""
    automatic = backup_files.automatic(location)
    if not automatic:
        return
    latest = await _deletions_in(automatic[-1][1])
    for copies, days in (
        (automatic[:-1], _BACKUP_DAYS),
        (backup_files.replaced_by_restores(location), _REPLACED_DAYS),
    ):
        for written, path in copies:
            if written < now - days * _DAY_SECONDS and await _deletions_in(path) < latest:
                with translated(path):
                    path.unlink(missing_ok=True)
