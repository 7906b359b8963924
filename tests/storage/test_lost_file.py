"""The SQLite file is deleted, moved or replaced under a running bot, or its disk fills."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.storage.backups.backup import back_up
from bot.storage.backups.restore import restore
from bot.storage.database import examine, open_database
from bot.storage.errors import FullError, LostError
from bot.storage.locations import locate
from tests.by_hand import by_hand
from tests.storage.notes import add, backups, fill, insert, opened, saved, saved_in, until

pytestmark = [
    pytest.mark.usefixtures("notes_schema"),
    pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be removed"),
]


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/data/spiderbot.db"


@pytest.mark.parametrize("remove", [Path.unlink, lambda path: shutil.rmtree(path.parent)])
async def test_a_deleted_file_takes_no_more_moves_and_loses_none(sqlite_url, remove):
    async with opened(sqlite_url) as database:
        await add(database, 1)
        remove(locate(sqlite_url))
        for attempt in (
            add(database, 2),
            database.write(lambda db: insert(db, 3), key=None),
            database.ping(),
        ):
            with pytest.raises(LostError, match="restore FILE"):
                await attempt

    [rescued] = backups(sqlite_url)
    assert await saved_in(f"sqlite:///{rescued}") == [1]


async def test_the_host_follows_the_log_and_play_goes_on(sqlite_url, watchful, caplog):
    async with opened(sqlite_url) as database:
        await add(database, 1)
        locate(sqlite_url).unlink()
        await until(lambda: "To play on with it" in caplog.text)
        with pytest.raises(LostError, match=r"restore .*-rescued\.db"):
            await saved(database)

        await restore(sqlite_url, Path(caplog.messages[-1].partition(" restore ")[2]))
        await until(lambda: "Play goes on" in caplog.text)
        await add(database, 2)
        await database.ping()
    assert await saved_in(sqlite_url) == [1, 2]


@pytest.mark.parametrize("way", ["mv", "cp", "rm and restore"])
async def test_a_backup_put_in_its_place_is_taken_up(sqlite_url, watchful, caplog, way):
    path = locate(sqlite_url)
    await fill(sqlite_url, 1)
    file = await back_up(sqlite_url)
    async with opened(sqlite_url) as database:
        await add(database, 2, body="x" * 20_000)
        if way == "rm and restore":
            path.unlink()
            await restore(sqlite_url, file)
        else:
            subprocess.run([way, file, path], check=True)
        await until(lambda: "Play goes on" in caplog.text)
        await add(database, 3)
        assert await saved(database) == [1, 3]
    assert "sound" in await examine(sqlite_url)
    assert await saved_in(sqlite_url) == [1, 3]


async def test_an_old_copy_written_over_it_is_taken_up(sqlite_url, watchful, caplog):
    await fill(sqlite_url, 1)
    shutil.copy(locate(sqlite_url), "old.db")
    await fill(sqlite_url, 2, body="x" * 20_000)
    async with opened(sqlite_url) as database:
        await add(database, 3)
        subprocess.run(["cp", "old.db", locate(sqlite_url)], check=True)
        await until(lambda: "Play goes on" in caplog.text)
        assert await saved(database) == [1]
    assert "sound" in await examine(sqlite_url)


async def test_the_hosts_own_vacuum_is_no_mishap(sqlite_url):
    await fill(sqlite_url, 1, body="x" * 20_000)
    size = locate(sqlite_url).stat().st_size
    async with opened(sqlite_url) as database:
        vacuum = "DELETE FROM notes; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"
        with by_hand(locate(sqlite_url)) as tool:
            tool.executescript(vacuum)
        assert locate(sqlite_url).stat().st_size < size
        await add(database, 2)
    assert await saved_in(sqlite_url) == [2]


async def test_a_file_moved_away_is_whole_without_its_log(sqlite_url, watchful, caplog):
    async with opened(sqlite_url) as database:
        await add(database, 1)
        locate(sqlite_url).rename("moved.db")
        await until(lambda: "is saved" in caplog.text)
    assert await saved_in("sqlite:///moved.db") == [1]


@pytest.mark.parametrize("ending", ["-wal", "-shm"])
async def test_a_deleted_log_is_mended_with_nothing_lost(sqlite_url, watchful, caplog, ending):
    async with opened(sqlite_url) as database:
        await add(database, 1)
        Path(f"{locate(sqlite_url)}{ending}").unlink()
        await until(lambda: "Play goes on" in caplog.text)
        await add(database, 2)
        assert await saved(database) == [1, 2]


async def test_a_useless_file_in_its_place_is_named_once_and_left(sqlite_url, watchful, caplog):
    async with opened(sqlite_url) as database:
        locate(sqlite_url).write_text("a shopping list")
        await until(lambda: "not a database" in caplog.text)
        with pytest.raises(LostError):
            await add(database, 1)
    assert caplog.text.count("not a database") == 1
    assert locate(sqlite_url).read_text() == "a shopping list"


async def test_making_a_new_database_is_said_with_its_full_path(sqlite_url, tmp_path):
    async def start(url):
        said = []
        await (await open_database(url, say=said.append)).close()
        return "\n".join(said)

    assert await start(sqlite_url) == f"Making a new database at {locate(sqlite_url)}."
    assert await start(sqlite_url) == ""

    file = await back_up(sqlite_url)
    locate(sqlite_url).write_bytes(b"")
    for said in (await examine(sqlite_url), await start(sqlite_url)):
        assert "an empty file" in said
        assert said.endswith(f"restore {file}")

    said = await start(f"sqlite://{tmp_path}/x.db")
    assert f"four slashes: sqlite:///{tmp_path}/x.db" in said
    assert f"Making a new database at {Path.cwd()}{tmp_path}/x.db." in said


async def test_health_fails_from_a_failed_write_until_there_is_room(sqlite_url):
    async with opened(sqlite_url) as database:
        await database.write(lambda db: db.execute("PRAGMA max_page_count = 20"), key=None)
        with pytest.raises(FullError):
            await add(database, 1, body="x" * 90_000)
        await add(database, 2)  # a small write still fits
        with pytest.raises(FullError, match="Writes fail"):
            await database.ping()

        await database.write(lambda db: db.execute("PRAGMA max_page_count = 999"), key=None)
        await database.ping()
    assert "up to date" in await examine(sqlite_url)


ON_A_FULL_DISK = """
import asyncio, os
from bot.storage.database import examine, open_database
from bot.storage.errors import FullError

async def main(url="sqlite:///small/a.db"):
    database = await open_database(url)
    os.system("cat /dev/zero > small/filler")
    for check in (database.ping(), examine(url)):
        try:
            await check
        except FullError:
            print("full")
    os.remove("small/filler")
    await database.ping()
    print(await examine(url))
    await database.close()

asyncio.run(main())
"""


def test_health_and_doctor_see_a_disk_that_is_really_full():
    Path("small").mkdir()
    on_small_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=2m x small && "$@"', "-"]
    if not shutil.which("unshare") or subprocess.run([*on_small_disk, "true"]).returncode:
        pytest.skip("cannot mount a small disk")
    command = [*on_small_disk, sys.executable, "-c", ON_A_FULL_DISK]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.stdout.startswith("full\nfull\n"), done.stderr
    assert "sound, writable" in done.stdout
