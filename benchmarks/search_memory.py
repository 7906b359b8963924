"""
The peak memory of the real bot and one worker, from a cold cache and then from a warm one.

    .venv/bin/python -m benchmarks.search_memory

The bot talks to the loopback stand-in. A player uses Auto in each mode, and then asks the solver
about a deal that it cannot win, so that the search grows as large as it may. The figure is the sum
of the two processes' own peaks of resident memory, which needs Linux.
"""

import asyncio
import re
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.rig import machine, running
from engine.cards import MODES
from tests.standin import Player

_HOPELESS_DEAL = "14934"
_MOVES = 60


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024 / 1e6


async def measure(cache: str) -> str:
    async with running(SOLVER_WORKERS=1, NUMBA_CACHE_DIR=cache) as bot:
        began, player = time.monotonic(), bot.discord.player("Ann")
        await player.slash("deal", suits=1)
        await ask_solver(player)
        ready = time.monotonic() - began
        for suits in MODES:
            player = bot.discord.player(f"Player of {suits}")
            await player.slash("deal", suits=suits, number="1")
            for _ in range(_MOVES):
                board = (await player.slash("auto")).message
                if "Auto anyway" in board.labels:
                    await player.tap(board, "Auto anyway")
        player = bot.discord.player("Bob")
        await player.slash("deal", suits=4, number=_HOPELESS_DEAL)
        await ask_solver(player)
        (worker,) = psutil.Process(bot.pid).children()
        peaks = peak_megabytes(bot.pid), peak_megabytes(worker.pid)
    return (
        f"{sum(peaks):.0f} MB (bot {peaks[0]:.0f}, worker {peaks[1]:.0f}); "
        f"first answer after {ready:.0f} s"
    )


async def ask_solver(player: Player) -> None:
    asked = await player.slash("solve")
    if "Ask anyway" in asked.message.labels:
        asked = await player.tap(asked.message, "Ask anyway")
    await player.discord.until(lambda: "sees every card" in asked.message.text, 120)


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        for state in ("Cold", "Warm"):
            print(f"{state} cache:", asyncio.run(measure(cache)))
    print(machine())


if __name__ == "__main__":
    main()
