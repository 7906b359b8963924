"""Damage and failed backups show in /health, `status` and `doctor`, until they are mended."""

import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from functools import partial

import aiohttp
import pytest

from bot.cli.health_checks import watching
from bot.host.metrics import Metrics
from bot.storage.backups import automatic, backup_files, health
from bot.storage.backups.backup import back_up
from bot.storage.database import examine
from bot.storage.errors import StorageError
from bot.storage.locations import locate
from tests.by_hand import by_hand
from tests.storage.notes import add, command, fill, opened, saved, until
from tests.storage.played import fill_every_table


@pytest.fixture(autouse=True)
def eager(monkeypatch, watchful):
    monkeypatch.setattr(automatic, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(automatic, "REST", 1)
    # Every file counts as one too large to check before the start.
    monkeypatch.setattr("bot.storage.database.CHECKED_AT_START_BYTES", 0)


@asynccontextmanager
async def running(url, *, backups):
    """Gives a function that asks /health, and one that says what the bot has found."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    problems = partial(health.problems, locate(url), backups=backups)
    async with (
        opened(url) as database,
        automatic.looking_after(database, url, backups=backups),
        watching("127.0.0.1", port, Metrics(), database, lambda: True, problems),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):

        async def ask():
            async with http.get("/health") as answer:
                return answer.status, await answer.text()

        yield ask, problems


ZERO = "import sys; f = open(sys.argv[1], 'r+b'); f.seek(int(sys.argv[2])); f.write(bytes(4096))"


def zero_a_page(path, name):
    with by_hand(path) as file:
        [[page]] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
    return partial(subprocess.run, [sys.executable, "-c", ZERO, path, str((page - 1) * 4096)])


@pytest.mark.parametrize("backups", [True, False])
@pytest.mark.parametrize("when", ["before the start", "while it runs"])
async def test_a_zeroed_page_shows_everywhere_until_a_restore(
    sqlite_url, monkeypatch, capsys, backups, when
):
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    monkeypatch.setenv("AUTO_BACKUP", "on" if backups else "off")
    await fill_every_table(sqlite_url, 7)
    await back_up(sqlite_url)
    spoil = zero_a_page(locate(sqlite_url), "puzzles")
    if when == "before the start":
        spoil()

    async with running(sqlite_url, backups=backups) as (ask, _):
        if when == "while it runs":
            assert (await ask())[0] == 200
            spoil()
        await until(lambda: health.is_noted(locate(sqlite_url), "damaged"))
        file = backup_files.latest(locate(sqlite_url))[1]
        code, said = await ask()
        assert (code, f"restore {file}" in said) == (503, True)
        assert await command("status") == 1
        assert f"restore {file}" in capsys.readouterr().out
        with pytest.raises(StorageError, match="is damaged"):
            await examine(sqlite_url)

        done = [sys.executable, "-m", "bot", "restore", file]
        subprocess.run(done, check=True, capture_output=True)
        for _ in range(1000):
            if (code := (await ask())[0]) == 200:
                break
        assert code == 200
    assert await command("status") == 0
    assert "sound" in await examine(sqlite_url)


async def test_a_failed_backup_shows_everywhere_until_one_works(database_url, monkeypatch, capsys):
    monkeypatch.setenv("DATABASE_URL", database_url)
    await fill_every_table(database_url, 7)
    in_the_way = backup_files.folder_of(locate(database_url))
    in_the_way.parent.mkdir(exist_ok=True)
    in_the_way.write_text("a file where the folder should be")

    async with running(database_url, backups=True) as (ask, problems):
        await until(lambda: "Not a directory" in str(problems()))
        code, said = await ask()
        assert (code, "daily backup failed" in said) == (503, True)
        assert await command("status") == 1
        assert str(in_the_way) in capsys.readouterr().out
        with pytest.raises(StorageError, match="daily backup failed"):
            await examine(database_url)

        in_the_way.unlink()
        await until(lambda: not problems())
        assert (await ask())[0] == 200
    assert await command("status") == 0
    assert len(backup_files.automatic(locate(database_url))) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be overwritten")
async def test_a_larger_database_copied_over_the_live_one_is_taken_up_whole(
    sqlite_url, notes_schema, caplog
):
    await fill("sqlite:///larger.db", 7, 8, body="x" * 50_000)
    await fill(sqlite_url, 1)
    async with opened(sqlite_url) as database:
        await add(database, 2)
        subprocess.run(["dd", "if=larger.db", f"of={locate(sqlite_url)}", "conv=notrunc"])
        await until(lambda: "Play goes on" in caplog.text)
        await add(database, 9)
        assert await saved(database) == [7, 8, 9]
    assert "sound" in await examine(sqlite_url)


async def test_checkpoints_and_a_touch_are_not_taken_for_another_file(
    sqlite_url, notes_schema, monkeypatch, caplog
):
    monkeypatch.setattr("bot.storage.sqlite.live.WATCH_SECONDS", 0.001)
    monkeypatch.setattr("bot.storage.sqlite.live.FOLD_SECONDS", 0.02)
    async with opened(sqlite_url) as one, opened(sqlite_url) as other:
        for number in range(60):
            await add((one, other)[number % 2], number, body="x" * 100_000)
            locate(sqlite_url).touch()
        assert len(await saved(one)) == 60
    assert "while in use" not in caplog.text
