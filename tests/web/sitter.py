"""Chromium, and someone who sits at the table in it with a mouse, a finger or a keyboard."""

import asyncio
import json
import shutil

from engine.moves import Move
from engine.position import Position
from engine.requests import resolve
from engine.typed import read_line

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE, DESKTOP = {"width": 320, "height": 568}, {"width": 800, "height": 480}

_COLUMNS = """() => [...Array(10).keys()].map((column) =>
    [...document.querySelectorAll(`.card[data-pile="${column}"]`)]
        .map((card) => ({ face: card.dataset.card || null, box: card.getBoundingClientRect() }))
        .sort((one, other) => one.box.top - other.box.top)
        .map(({ face, box }) => ({ face, x: box.x + box.width / 2, top: box.top })))
"""
_ENDS = """([source, target, size]) => {
    const boxes = (column) => [...document.querySelectorAll(`.card[data-pile="${column}"]`)]
        .map((card) => card.getBoundingClientRect()).sort((one, other) => one.top - other.top);
    const gap = document.querySelectorAll(".gap")[target].getBoundingClientRect();
    const [head, onto] = [boxes(source).at(-size), boxes(target).at(-1) ?? gap];
    return [[head.x + head.width / 2, head.top + 3], [onto.x + onto.width / 2, onto.top + 20]];
}"""
_UNTIL = """(selector) => new Promise((done, fail) => {
    const timer = setTimeout(() => fail(new Error(`Still no ${selector}`)), 12000);
    const look = () => {
        if (!document.querySelector(selector)) return;
        watcher.disconnect();
        clearTimeout(timer);
        done();
    };
    const watcher = new MutationObserver(look);
    watcher.observe(document, { subtree: true, attributes: true, childList: true });
    look();
})"""

_HOLD = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (text) { held.push([this, text]); };
    window.letThrough = () => {
        WebSocket.prototype.send = send;
        for (const [socket, text] of held) socket.send(text);
    };
}"""


_DELAY = """(ms) => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) { setTimeout(() => send.call(this, text), ms); };
    window.letThrough = () => { WebSocket.prototype.send = send; };
}"""


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


def plays(position: Position, line):
    """Each play of a written line, with the position that it leads to."""
    for request in read_line(line):
        play = resolve(position.view, request)
        position, _ = position.apply(play)
        yield play, position


def faces(view):
    return [
        [None] * hidden + [card.code for card in pile]
        for hidden, pile in zip(view.hidden, view.columns, strict=True)
    ]


class Sitter:
    def __init__(self, page):
        self.page = page
        self.faults = []
        """Whatever the page's scripts threw, or its security policy blocked."""
        self._devices = None
        page.set_default_timeout(12_000)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda said: "Policy" in said.text and self.faults.append(said.text))

    async def open(self, link):
        await self.page.evaluate("document.getElementById('room')?.classList.add('bare')")
        await self.page.goto(link)
        await self.settle()

    async def slow_the_network(self, seconds):
        """Before `open`."""

        def relay(route):
            server, loop = route.connect_to_server(), asyncio.get_running_loop()
            route.on_message(lambda message: loop.call_later(seconds, server.send, message))

        await self.page.route_web_socket("**/table", relay)

    async def hold_requests(self):
        """As a slow network would, until `let_through`."""
        await self.page.evaluate(_HOLD)

    async def delay_requests(self, seconds):
        """Until `let_through`."""
        await self.page.evaluate(_DELAY, 1000 * seconds)

    async def let_through(self):
        await self.page.evaluate("letThrough()")

    async def at_rest(self):
        while await self.page.evaluate("document.getAnimations().length"):
            await asyncio.sleep(0.1)

    async def until(self, selector):
        await self.page.evaluate(_UNTIL, selector)

    async def settle(self):
        await self.until("#room:not(.bare, .busy, .playing)")

    async def columns(self):
        return await self.page.evaluate(_COLUMNS)

    async def faces(self):
        return [[card["face"] for card in pile] for pile in await self.columns()]

    async def sees(self, view):
        """Wait for these cards to appear by themselves."""
        wanted = json.dumps(faces(view), separators=(",", ":"))
        shown = f"JSON.stringify(({_COLUMNS})().map((pile) => pile.map((card) => card.face)))"
        async with asyncio.timeout(12):
            while await self.page.evaluate(shown) != wanted:
                await asyncio.sleep(0.05)

    async def text(self, selector):
        return await self.page.text_content(selector)

    async def reads(self, selector, words):
        await self.page.locator(selector, has_text=words).wait_for()

    async def look(self):
        """A control that has just appeared takes no press, and two quick presses are one."""
        await asyncio.sleep(0.55)

    async def press(self, label):
        button = self.page.get_by_role("button", name=label).last
        await button.wait_for()
        await self.look()
        await button.click(force=True)
        await self.settle()

    async def middle(self, selector):
        box = await self.page.locator(selector).last.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def card(self, column, size=1):
        """A point on the card that is so many from its column's end."""
        return (await self.ends((column, column, size)))[0]

    async def ends(self, move):
        """Where the first of the move's cards shows, and a point in the column that they go to."""
        return await self.page.evaluate(_ENDS, move[:3])

    async def lift(self, move):
        start, end = await self.ends(move)
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end)

    async def drag(self, play):
        if isinstance(play, Move):
            await self.lift(play)
            await self.page.mouse.up()
        else:
            await self._draw(self.page.mouse.click)

    async def tap(self, play):
        if isinstance(play, Move):
            for point in await self.ends(play):
                await self.page.touchscreen.tap(*point)
        else:
            await self._draw(self.page.touchscreen.tap)

    async def swipe(self, move):
        start, end = await self.ends(move)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touches = [{"x": x, "y": y} for x, y in points]
            await self._input("Touch", type=kind, touchPoints=touches)

    async def click_at(self, when, point, *, touch=False):
        """The page is told the time, so that a busy machine cannot stretch a gap between clicks."""
        place = dict(zip("xy", point, strict=True))
        if touch:
            await self._input("Touch", type="touchStart", touchPoints=[place], timestamp=when)
            await self._input("Touch", type="touchEnd", touchPoints=[], timestamp=when)
            return
        for kind in ("mousePressed", "mouseReleased"):
            await self._input(
                "Mouse", type=kind, button="left", clickCount=1, timestamp=when, **place
            )

    async def space_at(self, when):
        space = {"key": " ", "text": " ", "windowsVirtualKeyCode": 32, "timestamp": when}
        for kind in ("keyDown", "keyUp"):
            await self._input("Key", type=kind, **space)

    async def _input(self, device, **event):
        self._devices = self._devices or await self.page.context.new_cdp_session(self.page)
        await self._devices.send(f"Input.dispatch{device}Event", event)

    async def keys(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def _draw(self, touch):
        box = await self.page.locator("#stock").bounding_box()
        await touch(box["x"] + 10, box["y"] + 10)
        await self.look()
