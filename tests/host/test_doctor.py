import argparse
import asyncio
import shutil
import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.cli import doctor
from bot.host.settings import data_dir
from bot.storage.database import open_database
from bot.storage.locations import locate
from solver.client import Solver, Trouble, UnavailableError
from tests.host.test_process import free_port
from tests.standin import BotProcess


@pytest.fixture
def examine(in_process, monkeypatch, capsys):
    async def examined(**settings):
        usual = {"DISCORD_TOKEN": in_process.token, "SOLVER_WORKERS": "0"}
        for name, value in (usual | settings).items():
            monkeypatch.setenv(name, value)
        code = await asyncio.to_thread(doctor.run, argparse.Namespace())
        report = capsys.readouterr().out
        assert in_process.token not in report
        problems = [line for line in report.splitlines() if line.startswith("PROBLEM")]
        assert code == int(bool(problems))
        return report, problems

    return examined


async def test_a_sound_set_up_is_left_as_it_is(examine, discord):
    report, problems = await examine()
    assert problems == []
    assert f"client_id={discord.bot.id}" in report
    assert "Dealt, moved and drew a picture" in report
    assert "registers them when it starts" in report
    assert not data_dir().exists()
    assert discord.gateway.logins == 0


async def test_each_problem_is_reported_in_one_run(examine, tmp_path):
    (tmp_path / "notes.db").write_text("Not a database. " * 100)
    _, (token, database) = await examine(DISCORD_TOKEN="a.b.c", DATABASE_URL="sqlite:///notes.db")
    assert "Discord rejected the token" in token
    assert "notes.db" in database


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "set DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "ab" * 32}, "public key"),
        ({"DISCORD_TOKEN": "your token here"}, "one word"),
        ({"SHARD_COUNT": "many"}, "SHARD_COUNT in the environment"),
    ],
)
async def test_a_wrong_setting(examine, settings, advice):
    _, (problem,) = await examine(**settings)
    assert advice in problem


async def test_switches_in_the_developer_portal(examine, discord):
    discord.user_install = False
    discord.portal = {"interactions_endpoint_url": "http://127.0.0.1/old"}
    report, (problem,) = await examine()
    assert "clear Interactions Endpoint URL" in problem
    assert "turn on User Install" in report


async def test_discord_out_of_reach(examine, discord):
    discord.faults.hang_up("me", times=None)
    _, (problem,) = await examine()
    assert "Check this machine's network" in problem


async def test_the_solver_is_tried(examine, monkeypatch):
    outcomes = [UnavailableError(Trouble.BROKEN), SimpleNamespace(verdict="won")]

    async def solve(*_, **__):
        if isinstance(outcome := outcomes.pop(), Exception):
            raise outcome
        return outcome

    monkeypatch.setattr(Solver, "solve", solve)
    monkeypatch.setattr("solver.client.has_numba", lambda: True)
    report, _ = await examine(SOLVER_WORKERS="1")
    assert "It won the deal" in report
    _, (problem,) = await examine(SOLVER_WORKERS="1")
    assert "SOLVER_WORKERS=0" in problem


async def test_with_no_numba_it_passes_and_says_what_is_off(examine, monkeypatch):
    monkeypatch.setattr("solver.client.has_numba", lambda: False)
    report, problems = await examine(SOLVER_WORKERS="1")
    assert problems == []
    assert "Numba is not installed" in report


async def test_its_round_is_not_kept(examine, database, database_url):
    report, problems = await examine(DATABASE_URL=database_url)
    assert (problems, "Dealt, moved" in report) == ([], True)
    for table in ("players", "rounds", "steps"):
        assert await database.quick.fetch(f"SELECT * FROM {table}") == []


async def test_a_sound_file_on_which_a_move_fails(examine, sqlite_url):
    await (await open_database(sqlite_url)).close()
    with closing(sqlite3.connect(locate(sqlite_url))) as other_program:
        other_program.execute("ALTER TABLE steps RENAME TO old_steps")
    _, (problem,) = await examine(DATABASE_URL=sqlite_url)
    assert problem.startswith("PROBLEM Play:")


async def test_a_picture_that_cannot_be_drawn(examine, monkeypatch):
    def no_font(*_):
        raise OSError("cannot open resource")

    monkeypatch.setattr("render.picture.picture", no_font)
    _, (problem,) = await examine()
    assert "Play: It failed with OSError: cannot open resource" in problem


async def test_a_full_disk(examine, monkeypatch):
    full = shutil.disk_usage(".")._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    _, (problem,) = await examine()
    assert "Writes fail" in problem


async def test_a_port_that_another_program_has(examine):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        _, (problem,) = await examine(MONITOR_PORT=str(taken.getsockname()[1]))
    assert "Change MONITOR_PORT" in problem


@pytest.mark.thorough
async def test_commands_that_other_code_overwrote(examine, discord, tmp_path):
    async with BotProcess(discord, tmp_path, MONITOR_PORT=(port := free_port())) as bot:
        await bot.logged("Ready as")
        report, problems = await examine(MONITOR_PORT=str(port))
        assert (problems, "the same ones" in report) == ([], True)

        del discord.commands["deal"]
        _, (problem,) = await examine()
    assert "missing: /deal)" in problem
