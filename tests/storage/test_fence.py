"""After a migration, no older process can write."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.storage.backups.backup import back_up
from bot.storage.backups.restore import restore
from bot.storage.errors import NewerError, StorageError
from bot.storage.locations import locate, open_bulk
from bot.storage.migrations import fence
from bot.storage.migrations.migrate import own_tables
from tests.storage.notes import SECOND, add, backups, fill, opened, saved, saved_in
from tests.writing import writing

CHANGES = ("INSERT INTO notes (id) VALUES (9)", "UPDATE notes SET id = 9", "DELETE FROM notes")
REBUILD = """
CREATE TABLE fresh (id BIGINT PRIMARY KEY, writer BIGINT REFERENCES writers, body TEXT);
INSERT INTO fresh SELECT * FROM notes; DROP TABLE notes; ALTER TABLE fresh RENAME TO notes;
"""


async def is_fenced(database, *changes):
    for change in changes:
        with pytest.raises(NewerError, match="newer release"):
            await database.write(lambda db, change=change: db.execute(change), key=None)
    return True


@pytest.mark.parametrize("migration", [SECOND, REBUILD])
async def test_a_running_process_stops_writing_once_a_later_release_has_started(
    database_url, notes_schema, migration
):
    async with opened(database_url) as old:
        await add(old, 1)
        (notes_schema / "0002_later.sql").write_text(migration)
        await fill(database_url, 2)

        assert await is_fenced(old, *CHANGES)
        assert await saved(old) == [1, 2]
        with pytest.raises(NewerError):
            await old.ping()


async def test_a_column_that_a_later_release_dropped_is_explained(database_url, notes_schema):
    async with opened(database_url) as old:
        with pytest.raises(Exception, match="column"):
            await old.quick.fetch("SELECT misspelt FROM notes")
        (notes_schema / "0002_drop.sql").write_text("ALTER TABLE notes DROP COLUMN body")
        await saved_in(database_url)

        assert await is_fenced(old, "UPDATE notes SET body = ''")
        with pytest.raises(NewerError):
            await old.quick.fetch("SELECT body FROM notes")


async def test_each_migration_shuts_out_the_one_before(database_url, notes_schema):
    await fill(database_url, 1)
    (notes_schema / "0002_tags.sql").write_text("CREATE TABLE tags (id BIGINT)")
    async with opened(database_url) as second:
        await add(second, 2)
        (notes_schema / "0003_stars.sql").write_text(SECOND)
        await fill(database_url, 3)
        assert await is_fenced(second, *CHANGES, "INSERT INTO tags VALUES (1)")


async def test_a_write_under_way_is_saved_before_the_migration(database_url, notes_schema):
    async with opened(database_url) as old:
        (notes_schema / "0002_later.sql").write_text(REBUILD)
        async with writing(old) as connection:
            upgrade = asyncio.create_task(fill(database_url, 2))
            await asyncio.sleep(0.1)
            await connection.execute("INSERT INTO notes (id) VALUES (1)")
        await upgrade
        assert await saved(old) == [1, 2]


async def test_a_pooler_does_not_pass_on_the_newer_release_s_leave(bouncer, notes_schema):
    url = bouncer.url("sslmode=require")
    async with opened(url) as old:
        (notes_schema / "0002_stars.sql").write_text(SECOND)
        async with opened(url) as new, open_bulk(locate(url)) as silent:
            for number in range(3):
                await add(new, number)
                assert await is_fenced(old, *CHANGES)
                with pytest.raises(NewerError):
                    await silent.execute("DELETE FROM notes")


async def test_the_fence_knows_every_table_of_the_game(database, database_url):
    async with open_bulk(locate(database_url)) as bulk:
        assert await own_tables(bulk) == await bulk.tables()


async def test_a_table_that_the_host_added_is_left_alone(postgres_url, notes_schema):
    await fill(postgres_url, 1)
    async with open_bulk(locate(postgres_url)) as host:
        await host.script("CREATE TABLE recipes (id BIGINT)")
        (notes_schema / "0002_stars.sql").write_text(SECOND)
        await fill(postgres_url, 2)

        await host.execute("INSERT INTO recipes VALUES (1)")
        with pytest.raises(NewerError):
            await host.script("TRUNCATE notes")


async def test_restoring_an_old_backup_leaves_the_fence_up(database_url, notes_schema):
    async with opened(database_url) as old:
        await add(old, 1)
        file = await back_up(database_url)
        (notes_schema / "0002_stars.sql").write_text(SECOND)
        await restore(database_url, file)
        assert await is_fenced(old, *CHANGES)


async def test_the_older_release_goes_back_by_restoring(database_url, notes_schema):
    await fill(database_url, 1)
    later = notes_schema / "0002_stars.sql"
    later.write_text(SECOND)
    await fill(database_url, 2)
    later.unlink()

    await restore(database_url, *backups(database_url))

    await fill(database_url, 3)
    assert await saved_in(database_url) == [1, 3]


async def test_a_program_that_declares_nothing_can_only_read(sqlite_url, notes_schema):
    await fill(sqlite_url, 1)
    with closing(sqlite3.connect(locate(sqlite_url))) as tool:
        for change in CHANGES:
            with pytest.raises(sqlite3.OperationalError, match="spiderbot_version"):
                tool.execute(change)
        assert tool.execute("SELECT id FROM notes").fetchall() == [(1,)]


async def test_a_closed_file_tells_a_running_process_why(sqlite_url, notes_schema):
    async with opened(sqlite_url) as running, open_bulk(locate(sqlite_url), write=True) as bulk:
        assert await fence.why_refused(bulk) is None
        async with bulk.writing():
            await fence.refuse_writes(bulk, await own_tables(bulk), "it's moved; go there.")

        assert await fence.why_refused(bulk) == "it's moved; go there."
        with pytest.raises(StorageError, match="db: it's moved; go there"):
            await add(running, 1)
