"""How the page lies on screens of every size, in Chromium."""

import io
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image

from bot.games.round.dealing import Order
from bot.screens.controls import Verb
from engine.moves import Move
from engine.position import Position
from render.scene import THEMES
from tests.samples import a_draw_before, position
from tests.web.conftest import THOROUGH
from tests.web.site import ANN
from tests.web.sitter import Sitter
from tests.web.tour import card_width, choose, drawn, resize, reviewing_site, tour, win

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.asyncio(loop_scope="session"),
    pytest.mark.xdist_group("browser"),
]

AXE = Path(__file__).parents[2] / ".ci/web/node_modules/axe-core/axe.min.js"
TALL = Position.parse(position("a very tall column"))
SIZES = [(320, 568), (390, 844), (568, 270), (667, 331), (844, 390), (1024, 700), (1440, 900)]

_COVERED = """(words) => {
    const boxes = (selector) => [...document.querySelectorAll(selector)]
        .map((one) => [one, one.getBoundingClientRect()]);
    const cards = boxes(".card").filter(([one]) => one.dataset.pile < 10 || one.closest(".won"));
    return cards.filter(([, a]) => boxes(words).some(
        ([, b]) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
    )).map(([card]) => card.dataset.card);
}"""
_OUT_OF_REACH = """(selector) => [...document.querySelectorAll(selector)].filter((one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return width && !one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((one) => one.textContent || one.id)"""


async def covered(ann):
    return await ann.page.evaluate(_COVERED, "#said span, #offers > *, #ending")


async def box(ann, selector):
    return await ann.page.locator(selector).first.bounding_box()


async def focused(ann):
    return await ann.page.evaluate("document.activeElement.id || document.activeElement.innerText")


async def test_at_any_zoom_cards_are_28_pixels_wide_and_the_page_scrolls(ann, hosted):
    await hosted.deal()
    await ann.open(await hosted.link())
    for width, height in ((1280, 720), (390, 844)):
        for zoom in (1.5, 2, 2.5, 3, 4):
            await resize(ann, round(width / zoom), round(height / zoom))
            assert await card_width(ann) >= 28, (width, zoom)

    await resize(ann, 320, 180)
    await ann.page.evaluate("scrollTo(0, 1000)")
    await drawn(ann)
    assert await ann.page.evaluate(_OUT_OF_REACH, "#tools button, #stock") == []
    await ann.page.evaluate("scrollTo(0, 50)")
    await drawn(ann)
    await ann.drag(Move(9, 0, 1))
    await ann.settle()
    assert (await hosted.games.look(ANN)).moves == 1


async def test_a_phone_on_its_side_has_larger_cards_and_its_answers_in_view(ann, hosted):
    await hosted.deal(suits=4, number=10**19, line="d")
    await hosted.games.profiles.set(ANN, language="ru")
    await ann.open(await hosted.link())
    widths = {}
    for size in SIZES:
        await resize(ann, *size)
        widths[size] = await card_width(ann)
        assert await ann.page.evaluate(_OUT_OF_REACH, "#tools button, #stock") == [], size
    assert widths[844, 390] >= 1.6 * widths[390, 844]
    assert widths[568, 270] > widths[390, 844]

    await choose(ann, Verb.ASK_DEAL)
    for size in SIZES:
        await resize(ann, *size)
        assert await ann.page.evaluate(_OUT_OF_REACH, "#sheet .main") == [], size


@pytest.mark.parametrize("deal", [{"number": 4242, "line": "d d d"}, {"position": TALL}])
async def test_words_cover_no_card(ann, hosted, deal):
    await hosted.deal(suits=4, **deal)
    await hosted.games.profiles.set(ANN, language="de")
    await ann.open(await hosted.link())
    await choose(ann, Verb.HINT)
    assert await ann.text("#said")
    for size in SIZES:
        await resize(ann, *size)
        assert await covered(ann) == [], size


async def test_a_refusal_appears_under_the_cards_that_it_speaks_of(ann, hosted):
    await hosted.deal()
    await resize(ann, 1440, 900)
    await ann.open(await hosted.link())
    await ann.drag(Move(9, 8, 1))
    await ann.until("#said.refusal")
    await drawn(ann)
    last, said = (await ann.columns())[8][-1], await box(ann, "#said")
    assert said["x"] < last["x"] < said["x"] + said["width"]
    assert said["y"] < last["top"] + 2 * await card_width(ann)
    assert await covered(ann) == []


async def test_a_tall_column_shrinks_no_card_and_its_folds_look_face_up(ann, hosted):
    await hosted.deal()
    await resize(ann, 1024, 600)
    await ann.open(await hosted.link())
    usual = await card_width(ann)
    await ann.sees((await hosted.deal(suits=4, position=TALL)).view)
    assert await card_width(ann) == usual

    tops = [card["top"] for card in (await ann.columns())[0] if card["face"]]
    folds = [top for top, under in pairwise(tops) if under - top < 8]
    left = (await box(ann, '.card[data-pile="0"]'))["x"] + 4
    clip = {"x": left, "y": folds[0], "width": usual - 8, "height": folds[4] - folds[0]}
    pixels = Image.open(io.BytesIO(await ann.page.screenshot(clip=clip))).convert("L").tobytes()
    assert sum(pixels) / len(pixels) > 225


async def test_settings_are_in_groups_and_the_focus_stays_on_a_chosen_language(ann, hosted):
    await hosted.deal()
    await ann.open(await hosted.link())
    await choose(ann, Verb.MORE, Verb.SETTINGS)
    headings = await ann.page.locator("#sheet h3").all_text_contents()
    assert headings == ["On this device", "Theme", "Suits", "Language"]
    felts = "(all) => all.map((one) => getComputedStyle(one).backgroundColor)"
    assert len(set(await ann.page.locator(".swatch").evaluate_all(felts))) == len(THEMES)

    await ann.look()
    await ann.page.get_by_role("button", name="Deutsch").press("Enter")
    await ann.until("html[lang=de]")
    assert await focused(ann) == "Deutsch"
    assert await ann.page.evaluate(_OUT_OF_REACH, ":focus") == []


async def test_the_focus_stays_when_an_offer_is_used_up(ann, hosted):
    await hosted.deal()
    await ann.open(await hosted.link())
    await win(ann, hosted)
    await ann.page.locator("#bubble button").first.focus()
    await ann.sees((await hosted.deal()).view)
    assert await focused(ann) == "bubble"


async def test_a_slow_reload_has_the_players_theme_and_language_at_once(ann, hosted):
    await hosted.deal()
    await hosted.games.profiles.set(ANN, theme="dark", language="de")
    look = """[document.documentElement.dataset.theme, document.documentElement.lang,
        document.querySelector("[data-word=more]").textContent]"""
    async with await ann.page.context.browser.new_page() as page:
        slow = Sitter(page)
        await slow.slow_the_network(1)
        await slow.open(await hosted.link())
        await page.reload()
        while await page.locator("#room.bare").count():
            assert await page.evaluate(look) == ["dark", "de", "Mehr"]

        await page.route("**/main.js", lambda route: route.abort())
        await page.reload()
        assert (await page.evaluate(look))[:2] == ["dark", "de"]


async def test_a_left_hand_has_the_stock_on_the_left_and_the_clock_can_go(ann, hosted):
    await hosted.deal()
    await resize(ann, 390, 844)
    await ann.open(await hosted.link())
    await choose(ann, Verb.MORE, Verb.SETTINGS)
    await ann.look()
    try:
        await ann.page.get_by_label("Left-handed").check()
        await ann.page.get_by_label("Show the clock").uncheck()
        await ann.page.reload()
        await ann.settle()
        for size in ((390, 844), (844, 390)):
            await resize(ann, *size)
            assert (await box(ann, '.card[data-pile="10"]'))["x"] < 60
        assert not await ann.page.is_visible("#time")
    finally:
        await ann.page.evaluate("localStorage.removeItem('device')")
        await ann.page.reload()


async def test_from_the_home_screen_it_opens_signed_in(ann, hosted):
    await hosted.deal()
    await ann.open(await hosted.link())
    tools = await ann.page.context.new_cdp_session(ann.page)
    found = await tools.send("Page.getAppManifest")
    assert found["errors"] == []
    for icon in found["manifest"]["icons"]:
        answer = await ann.page.request.get(icon["url"])
        assert "{}x{}".format(*Image.open(io.BytesIO(await answer.body())).size) == icon["sizes"]
    await ann.page.goto("about:blank")
    await ann.open(found["manifest"]["startUrl"])
    assert "Deal #1" in await ann.text("#title")


async def test_axe_finds_nothing_serious_on_any_screen(ann, sqlite_url):
    if not (THOROUGH or AXE.exists()):
        pytest.skip("`bash .ci/web/check` installs axe.")
    serious = {}
    async with reviewing_site(sqlite_url) as site:
        async for name in tour(ann, site):
            if not await ann.page.evaluate("'axe' in window"):
                await ann.page.evaluate(AXE.read_text("utf-8"))
            await resize(ann, 320, 568)
            results = await ann.page.evaluate("axe.run({ resultTypes: ['violations'] })")
            for one in results["violations"]:
                if one["impact"] in ("serious", "critical"):
                    serious[name, one["id"]] = [node["html"][:200] for node in one["nodes"]]
    assert serious == {}


async def test_an_ending_hides_neither_the_win_nor_the_cards_of_a_dead_end(ann, hosted):
    stuck = await hosted.deal(position=a_draw_before("dead end"), line="d")
    await hosted.games.profiles.set(ANN, language="ru")
    await ann.open(await hosted.link())
    for won in (False, True):
        if won:
            await hosted.games.dealing.deal(ANN, Order(1, 1), stuck.seen)
            await win(ann, hosted)
        for size in SIZES:
            await resize(ann, *size)
            assert await ann.page.is_visible("#ending")
            assert await covered(ann) == [], (won, size)
            assert await ann.page.evaluate(_OUT_OF_REACH, "#ending button") == [], (won, size)
