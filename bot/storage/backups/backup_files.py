"""Where backups are kept: their names, putting one in place, and clearing out old ones."""

import asyncio
import glob
import hashlib
import os
import re
import secrets
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.host.settings import data_dir, program
from bot.storage.errors import FullError, StorageError
from bot.storage.locations import Location
from bot.storage.sqlite import files
from bot.storage.sqlite.faults import translated

# How many of the backups that the bot takes by itself are kept.
KEPT = 7
DAILY = "-daily"
BEFORE_UPGRADE = "-before-upgrade"
BEFORE_RESTORE = "-before-restore"
_DAY_SECONDS = 86_400


def home(location: Location) -> Path:
    return location.parent if isinstance(location, Path) else data_dir()


def folder_of(location: Location) -> Path:
    return home(location) / "backups"


def marker(location: Location, purpose: str) -> Path:
    """A small file about this database, on this machine."""
    if isinstance(location, Path):
        return home(location) / f".{location.name}.{purpose}"
    return home(location) / f".{_digest(location)}.{purpose}"


def _digest(location: Location) -> str:
    return hashlib.sha256(location.name.encode()).hexdigest()[:12]


def _stem(location: Location) -> str:
    """Two databases in one folder must not clear out each other's backups."""
    return location.stem if isinstance(location, Path) else f"spiderbot-{_digest(location)[:6]}"


def fresh_path(location: Location, label: str, folder: Path | None = None) -> Path:
    """An unused name with the time in it, by default in the `backups` folder."""
    folder = folder or folder_of(location)
    first = _stem(location) if label in (BEFORE_UPGRADE, BEFORE_RESTORE) else "spiderbot"
    stem = f"{first}-{datetime.now(UTC):%Y%m%d-%H%M%S}{label}"
    paths = (folder / (f"{stem}-{n}.db" if n > 1 else f"{stem}.db") for n in count(1))
    return next(path for path in paths if not files.exists(path))


def daily_path(location: Location, now: float) -> Path:
    """The same for every process on one day, so that only one of them takes it."""
    day = datetime.fromtimestamp(now, UTC)
    return folder_of(location) / f"{_stem(location)}-{day:%Y%m%d}{DAILY}.db"


@asynccontextmanager
async def publishing(path: Path, source: Location) -> AsyncIterator[Path]:
    """Give an empty file to fill, then name it `path`: a backup under its name is always whole."""
    if files.exists(path):
        raise StorageError(f"{path} already exists: choose another name, or remove it first.")
    owned_like = source if isinstance(source, Path) else None
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    files.check_writable(path)
    files.create_file(partial, owned_like=owned_like)
    try:
        yield partial
        with translated(path):
            await asyncio.to_thread(_flush, partial)
            # Renaming overwrites, so claim the name: another backup may have taken it meanwhile.
            if not files.create_file(path):
                raise StorageError(f"{path} appeared while the backup ran: choose another name.")
            partial.replace(path)
            files.flush_folder(path.parent)
    except FullError as error:
        raise FullError(str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def restore_command(path: Path) -> str:
    """As the host would type it."""
    word = str(path) if re.fullmatch(r"[\w/\\:.~-]+", str(path)) else f'"{path}"'
    return f"{program()} restore {word}"


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _dated(paths: Iterable[Path]) -> list[tuple[float, Path]]:
    """Those that are there, each with the time it was written, oldest first."""
    found = []
    for path in paths:
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return sorted(found)


def _matching(location: Location, *patterns: str) -> list[Path]:
    folder = folder_of(location)
    return [path for pattern in patterns for path in folder.glob(pattern)]


def _day_pattern(location: Location) -> str:
    return f"{glob.escape(_stem(location))}-{'[0-9]' * 8}"


def automatic(location: Location) -> list[tuple[float, Path]]:
    day = _day_pattern(location)
    upgrades = f"{day}-{'[0-9]' * 6}{BEFORE_UPGRADE}"
    patterns = (f"{day}{DAILY}.db", f"{upgrades}.db", f"{upgrades}-[0-9].db")
    return _dated(_matching(location, *patterns))


def replaced_by_restores(location: Location) -> list[tuple[float, Path]]:
    return _dated(_matching(location, f"{_day_pattern(location)}-*{BEFORE_RESTORE}*.db"))


def clear_out(location: Location, newest: Path) -> None:
    """Remove all but the last automatic backups, and what a killed one left half written."""
    # The new one stays whatever the clock says.
    older = [path for _, path in automatic(location) if path != newest]
    partials = _dated(_matching(location, f"{_day_pattern(location)}-*.partial*"))
    stale = [path for written, path in partials if written < time.time() - _DAY_SECONDS]
    with translated(newest.parent):
        for path in older[: 1 - KEPT] + stale:
            path.unlink(missing_ok=True)


def note_backup(location: Location, path: Path) -> None:
    """Let `latest` find a backup that the host made, wherever it is."""
    note = marker(location, "last-backup")
    with suppress(StorageError, OSError):  # the backup itself is what matters
        note.unlink(missing_ok=True)
        files.create_file(note, owned_like=path if isinstance(location, Path) else None)
        note.write_bytes(os.fsencode(path))


def latest(location: Location) -> tuple[float, Path] | None:
    paths = _matching(location, f"{_day_pattern(location)}-*.db")
    with suppress(OSError):
        if noted := marker(location, "last-backup").read_bytes():
            paths.append(Path(os.fsdecode(noted)))
    return max(_dated(paths), default=None)
