import asyncio
import itertools
import stat
import sys
from contextlib import asynccontextmanager

import pytest

from bot.storage.backups.backup import back_up
from bot.storage.backups.restore import restore
from bot.storage.errors import CorruptError, NewerError, StorageError
from bot.storage.locations import locate, open_bulk
from tests.storage.notes import (
    SECOND,
    add,
    backups,
    command,
    damage,
    fill,
    opened,
    saved,
    saved_in,
    until,
)
from tests.writing import writing

pytestmark = pytest.mark.usefixtures("notes_schema")


@asynccontextmanager
async def playing(database):
    """Keep writing. Gives the list of the writes that were acknowledged."""
    acknowledged = []
    stop = asyncio.Event()

    async def play():
        for number in itertools.count():
            await add(database, number)
            acknowledged.append(number)
            if stop.is_set():
                return

    task = asyncio.create_task(play())
    try:
        await until(lambda: len(acknowledged) > 5)
        yield acknowledged
    finally:
        stop.set()
        await task


async def test_a_backup_taken_during_play_restores_to_one_moment(database, database_url):
    async with playing(database) as acknowledged:
        before = len(acknowledged)
        file = await back_up(database_url)
        during = len(acknowledged)
        await until(lambda: len(acknowledged) > during + 1)
    assert during > before

    await restore(database_url, file)

    numbers = await saved(database)
    assert before <= len(numbers) < len(acknowledged)
    assert numbers == list(range(len(numbers)))
    assert (await database.quick.fetch_one("SELECT notes FROM writers"))["notes"] == len(numbers)


async def test_a_restore_during_play_leaves_every_write_somewhere(database, database_url):
    await add(database, -1)
    file = await back_up(database_url)
    async with playing(database) as acknowledged:
        restored = await restore(database_url, file)

    first, *since = await saved(database)
    assert await saved_in(f"sqlite:///{restored.kept}") + since == [first, *acknowledged]
    assert first == -1


async def test_going_back_a_release_and_forward_again(database_url, notes_schema):
    await fill(database_url, 1)
    second = notes_schema / "0002_stars.sql"
    second.write_text(SECOND)
    await fill(database_url, 2)
    [before_upgrade] = backups(database_url)

    second.unlink()
    newer = (await restore(database_url, before_upgrade)).kept
    assert await saved_in(database_url) == [1]
    with pytest.raises(NewerError):
        await restore(database_url, newer)

    second.write_text(SECOND)
    await restore(database_url, newer)
    assert await saved_in(database_url) == [1, 2]
    await restore(database_url, before_upgrade)
    async with open_bulk(locate(database_url)) as bulk:
        rows = await bulk.fetch("SELECT id, stars FROM notes")
    assert [dict(row) for row in rows] == [{"id": 1, "stars": 3}]


@pytest.mark.parametrize("spoil", [damage, lambda path: path.write_text("not a database")])
async def test_restoring_over_a_corrupt_file_keeps_it(sqlite_url, spoil):
    await fill(sqlite_url, 1)
    file = await back_up(sqlite_url)
    spoil(locate(sqlite_url))
    remains = locate(sqlite_url).read_bytes()
    with pytest.raises(CorruptError):
        await back_up(sqlite_url)

    restored = await restore(sqlite_url, file)

    assert restored.was_corrupt
    assert restored.kept.read_bytes() == remains
    assert await saved_in(sqlite_url) == [1]
    assert backups(sqlite_url) == [file]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (damage, "damaged"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.unlink(), "no database at"),
    ],
)
async def test_a_bad_backup_is_refused_before_anything_changes(sqlite_url, spoil, words):
    await fill(sqlite_url, 1)
    file = await back_up(sqlite_url)
    spoil(file)
    before = locate(sqlite_url).read_bytes()

    with pytest.raises(StorageError, match=words):
        await restore(sqlite_url, file)

    assert locate(sqlite_url).read_bytes() == before


async def test_a_restore_that_fails_half_way_changes_nothing(database, database_url):
    await add(database, 1)
    file = await back_up(database_url)
    await add(database, 2)
    async with open_bulk(file, write=True) as bulk:
        await bulk.execute("ALTER TABLE notes DROP COLUMN body")

    with pytest.raises(StorageError, match="altered"):
        await restore(database_url, file)

    assert await saved(database) == [1, 2]


async def test_a_table_that_the_host_added_to_postgres_is_left_alone(postgres_url):
    async with opened(postgres_url) as database:
        async with writing(database) as connection:
            await connection.execute("CREATE TABLE own AS SELECT now() AS moment")
        await restore(postgres_url, await back_up(postgres_url))
        assert len(await database.quick.fetch("SELECT * FROM own")) == 1


async def test_a_backup_overwrites_nothing_and_is_one_private_file(sqlite_url, private_home):
    await fill(sqlite_url, 1)
    first, second = [await back_up(sqlite_url, private_home) for _ in range(2)]
    for taken in (first, locate(sqlite_url)):
        with pytest.raises(StorageError, match="already exists"):
            await back_up(sqlite_url, taken)
    with pytest.raises(StorageError, match="the database itself"):
        await restore(sqlite_url, locate(sqlite_url))

    assert sorted(private_home.iterdir()) == sorted([first, second])
    assert sys.platform == "win32" or stat.S_IMODE(first.stat().st_mode) == 0o600


async def test_a_host_moves_to_a_new_machine(sqlite_url, monkeypatch, capsys):
    with pytest.raises(StorageError, match="no database at"):
        await command("backup")
    await fill(sqlite_url, 1, 2)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    assert await command("backup", "saved.db") == 0
    assert capsys.readouterr().out.endswith("saved.db\n")

    monkeypatch.setenv("DATABASE_URL", "sqlite:///new/place.db")
    assert await command("restore", "saved.db") == 0

    assert "Restored 3 rows" in capsys.readouterr().out
    assert await saved_in("sqlite:///new/place.db") == [1, 2]
