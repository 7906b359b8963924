"""Reading a database's URL, and connecting to what it names."""

import os
import re
from contextlib import AbstractAsyncContextManager
from importlib import import_module
from pathlib import Path

from bot.storage.errors import StorageError
from bot.storage.interface import Bulk
from bot.storage.postgres.url import ServerUrl, parse
from bot.storage.sqlite import bulk, files

# An SQLite file, or a PostgreSQL database.
Location = Path | ServerUrl

# What other programs let follow an SQLite file's name. A folder's name may hold these marks.
_SQLITE_OPTIONS = re.compile(r"\?[\w.-]+=.*|\?[^/]*$|[;&#][\w ]+=[^/]*$")


def resolved(path: Path) -> Path:
    try:
        return path.expanduser().resolve()
    except (OSError, RuntimeError) as error:
        raise StorageError(f"The path {path} leads nowhere: correct it.") from error


def locate(url: str) -> Location:
    scheme, _, rest = url.strip().partition("://")
    # SQLAlchemy's URLs name a driver after a `+`.
    if scheme.lower().partition("+")[0] in ("postgresql", "postgres"):
        return parse(rest)
    # Not percent-decoded: hosts paste a path as it is. `sqlite:///C:\bot\spider.db` works too.
    if scheme.lower() == "sqlite" and rest.startswith("/") and rest[1:] and "\0" not in rest:
        if rest == "/:memory:":
            raise StorageError("A database in memory would lose every round: name a file instead.")
        _refuse_options(rest[1:])
        return resolved(Path(rest[1:]))
    if scheme.startswith("psql "):
        raise StorageError("The database URL is a psql command: keep only what is in its quotes.")
    # The text is not repeated, as there is no telling where a password is in it.
    raise StorageError(
        "The database URL is not understood: write sqlite:///relative.db, sqlite:////absolute.db "
        "or postgresql://user:password@host/database."
    )


def _refuse_options(typed: str) -> None:
    options = _SQLITE_OPTIONS.search(typed)
    if not options:
        return
    # Its value is not repeated, as it may be a password.
    option = options[0].partition("=")[0]
    message = f"An SQLite URL takes no options: remove {option} and all that follows it."
    # Earlier releases took the options for a part of the file's name.
    misnamed = resolved(Path(typed))
    if os.path.isfile(misnamed):  # noqa: PTH113 (this one never raises)
        meant = resolved(Path(typed[: options.start()]))
        new_name = "a new name, and put that in the URL" if files.exists(meant) else meant
        message += (
            f" Your data is in {misnamed}, so first stop any bot that uses it, and rename that "
            f"file to {new_name}. Rename a -wal file beside it to match."
        )
    raise StorageError(message)


def name_of(location: Location) -> str:
    return str(location) if isinstance(location, Path) else location.name


def describe(url: str) -> str:
    """The file's path, or the URL without its password and options: safe to log."""
    return name_of(locate(url))


def _require_psycopg() -> None:
    try:
        import_module("psycopg")
    except ModuleNotFoundError:
        raise StorageError(
            'PostgreSQL needs the psycopg package: run `pip install ".[postgres]"` in '
            "Spiderbot's folder."
        ) from None
    except ImportError:
        raise StorageError(
            "On this machine PostgreSQL needs the system's libpq: install it (on Debian or "
            "Raspberry Pi OS: sudo apt install libpq5)."
        ) from None


def open_bulk(location: Location, *, write: bool = False) -> AbstractAsyncContextManager[Bulk]:
    """With `write`, a missing SQLite file is created."""
    if isinstance(location, Path):
        return bulk.open_bulk(location, write=write)
    _require_psycopg()
    from bot.storage.postgres.bulk import open_bulk as open_server

    return open_server(location)


async def check_writable(location: Location) -> None:
    """Raise unless the database can be written to, or created. Changes nothing."""
    if isinstance(location, Path):
        files.check_writable(location)
        return
    _require_psycopg()
    from bot.storage.postgres.bulk import open_bulk as open_server

    async with open_server(location) as database:
        await database.check_writable()


def cautions(url: str) -> list[str]:
    """What the URL asks for in vain, or probably does not mean."""
    location = locate(url)
    if not isinstance(location, Path):
        return location.cautions()
    typed = Path(url.strip().partition(":///")[2])
    if typed.is_absolute() or len(typed.parts) < 2 or not is_new(location):
        return []
    if not os.path.isdir(f"/{typed.parts[0]}"):  # noqa: PTH112 (this one never raises)
        return []
    meant = typed.as_posix()
    return [f"If you mean /{meant}, write four slashes: sqlite:////{meant}"]


def is_new(path: Path) -> bool:
    return not files.exists(path) or path.stat().st_size == 0
