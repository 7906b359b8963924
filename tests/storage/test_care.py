"""What the bot does by itself: backups, and counts for a monitor."""

import asyncio
import os
import time
from pathlib import Path

import pytest

from bot.storage.backups import automatic, backup_files
from bot.storage.backups.backup import back_up
from bot.storage.backups.restore import restore
from bot.storage.database import open_database
from bot.storage.dry_run import dry_run
from bot.storage.locations import locate
from bot.storage.queries.counts import CachedCounts, Counts
from bot.storage.queries.forgetting import forget_player
from tests.storage.notes import SECOND, backups, command, fill, opened, until
from tests.storage.played import fill_every_table, tables_naming

DAY = 86_400


class Calendar:
    """A clock that a test moves, and that can tell when the chore has looked at it again."""

    def __init__(self):
        self.now = time.time() // DAY * DAY + DAY / 2
        self.looks = 0

    def __call__(self):
        self.looks += 1
        return self.now

    async def next_day(self):
        self.now += DAY
        enough = self.looks + 4
        await until(lambda: self.looks > enough)


@pytest.fixture
def calendar(monkeypatch):
    monkeypatch.setattr(automatic, "LOOK_SECONDS", 0.001)
    return Calendar()


async def play(database, now):
    sql = "UPDATE rounds SET acted_at = :now"
    await database.write(lambda db: db.execute(sql, now=int(now * 1000)), key=None)


async def test_each_day_of_play_is_backed_up_and_seven_are_kept(sqlite_url, calendar):
    await fill_every_table(sqlite_url, 7, acted_at=calendar.now - 1)
    by_hand = await back_up(sqlite_url)
    anothers = by_hand.with_name("other-20200101-daily.db")
    killed = by_hand.with_name("spiderbot-20200101-daily.db.0000.partial")
    for path in (anothers, killed):
        path.touch()
        os.utime(path, (0, 0))

    async with (
        opened(sqlite_url) as database,
        automatic.looking_after(database, sqlite_url, backups=True, clock=calendar),
    ):
        for _ in range(3):
            await calendar.next_day()
        [first] = set(backups(sqlite_url)) - {by_hand, anothers}
        assert "rounds" in await tables_naming(f"sqlite:///{first}", 7, "player")

        for _ in range(backup_files.KEPT):
            assert first.exists()
            await calendar.next_day()
            await play(database, calendar.now)
            await until(
                backup_files.daily_path(first.parents[1] / "spiderbot.db", calendar.now).exists
            )
            await play(database, calendar.now)
        await until(lambda: not first.exists())

    assert len(set(backups(sqlite_url)) - {by_hand, anothers}) == 7
    assert by_hand.exists()
    assert anothers.exists()


async def test_a_daily_backup_is_taken_on_either_database_and_an_idle_server_is_left_alone(
    database, database_url, calendar, monkeypatch
):
    await fill_every_table(database_url, 7, acted_at=calendar.now - 1)
    async with automatic.looking_after(database, database_url, backups=True, clock=calendar):
        await until(backup_files.daily_path(locate(database_url), calendar.now).exists)
        await calendar.next_day()
        [daily] = backups(database_url)
        assert "rounds" in await tables_naming(f"sqlite:///{daily}", 7, "player")

        if database.dialect == "postgres":
            with monkeypatch.context() as patch:
                patch.setattr(database, "slow", None)  # a query would end the chore
                await calendar.next_day()
        await calendar.next_day()
        await play(database, calendar.now)
        await until(backup_files.daily_path(locate(database_url), calendar.now).exists)


async def test_on_heroku_the_start_and_status_say_who_takes_backups(
    postgres_url, calendar, monkeypatch, capsys
):
    await fill_every_table(postgres_url, 7)
    monkeypatch.setenv("DYNO", "worker.1")
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    said = []
    async with (
        opened(postgres_url) as database,
        automatic.looking_after(
            database, postgres_url, backups=True, clock=calendar, say=said.append
        ),
    ):
        assert await command("status") == 0
    assert "You must take them" in said[0]
    assert said[0] in capsys.readouterr().out
    assert (backups(postgres_url), calendar.looks) == ([], 0)


async def test_an_upgrades_backup_on_a_disk_that_does_not_last_is_named(
    postgres_url, notes_schema, monkeypatch
):
    await fill(postgres_url, 1)
    (notes_schema / "0002_stars.sql").write_text(SECOND)
    monkeypatch.setenv("DYNO", "worker.1")
    said = []
    await (await open_database(postgres_url, say=said.append)).close()
    assert f"{backups(postgres_url)[0]}, on a disk that does not last" in said[-1]


async def test_deleted_data_leaves_the_bots_own_copies_though_nobody_plays(
    database, database_url, calendar, monkeypatch
):
    monkeypatch.setenv("DATABASE_URL", database_url)
    await fill_every_table(database_url, 7, 8, acted_at=calendar.now - DAY)
    replaced = (await restore(database_url, await back_up(database_url, Path("a.db")))).kept
    async with automatic.looking_after(database, database_url, backups=True, clock=calendar):
        first = backup_files.daily_path(locate(database_url), calendar.now)
        await until(first.exists)
        await calendar.next_day()
        await command("forget", "--player", "7", "--yes")
        for _ in range(7):
            assert first.exists()
            await calendar.next_day()
        await until(lambda: not first.exists())
        assert replaced.exists()
        calendar.now += 30 * DAY
        await until(lambda: not replaced.exists())

    [left] = backups(database_url)
    assert "rounds" not in await tables_naming(f"sqlite:///{left}", 7, "player")
    assert "rounds" in await tables_naming(f"sqlite:///{left}", 8, "player")


async def test_deleted_data_leaves_the_files_of_an_idle_bot(sqlite_url, watchful, monkeypatch):
    def on_disk():
        files = locate(sqlite_url).parent.glob("spiderbot.db*")
        return any(b"Rumpelstiltskin" in file.read_bytes() for file in files)

    async with opened(sqlite_url) as database:
        sql = "INSERT INTO names VALUES (7, 0, 'Rumpelstiltskin')"
        await database.write(lambda db: db.execute(sql), key=None)
        await forget_player(database, 7)
        assert on_disk()
        monkeypatch.setattr("bot.storage.sqlite.live.FOLD_SECONDS", 0)
        await until(lambda: not on_disk())


async def test_a_backup_that_would_fill_the_disk_is_put_off(
    sqlite_url, calendar, monkeypatch, caplog
):
    await fill_every_table(sqlite_url, 7)
    monkeypatch.setattr("bot.storage.sqlite.files.LEAST_ROOM", 2**62)
    async with (
        opened(sqlite_url) as database,
        automatic.looking_after(database, sqlite_url, backups=True),
    ):
        await until(lambda: "daily backup failed" in caplog.text)
    assert backups(sqlite_url) == []


async def test_the_host_can_turn_backups_off(sqlite_url, notes_schema, calendar):
    await fill(sqlite_url, 1)
    (notes_schema / "0002_stars.sql").write_text(SECOND)
    database = await open_database(sqlite_url, backups=False)
    async with automatic.looking_after(database, sqlite_url, backups=False, clock=calendar):
        await asyncio.sleep(0.01)
    await database.close()
    assert (backups(sqlite_url), calendar.looks) == ([], 0)


async def test_a_rehearsed_upgrade_is_undone(database_url, notes_schema):
    await fill(database_url, 1)
    (notes_schema / "0002_stars.sql").write_text(SECOND)
    async with dry_run(database_url) as database:
        assert (await database.quick.fetch_one("SELECT stars FROM notes"))["stars"] == 3
    assert await tables_naming(database_url, 3, "stars") == set()
    assert backups(database_url) == []


async def test_a_monitors_counts_ask_nothing_of_an_idle_database(database, database_url, calendar):
    await fill_every_table(database_url, 7, 8, acted_at=calendar.now)
    census = CachedCounts(database, calendar)
    assert await census.counts() == Counts(2, 2, 2, 2, 2, 2)

    await fill_every_table(database_url, 9, acted_at=calendar.now)  # a query would find it
    calendar.now += DAY
    assert await census.counts() == Counts(2, 2, 2, 0, 0, 0)
    await play(database, calendar.now)
    assert await census.counts() == Counts(3, 3, 3, 3, 3, 3)
