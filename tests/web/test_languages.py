"""The table in each language."""

import pytest

from bot.words.languages import LANGUAGES
from engine.deals import deal
from tests.samples import winning_line
from tests.web.site import ANN
from tests.web.sitter import PHONE, plays
from tests.words.pseudo import CODE, REAL, english_in, untranslated

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.xdist_group("browser")]

*EARLIER, LAST = [play for play, _ in plays(deal(1, 1), " ".join(winning_line(1)))]
_CUT_OFF = """() => [...document.querySelectorAll("#tools span, #counters, #offers button")]
    .filter((it) => it.scrollWidth > it.clientWidth || it.getBoundingClientRect().right > 320)
    .map((it) => it.textContent)"""
_READ = """() => {
    const page = document.body.cloneNode(true);
    const who = page.querySelector("#who");
    who.textContent = who.textContent.replace(/\u2068.*?\u2069/g, ""); // names
    const unseen = "script, noscript, #shapes, #sheet:not([open])";
    page.querySelectorAll(unseen).forEach((part) => part.remove());
    const labels = [...page.querySelectorAll("[aria-label]")].map((part) => part.ariaLabel);
    return [document.title, page.textContent, ...labels].join("\\n");
}"""


@pytest.mark.thorough
async def test_a_round_is_won_on_a_small_phone_with_no_english(ann, hosted, pseudo):
    await hosted.deal(suits=2)
    await ann.page.set_viewport_size(PHONE)
    await ann.open(await hosted.link())
    for code in (CODE, *REAL):
        await hosted.games.profiles.set(ANN, language=code)
        await ann.until(f"html[lang={LANGUAGES[code].tag}]")
        await ann.sees((await hosted.deal()).view)
        await ann.page.evaluate("document.getElementById('heard').replaceChildren()")
        said = []
        for play in EARLIER:
            await ann.tap(play)
            await ann.settle()
            said.append(await ann.page.evaluate(_READ))
        for tool in ("hint", "more"):
            await ann.page.click(f'[data-do="{tool}"]', force=True)
            await ann.settle()
            said.append(await ann.page.evaluate(_READ))
        await ann.keys("Escape")
        await ann.tap(LAST)
        await ann.until("#room.won")
        said.append(await ann.page.evaluate(_READ))

        assert (english_in if code == CODE else untranslated)("\n".join(said)) == []
        assert await ann.page.evaluate(_CUT_OFF) == [], code
