"""Reading a database's URL, and connecting to what it names."""

import re
from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec
from pathlib import Path

from bot.storage import sqlite
from bot.storage.errors import StorageError
from bot.storage.seam import Bulk, Database

# An SQLite file, or the URL of a PostgreSQL database.
Location = Path | str


def resolved(path: Path) -> Path:
    try:
        return path.expanduser().resolve()
    except (OSError, RuntimeError) as error:
        raise StorageError(f"The path {path} leads nowhere: correct it.") from error


def locate(url: str) -> Location:
    scheme, _, rest = url.strip().partition("://")
    if scheme.lower() in ("postgresql", "postgres"):
        return f"postgresql://{rest}"
    # Not percent-decoded: hosts paste a path as it is. `sqlite:///C:\bot\spider.db` works too.
    if scheme.lower() == "sqlite" and rest.startswith("/") and rest[1:] and "\0" not in rest:
        if rest == "/:memory:":
            raise StorageError("A database in memory would lose every round: name a file instead.")
        return resolved(Path(rest[1:]))
    # The text is not repeated, as there is no telling where a password is in it.
    raise StorageError(
        "The database URL is not understood: write sqlite:///relative.db, sqlite:////absolute.db "
        "or postgresql://user:password@host/database."
    )


def name_of(location: Location) -> str:
    if isinstance(location, Path):
        return str(location)
    # Cut by hand: a URL parser takes a password that holds a `/` or a `#` for something else.
    rest = re.sub(
        r"[?&]\w*password=.*", "", location.removeprefix("postgresql://"), flags=re.IGNORECASE
    )
    login, at, address = rest.rpartition("@")
    return f"postgresql://{login.partition(':')[0]}{at}{address.partition('?')[0]}"


def describe(url: str) -> str:
    """The file's path, or the URL without its password and options: safe to log."""
    return name_of(locate(url))


def _require_asyncpg() -> None:
    if find_spec("asyncpg") is None:
        raise StorageError(
            'PostgreSQL needs the asyncpg package: run `pip install ".[postgres]"` in '
            "Spiderbot's folder."
        )


def open_bulk(location: Location, *, write: bool = False) -> AbstractAsyncContextManager[Bulk]:
    """With `write`, a missing SQLite file is created."""
    if isinstance(location, Path):
        return sqlite.open_bulk(location, write=write)
    _require_asyncpg()
    from bot.storage import postgres

    return postgres.open_bulk(location, name_of(location))


async def check_writable(location: Location) -> None:
    """Raise unless the database can be written to, or created. Changes nothing."""
    if isinstance(location, Path):
        sqlite.check_writable(location)
        return
    _require_asyncpg()
    from bot.storage import postgres

    async with postgres.open_bulk(location, name_of(location)) as database:
        await database.check_writable()


async def open_live(location: Location) -> Database:
    if isinstance(location, Path):
        return await sqlite.open_live(location)
    from bot.storage import postgres

    return await postgres.open_live(location, name_of(location))
