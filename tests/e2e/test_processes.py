"""Processes that are killed, stopped, or run side by side."""

import asyncio
import random
import re
import signal
import sys
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from tests.conftest import on_server
from tests.e2e.audit import audit
from tests.e2e.crowd import Regular, gather_crowd, playing, seen, wins
from tests.standin import BotProcess

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


async def taps(discord, count):
    enough = len(discord.requests) + count
    await discord.until(lambda: len(discord.requests) >= enough)


@pytest.mark.thorough
async def test_kills_under_load_lose_no_shown_move(discord, tmp_path, sqlite_url):
    async with BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url) as bot:
        crowd = await gather_crowd(discord, 10)
        for _ in range(3):
            if not bot.running:
                await bot.start()
            async with playing(crowd):
                await taps(discord, 20)
                await asyncio.sleep(random.uniform(0, 0.1))
                await bot.kill()
            await audit(sqlite_url, crowd)
    assert bot.errors == []


async def test_the_audit_notices_a_lost_move(bot, ann, sqlite_url, other_program):
    regular = await Regular(ann, wins()[0]).deal()
    await regular.tap()
    assert await audit(sqlite_url, [regular]) == 0
    other_program.execute("DELETE FROM steps")
    with pytest.raises(AssertionError, match="showed 1 plays and has 0"):
        await audit(sqlite_url, [regular])


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.thorough
async def test_a_signal_lets_the_actions_in_flight_finish(
    discord, tmp_path, sqlite_url, other_program, number
):
    async with BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url) as bot:
        crowd = await gather_crowd(discord, 10)
        before = [regular.look() for regular in crowd]

        discord.faults.upload_seconds = 0.5
        sending = [await regular.tap(wait=False) for regular in crowd[:5]]
        await discord.until(lambda: all(tap.requests for tap in sending))
        other_program.execute("BEGIN IMMEDIATE")
        saving = [await regular.tap(wait=False) for regular in crowd[5:]]
        await crowd[0].player.slash("help")  # it came after the taps, so they have arrived

        bot.signal(number)
        exited = asyncio.create_task(bot.exited(seconds=5))
        await bot.logged("Stopping.")
        other_program.execute("ROLLBACK")
        assert await exited == 0

    assert all(tap.message for tap in sending + saving)
    assert [regular.look() for regular in crowd] == [played + 1 for played in before]
    assert await audit(sqlite_url, crowd) == 0
    assert "took too long" not in bot.logs
    assert bot.errors == []


@pytest.mark.thorough
async def test_two_processes_share_one_database(discord, tmp_path, database_url, ann):
    here, there = (BotProcess(discord, tmp_path, DATABASE_URL=database_url) for _ in range(2))
    async with here, there:
        regular = await Regular(ann.through(here), wins()[0]).deal()
        for bots in [(there,), (here,), (here, there)] * 3:
            regular.player = ann.through(*bots)
            await regular.tap()
            assert "nothing was played" not in regular.board.text
        assert regular.look() == 9

        ben = discord.player("Ben", discord.server()).through(here, there)
        await ben.slash("deal")
        for left in (4, 3, 2, 1, 0):
            await ben.slash("draw")
            await discord.until(lambda: len(ben.messages) == 1)
            assert f"Draw ({left})" in ben.messages[0].labels

        early_birds = [discord.player("Cy").through(here), discord.player("Di").through(there)]
        dailies = await asyncio.gather(*(p.slash("daily", suits=2) for p in early_birds))
        assert len({daily.message.attachments[0].description for daily in dailies}) == 1

        assert await here.stop() == 0
        regular.player = ann
        await regular.tap()
        assert regular.look() == 10

    assert await audit(database_url, [regular]) == 0
    assert here.errors + there.errors == []
    assert "answered already" in here.logs + there.logs


async def test_lost_connections_to_postgresql_go_unnoticed(discord, start, postgres_url):
    bot = await start(postgres_url)
    crowd = await gather_crowd(discord, 6)
    async with playing(crowd):
        for _ in range(3):
            await taps(discord, 20)
            on_server(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                f" WHERE datname = '{urlsplit(postgres_url).path[1:]}'"
            )
        await taps(discord, 20)
    lines = await bot.lines()
    assert await audit(postgres_url, crowd) == 0
    assert [
        line for line in lines if "Trying once more" not in line and "deferring" not in line
    ] == []
    assert len(discord.general.messages) == len(crowd)  # boards, and no apology


@pytest.mark.skipif(sys.platform != "linux", reason="reads the process's memory map")
@pytest.mark.thorough
async def test_taps_stay_prompt_while_the_solver_is_stuck_or_dies(discord, tmp_path, ann):
    async with BotProcess(discord, tmp_path, SOLVER_WORKERS=1) as bot:
        (worker,) = await discord.until(psutil.Process(bot.pid).children)
        worker.suspend()  # as busy as a worker can be, at no cost to the other tests
        board = (await ann.slash("deal", suits=4, number="1")).message
        askers = [discord.player(f"Asker {number}") for number in range(4)]
        for asker in askers:
            await asker.slash("deal", suits=4, number="3")

        asked = [(await asker.slash("solve")).message for asker in askers[:2]]
        solves = [await who.tap(one, "Ask anyway") for who, one in zip(askers, asked, strict=False)]
        hints = [await asker.slash("hint", wait=False) for asker in askers[2:]]
        await ann.tap(board, "Draw (5)")
        if "getting ready" not in solves[0].message.text:  # as it is where nothing is compiled yet
            assert "The solver is looking" in solves[0].message.text
            assert "queue, behind 1 search" in solves[1].message.text
        for hint in hints:
            await hint.answered()
            await discord.until(lambda hint=hint: "Hint: " in hint.message.text)

        worker.kill()
        await bot.logged("A search worker died")
        await ann.tap(board, "Draw (4)")
        assert seen(board).revision == 2

        loaded = Path(f"/proc/{bot.pid}/maps").read_text()
        assert [name for name in ("PIL", "numba", "llvmlite", "numpy") if name in loaded] == ["PIL"]

        assert await bot.stop() == 0
        waiting = re.compile("is looking|queue|getting ready")
        assert not any(waiting.search(solve.original.text) for solve in solves)
    assert bot.errors == []
