import asyncio
import os
import socket
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from bot.storage import interface
from bot.storage.database import examine, open_database
from bot.storage.errors import (
    BusyError,
    CorruptError,
    DisconnectedError,
    FullError,
    ReadOnlyError,
    StorageError,
)
from bot.storage.interface import Lock
from bot.storage.locations import locate, open_bulk
from tests.storage.notes import NOBODY, add, damage, fill, insert, opened, saved, saved_in
from tests.storage.relay import relayed
from tests.writing import writing

pytestmark = pytest.mark.usefixtures("notes_schema")


async def test_a_lock_fails_everyone_in_one_wait(database, database_url, monkeypatch):
    monkeypatch.setattr(interface, "LOCK_WAIT", 0.25)
    async with open_bulk(locate(database_url), write=True) as other, other.writing():
        start = time.monotonic()
        waiting = (add(database, number) for number in range(200))
        results = await asyncio.gather(*waiting, return_exceptions=True)
        assert 0.24 < time.monotonic() - start < 4
        assert await saved(database) == []

    assert {type(result) for result in results} == {BusyError}
    await add(database, 1)
    assert await saved(database) == [1]


async def test_a_short_lock_is_waited_out(database, database_url):
    async with open_bulk(locate(database_url), write=True) as other, other.writing():
        waiting = asyncio.create_task(add(database, 1))
        await asyncio.sleep(0.05)
        assert not waiting.done()
    await waiting
    assert await saved(database) == [1]


async def test_a_full_file_loses_only_the_write_that_did_not_fit(sqlite_url):
    async def limit(pages):
        async with writing(database) as connection:
            await connection.execute(f"PRAGMA max_page_count = {pages}")

    async with opened(sqlite_url) as database:
        await limit(20)
        await add(database, 1)
        with pytest.raises(FullError, match="free some disk space"):
            await add(database, 2, 3, body="x" * 40_000)
        assert await saved(database) == [1]

        await limit(1000)
        await add(database, 2, 3, body="x" * 40_000)
        assert await saved(database) == [1, 2, 3]


async def test_a_transaction_that_hides_its_failure_does_not_seem_to_commit(database_url):
    async def carry_on_regardless(connection):
        await insert(connection, 1)
        if database_url.startswith("sqlite"):
            await connection.execute("PRAGMA max_page_count = 20")
            with suppress(FullError):
                await insert(connection, 2, "x" * 100_000)
            await insert(connection, 3)
        else:
            with suppress(FullError):
                await connection.execute("DO 'BEGIN RAISE disk_full; END'")

    async with opened(database_url) as database:
        with pytest.raises(RuntimeError, match="already ended"):
            async with writing(database) as connection:
                await carry_on_regardless(connection)
        assert await saved(database) == []


@contextmanager
def as_an_ordinary_user():
    """Permissions do not bind root."""
    if os.getuid() != 0:
        yield
        return
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="changes user")
@pytest.mark.parametrize("closed", ["file", "folder"])
async def test_a_read_only_place_is_refused_until_it_is_mended(closed):
    with tempfile.TemporaryDirectory() as name:
        folder, file = Path(name), Path(name, "a.db")
        url = f"sqlite:///{file}"
        await fill(url, 1)
        folder.chmod(0o555 if closed == "folder" else 0o777)
        file.chmod(0o444 if closed == "file" else 0o666)

        for attempt in (open_database, examine):
            with as_an_ordinary_user(), pytest.raises(ReadOnlyError, match="its folder"):
                await attempt(url)

        assert list(folder.iterdir()) == [file]
        folder.chmod(0o700)
        file.chmod(0o600)
        assert await saved_in(url) == [1]


async def test_a_file_that_turns_read_only_still_reads_and_recovers(sqlite_url):
    async with opened(sqlite_url) as database:
        driver = database._writer.connection
        await driver.execute("PRAGMA query_only = ON")
        with pytest.raises(ReadOnlyError):
            await add(database, 1)
        assert await saved(database) == []

        await driver.execute("PRAGMA query_only = OFF")
        await add(database, 2)
        assert await saved(database) == [2]


async def test_damage_under_a_running_bot_is_named_on_every_path(sqlite_url):
    await fill(sqlite_url, 1)
    async with opened(sqlite_url) as database:
        damage(locate(sqlite_url))
        for attempt in (
            add(database, 2),
            saved(database),
            database.slow.fetch("SELECT * FROM notes"),
        ):
            with pytest.raises(CorruptError):
                await attempt


async def test_postgres_faults_are_named_and_leave_the_pool_usable(postgres_url):
    faults = {
        "DO 'BEGIN RAISE disk_full; END'": FullError,
        "DO 'BEGIN RAISE data_corrupted; END'": CorruptError,
        "DO 'BEGIN SET TRANSACTION READ ONLY; DELETE FROM notes; END'": ReadOnlyError,
    }
    async with opened(postgres_url) as database:
        for sql, error in faults.items():
            with pytest.raises(error):
                async with writing(database) as connection:
                    await connection.execute(sql)
        await add(database, 1)
        assert await saved(database) == [1]

        async with writing(database) as connection:
            name = urlsplit(postgres_url).path[1:]
            await connection.execute(
                f"ALTER DATABASE {name} SET default_transaction_read_only = on"
            )
    with pytest.raises(ReadOnlyError):
        await open_database(postgres_url)


async def test_dead_connections_are_replaced_unnoticed(postgres_url):
    async with relayed(postgres_url) as (database, relay):
        await asyncio.gather(*(add(database, number) for number in range(3)))
        await asyncio.gather(*(saved(database) for _ in range(3)))

        relay.forget()

        await add(database, 3)
        assert await saved(database) == [0, 1, 2, 3]


@pytest.mark.parametrize("cut", ["by the network", "by the server"])
@pytest.mark.parametrize("statements_left", [0, 1])
async def test_a_transaction_that_is_cut_says_so(postgres_url, cut, statements_left):
    async def write(connection):
        await insert(connection, 1)
        if cut == "by the network":
            relay.forget()
        else:
            row = await connection.fetch_one("SELECT pg_backend_pid() AS pid")
            await database.quick.execute("SELECT pg_terminate_backend(CAST(:pid AS int))", **row)
            await asyncio.sleep(0.05)
        for _ in range(statements_left):
            await insert(connection, 2)

    async with relayed(postgres_url) as (database, relay):
        with pytest.raises(DisconnectedError):
            async with writing(database, key=Lock("writer", 1)) as connection:
                await write(connection)
        await add(database, 1)
        assert await saved(database) == [1]


async def test_a_silent_server_is_given_up_and_found_again(postgres_url, monkeypatch):
    monkeypatch.setattr("bot.storage.postgres.live.STATEMENT_TIMEOUT", 0.5)
    monkeypatch.setattr("bot.storage.postgres.driver.GRACE", 0.2)
    async with relayed(postgres_url) as (database, relay):
        await add(database, 1)
        await database.ping()

        relay.silent = True
        async with asyncio.timeout(4):
            attempts = [database.ping(), *(add(database, number) for number in range(2, 50))]
            results = await asyncio.gather(*attempts, return_exceptions=True)
        assert {type(result) for result in results} == {DisconnectedError}

        relay.silent = False
        assert await saved(database) == [1]


@pytest.mark.parametrize(
    ("password", "words"),
    [
        ("secret", "does not answer"),
        ("secret/2", "does not answer"),
        ("secret?a=2", "percent-encode"),
    ],
)
async def test_a_failure_to_connect_never_shows_the_password(password, words):
    pytest.importorskip("psycopg")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(StorageError, match=words) as refusal:
            await open_database(
                f"postgresql://me:{password}@127.0.0.1:{unheard.getsockname()[1]}/a"
            )
    assert "secret" not in f"{refusal.value} {refusal.value.__cause__}"


async def test_a_wrong_name_or_user_is_explained(postgres_url):
    parts = urlsplit(postgres_url)
    with pytest.raises(StorageError, match="does not exist: create it"):
        await examine(parts._replace(path=f"{parts.path}_absent").geturl())
    with pytest.raises(StorageError, match="refused the login"):
        await examine(parts._replace(netloc=f"absent:x@{parts.netloc.rpartition('@')[2]}").geturl())
