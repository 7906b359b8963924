"""The real process on a disk that forgets whatever was not flushed."""

import asyncio
import random

import pytest

from tests.e2e.audit import audit
from tests.e2e.crowd import Regular, gather_crowd, playing, wins
from tests.standin import BotProcess
from tests.standin.disk import AVAILABLE, NEEDS, Disk

pytestmark = pytest.mark.skipif(not AVAILABLE, reason=NEEDS)

CARELESS_BOT = """
import runpy
from bot.storage.sqlite import writer
writer._PRAGMAS += ("synchronous = NORMAL",)
runpy.run_module("tests.standin.launch", run_name="__main__")
"""


async def cut_the_power(bot, disk, crowd, chance):
    """At a random moment while everyone taps."""
    discord = bot.discord
    enough = len(discord.requests) + chance.randint(20, 200)
    async with playing(crowd):
        await discord.until(lambda: len(discord.requests) >= enough, 30)
        await asyncio.sleep(chance.uniform(0, 0.05))
        await bot.kill()
    disk.lose_power()


@pytest.mark.parametrize(
    ("seed", "cuts", "milliseconds"),
    [
        (1, 1, 10),
        pytest.param(2, 6, 0, marks=pytest.mark.thorough),
        pytest.param(3, 6, 30, marks=pytest.mark.thorough),
    ],
)
async def test_power_cuts_under_load_lose_no_shown_move(
    discord, tmp_path, seed, cuts, milliseconds
):
    chance = random.Random(seed)
    disk = Disk(tmp_path, milliseconds=milliseconds, can_lose_power=True)
    async with BotProcess(discord, tmp_path, **disk.settings) as bot:
        crowd = await gather_crowd(discord, 10)
        for _ in range(cuts):
            if not bot.running:
                await bot.start()
            await cut_the_power(bot, disk, crowd, chance)
            await audit(disk.url, crowd)
    assert bot.errors == []


@pytest.mark.thorough
async def test_a_bot_that_does_not_flush_is_found_out(discord, tmp_path):
    disk = Disk(tmp_path, can_lose_power=True)
    bot = BotProcess(discord, tmp_path, module="careless", **disk.settings)
    (bot.cwd / "careless.py").write_text(CARELESS_BOT)
    async with bot:
        crowd = await gather_crowd(discord, 10)
        assert await bot.stop() == 0  # which flushes the deals
        await bot.start()
        await cut_the_power(bot, disk, crowd, random.Random(1))
    with pytest.raises(AssertionError, match=r"showed \d+ plays and has"):
        await audit(disk.url, crowd)


@pytest.mark.thorough
async def test_each_tap_of_a_lone_player_is_flushed(discord, tmp_path, ann):
    disk = Disk(tmp_path)
    async with BotProcess(discord, tmp_path, **disk.settings):
        regular = await Regular(ann, wins()[0]).deal()
        for _ in range(20):
            before = disk.flushes
            await regular.tap()
            assert disk.flushes > before
