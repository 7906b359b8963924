"""Putting a backup in place of the database."""

from dataclasses import dataclass
from pathlib import Path

from bot.host.settings import program
from bot.storage.backups import backup_files, health
from bot.storage.backups.backup import keep_copy
from bot.storage.backups.carry_over import Carried, carry_over
from bot.storage.backups.copying import replace
from bot.storage.backups.sources import reading_source
from bot.storage.errors import CorruptError, StorageError
from bot.storage.locations import Location, locate, open_bulk, resolved
from bot.storage.migrations.migrate import known_version, stored_version
from bot.storage.sqlite import files
from bot.storage.sqlite.faults import translated


@dataclass(frozen=True)
class Restored:
    rows: int
    kept: Path | None
    """Where the replaced database is now, if there was one."""
    was_corrupt: bool
    carried: Carried


async def _set_aside_if_corrupt(path: Path) -> Path | None:
    try:
        async with open_bulk(path) as database:
            await stored_version(database)
            await database.check_integrity()
    except CorruptError:
        # It stays in its folder, since renaming cannot cross to another disk.
        aside = backup_files.fresh_path(path, "-damaged", path.parent)
        with translated(path):
            for old, new in zip(files.with_logs(path), files.with_logs(aside), strict=True):
                if old.exists():
                    old.rename(new)
            files.flush_folder(path.parent)
        files.create_file(path, owned_like=aside)
        return aside
    return None


def _later_backup(location: Location, file: Path) -> list[Path]:
    """The last backup, which may know of deletions that `file` is too old for."""
    found = backup_files.latest(location)
    return [found[1]] if found and found[0] > file.stat().st_mtime else []


async def restore(url: str, file: Path) -> Restored:
    """Replace the database in one transaction, so a running bot sees the old or the new."""
    location = locate(url)
    file = resolved(file)
    if file == location:
        raise StorageError(f"{file} is the database itself: name a backup.")
    async with reading_source(file) as source:
        if await known_version(source) == 0:
            raise StorageError(f"{file} is empty: name a file that `{program()} backup` made.")
        damaged = None
        later = _later_backup(location, file)
        if isinstance(location, Path) and files.exists(location):
            damaged = await _set_aside_if_corrupt(location)
        async with open_bulk(location, write=True) as target, target.writing():
            # Taken under the lock, so that no move falls between the copy and the restore.
            kept, saved_tables = damaged, []
            if await stored_version(target) > 0:
                kept = await keep_copy(location, target, backup_files.BEFORE_RESTORE)
                # A table that the host added to PostgreSQL is not in the copy, so it stays.
                async with open_bulk(kept) as copy:
                    saved_tables = await copy.tables()
            rows = await replace(source, target, saved_tables)
            replaced = [kept] if kept else []
            sound = kept is not None and kept != damaged
            carried = await carry_over(target, replaced if sound else replaced + later, sound=sound)
    health.clear(location, "damaged")
    health.clear(location, "backup-failed")
    return Restored(rows, kept, damaged is not None, carried)
