"""A database's files on disk: making them, and checking that they can be written."""

import errno
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from bot.storage.errors import FullError, ReadOnlyError, StorageError
from bot.storage.sqlite.faults import translated

# With less than this to spare, the next few taps would fill the disk.
LEAST_ROOM = 2**18


def with_logs(path: Path) -> list[Path]:
    """The database, its write-ahead log, and the log's index."""
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm")]


def exists(path: Path) -> bool:
    with translated(path):
        if path.is_dir():
            raise StorageError(f"{path} is a folder: name a file inside it.")
        return path.exists()


def nearest_folder(path: Path) -> Path:
    return next(parent for parent in path.parents if parent.exists())


def create_file(path: Path, *, owned_like: Path | None = None) -> bool:
    """Make an empty file that only its owner can read. False if a writable one is there.

    What root makes goes to the owner of `owned_like`, or else of the folder, so that a bot which
    runs as another user can open it.
    """
    with translated(path):
        check_writable(path)
        nearest = nearest_folder(path)
        owner = (owned_like if owned_like and owned_like.exists() else nearest).stat()
        for folder in reversed(path.parents[: path.parents.index(nearest)]):
            folder.mkdir(mode=0o700 if folder == path.parent else 0o777, exist_ok=True)
            _hand_over(folder, owner)
            flush_folder(folder.parent)
        try:
            # Never open a database that exists: closing it would drop this process's locks on it.
            path.touch(mode=0o600, exist_ok=False)
        except FileExistsError:
            return False
        _hand_over(path, owner)
        flush_folder(path.parent)
    return True


def flush_folder(folder: Path) -> None:
    """Make the names in a folder outlast a power cut. Flushing a file does not flush its name."""
    # Windows opens no folder, and some shares flush none. SQLite goes on without it too.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _hand_over(path: Path, owner: os.stat_result) -> None:
    if sys.platform != "win32" and os.geteuid() == 0 and owner.st_uid != 0:
        # A USB stick or a network share may have no owners to give.
        with suppress(PermissionError):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def check_writable(path: Path) -> None:
    """Check the file, the log beside it, and the nearest folder that exists."""
    with translated(path):
        folder = nearest_folder(path)
        if not folder.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR))
        for each in (folder, *with_logs(path)):
            if not os.access(each, os.W_OK) and each.exists():
                raise ReadOnlyError(str(path))


def check_room(path: Path, size: int = LEAST_ROOM) -> None:
    with translated(path):
        disk = shutil.disk_usage(nearest_folder(path))
    # Some mounted shares report no size at all.
    if disk.total and disk.free < size:
        raise FullError(str(path))


def try_writing(path: Path) -> None:
    """Really write beside the database, since a quota does not show in the free space."""
    check_room(path)
    with translated(path), tempfile.TemporaryFile(dir=nearest_folder(path)) as file:
        file.write(bytes(LEAST_ROOM))
        file.flush()
        os.fsync(file.fileno())
