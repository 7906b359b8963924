"""Faults that play does not show: damage in the file, and a daily backup that failed.

Each is a small file beside the database, so that the bot and every command see the same.
"""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from bot.host.settings import program
from bot.storage.backups import backup_files
from bot.storage.errors import CorruptError, StorageError
from bot.storage.locations import Location, open_bulk
from bot.storage.sqlite import files

Fault = Literal["damaged", "backup-failed"]


def note(location: Location, fault: Fault, cause: str = "") -> None:
    """It is for a bot to see, so nothing is left beside a file on which none has ever run."""
    path = backup_files.marker(location, fault)
    if _cause(location, fault) == cause:
        return  # writing it again would show a reader an empty file for a moment
    # On a full disk the file may stay empty, which still tells of the fault.
    with suppress(StorageError, OSError):
        if backup_files.marker(location, "running").exists():
            files.create_file(path)
            path.write_text(cause, encoding="utf-8", errors="replace")


def clear(location: Location, fault: Fault) -> None:
    with suppress(OSError):
        backup_files.marker(location, fault).unlink()


def _cause(location: Location, fault: Fault) -> str | None:
    try:
        return backup_files.marker(location, fault).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None


def is_noted(location: Location, fault: Fault) -> bool:
    return _cause(location, fault) is not None


def damage(location: Location) -> CorruptError:
    """The fault of a damaged file, naming the backup to restore."""
    found = backup_files.latest(location)
    return CorruptError(str(location), backup_files.restore_command(found[1]) if found else "")


def problems(location: Location, *, backups: bool) -> list[str]:
    """What was last found wrong, each with what to do. It asks nothing of the database."""
    if is_noted(location, "damaged"):
        return [str(damage(location))]
    cause = _cause(location, "backup-failed")
    if backups and cause is not None:
        return [
            f"The daily backup failed. {cause or 'Free some disk space.'} The bot keeps trying, "
            f"and `{program()} backup` tries at once."
        ]
    return []


async def check(path: Path) -> bool:
    """Read the whole SQLite file, and note whether it is sound."""
    try:
        async with open_bulk(path) as database:
            await database.check_integrity()
    except CorruptError:
        note(path, "damaged")
        return False
    clear(path, "damaged")
    return True
