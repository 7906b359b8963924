import asyncio
import sqlite3
import stat
import sys
from pathlib import Path

import pytest

from bot.storage import interface
from bot.storage.database import examine, open_database
from bot.storage.errors import StorageError
from bot.storage.interface import Lock
from bot.storage.locations import describe
from tests.storage.notes import add, insert, opened, saved
from tests.writing import writing

pytestmark = pytest.mark.usefixtures("notes_schema")


async def test_values_mean_the_same_on_both_databases(database):
    async def ask(expression, **values):
        return (await database.quick.fetch_one(f"SELECT {expression} AS a", **values))["a"]

    assert await ask(":a + :b + :a", a=2**61, b=True, unused="x") == 2**62 + 1
    assert await ask("':a' || :a || :ab /* :c */ -- it's :d\n", a="1", ab="2") == ":a12"
    assert await ask("CASE WHEN :a IS NULL OR :a > 0 THEN 1 ELSE 0 END", a=None) == 1
    assert await ask("CASE WHEN :a IS NULL OR :a > 0 THEN 1 ELSE 0 END", a=-(2**40)) == 0
    assert await ask(":sql", sql="a\0b\ud800\n♠🕷") == "a\ufffdb\ufffd\n♠🕷"

    await add(database, 1, 2, body=None)
    row = await database.slow.fetch_one(
        "SELECT sum(id) AS total, avg(id) AS mean, max(body) AS body FROM notes"
    )
    assert dict(row) == {"total": 3, "mean": 1.5, "body": None}
    assert (type(row["total"]), type(row["mean"])) == (int, float)
    assert await database.quick.fetch_one("SELECT * FROM notes WHERE id = :id", id=3) is None


async def test_a_rollback_never_drops_another_tasks_write(database):
    async def write(number):
        async with writing(database, key=Lock("note", number)) as connection:
            await insert(connection, number)
            await asyncio.sleep(0)
            if number % 2:
                raise LookupError

    results = await asyncio.gather(*map(write, range(500)), return_exceptions=True)

    assert [type(result) for result in results] == [type(None), LookupError] * 250
    assert await saved(database) == list(range(0, 500, 2))


async def test_two_processes_take_turns_for_one_key(database, database_url):
    async def count_up(process):
        async with writing(process, key=Lock("writer", 2**63 - 1)) as connection:
            row = await connection.fetch_one("SELECT notes FROM writers")
            await connection.execute("UPDATE writers SET notes = :n", n=row["notes"] + 1)

    async with opened(database_url) as other:
        await asyncio.gather(*map(count_up, [database, other] * 15))

    assert (await database.quick.fetch_one("SELECT notes FROM writers"))["notes"] == 30


async def test_a_transaction_cancelled_at_any_point_is_whole_or_absent(database):
    await add(database, -1, -2)
    for attempt in range(24):
        task = asyncio.create_task(add(database, 2 * attempt, 2 * attempt + 1))
        for _ in range(attempt**2 // 4):
            await asyncio.sleep(0)
        # The second cancellation lands in the clean-up after the first.
        for _ in range(1 + attempt % 2):
            task.cancel()
            await asyncio.sleep(0)
        await asyncio.wait([task])
        assert task.cancelled() or task.exception() is None
    await add(database, 100, 101)

    numbers = await saved(database)
    assert {number ^ 1 for number in numbers} == set(numbers) >= {100, 101}
    assert 0 not in numbers
    assert (await database.quick.fetch_one("SELECT notes FROM writers"))["notes"] == len(numbers)


async def test_reads_neither_wait_for_a_transaction_nor_see_into_it(database):
    async with writing(database) as connection:
        await insert(connection, 1)
        assert await saved(database) == []
        assert await database.slow.fetch("SELECT * FROM notes") == []
    assert await saved(database) == [1]


async def test_a_run_of_one_slow_query_holds_up_neither_taps_nor_other_queries(
    database, database_url
):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
    if database_url.startswith("postgres"):
        endless = "SELECT pg_sleep(30)"
    boards = [
        asyncio.create_task(database.slow.fetch(endless))
        for _ in range(2 * interface.SLOW_CONNECTIONS)
    ]
    try:
        async with asyncio.timeout(10):
            await add(database, 1)
            assert await saved(database) == [1]
            assert len(await database.slow.fetch("SELECT * FROM notes")) == 1
        assert not any(board.done() for board in boards)
    finally:
        for board in boards:
            board.cancel()
        await asyncio.wait(boards)


async def test_foreign_keys_are_enforced(database):
    with pytest.raises(Exception, match=r"(?i)foreign key"):
        async with writing(database) as connection:
            await connection.execute("INSERT INTO notes VALUES (1, 99, '')")


async def test_closing_waits_for_a_transaction_under_way(database_url):
    database = await open_database(database_url)
    async with writing(database) as connection:
        closing = asyncio.create_task(database.close())
        await asyncio.sleep(0.01)
        await insert(connection, 1)
    await closing
    await database.close()

    async with opened(database_url) as database:
        await database.ping()
        assert await saved(database) == [1]


async def test_sqlite_readers_cannot_write(sqlite_url):
    async with opened(sqlite_url) as database:
        with pytest.raises(StorageError):
            await insert(database.quick, 1)


async def test_deleted_text_does_not_stay_in_the_file(sqlite_url, tmp_path):
    async with opened(sqlite_url) as database:
        await add(database, 1, 2, body="private " * 2000)
        async with writing(database) as connection:
            await connection.execute("DELETE FROM notes")

    assert b"private" not in b"".join(path.read_bytes() for path in tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions and names")
async def test_a_new_file_gets_its_folders_and_is_private(tmp_path):
    path = tmp_path / "new folder" / "50% #1?" / "späder.db"
    async with opened(f"sqlite:///{path}"):
        modes = {stat.S_IMODE(each.stat().st_mode) for each in path.parent.iterdir()}

    assert modes == {0o600}
    connection = sqlite3.connect(path)
    assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    connection.close()


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://me:secret@host:5432/db", "postgresql://me@host:5432/db"),
        ("postgres://me:se/c#r?e@t@host/db?sslmode=require", "postgresql://me@host/db"),
        ("postgresql://host/db?user=me&password=se@cret", "postgresql://host/db"),
        ("postgresql:///db", "postgresql:///db"),
    ],
)
def test_a_description_has_no_password(url, shown):
    assert describe(url) == shown


def test_sqlite_urls_name_relative_absolute_and_home_paths(tmp_path):
    assert describe("sqlite:///a.db") == str(Path("a.db").resolve())
    assert describe(f"sqlite:///{tmp_path}/a.db") == str(tmp_path / "a.db")
    assert describe("sqlite:///~/a.db") == str(Path.home() / "a.db")


@pytest.mark.parametrize(
    "url", ["", "a.db", "sqlite://a.db", "sqlite:///", "sqlite:///:memory:", "mysql://a:secret@b/c"]
)
async def test_other_urls_are_refused_without_being_repeated(url):
    with pytest.raises(StorageError) as refusal:
        await open_database(url)
    assert "secret" not in str(refusal.value)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("attempt", [open_database, examine])
async def test_a_path_that_cannot_be_a_file_is_explained(attempt, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="is a folder"):
        await attempt(f"sqlite:///{tmp_path}")
    with pytest.raises(StorageError, match="check the path"):
        await attempt(f"sqlite:///{tmp_path}/file/a.db")


async def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StorageError, match=r"pip install .*postgres"):
        await open_database("postgresql://127.0.0.1/db")
