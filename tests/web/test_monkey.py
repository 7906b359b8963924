"""A careless hand, at a human's speed, cannot lose a round or put page and bot at odds."""

import asyncio
import random

import pytest

from tests.web.site import ANN
from tests.web.sitter import faces

pytestmark = [
    pytest.mark.asyncio(loop_scope="session"),
    pytest.mark.xdist_group("browser"),
    pytest.mark.thorough,
]

SIZES = [(320, 568), (390, 844), (667, 375), (1024, 700), (1440, 900)]
GESTURES = 26

# For each request that is sent: for how long the sheet had stood when the press for it began.
_WATCH = """() => {
    const sheet = document.getElementById("sheet");
    let [drawnAt, stood] = [0, 0];
    new MutationObserver(() => { drawnAt = performance.now(); })
        .observe(document.getElementById("sheet-body"), { childList: true });
    addEventListener("pointerdown", (event) => {
        stood = sheet.open ? event.timeStamp - drawnAt : 0;
    }, true);
    window.asked = [];
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        asked.push([JSON.parse(text).do, stood]);
        send.call(this, text);
    };
}"""
# What leads to the end of a round draws the monkey. It does not mean to sign out.
_BUTTONS = """() => {
    const wanted = document.querySelector("#sheet[open]")
        ? "#sheet :is([data-ask*=deal], [data-ask*=restart], [data-ask^=back])"
        : "#stock, #offers button, [data-do=undo], [data-do=more], [data-do=ask-deal]";
    return [...document.querySelectorAll(wanted)]
        .map((button) => button.getBoundingClientRect())
        .filter((box) => box.width && box.bottom <= innerHeight)
        .map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
}"""


class Monkey:
    def __init__(self, ann, hosted, seed, touch):
        self.ann, self.hosted, self.chance = ann, hosted, random.Random(seed)
        self.mouse = ann.page.mouse
        self.press = ann.page.touchscreen.tap if touch else self.mouse.click

    async def act(self):
        gestures = [self.tap, self.double_tap, self.blunder]
        if not await self.ann.page.is_visible("#sheet"):
            gestures += [self.slip, self.drag]
        await self.chance.choice(gestures)()
        await asyncio.sleep(self.chance.choice([0.05, 0.1, 0.2, 0.6]))

    async def tap(self):
        await self.press(*await self._somewhere())

    async def double_tap(self):
        point = await self._somewhere()
        await self.press(*point)
        await asyncio.sleep(self.chance.uniform(0.08, 0.25))
        await self.press(*point)

    async def blunder(self):
        """A double tap at its unluckiest: the second lands on whatever the first brought up."""
        await self.press(*await self._button())
        await asyncio.sleep(self.chance.uniform(0.08, 0.25))
        await self.press(*await self._button())

    async def slip(self):
        x, y = await self._somewhere()
        await self._stroke((x, y), (x + self.chance.uniform(-9, 9), y + self.chance.uniform(-9, 9)))

    async def drag(self):
        moves = (await self.hosted.games.look(ANN)).view.card_moves
        await self.ann.settle()
        if moves and self.chance.random() < 0.7:
            move = self.chance.choice(moves)
            await self._stroke(await self.ann.card(move.source), await self.ann.card(move.target))
        else:
            await self._stroke(await self._somewhere(), await self._somewhere())

    async def _stroke(self, start, end):
        await self.mouse.move(*start)
        await self.mouse.down()
        await self.mouse.move(*end, steps=3)
        await self.mouse.up()

    async def _somewhere(self):
        if await self.ann.page.is_visible("#sheet") or self.chance.random() < 0.3:
            return await self._button()
        card = self.chance.choice([pile for pile in await self.ann.columns() if pile])[-1]
        return card["x"] + self.chance.uniform(-15, 15), card["top"] + self.chance.uniform(-15, 60)

    async def _button(self):
        buttons = await self.ann.page.evaluate(_BUTTONS)
        return self.chance.choice(buttons) if buttons else (2, 2)


@pytest.mark.parametrize(("width", "height"), SIZES)
async def test_the_monkey_ends_no_round_unasked(ann, hosted, width, height):
    first = await hosted.deal(line="d")
    await ann.page.set_viewport_size({"width": width, "height": height})
    await ann.page.emulate_media(reduced_motion="no-preference")
    await ann.open(await hosted.link())
    await ann.page.evaluate(_WATCH)
    monkey, rounds = Monkey(ann, hosted, seed=width, touch=width < 1000), {first.id}
    for _ in range(GESTURES):
        await monkey.act()
        rounds.add((await hosted.games.look(ANN)).id)
    await ann.settle()
    await ann.at_rest()

    asked = await ann.page.evaluate("asked")
    endings = [(verb, stood) for verb, stood in asked if verb in ("deal", "restart")]
    assert [ending for ending in endings if ending[1] < 500] == []
    assert len(rounds) - 1 <= len(endings)
    assert len(asked) > 5
    table = await hosted.games.look(ANN)
    assert await ann.faces() == faces(table.view)
    assert await ann.text("#moves") == str(table.moves)
    await ann.page.goto("about:blank")
