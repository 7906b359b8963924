"""Opening the database: the way in for everything outside this package."""

import logging
from collections.abc import Callable
from pathlib import Path

from bot.host.disks import lasts
from bot.storage.backups import backup_files, health
from bot.storage.backups.backup import keep_copy
from bot.storage.errors import DisconnectedError, StorageError
from bot.storage.interface import Bulk, Database
from bot.storage.locations import (
    Location,
    cautions,
    check_writable,
    is_new,
    locate,
    name_of,
    open_bulk,
)
from bot.storage.migrations import fence
from bot.storage.migrations.migrate import known_version, latest_version, migrate
from bot.storage.sqlite import files
from bot.storage.sqlite.faults import check_version
from bot.storage.sqlite.live import SqliteDatabase

log = logging.getLogger(__name__)

# Checking reads the whole file, which would keep a large bot down at every restart.
CHECKED_AT_START_BYTES = 64 * 2**20


async def open_database(
    url: str, *, backups: bool = True, say: Callable[[str], object] = log.warning
) -> Database:
    """Create or migrate the database as needed. One that cannot be used is left untouched.

    `backups` says whether to take one before migrating. `say` gets what the host must not miss.
    """
    location = locate(url)
    for caution in cautions(url):
        say(caution)

    async def prepare() -> None:
        await _prepare(location, backups, say)

    await prepare()
    if isinstance(location, Path):
        database = SqliteDatabase(location, prepare)
        await database.open()
        return database
    from bot.storage.postgres.live import open_live

    return await open_live(location)


async def _prepare(location: Location, backups: bool, say: Callable[[str], object]) -> None:
    await check_writable(location)
    was_there = False
    if isinstance(location, Path):
        check_version()
        was_there = not files.create_file(location)
    async with open_bulk(location) as database:
        version = await known_version(database)
        await _check_open(database)
        if isinstance(location, Path) and location.stat().st_size <= CHECKED_AT_START_BYTES:
            await database.check_integrity()
    if version == 0:
        empty = ", where there was an empty file" if was_there else ""
        say(f"Making a new database at {name_of(location)}{empty}.{_way_back(location)}")
    if version < latest_version():
        await _upgrade(location, backups, say)


async def _check_open(database: Bulk) -> None:
    if database.dialect == "sqlite" and (why := await fence.why_refused(database)):
        raise StorageError(f"{database.name}: {why}")


def _way_back(location: Location) -> str:
    if found := backup_files.latest(location):
        return (
            f" If you expected your players' rounds, run: {backup_files.restore_command(found[1])}"
        )
    return ""


async def _upgrade(location: Location, backups: bool, say: Callable[[str], object]) -> None:
    backup = None
    try:
        async with open_bulk(location, write=True) as database, database.writing():
            # Read again under the lock: another process may have been first.
            version = await known_version(database)
            if backups and 0 < version < latest_version():
                backup = await keep_copy(location, database, backup_files.BEFORE_UPGRADE)
            await migrate(database, version)
    except StorageError as error:
        # It was rolled back, and a bot that keeps restarting would fill the disk with copies.
        if backup and not isinstance(error, DisconnectedError):
            backup.unlink()
        raise
    if backup:
        log.info("Upgraded the database. The old one is saved as %s", backup)
        if not lasts(backup.parent):
            say(
                f"The database as it was before this upgrade is saved as {backup}, on a disk that "
                "does not last. Copy that file away now, or rely on your provider's backups."
            )
        backup_files.clear_out(location, backup)


async def examine(url: str) -> str:
    """Say in a sentence that the database is fit for use, or raise. Changes no data."""
    location = locate(url)
    await check_writable(location)
    if isinstance(location, Path):
        check_version()
        files.try_writing(location)
        if is_new(location):
            now = " is an empty file, and" if files.exists(location) else ""
            created = f"The database {location}{now} will be created when the bot first starts."
            return created + _way_back(location)
        if not await health.check(location):
            raise health.damage(location)
    for problem in health.problems(location, backups=True):
        raise StorageError(problem)
    async with open_bulk(location) as database:
        version = await known_version(database)
        await _check_open(database)
    if version == 0:
        return f"The database {database.name} is empty, and will be set up when the bot starts."
    if version < latest_version():
        return f"The database {database.name} will be upgraded when the bot starts."
    return f"The database {database.name} is sound, writable and up to date."
