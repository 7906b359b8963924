"""Opening a file that the host names to restore or copy from, or saying what it is instead."""

import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.host.settings import program
from bot.storage.errors import CorruptError, StorageError
from bot.storage.interface import Bulk
from bot.storage.locations import open_bulk
from bot.storage.sqlite import files

_UNPACK = "unpack it{}, and name the database file that comes out"
# By how a file starts, since its name may say anything.
_OTHER_KINDS = {
    rb"\x1f\x8b": ("compressed with gzip", _UNPACK.format(" with gunzip (or tar -xf, for a .tgz)")),
    rb"PK\x03\x04": ("a zip archive", _UNPACK.format(" with unzip")),
    rb"BZh": ("compressed with bzip2", _UNPACK.format(" with bunzip2")),
    rb"\xfd7zXZ": ("compressed with xz", _UNPACK.format(" with unxz")),
    rb"\x28\xb5\x2f\xfd": ("compressed with zstd", _UNPACK.format(" with unzstd")),
    rb"7z\xbc\xaf|Rar!": ("a 7z or RAR archive", _UNPACK.format("")),
    rb".{257}ustar": ("a tar archive", _UNPACK.format(" with tar -xf")),
    rb"\x37\x7f\x06[\x82\x83]": ("a write-ahead log", "name the database file beside it"),
    rb"PGDMP": ("a dump by pg_dump", "load it into an empty PostgreSQL database with pg_restore"),
    rb".*PostgreSQL database (cluster )?dump": (
        "SQL text from pg_dump",
        "load it into an empty PostgreSQL database with psql",
    ),
    rb"(?!SQLite format).*(PRAGMA |BEGIN TRANSACTION|CREATE TABLE |INSERT INTO )": (
        "SQL text",
        "make a database of it with `sqlite3 new.db < FILE`, and name new.db",
    ),
}


def _explain(path: Path) -> StorageError:
    with path.open("rb") as file:
        start = file.read(4096)
    for pattern, (kind, advice) in _OTHER_KINDS.items():
        if re.match(pattern, start, re.DOTALL):
            return StorageError(f"{path} is {kind}, not a database: {advice}.")
    if start.startswith(b"SQLite format"):
        return StorageError(f"{path} is damaged: choose another backup.")
    return StorageError(f"{path} is not a database: name a file that `{program()} backup` made.")


@asynccontextmanager
async def reading_source(path: Path) -> AsyncIterator[Bulk]:
    """The file as of one moment, once it is found sound."""
    if files.exists(path) and not os.access(path, os.R_OK):
        raise StorageError(f"{path} cannot be read: let this user read it.")
    sound = False
    try:
        async with open_bulk(path) as source, source.reading():
            await source.check_integrity()
            sound = True
            yield source
    except CorruptError as error:
        if sound:
            raise
        raise _explain(path) from error
