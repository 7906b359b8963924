"""
What the table in a browser costs, and how soon it shows a move. It needs Chromium.

    .venv/bin/python -m benchmarks.web [screens] [page] [cpu] [memory] [--rounds 3]

The bot is a real process. A browser's moves and chat's taps are the same ones, and take turns.
"""

import argparse
import asyncio
import itertools
import re
import resource
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
from playwright.async_api import async_playwright

from benchmarks.rig import cpu_seconds, machine, running, spread
from bot.web.open_tabs import TABS_A_PLAYER
from bot.web.server import COOKIE
from engine.moves import Move
from tests.e2e.crowd import Regular, wins
from tests.standin import BotProcess
from tests.web.conftest import free_port
from tests.web.site import Wire
from tests.web.sitter import Sitter, launch
from tests.web.tour import card_width, resize

_TABLES = 1000
_DELAY = 0.2
_ZOOMS = (1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4)
_WINDOWS = ((1280, 720), (1920, 1080), (390, 844), (844, 390))

# Notes where the dragged cards are in the first frame after letting go, and when the answer comes.
_WATCH = """() => {
    const cards = [...document.querySelectorAll(".dragged")];
    const places = () => cards.map((card) => card.getBoundingClientRect())
        .map(({ x, y }) => [x, y]).join();
    window.watched = new Promise((done) => addEventListener("pointerup", () => {
        const since = performance.now();
        requestAnimationFrame(async () => {
            const [first, room] = [places(), document.getElementById("room")];
            while (room.matches(".busy")) await new Promise((next) => setTimeout(next, 5));
            const answered = performance.now() - since;
            await new Promise((next) => setTimeout(next, 300));
            done([first === places(), answered]);
        });
    }, { once: true }));
}"""
_LOADED = """() => performance.getEntries()
    .reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""


@asynccontextmanager
async def _hosting() -> AsyncIterator[tuple[BotProcess, aiohttp.ClientSession]]:
    port, jar = free_port(), aiohttp.DummyCookieJar()
    async with (
        running(WEB_URL=f"http://127.0.0.1:{port}", WEB_PORT=port) as bot,
        aiohttp.ClientSession(cookie_jar=jar, connector=aiohttp.TCPConnector(limit=0)) as http,
    ):
        yield bot, http


async def _link(regular: Regular) -> str:
    await regular.player.tap(regular.board, "More")
    reply = await regular.player.tap(regular.board, "Open in browser")
    # The board is drawn again first, and the link follows.
    found = await regular.player.discord.until(lambda: re.search("<(http.*)>", reply.message.text))
    return str(found[1])


async def _cookie(http: aiohttp.ClientSession, link: str) -> tuple[str, str]:
    address, secret = link.split("/#")
    async with http.post(f"{address}/enter", data=secret, headers={"Origin": address}) as answer:
        return address, answer.cookies[COOKIE].value


async def _open(http: aiohttp.ClientSession, address: str, cookie: str) -> Wire:
    wire: Wire = await Wire.open(http, address, cookie)
    await wire.ask("look")
    return wire


async def screens(_: int) -> None:
    """Zooming a window gives the page fewer pixels, so a smaller window stands for it."""
    async with _hosting() as (bot, _http), async_playwright() as playwright:
        regular = await Regular(bot.discord.player("Ann"), wins()[0]).deal()
        ann = Sitter(await (await launch(playwright)).new_page(reduced_motion="reduce"))
        await ann.open(await _link(regular))
        print(f"First load, with headers: {await ann.page.evaluate(_LOADED) / 1000:.0f} KB")
        widths = {}
        for (width, height), zoom in itertools.product(_WINDOWS, _ZOOMS):
            await resize(ann, round(width / zoom), round(height / zoom))
            widths[width, zoom] = await card_width(ann)
    sideways, upright = widths[844, 1], widths[390, 1]
    print(f"A card at 844x390: {sideways} px, {sideways / upright:.2f} times that at 390x844")
    print(f"The narrowest card, at any zoom to 400%: {min(widths.values())} px")


async def page(rounds: int) -> None:
    async with _hosting() as (bot, _), async_playwright() as playwright:
        regular = await Regular(bot.discord.player("Ann"), wins()[0]).deal()
        ann = Sitter(await (await launch(playwright)).new_page())
        await ann.slow_the_network(_DELAY)
        await ann.open(await _link(regular))
        drops = []
        for play in regular.win.plays[: 3 * rounds]:
            await ann.at_rest()
            if isinstance(play, Move):
                await ann.lift(play)
                await ann.page.evaluate(_WATCH)
                await ann.page.mouse.up()
                drops.append(await ann.page.evaluate("watched"))
            else:
                await ann.keys("d")
                await ann.settle()
    placed, answers = zip(*drops, strict=True)
    print(f"In place in the first frame after letting go: {sum(placed)} drops of {len(drops)}")
    print(f"  with {_DELAY * 1000:.0f} ms added, answers took {spread(answers, '.0f')} ms")


async def cpu(rounds: int) -> None:
    """The middle half of each recorded win, with its table kept up to date meanwhile."""
    async with _hosting() as (web, http), running() as chat:
        moves, taps = [], []
        for turn in range(rounds):
            pairs = []
            for index, win in enumerate(wins()):
                name, start = f"Player {turn}.{index}", len(win.plays) // 4
                one = await Regular(web.discord.player(name), win).deal(start)
                wire = await _open(http, *await _cookie(http, await _link(one)))
                pairs.append((wire, await Regular(chat.discord.player(name), win).deal(start)))
            await asyncio.sleep(0.6)
            before, made = (cpu_seconds(web), cpu_seconds(chat)), 0
            while waiting := [(w, r) for w, r in pairs if r.look() < 3 * len(r.win.plays) // 4]:
                for wire, regular in waiting:
                    assert "table" in await wire.move(regular.win.plays[regular.look()])
                    await regular.tap()
                made += len(waiting)
            moves.append(1000 * (cpu_seconds(web) - before[0]) / made)
            taps.append(1000 * (cpu_seconds(chat) - before[1]) / made)
            for wire, _ in pairs:
                await wire.socket.close()
    print(f"CPU a move: {spread(moves)} ms; a tap in chat: {spread(taps)} ms")
    print(f"  ratio: {spread([move / tap for move, tap in zip(moves, taps, strict=True)])}")


async def memory(_: int) -> None:
    """Each table has been sent its words and its cards."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    async with _hosting() as (bot, http), AsyncExitStack() as tables:
        cookies = []
        for number in range(_TABLES // TABS_A_PLAYER):
            regular = await Regular(bot.discord.player(f"Player {number}"), wins()[0]).deal()
            cookies.append(await _cookie(http, await _link(regular)))
        before = bot.megabytes
        for cookie in cookies * TABS_A_PLAYER:
            await tables.enter_async_context((await _open(http, *cookie)).socket)
        await asyncio.sleep(2)
        print(f"Memory added by {_TABLES:,} open tables: {bot.megabytes - before:.1f} MB")


def main() -> None:
    parts = {part.__name__: part for part in (screens, page, cpu, memory)}
    parser = argparse.ArgumentParser(description="Measure the table in a browser.")
    parser.add_argument("parts", nargs="*", help="screens, page, cpu or memory; by default all")
    parser.add_argument("--rounds", type=int, default=3, help="how often to repeat each figure")
    args = parser.parse_args()
    if unknown := set(args.parts) - parts.keys():
        parser.error(f"there is no part named {', '.join(unknown)}")
    for name in args.parts or parts:
        asyncio.run(parts[name](args.rounds))
    print(machine())


if __name__ == "__main__":
    main()
