"""A walk through the browser's screens in any language, for axe and for the contact sheets."""

import asyncio

from bot.screens.controls import Verb
from engine.deals import deal
from tests.samples import winning_line
from tests.web.sitter import plays

_TOO_SOON_SECONDS = 0.55  # a control that has just appeared takes no press
# The way to each screen, from More.
_WAYS = {
    "more": [],
    "new deal": [Verb.ASK_DEAL],
    "settings": [Verb.SETTINGS],
    "statistics": [Verb.STATISTICS],
    "history": [Verb.HISTORY],
    "help": [Verb.HELP],
    "leaderboard": [Verb.LEADERBOARD],
    "data": [Verb.MY_DATA],
    "daily deal": [Verb.DAILIES, Verb.DAILY],
    "standings": [Verb.STANDINGS],
    "puzzle": [Verb.PUZZLES, Verb.PUZZLE],
}


async def drawn(sitter):
    """Wait until the cards have followed a change to the room."""
    frame = "new Promise((done) => requestAnimationFrame(done))"
    await sitter.page.evaluate(f"{frame}.then(() => {frame}).then(() => {frame})")


async def resize(sitter, width, height):
    await sitter.page.set_viewport_size({"width": width, "height": height})
    await drawn(sitter)


async def card_width(sitter):
    box = await sitter.page.locator('.card[data-pile="0"]').first.bounding_box()
    return round(box["width"])


async def choose(sitter, *verbs):
    """Press the button that asks for each, whatever its label."""
    for verb in verbs:
        await asyncio.sleep(_TOO_SOON_SECONDS)
        within = "#sheet" if await sitter.page.is_visible("#sheet") else "#room"
        buttons = f'{within} :is([data-ask^="{verb} "], [data-do="{verb}"]):visible'
        await sitter.page.locator(buttons).first.click(timeout=10_000)
        await sitter.settle()


async def win(sitter, site):
    """Make the last move of one-suit deal 1."""
    line = winning_line(1)
    *_, (last, _) = plays(deal(1, 1), " ".join(line))
    await sitter.sees((await site.deal(line=" ".join(line[:-1]))).view)
    await sitter.drag(last)
    await sitter.until("#room.won")


async def tour(sitter, site):
    """Gives each screen's name while the screen is shown."""
    await site.deal()
    await sitter.open(await site.link())
    await win(sitter, site)
    yield "ending"
    await sitter.sees((await site.deal(suits=4, number=4242, line="d d d")).view)
    await choose(sitter, Verb.HINT)
    yield "table"
    for name, verbs in _WAYS.items():
        await choose(sitter, Verb.MORE, *verbs)
        yield name
        await sitter.keys("Escape")
