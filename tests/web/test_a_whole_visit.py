"""A hosted player's visit, in Chromium, with no help from Discord after the link."""

import pytest

from bot.games.coach.puzzle_book import puzzle
from bot.games.round.actions import typed
from bot.storage.queries import players
from engine.deals import deal
from tests.samples import winning_line
from tests.web.site import ANN
from tests.web.sitter import plays

pytestmark = [
    pytest.mark.asyncio(loop_scope="session"),
    pytest.mark.xdist_group("browser"),
    pytest.mark.thorough,
]

LINE = winning_line(1)


async def choose(ann, *labels):
    for label in labels:
        button = ann.page.get_by_role("button", name=label).last
        await button.wait_for()
        await ann.look()
        await button.click()
        await ann.until("#room:not(.busy, .playing)")


async def test_a_daily_deal_a_puzzle_and_a_ranked_round_with_its_fourth_hint(
    hosted, ann, monkeypatch
):
    for module in ("contests.entering", "round.dealing"):
        monkeypatch.setattr(f"bot.games.{module}.random_number", lambda **_: 1)
    await hosted.games.profiles.set(ANN, theme="green")
    await hosted.database.write(lambda db: players.rename(db, ANN), key=None)
    await ann.page.goto(await hosted.link())

    await choose(ann, "Daily deal", "1 suit")
    await ann.reads("#who", "The Parlour")
    first, *_, last = (play for play, _ in plays(deal(1, 1), " ".join(LINE)))
    await ann.drag(first)
    await ann.settle()
    nearly = await hosted.games.act(ANN, typed(" ".join(LINE[1:-1])))
    await ann.sees(nearly.view)
    await ann.settle()
    await ann.look()
    await ann.drag(last)
    await ann.look()
    await ann.reads("#ending", "Your place so far: 1.")
    await choose(ann, "Standings")
    await ann.reads("#sheet", "(you)")
    await choose(ann, "Close", "Share")
    await ann.reads("#sheet", "🟩" * 8)

    await choose(ann, "Close", "More", "Puzzles", "2 suits")
    found = puzzle(2, 1)
    view = found.position.view
    for step, move in enumerate(found.line):
        if step == 1:
            await ann.page.reload()
        await ann.sees(view)
        await ann.settle()
        await ann.drag(move)
        await ann.settle()
        view = view.after(move)
    await ann.reads("#said", "Solved!")

    await choose(ann, "More", "New deal", "1 suit")
    await ann.reads("#ranking", "Ranked")
    for _ in range(3):
        await choose(ann, "Hint", "Auto")
    await choose(ann, "Hint", "Keep ranking")
    assert (await hosted.games.look(ANN)).ranks
    await choose(ann, "Hint", "Hint anyway")
    await ann.reads("#ranking", "Not ranked")
    await ann.reads("#said", "Hint")
    assert (await hosted.games.puzzling.record(ANN.id)).solved == 1
