"""The page itself, in Chromium."""

import asyncio
from pathlib import Path

import pytest

from bot.games.round.actions import typed
from bot.model.rounds import Outcome
from engine.deals import deal
from engine.moves import DRAW, Move
from engine.position import Position
from render.naming import pile_name
from render.scene import THEMES
from tests.samples import TWO_QUEENS, position, saved, winning_line
from tests.web.conftest import THOROUGH
from tests.web.site import ANN
from tests.web.sitter import PHONE, faces, plays

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.xdist_group("browser")]

AXE = Path(__file__).parents[2] / ".ci/web/node_modules/axe-core/axe.min.js"
WIN = list(plays(deal(1, 1), " ".join(winning_line(1))))
# In one-suit deal 1. It turns a card.
FITS = Move(9, 0, 1)


async def begin(hosted):
    """The plays that are left for the browser, and the table before them."""
    skipped = 0 if THOROUGH else 76
    return WIN[skipped:], await hosted.deal(line=" ".join(winning_line(1)[:skipped]))


async def has_won(ann, hosted):
    await ann.until("#room.won")
    assert str(len(WIN)) in await ann.text("#ending")
    table = await hosted.games.look(ANN)
    assert table.outcome is Outcome.WON
    assert (await saved(hosted.database, table)).browser


async def test_a_deal_is_won_by_mouse(ann, hosted):
    line, _ = await begin(hosted)
    await ann.open(await hosted.link())
    for play, _ in line:
        await ann.drag(play)
        await ann.settle()
    await has_won(ann, hosted)


@pytest.mark.thorough
async def test_a_deal_is_won_by_touch_on_a_small_phone(ann, hosted):
    line, _ = await begin(hosted)
    await ann.page.set_viewport_size(PHONE)
    await ann.open(await hosted.link())
    for index, (play, after) in enumerate(line):
        await (ann.swipe(play) if index % 2 and play is not DRAW else ann.tap(play))
        await ann.settle()
        assert await ann.faces() == faces(after.view), f"{play}, at step {index}"
    await has_won(ann, hosted)


@pytest.mark.thorough
async def test_a_deal_is_won_by_keys_and_each_turned_card_is_heard(ann, hosted):
    line, table = await begin(hosted)
    view = table.view
    await ann.open(await hosted.link())
    while not await ann.page.evaluate("document.activeElement.matches('.lane:first-child')"):
        await ann.keys("Tab")
    at = 0

    def way_to(column):
        steps = (column - at) % 11  # the stock is the eleventh pile
        return ["ArrowRight"] * steps if steps <= 5 else ["ArrowLeft"] * (11 - steps)

    for play, after in line:
        if play is DRAW:
            await ann.keys("d")
        else:
            fewer = view.movable[play.source] - play.size if play.fills else 0
            await ann.keys(*way_to(play.source), *["ArrowDown"] * fewer, "Enter")
            at = play.source
            await ann.keys(*way_to(play.target), " ")
            at = play.target
        await ann.settle()
        for column, pile in enumerate(after.view.columns):
            if after.view.hidden[column] < view.hidden[column]:
                turned = f"Turned up in column {column + 1}: {pile_name(pile[:1])}."
                assert turned in await ann.text("#heard p:last-child")
        view = after.view
    await has_won(ann, hosted)


@pytest.mark.thorough
async def test_moves_show_before_the_answer_and_only_the_turned_card_waits(ann, hosted):
    await hosted.deal()
    await ann.page.emulate_media(reduced_motion="no-preference")
    await ann.open(await hosted.link())
    await ann.at_rest()
    await ann.hold_requests()

    await ann.lift(FITS)
    lit = await ann.page.locator(".lane.target .number").all_text_contents()
    assert lit == [str(m.target + 1) for m in deal(1, 1).view.card_moves if m.source == 9]
    await ann.page.mouse.up()
    shown, after = await ann.faces(), faces(WIN[0][1].view)
    assert (shown[0], shown[9]) == (after[0], [None] * 4)
    columns = await ann.columns()
    assert columns[0][-1]["x"] == columns[0][0]["x"]

    await ann.keys("d", "u", "d")
    assert (await hosted.games.look(ANN)).moves == 0
    await ann.let_through()
    await ann.settle()
    await ann.sees(deal(1, 1).apply(FITS)[0].apply(DRAW)[0].view)
    assert await ann.text("#moves") == "3"


@pytest.mark.thorough
async def test_an_illegal_drop_slides_back_and_a_mixed_pile_goes_as_one(ann, hosted):
    table = await hosted.deal(suits=4, position=TWO_QUEENS)
    await ann.open(await hosted.link())
    before = await ann.columns()
    await ann.drag(Move(6, 1, 1))
    await ann.reads("#said", "The 9♥ needs a 10, and column 2 ends in a 3♣.")
    assert await ann.columns() == before
    await ann.drag(Move(1, 8, 6))
    await ann.reads("#said", "cards move together only if they descend in one suit")

    await ann.drag(Move(5, 4, 2))
    await ann.reads("#said", "in 3 moves")
    assert (await ann.faces())[4][-3:] == ["KC", "QS", "JH"]
    await ann.press("Undo")
    assert await ann.faces() == faces(table.view)

    (x, y), _ = await ann.ends(Move(2, 0, 1))
    await ann.page.mouse.dblclick(x, y)
    await ann.settle()
    assert (await ann.faces())[8] == ["5D"]


@pytest.mark.thorough
async def test_the_tall_column_fits_a_small_phone_and_can_be_read_and_played(ann, hosted):
    tall = Position.parse(position("a very tall column"))
    await hosted.deal(suits=4, position=tall)
    await ann.page.set_viewport_size(PHONE)
    await ann.open(await hosted.link())
    column = (await ann.columns())[0]
    felt = await ann.page.locator("#felt").bounding_box()
    assert column[-1]["top"] + 40 < felt["y"] + felt["height"]
    assert await ann.page.evaluate("document.documentElement.scrollWidth") == 320

    assert column[11]["top"] - column[10]["top"] < 5
    await ann.page.touchscreen.tap(column[10]["x"], column[10]["top"] + 1)
    column = (await ann.columns())[0]
    assert column[11]["top"] - column[10]["top"] >= 11

    await ann.swipe(Move(0, 1, 3))
    await ann.settle()
    assert (await ann.faces())[1][-4:] == ["9C", "8S", "7S", "6S"]


@pytest.mark.thorough
async def test_a_link_is_used_up_and_signing_out_closes_the_table(ann, hosted):
    await hosted.deal()
    link = await hosted.link()
    await ann.open(link)
    assert "#" not in ann.page.url
    assert await ann.page.evaluate("document.cookie") == ""
    await ann.press("More")
    await ann.press("Your data")
    await ann.press("Sign out")
    await ann.look()
    await ann.page.get_by_role("button", name="Sign out").click()
    await ann.reads("#banner", "You are not signed in")

    await ann.page.goto(link)
    await ann.reads("#banner", "That link has been used")
    assert not await ann.page.is_visible("#cards")


@pytest.mark.thorough
async def test_a_page_from_another_origin_cannot_use_the_cookie(ann, hosted):
    await hosted.deal()
    await ann.open(await hosted.link())
    connect = """(address) => new Promise((done) => {
        const socket = new WebSocket(address);
        socket.onmessage = () => done("let in");
        socket.onclose = () => done("refused");
    })"""
    address = f"ws://127.0.0.1:{hosted.port}/table"
    assert await ann.page.evaluate(connect, address) == "let in"
    # Another port is the same site, so the browser does send the cookie.
    neighbour = await asyncio.start_server(
        lambda _, out: out.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi"), "127.0.0.1"
    )
    await ann.page.goto(f"http://127.0.0.1:{neighbour.sockets[0].getsockname()[1]}/")
    neighbour.close()
    assert await ann.page.evaluate(connect, address) == "refused"


@pytest.mark.thorough
async def test_a_move_that_meets_a_changed_round_plays_nothing(ann, hosted):
    await hosted.deal()
    await ann.open(await hosted.link())
    await ann.hold_requests()
    await ann.drag(FITS)
    drawn = await hosted.games.act(ANN, typed("d"))
    await ann.sees(drawn.view)
    await ann.let_through()
    await ann.reads("#said", "changed elsewhere, so nothing was played")
    assert await ann.faces() == faces(drawn.view)


@pytest.mark.thorough
async def test_a_mistyped_deal_number_is_kept_and_explained(ann, hosted):
    await hosted.deal(line="d")
    await ann.open(await hosted.link())
    await ann.keys("n")
    await ann.reads("#sheet", "A new deal ends this round as abandoned.")
    await ann.page.get_by_label("Deal number").fill("12x")
    await ann.press("4 suits")
    await ann.reads("#sheet-alert", "A deal number is a whole number")
    await ann.page.get_by_label("Deal number").fill("#99,999,999,999,999,999,999")
    await ann.press("4 suits")
    assert await ann.text("#title") == "4 suits · Deal #99999999999999999999"
    assert await ann.faces() == faces(deal(10**20 - 1, 4).view)


@pytest.mark.thorough
async def test_axe_finds_nothing_serious(ann, hosted):
    if not (THOROUGH or AXE.exists()):
        pytest.skip("`bash .ci/web/check` installs axe.")
    await hosted.deal(suits=4, line="d")
    await ann.page.set_viewport_size(PHONE)
    await ann.open(await hosted.link())
    await ann.page.evaluate(AXE.read_text("utf-8"))

    async def serious():
        found = (await ann.page.evaluate("axe.run({ resultTypes: ['violations'] })"))["violations"]
        grave = [one for one in found if one["impact"] in ("serious", "critical")]
        return [(one["id"], [node["html"] for node in one["nodes"]]) for one in grave]

    await ann.press("Hint")
    for theme in THEMES:
        await hosted.games.profiles.set(ANN, theme=theme)
        await ann.until(f"html[data-theme={theme}]")
        assert await serious() == []
    for label in ("New deal", "Statistics", "My rounds", "Settings", "Help"):
        await ann.press("More")
        await ann.press(label)
        assert await serious() == [], label
        await ann.keys("Escape")
