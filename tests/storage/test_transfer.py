import subprocess
import sys
from pathlib import Path

import pytest

from bot.host.settings import Settings
from bot.storage import interface
from bot.storage.backups.backup import back_up
from bot.storage.backups.copying import copy_database, reopen, replace
from bot.storage.backups.restore import restore
from bot.storage.database import examine, open_database
from bot.storage.errors import BusyError, StorageError
from bot.storage.locations import locate, open_bulk
from bot.storage.migrations import migrate
from bot.storage.sqlite.bulk import SqliteBulk
from tests.by_hand import by_hand
from tests.storage.notes import SECOND, add, command, fill, opened, saved_in
from tests.writing import writing

pytestmark = pytest.mark.usefixtures("notes_schema")


async def everything(url):
    async with opened(url) as database:
        return [
            dict(row)
            for table in ("writers", "notes")
            for row in await database.quick.fetch(f"SELECT * FROM {table} ORDER BY id")
        ]


async def test_an_old_file_arrives_whole_and_upgraded(
    sqlite_url, postgres_url, notes_schema, monkeypatch
):
    monkeypatch.setattr(interface, "BATCH_ROWS", 2)
    async with opened(sqlite_url) as database:
        for number, body in enumerate([None, "", "007", "tab\t\\N\r\n", "♠🕷"]):
            await add(database, 2**63 - 1 - number, body=body)
    (notes_schema / "0002_stars.sql").write_text(SECOND)

    assert await copy_database(sqlite_url, postgres_url) == 6

    await reopen(sqlite_url)
    assert await everything(postgres_url) == await everything(sqlite_url)


async def test_the_games_own_schema_goes_there_and_back(sqlite_url, postgres_url, monkeypatch):
    monkeypatch.setattr(migrate, "FOLDER", Path(migrate.__file__).parent)
    async with opened(sqlite_url) as database, writing(database) as connection:
        await connection.execute("INSERT INTO players (player) VALUES (7)")

    assert await copy_database(sqlite_url, postgres_url) == 1
    assert (await restore(sqlite_url, await back_up(postgres_url))).rows == 1
    assert "up to date" in await examine(sqlite_url)


async def test_a_copy_is_refused_while_the_bot_has_the_file_open(sqlite_url, postgres_url):
    async with opened(sqlite_url) as database:
        await add(database, 1)
        with pytest.raises(StorageError, match=r"in use.*stop the bot"):
            await copy_database(sqlite_url, postgres_url)
        await add(database, 2)

    await copy_database(sqlite_url, postgres_url)
    assert await saved_in(postgres_url) == [1, 2]


IDLE = """import sqlite3, sys
file = sqlite3.connect(sys.argv[1])
print(file.execute("SELECT count(*) FROM notes").fetchall(), flush=True)
input()"""


async def test_an_idle_process_of_any_release_holds_the_copy_off(sqlite_url, postgres_url):
    await fill(sqlite_url, 1)
    words = [sys.executable, "-c", IDLE, locate(sqlite_url)]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline()
        with pytest.raises(StorageError, match="in use"):
            await copy_database(sqlite_url, postgres_url)
        other.communicate(b"\n")
    assert await copy_database(sqlite_url, postgres_url) == 2


async def test_a_bot_cannot_start_during_the_copy(sqlite_url, postgres_url, monkeypatch):
    await fill(sqlite_url, 1)
    read, refused = SqliteBulk.read, []

    async def start_between_tables(self, table, columns):
        with pytest.raises(BusyError):
            await open_database(sqlite_url)
        refused.append(table)
        async for batch in read(self, table, columns):
            yield batch

    monkeypatch.setattr(interface, "LOCK_WAIT", 0.05)
    monkeypatch.setattr(SqliteBulk, "read", start_between_tables)
    await copy_database(sqlite_url, postgres_url)
    assert refused == ["writers", "notes"]


async def test_the_old_file_is_closed_until_the_host_goes_back(
    sqlite_url, postgres_url, monkeypatch, capsys
):
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    await fill(sqlite_url, 1)
    await command("copy-db", postgres_url)

    for attempt in (open_database, examine):
        with pytest.raises(StorageError, match=r"copied to postgresql://.*copy-db --undo"):
            await attempt(sqlite_url)
    with by_hand(locate(sqlite_url)) as older, pytest.raises(Exception, match="copy-db --undo"):
        older.execute("INSERT INTO notes (id) VALUES (9)")
    await command("status")
    assert "copy-db --undo" in capsys.readouterr().out

    assert await command("copy-db", "--undo") == 0
    await fill(sqlite_url, 2)
    assert await saved_in(sqlite_url) == [1, 2]


async def test_a_copy_that_fails_leaves_the_file_open_to_play(sqlite_url, postgres_url):
    await fill(sqlite_url, 1)
    await fill(postgres_url, 5)
    with pytest.raises(StorageError, match="already has data"):
        await copy_database(sqlite_url, postgres_url)
    await fill(sqlite_url, 2)
    assert await saved_in(sqlite_url) == [1, 2]


async def test_a_target_is_refused_once_it_has_data(sqlite_url, postgres_url, notes_schema):
    (notes_schema / "0002_empty.sql").write_text("DELETE FROM writers")
    async with opened(sqlite_url) as database, writing(database) as connection:
        await connection.execute("INSERT INTO notes (id) VALUES (1)")
    assert await saved_in(postgres_url) == []

    await copy_database(sqlite_url, postgres_url)
    with pytest.raises(StorageError, match="already has data"):
        await copy_database(sqlite_url, postgres_url)

    assert await saved_in(postgres_url) == [1]


async def test_a_copy_that_differs_by_one_letter_is_undone(database_url, monkeypatch):
    await fill("sqlite:///source.db", 1, 2)
    async with (
        open_bulk(locate("sqlite:///source.db")) as source,
        open_bulk(locate(database_url), write=True) as target,
    ):
        write = target.write

        async def write_badly(*arguments):
            await write(*arguments)
            await target.execute("UPDATE notes SET body = 'test' WHERE id = 2")

        monkeypatch.setattr(target, "write", write_badly)
        with pytest.raises(StorageError, match=r"notes .* differs"):
            async with target.writing():
                await replace(source, target, [])

        assert await target.tables() == []


@pytest.mark.parametrize("change", ["notes = 'many'", "name = CAST(x'610062' AS TEXT)"])
async def test_a_value_that_postgres_cannot_hold_is_reported(sqlite_url, postgres_url, change):
    async with opened(sqlite_url) as database, writing(database) as connection:
        await connection.execute(f"UPDATE writers SET {change}")

    with pytest.raises(StorageError, match=r"wrong type|refused the work"):
        await copy_database(sqlite_url, postgres_url)


@pytest.mark.parametrize("way", ["to a named target", "to DATABASE_URL", "from a named file"])
async def test_the_command_finds_both_ends(way, postgres_url, monkeypatch, capsys):
    await fill("sqlite:///old.db" if way == "from a named file" else Settings().database_url, 1)
    if way == "to a named target":
        arguments = [postgres_url]
    else:
        monkeypatch.setenv("DATABASE_URL", postgres_url)
        arguments = ["--from", "old.db"] if way == "from a named file" else []

    assert await command("copy-db", *arguments) == 0

    assert "Copied and checked 2 rows" in capsys.readouterr().out
    assert await saved_in(postgres_url) == [1]


async def test_the_command_needs_a_postgres_target():
    with pytest.raises(StorageError, match="where to copy to"):
        await command("copy-db")
    with pytest.raises(StorageError, match="from SQLite to PostgreSQL"):
        await command("copy-db", "sqlite:///other.db")
