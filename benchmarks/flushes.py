"""
What it costs to flush each move to the disk: how many flushes, and the pace on a slow disk.

    .venv/bin/python -m benchmarks.flushes [--rounds 5] [--seconds 4]

It needs Linux and a C compiler, for `tests/standin/disk.c`. Two bots take turns, one with 10 ms
added to each flush. The stand-in adds no delay, so nothing hides a wait for the disk.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from benchmarks.rig import machine, running, spread
from tests.e2e.crowd import Regular, gather_crowd
from tests.standin.disk import AVAILABLE, NEEDS, Disk

_TAPS = 20
_PLAYERS = 40
_SLOW_MILLISECONDS = 10


@asynccontextmanager
async def _crowd_on_a_disk(
    size: int, milliseconds: int
) -> AsyncIterator[tuple[list[Regular], Disk]]:
    with tempfile.TemporaryDirectory() as folder:
        disk = Disk(folder, milliseconds=milliseconds)
        async with running(**disk.settings) as bot:
            yield await gather_crowd(bot.discord, size), disk


async def one_after_another() -> None:
    async with _crowd_on_a_disk(1, 0) as ([regular], disk):
        await asyncio.sleep(0.5)  # a new board's place is saved after the answer
        before = disk.flushes
        for _ in range(_TAPS):
            await regular.tap()
        await asyncio.sleep(0.5)
        print(f"Flushes for {_TAPS} taps, one after another: {disk.flushes - before}")


async def slow_against_quick(rounds: int, seconds: float) -> None:
    async with (
        _crowd_on_a_disk(_PLAYERS, 0) as quick,
        _crowd_on_a_disk(_PLAYERS, _SLOW_MILLISECONDS) as slow,
    ):
        pairs = [
            (await _spell(*quick, seconds), await _spell(*slow, seconds)) for _ in range(rounds)
        ]
    for added, side in zip((0, _SLOW_MILLISECONDS), zip(*pairs, strict=True), strict=True):
        rates, shared = zip(*side, strict=True)
        print(
            f"{_PLAYERS} players, {added} ms added to each flush: {spread(rates, '.0f')} taps a "
            f"second, {spread(shared, '.1f')} taps a flush"
        )
    print(f"  ratio: {spread([slowed / rate for (rate, _), (slowed, _) in pairs])}")


async def _spell(crowd: Sequence[Regular], disk: Disk, seconds: float) -> tuple[float, float]:
    """Taps a second, and taps a flush, while everyone taps as soon as they are answered."""
    start, flushes = time.monotonic(), disk.flushes

    async def play(regular: Regular) -> int:
        """Only a tap that makes its move counts."""
        made = 0
        while time.monotonic() < start + seconds:
            if regular.won:
                await regular.deal()
            before = regular.look()
            await regular.tap()
            made += regular.look() > before
        return made

    taps = sum(await asyncio.gather(*map(play, crowd)))
    return taps / (time.monotonic() - start), taps / (disk.flushes - flushes)


def main() -> None:
    parser = argparse.ArgumentParser(description="What it costs to flush each move.")
    parser.add_argument("--rounds", type=int, default=5, help="how many turns each bot takes")
    parser.add_argument("--seconds", type=float, default=4, help="how long a turn lasts")
    args = parser.parse_args()
    if not AVAILABLE:
        sys.exit(f"This benchmark {NEEDS}.")
    asyncio.run(one_after_another())
    asyncio.run(slow_against_quick(args.rounds, args.seconds))
    print(machine())


if __name__ == "__main__":
    main()
