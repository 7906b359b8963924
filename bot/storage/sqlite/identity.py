"""Whether the files that the bot has open are still the ones at the database's path.

Outside Windows an open file can be deleted or replaced, and SQLite writes on to the old one.
"""

import os
import struct
from enum import Enum
from pathlib import Path

from bot.storage.sqlite.files import with_logs

# From sqlite.org/fileformat.html: the write version, the size in pages, the count of changes to
# the schema, and whether the file shrinks by itself.
_HEADER = struct.Struct(">18xB9xI8xI8xI")
_WITH_LOG = 2  # a backup's write version is 1

# From sqlite.org/walformat.html: the log's salt, the frames that checkpoints have copied into the
# file, and those that they have begun to. Between the last two are locks, which cannot be read.
_SALT_AND_COPIED, _BEGUN, _BEGUN_AT = struct.Struct("=32x8s56xI"), struct.Struct("=I"), 128


class Mishap(Enum):
    MOVED = "was deleted, moved or replaced"
    OVERWRITTEN = "was overwritten"
    LOG_GONE = "lost its -wal or -shm file"


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


class OpenFiles:
    """Made once the connections are open, and closed after them."""

    def __init__(self, path: Path) -> None:
        self._path, *logs = with_logs(path)
        self._logs = {log: log.stat() for log in logs}
        # Kept open, since closing any handle of a file drops the process's locks on it.
        self._file = path.open("rb", buffering=0)
        self._index = logs[-1].open("rb", buffering=0)
        self._checkpoint = self._read_checkpoint()
        self._content = self._read_content()
        self._seen = os.fstat(self._file.fileno())
        self._progress = self._read_progress()

    def mishap(self) -> Mishap | None:
        now = _stat(self._path)
        if now is None or not os.path.samestat(now, self._seen):
            return Mishap.MOVED
        if self._written_by_another():
            return Mishap.OVERWRITTEN
        if (now.st_mtime_ns, now.st_size) != (self._seen.st_mtime_ns, self._seen.st_size):
            progress = self._read_progress()
            if progress < self._progress:
                return Mishap.OVERWRITTEN
            self._seen, self._progress = now, progress
        return None if len(self._logs_in_place()) == len(self._logs) else Mishap.LOG_GONE

    def remove_logs(self) -> None:
        """Left behind, they would be applied to whatever file comes to the path, and ruin it."""
        for log in self._logs_in_place():
            log.unlink(missing_ok=True)

    def close(self) -> None:
        self._file.close()
        self._index.close()

    def _written_by_another(self) -> bool:
        """SQLite changes the file only in a checkpoint, and notes each in the log's index."""
        # In this order, a checkpoint that touched either reading of the content is seen.
        before = self._read_checkpoint()
        content = self._read_content()
        after = self._read_checkpoint()
        quiet = after is not None and after == self._checkpoint
        if quiet and content != self._content and len(self._logs_in_place()) == len(self._logs):
            return True
        self._checkpoint, self._content = before, content
        return False

    def _read_checkpoint(self) -> tuple[bytes, int] | None:
        """How far checkpoints have come, or None while one may be under way."""
        self._index.seek(0)
        start = self._index.read(_SALT_AND_COPIED.size)
        self._index.seek(_BEGUN_AT)
        end = self._index.read(_BEGUN.size)
        if len(end) < _BEGUN.size or len(start) < _SALT_AND_COPIED.size:
            return None
        salt, copied = _SALT_AND_COPIED.unpack(start)
        return (salt, copied) if (copied,) == _BEGUN.unpack(end) else None

    def _read_content(self) -> tuple[int, bytes]:
        self._file.seek(0)
        return os.fstat(self._file.fileno()).st_size, self._file.read(_HEADER.size)

    def _read_progress(self) -> tuple[int, ...]:
        """What SQLite's own writing never lowers, and an older copy put over the file does."""
        self._file.seek(0)
        header = self._file.read(_HEADER.size)
        if len(header) < _HEADER.size:
            return ()
        version, pages, schema_changes, shrinks = _HEADER.unpack(header)
        if version != _WITH_LOG:
            return ()
        return schema_changes, 0 if shrinks else pages  # VACUUM counts as a change

    def _logs_in_place(self) -> list[Path]:
        return [
            log
            for log, seen in self._logs.items()
            if (now := _stat(log)) and os.path.samestat(now, seen)
        ]
