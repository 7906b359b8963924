"""The table served in this process, and one Chromium for all the tests that need it."""

import importlib.util
import os
import socket
import warnings
from contextlib import AsyncExitStack

import aiohttp
import pytest
import pytest_asyncio

from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.storage.database import open_database
from solver.client import Solver
from tests.games.conftest import Clock, ScriptedSolver
from tests.web.site import ANN, Site, Wire
from tests.web.sitter import CHROMIUM, DESKTOP, Sitter, launch

THOROUGH = bool(os.environ.get("TEST_BROWSER"))
"""CI sets it: nothing is skipped, and a win is played from its deal."""
_NO_BROWSER = "The browser tests are skipped: they need Playwright, and Chromium on PATH."


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(autouse=True)
def keen_lookout(monkeypatch):
    monkeypatch.setattr("bot.web.open_tabs._SECONDS", 0.05)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def sitter():
    """All share one tab, since opening one costs more than most tests do."""
    if not (CHROMIUM and importlib.util.find_spec("playwright")):
        assert not THOROUGH, _NO_BROWSER
        warnings.warn(_NO_BROWSER, stacklevel=1)  # pytest gives a skip's reason only on request
        pytest.skip(_NO_BROWSER)
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright, await launch(playwright) as chromium:
        yield Sitter(await chromium.new_page(has_touch=True))


@pytest_asyncio.fixture(loop_scope="session")
async def ann(sitter):
    """At a desktop, with no cookie. Nothing glides unless a test asks."""
    await sitter.page.set_viewport_size(DESKTOP)
    await sitter.page.emulate_media(reduced_motion="reduce")
    yield sitter
    await sitter.page.context.clear_cookies()
    faults, sitter.faults = sitter.faults, []
    assert not faults


@pytest.fixture(scope="session")
def usual_port():
    """With one address, the page need not be loaded again for each test's link."""
    return free_port()


@pytest_asyncio.fixture(loop_scope="session")
async def hosted(sqlite_url, sitter, usual_port):
    """A site on the browser's event loop."""
    async with AsyncExitStack() as parts:
        database = await open_database(sqlite_url)
        parts.push_async_callback(database.close)
        site = Site(Games(database, Solver(0)), database, Metrics(), usual_port)
        yield await parts.enter_async_context(site)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def solver():
    return ScriptedSolver()


@pytest.fixture
async def site(database, solver, clock):
    async with Site(Games(database, solver, clock), database, Metrics(), free_port()) as site:
        yield site


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture
def connect(site, http):
    """A player's open table, with no browser."""

    async def connected(actor=ANN, **headers):
        wire = await Wire.open(http, site.here, await site.cookie(actor), **headers)
        await wire.send({"do": "look"})
        return wire

    return connected
