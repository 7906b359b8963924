"""PostgreSQL as providers offer it: their URLs, their poolers, and servers that sleep."""

import asyncio

import pytest

from bot.storage.backups.backup import back_up
from bot.storage.backups.copying import copy_database
from bot.storage.backups.restore import restore
from bot.storage.database import examine, open_database
from bot.storage.errors import BusyError, DisconnectedError, FullError, StorageError
from bot.storage.interface import Lock
from bot.storage.locations import cautions, describe, locate, open_bulk
from tests.storage.bouncer import bouncing
from tests.storage.notes import SECOND, add, backups, fill, opened, saved, saved_in
from tests.storage.relay import relayed
from tests.writing import writing

pytestmark = pytest.mark.usefixtures("notes_schema")


@pytest.mark.parametrize("password", ["1234@1234", "a/b", "a#b", "a?b", "a:b@c/d", "[a b]", "é%"])
def test_a_password_may_be_written_as_it_is(password):
    url = f"postgresql://bot:{password}@db.example:6543/bot?sslmode=require&application_name=a@b"
    assert locate(url).options["password"] == password
    assert locate(url).address == "postgresql://db.example:6543/bot"
    assert describe(url) == "postgresql://bot@db.example:6543/bot"


@pytest.mark.parametrize(
    ("url", "meant"),
    [
        ("postgres://a:1%402@h/d", "user=a password=1@2 host=h dbname=d"),
        ("postgresql+asyncpg://h/d?ssl=true", "host=h dbname=d sslmode=require"),
        (
            "postgresql://a@x:b@[::1]:1,h:2/d@e",
            "user=a@x password=b host=::1,h port=1,2 dbname=d@e",
        ),
        ("postgresql:///d?host=/run/pg", "dbname=d host=/run/pg"),
    ],
)
def test_other_spellings_reach_the_driver_as_it_wants_them(url, meant):
    read = pytest.importorskip("psycopg.conninfo").conninfo_to_dict
    assert read(locate(url).address, **locate(url).options) == read(meant)


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("postgresql://me:secret@h:port/d", "host:port"),
        ("postgresql://me:secret", "host:port"),
        ("psql 'postgresql://me:secret@h/d'", "psql command"),
        ("postgresql://me:12/secret?a=b@127.0.0.1/d", "percent-encode"),
        ("postgresql://me:secret%00@127.0.0.1/d", "%25"),
        ("postgresql://me:secret@127.0.0.1/d?ssl=true&sslmode=disable", "disagree"),
    ],
)
def test_a_url_that_cannot_be_right_is_refused_by_its_fault(url, words):
    with pytest.raises(StorageError, match=words) as refusal:
        locate(url)
    assert "secret" not in str(refusal.value)


async def test_an_option_that_cannot_be_honoured_is_named(postgres_url):
    said = []
    options = "pool_timeout=5&pgbouncer=true&connect_timeout=9&supa=x&connection_limit=1"
    await (await open_database(f"{postgres_url}?{options}", say=said.append)).close()
    assert [line.split()[2] for line in said[:2]] == ["pool_timeout", "connection_limit"]
    assert said[2:] == [f"Making a new database at {describe(postgres_url)}."]
    assert cautions(f"{postgres_url}?channel_binding=prefer") == []

    for option in ("colour=red", "sslmode=no-verify", "schema=other", "connect_timeout=soon"):
        with pytest.raises(StorageError, match=option.partition("=")[0]):
            await examine(f"{postgres_url}?{option}")
    async with opened(f"{postgres_url}?application_name=spider") as database:
        assert (await database.quick.fetch_one("SHOW application_name"))[0] == "spider"


async def test_a_poolers_refusals_are_named(bouncer):
    refusals = {
        bouncer.url(password="wrong"): "refused the login",
        bouncer.url(name="absent"): "does not exist|refused the login",
        bouncer.url("sslmode=require&colour=red"): "colour.*remove that part",
        bouncer.url("sslmode=require&sslrootcert=absent.pem"): "absent.pem, which cannot be read",
        bouncer.url("sslmode=disable"): "SSL required.*correct",
        bouncer.url("sslmode=verify-full"): "add sslrootcert",
        bouncer.url("sslmode=verify-full&sslrootcert=system"): "certificate that is not trusted",
    }
    for url, words in refusals.items():
        with pytest.raises(StorageError, match=words):
            await examine(url)
    verified = bouncer.url(f"sslmode=verify-full&sslrootcert={bouncer.certificate}")
    assert "is empty" in await examine(verified)


async def test_a_crowd_plays_through_a_pooler(bouncer):
    async def play(process, number):
        await add(process, number)
        assert number in await saved(process)
        assert await process.slow.fetch("SELECT * FROM notes WHERE id = :id", id=number)

    async with opened(bouncer.url()) as one, opened(bouncer.url()) as other:
        await asyncio.gather(*map(play, [one, other] * 20, range(40)))
        assert (await one.quick.fetch_one("SELECT notes FROM writers"))["notes"] == 40


async def test_every_chore_works_on_one_pooled_server_and_leaves_nothing_on_it(
    postgres_url, sqlite_url, notes_schema
):
    async def session():
        async with open_bulk(locate(url)) as stranger:
            rows = await stranger.fetch(
                """SELECT pg_backend_pid()::text AS state
                UNION ALL SELECT name FROM pg_settings WHERE source = 'session'
                UNION ALL SELECT name FROM pg_prepared_statements
                UNION ALL SELECT name FROM pg_cursors WHERE name <> ''
                UNION ALL SELECT mode FROM pg_locks
                    WHERE locktype = 'advisory' AND pid = pg_backend_pid()"""
            )
        return [row["state"] for row in rows]

    await fill(sqlite_url, 1)
    with bouncing(postgres_url, servers=1) as bouncer:
        url = bouncer.url()
        before = await session()
        await copy_database(sqlite_url, url)
        (notes_schema / "0002_stars.sql").write_text(SECOND)
        await fill(url, 2)
        assert len(backups(url)) == 1
        file = await back_up(url)
        async with opened(url) as database:
            await add(database, 3)
            await database.slow.fetch("SELECT avg(stars) FROM notes")
        await restore(url, file)
        assert await saved_in(url) == [1, 2]
        assert await session() == before


async def test_a_pooled_query_that_runs_too_long_is_stopped(bouncer, monkeypatch):
    monkeypatch.setattr("bot.storage.postgres.live.SLOW_TIMEOUT", 0.1)
    monkeypatch.setattr("bot.storage.postgres.live.STATEMENT_TIMEOUT", 0.3)
    async with opened(bouncer.url()) as database:
        with pytest.raises(BusyError):
            await database.slow.fetch("SELECT pg_sleep(9)")
        with pytest.raises(BusyError):
            await database.write(lambda db: db.fetch("SELECT pg_sleep(9)"), key=None)


async def test_locks_of_different_kinds_do_not_wait_for_each_other(postgres_url, monkeypatch):
    monkeypatch.setattr("bot.storage.interface.LOCK_WAIT", 0.1)
    async with opened(postgres_url) as database, writing(database, key=Lock("round", 7)):
        await database.write(lambda db: db.fetch("SELECT 1"), key=Lock("player", 7))
        with pytest.raises(BusyError):
            await database.write(lambda db: db.fetch("SELECT 1"), key=Lock("round", 7))


async def test_only_a_health_check_speaks_to_an_idle_server(postgres_url):
    async with relayed(postgres_url) as (database, relay):
        await add(database, 1)
        before = relay.carried
        await asyncio.sleep(0.3)
        assert relay.carried == before
        await database.ping()
        assert relay.carried > before

        with pytest.raises(FullError):
            await database.write(lambda db: db.fetch("DO 'BEGIN RAISE disk_full; END'"), key=None)
        relay.refusing = True
        relay.forget()
        with pytest.raises(DisconnectedError):
            await database.ping()
        relay.refusing = False
        await database.ping()


async def test_a_crowd_takes_14_connections_and_an_idle_bot_gives_them_up(
    postgres_url, monkeypatch
):
    async def connections():
        [row] = await observer.fetch(
            "SELECT count(*) - 1 AS n FROM pg_stat_activity"
            " WHERE datname = current_database() AND backend_type = 'client backend'"
        )
        return row["n"]

    async def crowd(number):
        wait = f"SELECT pg_sleep(0.05), {number}"
        writing = database.write(lambda db: db.fetch(wait), key=None)
        await asyncio.gather(writing, database.quick.fetch(wait), database.slow.fetch(wait))

    async with opened(postgres_url) as database, open_bulk(locate(postgres_url)) as observer:
        await asyncio.gather(*map(crowd, range(20)))
        assert await connections() == 14

        monkeypatch.setattr("bot.storage.postgres.pool.SPARE_SECONDS", 0.05)
        await asyncio.gather(*map(crowd, range(20)))
        async with asyncio.timeout(10):
            while await connections():
                await asyncio.sleep(0.05)
        await add(database, 1)
