"""A host's commands, on the game's own tables."""

import bz2
import gzip
import io
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from bot.storage.backups.automatic import looking_after
from bot.storage.backups.backup import back_up
from bot.storage.database import examine, open_database
from bot.storage.dry_run import dry_run
from bot.storage.errors import StorageError
from bot.storage.locations import locate
from tests.storage.notes import NOBODY, backups, command, damage, opened
from tests.storage.played import fill_every_table, tables_naming

PLAYER = ("player", "round", "creator")


@pytest.fixture
async def url(database_url, monkeypatch):
    """Players 7 and 8, each with a round in a server of the same number."""
    monkeypatch.setenv("DATABASE_URL", database_url)
    await fill_every_table(database_url, 7)
    await fill_every_table(database_url, 8, acted_at=time.time() - 2 * 86_400)
    return database_url


async def test_forgetting_a_player_covers_every_table_that_can_name_one(url, capsys):
    """A new table must be added to `personal.erase_some`, which `/mydata` uses too."""
    everywhere = await tables_naming(url, 8, *PLAYER)
    assert await command("forget", "--player", "<@7>", "--yes") == 0
    assert await tables_naming(url, 7, *PLAYER) == {"removals"}
    assert await tables_naming(url, 8, *PLAYER) == everywhere >= {"rounds", "steps", "names"}
    said = capsys.readouterr().out
    assert "(2 players, 2 rounds)\nForgot player 7, with 1 round." in said
    assert "moderator's removal" in said


async def test_forgetting_a_server_covers_every_table_and_leaves_players_their_rounds(url):
    everywhere = await tables_naming(url, 8, "guild")
    assert await command("forget", "--server", "7", "--yes") == 0
    assert await tables_naming(url, 7, "guild") == set()
    assert await tables_naming(url, 8, "guild") == everywhere >= {"guilds", "names", "contests"}
    assert await tables_naming(url, 7, "player") >= {"rounds", "players"}


async def test_forgetting_asks_first(url, monkeypatch, capsys):
    with pytest.raises(StorageError, match="add --yes"):
        await command("forget", "--player", "7")
    assert await command("forget", "--player", "9") == 0
    assert "Nothing is stored about player 9" in capsys.readouterr().out

    monkeypatch.setattr("sys.stdin", keys := io.StringIO("\ny\n"))
    keys.isatty = lambda: True
    assert await command("forget", "--player", "7") == 1
    assert "rounds" in await tables_naming(url, 7, "player")
    assert await command("forget", "--player", "7") == 0
    assert "rounds" not in await tables_naming(url, 7, "player")


@pytest.mark.parametrize("text", ["0", "Sam (2)", "9" * 19, "1e5", "٧"])
async def test_only_an_id_is_forgotten(text, capsys):
    with pytest.raises(SystemExit):
        await command("forget", "--server", text, "--yes")
    assert "Copy ID" in capsys.readouterr().err


async def test_status_tells_of_play_backups_and_a_running_bot(url, capsys):
    async def status():
        assert await command("status") == 0
        lines = (line.split(":", 1) for line in capsys.readouterr().out.splitlines())
        return {label: text.strip() for label, text in lines}

    shown = await status()
    assert {shown[label] for label in ("Players", "Rounds", "Servers")} == {"1 today, 2 in all"}
    assert shown["Last backup"] == "none found"

    file = await back_up(url, Path("elsewhere.db"))
    async with opened(url) as database, looking_after(database, url, backups=False):
        shown = await status()
    assert shown["Bot"].startswith("running")
    assert shown["Last backup"].endswith(str(file))
    assert (await status())["Bot"].startswith("not running")


async def test_asking_about_a_database_makes_none(private_home, capsys):
    assert await command("status") == 0
    assert "none there yet" in capsys.readouterr().out
    with pytest.raises(StorageError, match="no database at"):
        await command("forget", "--player", "7", "--yes")
    assert list(private_home.iterdir()) == []


async def test_a_nightly_folder_is_made_and_each_command_names_its_database(url, capsys):
    await command("backup", "x/nightly/")
    [file] = Path("x/nightly").resolve().iterdir()
    assert capsys.readouterr().out.endswith(f"(2 players, 2 rounds) as {file}\n")

    await command("forget", "--player", "7", "--yes")
    await command("restore", str(file))
    said = capsys.readouterr().out
    assert "(1 player, 1 round)\nThe database that was there (1 player, 1 round)" in said
    assert "Repeated 1 deletion" in said
    assert await tables_naming(url, 7, *PLAYER) <= {"removals", "spent_entries"}
    with pytest.raises(StorageError, match="a file, not a folder"):
        await command("backup", f"{file}/")


async def test_a_packed_or_dumped_backup_is_called_what_it_is(sqlite_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    await fill_every_table(sqlite_url, 7)
    file = await back_up(sqlite_url)
    with closing(sqlite3.connect(file)) as connection:
        dump = "\n".join(connection.iterdump()).encode()
    kinds = {
        "gunzip": gzip.compress(file.read_bytes()),
        "bunzip2": bz2.compress(file.read_bytes()),
        "unzip": Path(shutil.make_archive("a", "zip", file.parent)).read_bytes(),
        "tar -xf": Path(shutil.make_archive("a", "tar", file.parent)).read_bytes(),
        "SQL text.*sqlite3 new.db": dump,
        "pg_dump.*psql": b"--\n-- PostgreSQL database dump\n--\nCREATE TABLE a ();",
        "is not a database: name a file": b"a shopping list",
    }
    for words, content in kinds.items():
        Path("saved.db").write_bytes(content)
        with pytest.raises(StorageError, match=words):
            await command("restore", "saved.db")


@pytest.mark.skipif(sys.platform == "win32" or os.getuid() != 0, reason="needs root")
async def test_what_root_leaves_belongs_to_the_services_user(sqlite_url, monkeypatch):
    await fill_every_table(sqlite_url, 7)
    file = str(await back_up(sqlite_url))
    with tempfile.TemporaryDirectory() as name:
        os.chown(name, NOBODY, NOBODY)
        monkeypatch.setenv("DATABASE_URL", f"sqlite:///{name}/new/a.db")
        await command("restore", file)
        damage(Path(name, "new/a.db"))
        for words in (["restore", file], ["restore", file], ["backup"], ["status"]):
            await command(*words)
        async with opened(f"sqlite:///{name}/new/a.db"):
            owners = {path.name: path.stat().st_uid for path in Path(name).rglob("*")}
    assert set(owners.values()) == {NOBODY}
    assert {"backups", "a.db", "a.db-wal"} < set(owners)


async def test_a_rehearsal_leaves_nothing(database_url, tmp_path):
    async def rehearse():
        async def fail(db):
            await db.execute("INSERT INTO players (player) VALUES (2)")
            raise LookupError

        async with dry_run(database_url) as database:
            sql = "INSERT INTO players (player) VALUES (1)"
            await database.write(lambda db: db.execute(sql), key=None)
            with pytest.raises(LookupError):
                await database.write(fail, key=None)
            return [row["player"] for row in await database.quick.fetch("SELECT * FROM players")]

    assert await rehearse() == [1]
    assert "when the bot" in await examine(database_url)
    assert list(tmp_path.iterdir()) == []
    await fill_every_table(database_url, 7)
    assert sorted(await rehearse()) == [1, 7]
    assert await tables_naming(database_url, 1, "player") == set()


async def test_an_old_sqlite_is_refused_with_the_version_needed(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    for attempt in (open_database, examine):
        with pytest.raises(StorageError, match=r"needs 3\.35 or later"):
            await attempt(sqlite_url)
    assert not locate(sqlite_url).exists()


@pytest.mark.skipif("TEST_OLD_SQLITE" not in os.environ, reason="TEST_OLD_SQLITE is not set")
async def test_a_host_with_sqlite_3_34_is_told_and_moves_to_postgres(sqlite_url, postgres_url):
    # The usual library comes second, for a function that this Python was built to expect.
    usual = [m.path for m in psutil.Process().memory_maps() if "libsqlite3" in m.path]
    if not usual:
        pytest.skip("this Python has SQLite built in")

    def spiderbot(url, *words):
        old = {"LD_PRELOAD": f"{os.environ['TEST_OLD_SQLITE']} {usual[0]}", "DATABASE_URL": url}
        done = subprocess.run(
            [sys.executable, "-m", "bot", *words],
            env=os.environ | old | {"SOLVER_WORKERS": "0"},
            input="d\nq\n",
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stdout + done.stderr

    await fill_every_table(sqlite_url, 7)
    for words in (["doctor"], ["play", "--suits", "1"]):
        code, said = spiderbot(sqlite_url, *words)
        assert code != 0
        assert "has SQLite 3.34.0, and Spiderbot needs 3.35" in said
    code, said = spiderbot(sqlite_url, "copy-db", postgres_url)
    assert (code, "(1 player, 1 round)" in said) == (0, True), said
    assert spiderbot(postgres_url, "backup")[0] == 0
    assert len(backups(postgres_url)) == 1
