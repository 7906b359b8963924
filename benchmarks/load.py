"""
One process under load: taps a second, a burst, and memory after many players.

    .venv/bin/python -m benchmarks.load [rate] [burst] [memory] [--database URL]

The stand-in adds 100 ms to each request. It runs in this process and needs a core of its own, so
use an idle machine with at least two.
"""

import argparse
import asyncio
import random
import time
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.rig import FIXED, FixedPlayer, cpu_seconds, fixed_crowd, machine, running, spread
from engine.cards import MODES
from tests.e2e.crowd import Regular, gather_crowd
from tests.standin import BotProcess, Interaction, Player

LATENCY = 0.1
DEADLINE = 3.0
_ROUNDS = 3
_CROWDS = (50, 100, 200, 400)
_WARM_UP, _TIMED = 1.5, 5.0
_BURST = 500
_PLAYERS, _SAMPLES, _AT_ONCE = 10_000, 5, 40


class Spell(NamedTuple):
    """A few seconds in which every player of a crowd taps as soon as they are answered."""

    players: int
    rate: float
    slowest: float
    deferred: float
    cores: float
    standin_cores: float

    def __str__(self) -> str:
        return (
            f"{self.players} players: {self.rate:4.0f} taps/s, slowest {self.slowest:.2f} s, "
            f"{self.deferred:4.0%} deferred, CPU {self.cores:.0%} "
            f"({1000 * self.cores / self.rate:.2f} ms a tap), stand-in {self.standin_cores:.0%}"
        )


async def rate(database: str | None) -> None:
    """The two bots take turns, so that both meet the same machine."""
    async with running(DATABASE_URL=database) as bot, running(module=FIXED) as fixed:
        ours = await gather_crowd(bot.discord, max(_CROWDS))
        theirs = await fixed_crowd(fixed.discord, max(_CROWDS))
        rounds = []
        for _ in range(_ROUNDS):
            spells = []
            for size in _CROWDS:
                pair = [await _spell(bot, ours, size), await _spell(fixed, theirs, size)]
                print(f"  Spiderbot, {pair[0]}\n  fixed bot, {pair[1]}", flush=True)
                spells.append(pair)
            rounds.append([_best(side) for side in zip(*spells, strict=True)])

    held, baseline = ([spell.rate for spell in side] for side in zip(*rounds, strict=True))
    print(f"Taps a second: {spread(held, '.0f')}; the fixed bot's: {spread(baseline, '.0f')}")
    print(f"  share: {spread([a.rate / b.rate for a, b in rounds], '.0%')}")
    # A stand-in that cannot keep up holds the fixed bot back, which flatters the share above.
    by_cpu = [(a.rate / a.cores) / (b.rate / b.cores) for a, b in rounds]
    print(f"  share of taps for each second of the bot's CPU: {spread(by_cpu, '.0%')}")


async def _spell(bot: BotProcess, crowd: Sequence[Regular | FixedPlayer], size: int) -> Spell:
    taps: list[Interaction] = []
    going = True

    async def play(player: Regular | FixedPlayer) -> None:
        await asyncio.sleep(random.uniform(0, _WARM_UP / 2))
        while going:
            if isinstance(player, Regular) and player.won:
                await player.deal()
            taps.append(await player.tap())

    def readings() -> tuple[float, ...]:
        return time.monotonic(), len(taps), cpu_seconds(bot), time.process_time()

    _slow_down(bot)
    async with asyncio.TaskGroup() as players:
        for player in random.sample(crowd, size):
            players.create_task(play(player))
        await asyncio.sleep(_WARM_UP)
        before = readings()
        await asyncio.sleep(_TIMED)
        seconds, *amounts = (end - start for start, end in zip(before, readings(), strict=True))
        going = False
    tapped, cores, standin_cores = (amount / seconds for amount in amounts)
    slowest = max(tap.seconds_to_answer or 0 for tap in taps)
    deferred = sum(tap.deferred for tap in taps) / len(taps)
    return Spell(size, tapped, slowest, deferred, cores, standin_cores)


def _best(spells: Sequence[Spell]) -> Spell:
    return max((spell for spell in spells if spell.slowest < DEADLINE), key=lambda s: s.rate)


async def burst(database: str | None) -> None:
    async with running(DATABASE_URL=database) as bot:
        crowd = await gather_crowd(bot.discord, _BURST)
        _slow_down(bot)
        for _ in range(_ROUNDS):
            await asyncio.sleep(1)
            before = [regular.look() for regular in crowd]
            began = time.monotonic()
            taps = [await regular.tap(wait=False) for regular in crowd]
            for tap in taps:
                tap.sent_at = began  # the time taken to send them counts against the bot
            await asyncio.gather(*(tap.answered() for tap in taps))
            waits = [tap.seconds_to_acknowledge for tap in taps]
            played = sum(r.look() == was + 1 for r, was in zip(crowd, before, strict=True))
            print(
                f"A burst of {_BURST}: {sum(wait < DEADLINE for wait in waits)} acknowledged in "
                f"time, the last at {max(waits):.2f} s; {sum(t.deferred for t in taps)} deferred; "
                f"{played} answered, the last at {max(t.seconds_to_answer for t in taps):.2f} s"
            )
        print(f"  memory afterwards: {bot.megabytes:.0f} MB")


async def memory(database: str | None) -> None:
    async with running(DATABASE_URL=database) as bot:
        discord, sizes = bot.discord, [f"{bot.megabytes:.1f} MB at the start"]
        discord.deadline = 60
        batch = _PLAYERS // _SAMPLES

        async def visitors(numbers: range) -> None:
            for number in numbers:
                await _visit(discord.player(f"Player {number}"), number)

        for first in range(0, _PLAYERS, batch):
            lanes = (range(first + lane, first + batch, _AT_ONCE) for lane in range(_AT_ONCE))
            await asyncio.gather(*map(visitors, lanes))
            sizes.append(f"{bot.megabytes:.1f} after {first + batch:,}")
    print(f"Memory by players: {', '.join(sizes)}")


async def _visit(player: Player, number: int) -> None:
    """A random deal and two taps. One in twenty also looks at their statistics."""
    dealt = await player.slash("deal", suits=MODES[number % len(MODES)], private=number % 4 == 0)
    await player.discord.until(lambda: dealt.message.buttons)  # past any placeholder
    board = dealt.message
    await player.tap(board, "Draw")
    await player.tap(board, ("Undo", "Draw", "Hint", "Draw", "More")[number % 5])
    if number % 20 == 1:
        await player.slash("stats")


def _slow_down(bot: BotProcess) -> None:
    bot.discord.faults.latency = LATENCY
    bot.discord.deadline = 60  # a late answer is measured here, not refused


def main() -> None:
    parts = {part.__name__: part for part in (rate, burst, memory)}
    parser = argparse.ArgumentParser(description="One process under load.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default, all")
    parser.add_argument("--database", metavar="URL", help="a scratch one; by default, new SQLite")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"there is no part named {min(unknown)}")
    for name in args.parts or parts:
        asyncio.run(parts[name](args.database))
    print(machine())


if __name__ == "__main__":
    main()
