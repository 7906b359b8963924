"""The faults of SQLite and of the disk, as the host is told them."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.storage.errors import (
    BusyError,
    CorruptError,
    FullError,
    NewerError,
    ReadOnlyError,
    StorageError,
)
from bot.storage.migrations import fence

# The first with RETURNING. Backups, restoring and copying do without it.
_LEAST_VERSION = (3, 35)

_FAULTS: dict[int, type[StorageError]] = {
    sqlite3.SQLITE_BUSY: BusyError,
    sqlite3.SQLITE_PROTOCOL: BusyError,
    sqlite3.SQLITE_INTERRUPT: BusyError,
    sqlite3.SQLITE_FULL: FullError,
    sqlite3.SQLITE_IOERR_SHMSIZE: FullError,
    sqlite3.SQLITE_READONLY: ReadOnlyError,
    sqlite3.SQLITE_CANTOPEN: ReadOnlyError,
    sqlite3.SQLITE_PERM: ReadOnlyError,
    sqlite3.SQLITE_CORRUPT: CorruptError,
    sqlite3.SQLITE_NOTADB: CorruptError,
}


@contextmanager
def translated(path: Path) -> Iterator[None]:
    """Turn the faults of SQLite and of the disk into storage errors. Bugs in SQL pass through."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        if fault := _FAULTS.get(code) or _FAULTS.get(code & 0xFF):
            raise fault(str(path)) from error
        if code & 0xFF == sqlite3.SQLITE_IOERR:
            raise StorageError(
                f"The disk failed to read or write {path}: check its free space, quota and health."
            ) from error
        if str(error) == fence.REFUSAL:
            raise NewerError(str(path)) from error
        if str(error).startswith(fence.CLOSED_BECAUSE):
            why = str(error).removeprefix(fence.CLOSED_BECAUSE)
            raise StorageError(f"{path}: {why}") from error
        if str(error).startswith("Could not decode to UTF-8"):
            raise CorruptError(str(path)) from error
        raise
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise FullError(str(path)) from error
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise ReadOnlyError(str(path)) from error
        raise StorageError(f"{path} cannot be used ({error.strerror}): check the path.") from error


def check_version() -> None:
    if sqlite3.sqlite_version_info < _LEAST_VERSION:
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Spiderbot needs "
            f"{'.'.join(map(str, _LEAST_VERSION))} or later: use a Python that brings its own (as "
            "uv's and conda's do) or the Docker image, or set DATABASE_URL to PostgreSQL."
        )
