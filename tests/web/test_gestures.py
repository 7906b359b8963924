"""No gesture plays what the player did not mean, and no slip does what cannot be undone."""

import asyncio
import json
import time
from dataclasses import replace

import pytest
import pytest_asyncio

from engine.deals import deal
from engine.moves import Move
from engine.position import Position
from tests.samples import TWO_QUEENS, winning_line
from tests.web.site import ANN
from tests.web.sitter import PHONE, faces, plays

pytestmark = [
    pytest.mark.asyncio(loop_scope="session"),
    pytest.mark.xdist_group("browser"),
    pytest.mark.thorough,
]

LINE = winning_line(1)
WIN = list(plays(deal(1, 1), " ".join(LINE)))
# In TWO_QUEENS.
EIGHT_ON_NINE, PILE, EMPTY = Move(9, 6, 1), Move(5, 4, 2), 8
START = faces(Position.parse(TWO_QUEENS).view)

_SET = """(settings) => {
    localStorage.setItem("device", settings);
    dispatchEvent(new StorageEvent("storage", { key: "device" }));
}"""
_HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_LISTEN = """() => {
    if (!window.sounded) {
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (at) { sounded.notes++; start.call(this, at); };
        navigator.vibrate = () => sounded.buzzes++;
    }
    window.sounded = { notes: 0, buzzes: 0 };
}"""
# Short timers that are set meanwhile never fire, so moves that play out stay at the first.
_STOP_TIME = """() => {
    const real = setTimeout;
    window.setTimeout = (then, ms) => (ms < 300 ? 0 : real(then, ms));
    window.letTimeGo = () => { window.setTimeout = real; };
}"""
# The number of cards in each pile, at each change.
_FILM = """() => {
    window.film = [];
    window.camera?.disconnect();
    window.camera = new MutationObserver(() => film.push([...Array(12).keys()].map(
        (pile) => document.querySelectorAll(`.card[data-pile="${pile}"]`).length)));
    const watched = { subtree: true, attributeFilter: ["data-pile"] };
    camera.observe(document.getElementById("cards"), watched);
}"""


async def set_device(ann, **settings):
    usual = {"oneTap": False, "sound": True, "offeredOneTap": False}
    await ann.page.evaluate(_SET, json.dumps(usual | settings))


@pytest_asyncio.fixture(loop_scope="session")
async def sit(ann, hosted):
    async def down(size=None, *, motion=False, **dealt):
        table = await hosted.deal(**(dealt or {"suits": 4, "position": TWO_QUEENS}))
        if size:
            await ann.page.set_viewport_size(size)
        if motion:
            await ann.page.emulate_media(reduced_motion="no-preference")
        await ann.open(await hosted.link())
        await ann.sees(table.view)
        await ann.at_rest()
        await ann.look()
        return table

    yield down
    await ann.page.evaluate("window.letThrough?.()")
    await set_device(ann)


async def unchanged(ann, hosted, table):
    await ann.settle()
    now = await hosted.games.look(ANN)
    return (now.id, now.moves, now.view) == (table.id, table.moves, table.view)


async def click_twice(ann, point, gap=0.05, *, touch=False):
    now = time.time()
    for at in (now - gap, now):
        await ann.click_at(at, point, touch=touch)


async def test_a_question_takes_no_answer_until_it_could_be_read(ann, hosted, sit):
    table = await sit({"width": 667, "height": 375}, line="d")
    answer = "#sheet .choice[data-ask^='deal 4']"
    await ann.keys("n")
    await ann.until("#sheet[open]")
    point = await ann.middle(answer)
    await ann.keys("Escape")
    for hurry in (lambda at: ann.click_at(at, point, touch=True), ann.space_at):
        await ann.look()
        asked = time.time()
        await ann.keys("n")
        await ann.until("#sheet[open]")
        await ann.page.evaluate("(one) => document.querySelector(one).focus()", answer)
        await asyncio.sleep(0.2)
        await hurry(asked + 0.2)
        assert await unchanged(ann, hosted, table)
        await ann.keys("Escape")

    await ann.keys("n")
    await ann.until("#sheet[open]")
    await ann.look()
    await ann.keys("Space")
    assert await unchanged(ann, hosted, table)
    await ann.press("4 suits")
    assert (await hosted.games.look(ANN)).suits == 4


async def test_a_double_click_on_finish_leaves_the_win_in_view(ann, hosted, sit):
    table = await sit(line=" ".join(LINE[:-2]))
    finish, clicked = await ann.middle("#offers [data-ask^=finish]"), time.time()
    await ann.click_at(clicked, finish)
    await ann.until("#ending button")
    await asyncio.sleep(0.2)
    await ann.click_at(clicked + 0.2, await ann.middle("#ending [data-ask*=deal]"))
    await ann.settle()
    assert not await ann.page.is_visible("#sheet")
    assert (await hosted.games.look(ANN)).id == table.id


async def test_tapping_the_dimmed_stock_only_closes_the_menu_even_twice(ann, hosted, sit):
    table = await sit({"width": 1024, "height": 700})
    await ann.press("More")
    await ann.look()
    await click_twice(ann, await ann.middle("#stock"), touch=True)
    assert not await ann.page.is_visible("#sheet")
    assert await unchanged(ann, hosted, table)


async def test_closing_the_sheet_calls_off_a_deal_that_is_being_found(
    ann, hosted, sit, monkeypatch
):
    table = await sit(line="d")
    looking, found = asyncio.Event(), asyncio.Event()

    async def slow_search(*_):
        looking.set()
        await found.wait()
        return 7

    monkeypatch.setattr(hosted.games.dealing, "_winnable", slow_search)
    await ann.keys("n")
    await ann.page.locator("#sheet select").select_option("winnable")
    await ann.look()
    await ann.page.get_by_role("button", name="4 suits").click()
    await looking.wait()
    await ann.keys("Escape")
    await ann.look()
    found.set()
    await ann.look()
    assert await unchanged(ann, hosted, table)
    assert await ann.faces() == faces(table.view)


async def test_a_drag_is_called_off_by_a_right_click_or_off_the_felt(ann, hosted, sit):
    table = await sit(PHONE)
    mouse = ann.page.mouse
    await ann.lift(EIGHT_ON_NINE)
    await mouse.click(*(await ann.ends(EIGHT_ON_NINE))[1], button="right")
    await mouse.up()
    assert await unchanged(ann, hosted, table)

    _, (x, _) = await ann.ends(EIGHT_ON_NINE)
    heights = [(await ann.middle(part))[1] for part in ("#title", "#tools", "#runs")]
    for y in (*heights, -20, PHONE["height"] + 20):
        await ann.lift(EIGHT_ON_NINE)
        await mouse.move(x, y)
        await mouse.up()
        assert await unchanged(ann, hosted, table), y
        assert await ann.faces() == START


@pytest.mark.parametrize("slip", [5, 12])
async def test_a_slip_on_the_target_is_still_the_move(ann, sit, slip):
    await sit()
    start, (x, y) = await ann.ends(EIGHT_ON_NINE)
    await ann.page.mouse.click(*start)
    await ann.page.mouse.move(x, y)
    await ann.page.mouse.down()
    await ann.page.mouse.move(x + slip, y)
    await ann.page.mouse.up()
    await ann.settle()
    assert (await ann.faces())[6][-2:] == ["9H", "8D"]


async def test_a_double_click_moves_no_card_but_the_one_clicked(ann, hosted, sit):
    table = await sit()
    x, y = await ann.card(6)
    for point, reason in (
        (await ann.card(6, 2), "A face-down card turns once it is uncovered."),
        (await ann.card(9, 4), "move together only"),
        ((x, y + 150), ""),
    ):
        await click_twice(ann, point)
        assert await unchanged(ann, hosted, table)
        assert reason in await ann.text("#said")
        await ann.look()


async def test_a_card_dropped_mostly_on_a_wrong_column_does_not_slide_into_a_gap(ann, hosted, sit):
    table = await sit()
    start, (wrong, y) = await ann.ends(Move(6, 7, 1))
    _, (gap, _) = await ann.ends(Move(6, EMPTY, 1))
    await ann.page.mouse.move(*start)
    await ann.page.mouse.down()
    await ann.page.mouse.move(wrong + 0.3 * (gap - wrong), y)
    await ann.page.mouse.up()
    assert await unchanged(ann, hosted, table)
    assert "The 9♥ needs a 10" in await ann.text("#said")


async def test_a_slow_double_click_is_one(ann, hosted, sit):
    await sit(line="d")
    await ann.look()
    await click_twice(ann, await ann.middle("#stock"), 0.3)
    await ann.settle()
    table = await hosted.games.look(ANN)
    assert (table.moves, table.view.draws) == (2, 3)
    move = table.view.card_moves[0]
    await click_twice(ann, await ann.card(move.source, move.size), 0.45)
    await ann.settle()
    assert (await hosted.games.look(ANN)).moves == 3


async def test_a_tap_just_above_more_does_not_draw(ann, hosted, sit):
    table = await sit(PHONE)
    more = await ann.page.locator("[data-do=more]").bounding_box()
    await ann.page.touchscreen.tap(more["x"] + more["width"] / 2, more["y"] - 3)
    await ann.look()
    assert await unchanged(ann, hosted, table)
    assert await ann.page.is_visible("#sheet")


async def test_a_pile_looks_free_and_tells_its_cost_and_the_true_reason(ann, hosted, sit):
    table = await sit()
    assert not await ann.page.locator(".card.stuck[data-pile='5']").count()
    await ann.lift(PILE)
    assert "Moves: 3" in await ann.page.locator(".cost").all_text_contents()
    await ann.page.mouse.move(*await ann.card(6))
    await ann.page.mouse.up()
    assert await unchanged(ann, hosted, table)
    assert "The Q♠ needs a K" in await ann.text("#said")
    assert not any(await ann.page.locator(".cost").all_text_contents())


async def test_quick_double_clicks_over_a_slow_link_are_all_played_in_order(ann, hosted, sit):
    start = await sit(suits=1)
    sources = sorted({move.source for move in start.view.card_moves})
    points = [await ann.card(source) for source in sources]
    for point in points:
        await click_twice(ann, point, 0)
        await ann.settle()
    patiently = await hosted.games.look(ANN)
    assert patiently.moves >= 4

    await ann.keys(*"u" * patiently.moves)
    await ann.sees(start.view)
    await ann.settle()
    await ann.hold_requests()
    for point in points:
        await click_twice(ann, point, 0)
    await ann.let_through()
    await ann.settle()
    assert (await hosted.games.look(ANN)).view == patiently.view


async def test_forty_quick_inputs_over_a_slow_link_are_none_of_them_lost(ann, hosted, sit):
    await sit()
    await ann.delay_requests(0.2)
    point = await ann.card(9)
    await click_twice(ann, point, 0)
    await ann.keys(*["u", "r"] * 19, "u")
    await ann.settle()
    assert await ann.faces() == START
    assert (await hosted.games.look(ANN)).can_redo


async def test_control_y_redoes(ann, hosted, sit):
    table = await sit(line="d")
    await ann.keys("Control+z")
    assert not await unchanged(ann, hosted, table)
    await ann.keys("Control+y")
    await ann.settle()
    assert await ann.faces() == faces(table.view)


async def test_a_touch_player_is_offered_one_tap(ann, sit):
    await sit(PHONE, suits=1)
    await ann.page.reload()
    await ann.settle()
    for play, _ in WIN[:4]:  # one is a draw
        assert not await ann.page.is_visible("text=Move cards with one tap")
        await ann.tap(play)
        await ann.settle()
    assert await ann.text("#offers") == "Move cards with one tap"
    await ann.press("Move cards with one tap")
    await ann.page.reload()
    await ann.settle()
    move = WIN[3][1].view.card_moves[0]
    await ann.page.touchscreen.tap(*await ann.card(move.source, move.size))
    await ann.reads("#moves", "5")


async def test_with_one_tap_a_double_tap_moves_one_card_and_a_pile_waits(ann, hosted, sit):
    await sit(PHONE)
    await set_device(ann, oneTap=True)
    await click_twice(ann, await ann.card(9), touch=True)
    await ann.settle()
    assert (await ann.faces())[9][-1] == "9D"
    assert (await hosted.games.look(ANN)).moves == 1

    # A pile costs several moves, so it says how many and waits for its target.
    table = await hosted.games.look(ANN)
    await ann.page.touchscreen.tap(*await ann.card(5, 2))
    assert await unchanged(ann, hosted, table)
    assert any(await ann.page.locator(".cost").all_text_contents())


async def test_a_pile_plays_out_move_by_move_unless_motion_is_reduced(ann, sit):
    await sit(motion=True)
    for motion, changes in (("no-preference", 3), ("reduce", 1)):
        await ann.page.emulate_media(reduced_motion=motion)
        await ann.page.evaluate(_FILM)
        await ann.drag(PILE)
        await ann.settle()
        assert len(await ann.page.evaluate("film")) == changes
        await ann.keys("u")
        await ann.settle()
        await ann.at_rest()


async def test_a_key_pressed_while_moves_play_out_is_not_lost(ann, hosted, sit):
    await sit(motion=True)
    await ann.page.evaluate(_STOP_TIME)
    await ann.drag(PILE)
    await ann.until("#room.playing")
    await ann.page.evaluate("letTimeGo()")
    await ann.keys("u")
    await ann.settle()
    assert await ann.faces() == START
    assert (await hosted.games.look(ANN)).can_redo


async def test_finish_plays_out_and_a_tap_skips_to_the_ending(ann, hosted, sit):
    await sit(motion=True, line=" ".join(LINE[:-3]))
    title = await ann.middle("#title")
    await ann.page.evaluate(_STOP_TIME)
    await ann.page.mouse.click(*await ann.middle("#offers [data-ask^=finish]"))
    await ann.until("#room.playing")
    await ann.page.evaluate("letTimeGo()")
    assert any(await ann.faces())
    assert not await ann.text("#ending")
    await ann.page.mouse.click(*title)
    assert not any(await ann.faces())
    assert await ann.text("#ending")


async def test_a_move_and_a_draw_are_heard_and_felt_until_the_switch_is_off(ann, sit):
    await sit(suits=1)

    async def heard(play):
        await ann.page.evaluate(_LISTEN)
        await play
        await ann.settle()
        return await ann.page.evaluate("sounded")

    # The move, and the card that it turns.
    assert await heard(ann.drag(WIN[0][0])) == {"notes": 2, "buzzes": 1}
    assert (await heard(ann.keys("d")))["notes"] >= 10
    await set_device(ann, sound=False)
    assert await heard(ann.keys("d")) == {"notes": 0, "buzzes": 0}


async def test_a_hidden_tab_stops_the_clock_and_pause_hides_the_cards(ann, hosted, sit):
    table = await sit(line="d")
    await ann.page.evaluate(_HIDE, True)
    await ann.look()
    stopped = not (await hosted.games.look(replace(ANN, in_browser=True))).clock_runs_for
    await ann.page.evaluate(_HIDE, False)
    await ann.look()
    assert stopped
    assert (await hosted.games.look(replace(ANN, in_browser=True))).clock_runs_for

    await ann.press("Pause")
    assert not any(map(any, await ann.faces()))
    await ann.page.reload()
    await ann.until("#room.paused")
    await ann.look()
    await ann.page.click("#offers button")
    await ann.sees(table.view)


async def test_a_reload_does_not_set_the_clock_back(ann, sit):
    await sit(line="d")
    await ann.reads("#time", "0:03")
    await ann.page.reload()
    await ann.settle()
    assert await ann.text("#time") >= "0:02"
