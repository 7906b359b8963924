"""
Races: how strong the bot is, how soon a move shows, and what races cost everyone else.

    .venv/bin/python -m benchmarks.races [--deals 200] [--moves 12] [--races 50] [--seconds 20]
        [bots | bars | crowd]

`bots` needs Numba. `bars` and `crowd` run the real process, and `crowd` needs a quiet machine.
"""

import argparse
import asyncio
import itertools
import math
import random
import re
import socket
import statistics
import time

import aiohttp

from benchmarks.rig import machine, running, spread
from bot.games.contests.race_bot import play_race
from bot.model.races import Strength
from engine.deals import deal
from solver.client import Solver
from tests.e2e.crowd import Regular, wins
from tests.standin import BotProcess, Message, Player
from tests.web.site import Wire

_SECONDS_A_MOVE = 6
"""120 moves in 12 minutes."""
_ROUNDS = 3


async def bots(deals: int) -> None:
    solver = Solver(1)
    try:
        await solver.plans(deal(1, 2).view, player=1, wait=None)  # the worker may have to compile
        bests = {
            strength: [
                (await play_race(solver, deal(number, 2), strength, 1)).best
                for number in range(1, deals + 1)
            ]
            for strength in Strength
        }
    finally:
        await solver.close()
    for weaker, stronger in itertools.combinations(Strength, 2):
        pairs = zip(bests[stronger], bests[weaker], strict=True)
        share = sum((-a[0], *a[1:]) < (-b[0], *b[1:]) for a, b in pairs) / deals
        error = math.sqrt(share * (1 - share) / deals)
        print(
            f"{stronger.name.title()} is ahead of {weaker.name.title()} on {share:.1%} "
            f"of {deals} two-suit deals (standard error {error:.1%})"
        )


async def bars(moves: int) -> None:
    """From sending a tap until the post, and a rival's socket, have its move."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}"
    async with running(WEB_URL=address, WEB_PORT=port) as bot, aiohttp.ClientSession() as http:
        ann, bob = bot.discord.player("Ann"), bot.discord.player("Bob")
        post, (board, bobs) = await _race(bot, [ann, bob])
        wire = await _in_browser(http, address, bob, bobs)
        chance, on_post, in_browser = random.Random(1), [], []
        for made in range(1, moves + 1):
            began, counted = time.monotonic(), re.compile(rf"\b{made} moves?\b")
            await ann.tap(board, "Draw")
            while not any(counted.search(bar["text"]) for bar in wire.table["race"]):
                await wire.next()
            in_browser.append(time.monotonic() - began)
            await bot.discord.until(lambda counted=counted: counted.search(post.text))
            on_post.append(time.monotonic() - began)
            await ann.tap(board, "Undo")  # a draw stays paid for
            await asyncio.sleep(chance.uniform(0, 3))
    print(f"From a move to its bar on the post: {spread(on_post)} s")
    print(f"  and in a rival's browser: {spread(in_browser)} s")


async def crowd(races: int, seconds: float) -> None:
    """Two processes take turns. In each the same players tap as often, in races or alone."""
    async with running() as racing, running() as plain:
        racing.discord.deadline = plain.discord.deadline = 30
        groups = [
            [[bot.discord.player("Racer", place) for _ in range(4)] for place in places]
            for bot in (racing, plain)
            if (places := [bot.discord.channel(bot.discord.general) for _ in range(races)])
        ]
        started = await asyncio.gather(*(_race(racing, four) for four in groups[0]))
        boards = [
            [board for _, four in started for board in four],
            [(await one.slash("deal", suits=2)).message for four in groups[1] for one in four],
        ]
        waits: list[list[float]] = [[], []]
        for _ in range(_ROUNDS):
            for bot, fours, held, found in zip((racing, plain), groups, boards, waits, strict=True):
                seats = list(zip(itertools.chain(*fours), held, strict=True))
                found.append(await _ordinary_tap(bot, seats, seconds))
                await asyncio.sleep(4)  # the last edits go out
        edits = racing.discord.count("edit_reply") + racing.discord.count("edit_message")
    print(f"An ordinary tap beside {races} races of four: {spread(waits[0])} ms ({edits} edits)")
    print(f"  beside the same taps with no race: {spread(waits[1])} ms")
    print(f"  ratio: {spread([a / b for a, b in zip(*waits, strict=True)])}")


async def _ordinary_tap(
    bot: BotProcess, seats: list[tuple[Player, Message]], seconds: float
) -> float:
    """The median wait in milliseconds, while each seat taps at a racer's pace."""
    chance, until = random.Random(1), time.monotonic() + seconds

    async def tap_on(player: Player, board: Message) -> None:
        await asyncio.sleep(chance.uniform(0, _SECONDS_A_MOVE))
        while time.monotonic() < until:
            await player.tap(board, "Draw" if "Draw (5)" in board.labels else "Undo")
            await asyncio.sleep(min(_SECONDS_A_MOVE, max(0, until - time.monotonic())))

    regular, waits = await Regular(bot.discord.player("Ann"), wins()[-1]).deal(), []
    async with asyncio.TaskGroup() as group:
        for seat in seats:
            group.create_task(tap_on(*seat))
        while time.monotonic() < until:
            await asyncio.sleep(chance.uniform(0.1, 0.3))
            if regular.won:
                await regular.deal()
            waits.append(1000 * (await regular.tap()).seconds_to_answer)
    return float(statistics.median(waits))


async def _race(bot: BotProcess, players: list[Player]) -> tuple[Message, list[Message]]:
    """Its post, and each player's board."""
    host, *others = players
    post = (await host.slash("race")).message
    await bot.discord.until(lambda: post.buttons)
    for player in others:
        await player.tap(post, "Join")
    taps = [await host.tap(post, "Start"), *[await one.tap(post, "Play") for one in others]]
    await bot.discord.until(lambda: all(tap.followups for tap in taps), 60)
    return post, [tap.followups[0] for tap in taps]


async def _in_browser(
    http: aiohttp.ClientSession, address: str, player: Player, board: Message
) -> Wire:
    await player.tap(board, "More")
    tap = await player.tap(board, "Open in browser")
    await player.discord.until(lambda: tap.followups)
    (secret,) = re.findall(r"/#(.*)>", tap.followups[0].text)
    entered = await http.post(f"{address}/enter", data=secret, headers={"Origin": address})
    (cookie,) = entered.cookies.values()
    wire: Wire = await Wire.open(http, address, cookie.value)
    await wire.ask("look")
    return wire


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure races.")
    parser.add_argument("only", nargs="?", choices=("bots", "bars", "crowd"))
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--moves", type=int, default=12)
    parser.add_argument("--races", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=20)
    args = parser.parse_args()
    if args.only in (None, "bots"):
        asyncio.run(bots(args.deals))
    if args.only in (None, "bars"):
        asyncio.run(bars(args.moves))
    if args.only in (None, "crowd"):
        asyncio.run(crowd(args.races, args.seconds))
    print(machine())


if __name__ == "__main__":
    main()
