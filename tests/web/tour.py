"""A walk through the browser's screens in any language, for axe and for the contact sheets."""

from contextlib import asynccontextmanager
from unittest.mock import patch

from bot.games.round.actions import typed
from bot.games.round.dealing import Order
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.model.races import Strength
from bot.screens.controls import Verb
from bot.storage.database import open_database
from engine import Round
from engine.deals import deal
from engine.moves import DRAW, Move
from engine.tally import Contrast
from solver.answers import Mistake
from tests.games.conftest import ScriptedSolver
from tests.samples import a_draw_before, winning_line
from tests.web.conftest import free_port
from tests.web.site import ANN, Site
from tests.web.sitter import plays

# The way to each screen, from More.
_WAYS = {
    "more": [],
    "new deal": [Verb.ASK_DEAL],
    "settings": [Verb.SETTINGS],
    "statistics": [Verb.STATISTICS],
    "history": [Verb.HISTORY],
    "help": [Verb.HELP],
    "data": [Verb.MY_DATA],
    "puzzle": [Verb.PUZZLES, Verb.PUZZLE],
}


@asynccontextmanager
async def reviewing_site(database_url):
    """Its solver finds one mistake in a round of one-suit deal 1."""
    before, solver = Round.deal(1, 1).play(winning_line(1)[0]), ScriptedSolver()
    plan = (Move(0, 9, 1), Move(7, 0, 1))
    solver.mistakes = (Mistake(2, before.view, DRAW, plan, 0.2, 0.6, contrast=Contrast.TURN),)
    database = await open_database(database_url)
    try:
        async with Site(Games(database, solver), database, Metrics(), free_port()) as site:
            yield site
    finally:
        await database.close()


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
        await sitter.look()
        within = "#sheet" if await sitter.page.is_visible("#sheet") else "#room"
        buttons = f'{within} :is([data-ask^="{verb} "], [data-do="{verb}"]):visible:enabled'
        await sitter.page.locator(buttons).first.click(timeout=10_000)
        await sitter.settle()


async def win(sitter, site):
    """The round is one-suit deal 1, at its start. Only the last move is made in the browser."""
    line = winning_line(1)
    *_, (last, _) = plays(deal(1, 1), " ".join(line))
    await sitter.sees((await site.games.act(ANN, typed(" ".join(line[:-1])))).view)
    await sitter.drag(last)
    await sitter.until("#room.won")


async def tour(sitter, site):
    """Gives each screen's name while the screen is shown."""
    with patch("bot.games.round.dealing.random_number", return_value=1):
        await site.deal(number=None)
    await sitter.open(await site.link())
    await win(sitter, site)
    yield "ending"
    await choose(sitter, Verb.MORE, Verb.LEADERBOARD)
    yield "leaderboard"
    await sitter.keys("Escape")
    await choose(sitter, Verb.REVIEW)
    await sitter.until("#sheet[open]")
    yield "review"
    await choose(sitter, Verb.SECOND_TRY)
    yield "a second try"
    await sitter.drag(DRAW)
    await sitter.settle()
    yield "its verdict"
    await choose(sitter, Verb.ANSWER)
    await sitter.until("#sheet[open]")
    yield "the coach's plan"
    await choose(sitter, Verb.REVIEW_PAGE)
    yield "a step of the plan"
    await choose(sitter, Verb.CURRENT, Verb.REVIEW, Verb.REPLAY, Verb.REPLAY)
    yield "a step of the round"
    await choose(sitter, Verb.CURRENT)
    stuck = await site.deal(position=a_draw_before("dead end"), line="d")
    await sitter.sees(stuck.view)
    yield "dead end"
    await site.games.dealing.deal(ANN, Order(4, 4242), stuck.seen)
    await sitter.sees((await site.games.act(ANN, typed("d d d"))).view)
    await choose(sitter, Verb.HINT)
    yield "table"
    for name, verbs in _WAYS.items():
        await choose(sitter, Verb.MORE, *verbs)
        yield name
        await sitter.keys("Escape")
    await choose(sitter, Verb.CURRENT, Verb.PAUSE)
    yield "paused"
    await choose(sitter, Verb.PAUSE, Verb.MORE, Verb.DAILIES, Verb.DAILY)
    await sitter.sees((await site.games.act(ANN, typed("d"))).view)
    await choose(sitter, Verb.MORE, Verb.STANDINGS)
    yield "standings"
    await sitter.keys("Escape")
    await sitter.sees((await site.games.races.against_bot(ANN, 4, Strength.CASUAL)).view)
    yield "race"
