"""Taking backups. A backup is an SQLite file, whichever database it came from."""

from pathlib import Path

from bot.storage.backups import backup_files, health
from bot.storage.backups.copying import copy_table, rebuild
from bot.storage.errors import CorruptError, StorageError
from bot.storage.interface import Bulk, quoted
from bot.storage.locations import Location, locate, open_bulk, resolved
from bot.storage.migrations.migrate import latest_version, stored_version
from bot.storage.sqlite.faults import translated


async def _export(source: Bulk, path: Path) -> None:
    async with open_bulk(path, write=True) as target, target.writing():
        if await stored_version(source) <= latest_version():
            await rebuild(source, target)
            return
        # A newer release's schema is unknown here, but its rows are all that it needs to restore.
        for table in await source.tables():
            columns = quoted(*await source.columns(table))
            await target.script(f"CREATE TABLE {quoted(table)} ({columns})")
            await copy_table(source, target, table)


async def _save(source: Bulk, location: Location, path: Path) -> None:
    if await stored_version(source) == 0:
        raise StorageError(f"The database {source.name} is empty: check DATABASE_URL.")
    try:
        async with backup_files.publishing(path, location) as partial:
            if source.dialect == "sqlite":
                await source.execute("VACUUM INTO :path", path=str(partial))
            else:
                await _export(source, partial)
            async with open_bulk(partial) as copy:
                await copy.check_integrity()
    except CorruptError as error:
        raise CorruptError(source.name) from error


async def save(location: Location, path: Path) -> None:
    """Save the database as of one moment, while the bot plays on."""
    async with open_bulk(location) as source:
        if isinstance(location, Path):
            await _save(source, location, path)  # VACUUM is a transaction of its own
        else:
            async with source.reading():
                await _save(source, location, path)


async def keep_copy(location: Location, held: Bulk, label: str) -> Path:
    """Back up a database that `held` has begun `writing`, and has not changed yet."""
    path = backup_files.fresh_path(location, label)
    if isinstance(location, Path):
        await save(location, path)
    else:
        await _save(held, location, path)  # a pooler may have no second connection to give
    return path


async def back_up(url: str, file: Path | None = None, *, folder: bool = False) -> Path:
    """`file` is a folder to put the backup in if it is one already, or if `folder` says so."""
    location = locate(url)
    path = resolved(file) if file else backup_files.fresh_path(location, "")
    with translated(path):
        if folder and path.is_file():
            raise StorageError(f"{path} is a file, not a folder: move it, or choose another name.")
        if folder or path.is_dir():
            path = backup_files.fresh_path(location, "", path)
    try:
        await save(location, path)
    except CorruptError:
        if isinstance(location, Path):
            health.note(location, "damaged")
        raise
    backup_files.note_backup(location, path)
    if path.parent == backup_files.folder_of(location):
        health.clear(location, "backup-failed")
    return path
