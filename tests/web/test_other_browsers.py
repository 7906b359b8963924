"""A deal is won by mouse in Firefox and in WebKit, as it is in Chromium."""

import asyncio
import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from bot.model.rounds import Outcome
from engine.deals import deal
from engine.moves import Move
from tests.samples import winning_line
from tests.web.conftest import THOROUGH
from tests.web.site import ANN
from tests.web.sitter import plays

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("browser")]

_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}
_AT_REST = """return document.querySelector("#room:not(.bare, .busy, .playing)")
    && document.getAnimations().every((one) => one.playState !== "running")"""
_ENDS = """const [source, target, size] = arguments;
    const boxes = (column) => [...document.querySelectorAll(`.card[data-pile="${column}"]`)]
        .map((card) => card.getBoundingClientRect()).sort((one, other) => one.top - other.top);
    const gap = document.querySelectorAll(".gap")[target].getBoundingClientRect();
    return [boxes(source).at(-size), boxes(target).at(-1) ?? gap]
        .map((box) => [Math.round(box.x + box.width / 2), Math.round(box.top + 4)]);"""


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def needs(found, what):
    if not found:
        assert not THOROUGH, f"This test needs {what}."
        pytest.skip(f"It needs {what}.")
    return str(found)


def firefox():
    options = webdriver.FirefoxOptions()
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    options.binary_location = needs(program, "Firefox")
    options.add_argument("--headless")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    driver = needs(shutil.which("geckodriver"), "geckodriver")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    driver = needs(shutil.which("WebKitWebDriver"), "Debian's webkit2gtk-driver")
    needs(os.environ.get("DISPLAY"), "a display, such as xvfb-run gives")
    options = webdriver.WebKitGTKOptions()
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    options.binary_location = needs(program, "WebKit's MiniBrowser")
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver))


def play_by_mouse(browser, play, moves, seconds=60):
    wait = WebDriverWait(browser, seconds, poll_frequency=0.02)
    wait.until(lambda _: browser.execute_script(_AT_REST))
    mouse = ActionBuilder(browser, duration=0)
    if isinstance(play, Move):
        first, onto = browser.execute_script(_ENDS, *play[:3])
        mouse.pointer_action.move_to_location(*first).pointer_down()
        mouse.pointer_action.move_to_location(*onto).pointer_up()
    else:  # a click soon after the last would be taken for a slip
        mouse.pointer_action.pause(0.6).click(browser.find_element("id", "stock"))
    mouse.perform()
    made = f"return document.getElementById('moves').textContent === '{moves}'"
    wait.until(lambda _: browser.execute_script(made), f"{play}, move {moves}")


def win_by_mouse(start, link):
    first, *others = (play for play, _ in plays(deal(1, 1), " ".join(winning_line(1))))
    with start() as browser:
        browser.set_window_size(900, 640)
        browser.get(link)
        try:
            play_by_mouse(browser, first, 1, seconds=15)
        except TimeoutException:  # a new window may still be changing its size under the mouse
            play_by_mouse(browser, first, 1)
        for moves, play in enumerate(others, start=2):
            play_by_mouse(browser, play, moves)
        WebDriverWait(browser, 60).until(
            lambda _: browser.find_element("id", "victory").is_displayed()
        )


@pytest.mark.parametrize("start", [firefox, webkit])
async def test_a_deal_is_won_by_mouse_in(start, site, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    monkeypatch.setenv("LIBGL_ALWAYS_SOFTWARE", "1")
    await site.deal()
    await asyncio.to_thread(win_by_mouse, start, await site.link())
    assert (await site.games.look(ANN)).outcome is Outcome.WON
