"""The numbered migrations, and how far a database has come through them."""

import re
from pathlib import Path
from time import time

from bot.storage.errors import NewerError, StorageError
from bot.storage.interface import LEDGER, Bulk
from bot.storage.migrations import fence

FOLDER = Path(__file__).parent
_NEW_TABLE = re.compile(r"(?:CREATE TABLE(?: IF NOT EXISTS)?|RENAME TO)\s+\"?(\w+)", re.IGNORECASE)


def migrations(dialect: str) -> list[Path]:
    """The scripts in order. `NNNN_name.<dialect>.sql` takes the place of `NNNN_name.sql`."""
    scripts: dict[int, Path] = {}
    numbers = set()
    for path in FOLDER.glob("[0-9][0-9][0-9][0-9]_*.sql"):
        number = int(path.name[:4])
        numbers.add(number)
        if path.suffixes[:-1] == [f".{dialect}"]:
            scripts[number] = path
        elif not path.suffixes[:-1]:
            scripts.setdefault(number, path)
    wanted = range(1, max(numbers, default=0) + 1)
    if missing := [number for number in wanted if number not in scripts]:
        raise StorageError(f"Migration {missing[0]} for {dialect} is missing: reinstall Spiderbot.")
    return [scripts[number] for number in wanted]


def latest_version() -> int:
    return len(migrations("sqlite"))


async def stored_version(database: Bulk) -> int:
    """The last migration that has run: 0 for an empty database. Someone else's is refused."""
    tables = await database.tables()
    if not tables:
        return 0
    if LEDGER not in tables:
        raise StorageError(
            f"{database.name} holds another program's data: Spiderbot needs a database of its own."
        )
    [row] = await database.fetch(f"SELECT coalesce(max(version), 0) AS version FROM {LEDGER}")
    return int(row["version"])


async def known_version(database: Bulk) -> int:
    """The stored version, unless this release is too old for it."""
    version = await stored_version(database)
    if version > latest_version():
        raise NewerError(database.name)
    return version


async def own_tables(database: Bulk) -> list[str]:
    """The tables that migrations made, without any that the host has added."""
    scripts = "\n".join(path.read_text(encoding="utf-8") for path in migrations(database.dialect))
    made = {LEDGER, *_NEW_TABLE.findall(scripts)}
    return [table for table in await database.tables() if table in made]


async def migrate(database: Bulk, done: int, to: int | None = None) -> None:
    """Run the migrations after version `done`, inside the caller's `writing` block."""
    await database.script(f"CREATE TABLE IF NOT EXISTS {LEDGER} (version BIGINT PRIMARY KEY)")
    for version, path in enumerate(migrations(database.dialect)[done:to], start=done + 1):
        script = path.read_text(encoding="utf-8")
        await database.script(script.replace("{now}", str(int(time() * 1000))))
        await database.execute(f"INSERT INTO {LEDGER} VALUES (:version)", version=version)
    # A copy of an older database stays open to the release that made it.
    if to in (None, latest_version()):
        await fence.put_up(database, await own_tables(database), latest_version())
