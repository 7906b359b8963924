"""The screen that docs/changing.md adds works in both front ends, with no change to either."""

import re
from enum import StrEnum
from pathlib import Path

import pytest

from bot.chat.commands import TAPS
from bot.screens import controls
from bot.screens.routes import IN_BROWSER
from tests.chat.conftest import ann, parts, simcord_bot, world
from tests.web.conftest import clock, connect, http, site, solver

__all__ = ["ann", "clock", "connect", "http", "parts", "simcord_bot", "site", "solver", "world"]

MANUAL = Path(__file__).parents[2] / "docs/changing.md"


@pytest.fixture(autouse=True)
def new_screen(monkeypatch):
    """The manual's three steps: a verb, the file, and its place among the routes."""
    verbs = StrEnum(
        "Verb", {verb.name: verb.value for verb in controls.Verb} | {"STREAK": "streak"}
    )
    monkeypatch.setattr(controls, "Verb", verbs)
    monkeypatch.setattr(controls, "_VERBS", frozenset(verbs))
    module = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1], module)
    for routes in (IN_BROWSER, TAPS):
        monkeypatch.setattr(routes, "_routes", routes._routes | module["taps"]._routes)


async def test_it_is_a_message_in_chat(ann):
    message = await ann.tap_as_posted(f"streak:{ann.id}:0:0:")
    assert message.text == "Your daily streak: 0 days."
    assert "Daily" in (await ann.tap(message, "Play")).text


async def test_it_is_a_dialog_in_the_browser(site, connect):
    await site.deal()
    page = await connect()
    dialog = await page.ask("streak")
    assert dialog["sheet"]["blocks"][0]["spans"][0]["text"] == "Your daily streak: 0 days."
    assert "Daily" in (await page.choose(dialog, "Play"))["table"]["title"]
