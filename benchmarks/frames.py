"""
How smoothly the table in a browser moves on a slow device. It needs Chromium.

    .venv/bin/python -m benchmarks.frames [--rounds 5] [--slower 4]

A frame is late if it takes over twice as long as the median frame of the idle page, in the same
run. The page is an upright phone's, and Chromium slows its own work, with no graphics card.
"""

import argparse
import asyncio
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from playwright.async_api import async_playwright

from benchmarks.rig import machine
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.model.players import Actor
from bot.storage.database import open_database
from engine.moves import Move
from solver.client import Solver
from tests.web.conftest import free_port
from tests.web.site import Site
from tests.web.sitter import Sitter, launch

_PHONE = {"width": 390, "height": 844}
# Every card is face up, and Finish has all eight runs to put together.
_ENDGAME = " / ".join(["KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"] * 8 + ["AS AS AS AS"] * 2) + " | -"
_DRAG = Move(9, 0, 1)

_RECORD = """() => {
    const frames = (window.frameTimes = []);
    const note = (time) => {
        frames.push(time);
        if (frameTimes === frames) requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
}"""
_LENGTHS = """() => {
    const frames = frameTimes;
    window.frameTimes = null;
    return frames.slice(1).map((time, index) => time - frames[index]);
}"""


async def _frames(sitter: Sitter, action: Callable[[], Awaitable[object]]) -> list[float]:
    await sitter.at_rest()
    await sitter.look()
    await sitter.page.evaluate(_RECORD)
    await action()
    lengths: list[float] = await sitter.page.evaluate(_LENGTHS)
    return lengths


async def _round(sitter: Sitter, site: Site, player: int) -> dict[str, list[float]]:
    mouse, actor = sitter.page.mouse, Actor(player, "Ann")
    await site.deal(actor)
    await sitter.open(await site.link(actor))
    await sitter.at_rest()
    (x, y), (to_x, to_y) = await sitter.ends(_DRAG)
    stock = await sitter.middle("#stock")

    async def drag() -> None:
        await mouse.move(x, y)
        await mouse.down()
        for step in range(1, 41):
            await mouse.move(x + (to_x - x) * step / 40, y + (to_y - y) * step / 40)
        await mouse.up()
        await asyncio.sleep(0.4)

    async def draw() -> None:
        await mouse.click(*stock)
        await asyncio.sleep(0.7)

    found = {"idle": await _frames(sitter, lambda: asyncio.sleep(1))}
    found |= {"a drag": await _frames(sitter, drag), "a draw": await _frames(sitter, draw)}

    actor = Actor(player + 1, "Bob")
    await site.deal(actor, position=_ENDGAME)
    await sitter.open(await site.link(actor))
    button = await sitter.middle("#offers [data-ask^=finish]")

    async def finish() -> None:
        await mouse.click(*button)
        await sitter.until("#room.won")

    found["Finish"] = await _frames(sitter, finish)
    return found


async def measure(rounds: int, slower: int) -> None:
    frames: dict[str, list[float]] = defaultdict(list)
    async with AsyncExitStack() as parts:
        folder = parts.enter_context(tempfile.TemporaryDirectory())
        database = await open_database(f"sqlite:///{folder}/spiderbot.db")
        parts.push_async_callback(database.close)
        site = Site(Games(database, Solver(0)), database, Metrics(), free_port())
        await parts.enter_async_context(site)
        playwright = await parts.enter_async_context(async_playwright())
        chromium = await parts.enter_async_context(await launch(playwright))
        sitter = Sitter(await chromium.new_page(viewport=_PHONE))
        session = await sitter.page.context.new_cdp_session(sitter.page)
        await session.send("Emulation.setCPUThrottlingRate", {"rate": slower})
        for index in range(rounds):
            for name, lengths in (await _round(sitter, site, 1 + 2 * index)).items():
                frames[name] += lengths
    idle = statistics.median(frames["idle"])
    frames["all three"] = [one for name in frames if name != "idle" for one in frames[name]]
    print(f"{machine()}\nCPU slowed {slower}x. An idle frame takes {idle:.1f} ms.")
    for name, lengths in frames.items():
        # Frames come on the screen's beat, so one of exactly two beats is not over twice.
        late = sum(length > 2 * idle + 1 for length in lengths)
        print(
            f"{name:10} {late / len(lengths):6.1%} of {len(lengths):5} frames are late; "
            f"the longest took {max(lengths) / idle:.1f} idle frames"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--slower", type=int, default=4)
    options = parser.parse_args()
    asyncio.run(measure(options.rounds, options.slower))
