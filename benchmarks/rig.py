"""What the benchmarks of the real process share: a stand-in, the two bots, and their CPU time."""

import gc
import os
import platform
import statistics
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import psutil

from tests.standin import BotProcess, Interaction, Message, Player, StandIn

FIXED = "tests.standin.fixed_bot"


@asynccontextmanager
async def running(**options: Any) -> AsyncIterator[BotProcess]:
    """A bot with a stand-in and a folder of its own. The options go to `BotProcess`."""
    # The stand-in keeps every interaction, and collecting among them would look like a slow bot.
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        async with (
            StandIn(check_bodies=False, keep_bodies=False) as discord,
            BotProcess(discord, folder, **options) as bot,
        ):
            yield bot
            assert not bot.errors, bot.logs


class FixedPlayer:
    """A player of the fixed bot, who taps as a `Regular` does."""

    won = False

    def __init__(self, player: Player, board: Message) -> None:
        self.player, self.board = player, board

    async def tap(self, *, wait: bool = True) -> Interaction:
        tap: Interaction = await self.player.tap(self.board, "1", wait=wait)
        return tap


async def fixed_crowd(discord: StandIn, size: int) -> list[FixedPlayer]:
    players = [discord.player(f"Player {number}") for number in range(size)]
    return [FixedPlayer(player, (await player.slash("deal")).message) for player in players]


def cpu_seconds(bot: BotProcess) -> float:
    """Of all its threads, in the kernel too."""
    times = psutil.Process(bot.pid).cpu_times()
    return times.user + times.system


def spread(values: Sequence[float], form: str = ".2f") -> str:
    """The median, and the range."""
    return f"{statistics.median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def machine() -> str:
    return (
        f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, "
        f"load average {psutil.getloadavg()[0]:.1f}"
    )
