import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.storage.database import examine, open_database
from bot.storage.errors import CorruptError, NewerError, StorageError
from bot.storage.locations import locate, open_bulk
from bot.storage.migrations import migrate
from tests.by_hand import by_hand
from tests.storage.notes import SECOND, backups, damage, fill, opened, saved, saved_in

pytestmark = pytest.mark.usefixtures("notes_schema")


async def test_an_upgrade_saves_the_old_database_first(database_url, notes_schema):
    assert "when the bot" in await examine(database_url)
    await fill(database_url, 1)
    assert "up to date" in await examine(database_url)
    (notes_schema / "0002_stars.sql").write_text(SECOND)
    assert "upgraded" in await examine(database_url)
    assert backups(database_url) == []

    async with opened(database_url) as database:
        assert (await database.quick.fetch_one("SELECT stars FROM notes"))["stars"] == 3

    [backup] = backups(database_url)
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("SELECT * FROM notes").fetchall() == [(1, 1, "text")]


async def test_processes_that_start_together_migrate_once(database_url, notes_schema):
    await asyncio.gather(*(fill(database_url, number) for number in range(3)))
    (notes_schema / "0002_stars.sql").write_text(SECOND)

    assert await asyncio.gather(*(saved_in(database_url) for _ in range(3))) == [[0, 1, 2]] * 3
    assert len(backups(database_url)) == 1


@pytest.mark.parametrize("mistake", ["DROP TABLE absent", "UPDATE notes SET writer = 99"])
async def test_a_migration_that_fails_changes_nothing(database_url, notes_schema, mistake):
    await fill(database_url, 1)
    second = notes_schema / "0002_broken.sql"
    second.write_text(f"{SECOND}; UPDATE notes SET id = 2; {mistake};")

    with pytest.raises(StorageError, match="left as it was"):
        await open_database(database_url)

    assert backups(database_url) == []
    second.write_text(SECOND)
    assert await saved_in(database_url) == [1]


async def test_a_variant_takes_the_place_of_the_shared_script(database_url, notes_schema):
    for number, variant in enumerate(["", ".sqlite", ".postgres"]):
        (notes_schema / f"0002_a{variant}.sql").write_text(
            f"INSERT INTO notes VALUES ({number},1,'')"
        )

    assert await saved_in(database_url) == [1 if database_url.startswith("sqlite") else 2]


def test_a_gap_in_the_numbers_is_refused(notes_schema):
    (notes_schema / "0002_stars.sqlite.sql").write_text(SECOND)
    with pytest.raises(StorageError, match="Migration 2 for postgres is missing"):
        migrate.migrations("postgres")


async def test_examining_creates_nothing(tmp_path):
    assert "will be created" in await examine(f"sqlite:///{tmp_path}/new/a.db")
    assert list(tmp_path.iterdir()) == []


def change(path, sql):
    with by_hand(path) as connection:
        connection.executescript(sql)


def make_newer(path):
    change(path, "INSERT INTO spiderbot_migrations VALUES (2)")


def make_newer_and_killed(path):
    """The newer release's migration is still in the write-ahead log."""
    live = shutil.copy(path, "live.db")
    with by_hand(live) as connection:
        connection.executescript("INSERT INTO spiderbot_migrations VALUES (2)")
        shutil.copy("live.db-wal", f"{path}-wal")


def make_foreign(path):
    path.unlink()
    change(path, "CREATE TABLE recipes (name TEXT)")


@pytest.mark.parametrize(
    ("spoil", "error", "words"),
    [
        (make_newer, NewerError, "newer release"),
        (make_newer_and_killed, NewerError, "newer release"),
        (make_foreign, StorageError, "another program"),
        (damage, CorruptError, "restore"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), CorruptError, "restore"),
        (lambda path: path.write_text("a shopping list"), CorruptError, "not a database"),
    ],
)
async def test_an_unusable_file_is_refused_untouched(sqlite_url, tmp_path, spoil, error, words):
    def contents():
        # The log's index is shared memory, which SQLite makes anew from the log.
        return {path: path.read_bytes() for path in tmp_path.iterdir() if path.suffix != ".db-shm"}

    await fill(sqlite_url, 1)
    spoil(locate(sqlite_url))
    before = contents()

    for attempt in (open_database, examine):
        with pytest.raises(error, match=words):
            await attempt(sqlite_url)

    assert contents() == before


async def test_postgres_refuses_a_newer_or_a_foreign_database(postgres_url):
    async with opened(postgres_url) as database, open_bulk(locate(postgres_url)) as bulk:
        async with bulk.writing():
            await bulk.execute("INSERT INTO spiderbot_migrations VALUES (2)")
        with pytest.raises(NewerError):
            await open_database(postgres_url)
        await bulk.execute("DROP TABLE spiderbot_migrations")
        with pytest.raises(StorageError, match="another program"):
            await open_database(postgres_url)
        assert await saved(database) == []
