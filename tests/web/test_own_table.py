"""`spiderbot web` is for the account that started it, not for everyone on the machine."""

import asyncio
import json
import re
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from bot.cli import local_table
from bot.host.settings import load_settings
from bot.web.tab import CloseCode
from tests.web.site import Wire, labels
from tests.web.test_playing import read


@pytest.fixture
def start(monkeypatch, capsys, tmp_path):
    """Gives the printed link, and what the browser was started with."""
    monkeypatch.setenv("SOLVER_WORKERS", "0")
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)

    @asynccontextmanager
    async def started(port=0):
        loop, opened = asyncio.get_running_loop(), asyncio.Queue()
        monkeypatch.setattr(
            "webbrowser.open", lambda given: loop.call_soon_threadsafe(opened.put_nowait, given)
        )
        serving = asyncio.create_task(local_table._serve(load_settings(), [port], True))
        try:
            given = await asyncio.wait_for(opened.get(), 20)
            yield re.search(r"(?m)^http\S+$", capsys.readouterr().out)[0], given
        finally:
            serving.cancel()
            with suppress(asyncio.CancelledError):
                await serving

    return started


async def test_only_the_printed_key_opens_the_table(start, http):
    async with start() as (link, _):
        address, key = link.split("/#")
        for guess in ("", key[:-1], "é"):
            assert (await Wire.open(http, address, key, guess)).greeting == CloseCode.NO_KEY
            answer = await http.post(f"{address}/enter", data=guess, headers={"Origin": address})
            assert answer.status == 403
        assert key not in await (await http.get(address)).text()
        for _ in range(2):
            answer = await http.post(f"{address}/enter", data=key, headers={"Origin": address})
            assert (answer.status, answer.cookies) == (200, {})
            assert "sheet" in await (await Wire.open(http, address, "", key)).ask("look")


async def test_it_has_the_daily_deal_and_puzzles_and_no_talk_of_servers(start, http):
    async with start() as (link, _):
        address, key = link.split("/#")
        you = await Wire.open(http, address, "", key)
        await you.choose(await you.choose(await you.ask("look"), "Daily deal"), "2 suits")
        assert you.table["title"].startswith("Daily, 2 suits")
        await you.ask("draw")
        await you.more("Puzzles", "1 suit")
        assert you.table["title"] == "Puzzle #1, 1 suit"
        await you.more("Statistics")
        heard = [json.loads(message) for message in you.heard[1:]]
        said = " ".join(text for message in heard for text in read(message))
        assert re.findall(r"(?i)server|rank|leader|standings|sign out", said) == []

        gone = await you.more("Your data", "Delete my data", "Delete for good")
        assert (gone["reset"], "table" in gone, labels(gone)[0]) == (True, False, "1 suit")


async def test_the_key_is_not_among_the_browsers_arguments(start):
    async with start() as (link, given):
        assert link.partition("#")[2] not in given
        page = Path(url2pathname(urlsplit(given).path))
        assert link in page.read_text()
        assert sys.platform == "win32" or page.stat().st_mode & 0o077 == 0
    assert not page.exists()


@pytest.mark.asyncio(loop_scope="session")
@pytest.mark.xdist_group("browser")
@pytest.mark.thorough
async def test_a_reload_a_second_tab_and_a_restart_go_on_with_the_round(start, sitter):
    async with await sitter.page.context.browser.new_context(reduced_motion="reduce") as browser:
        first, second = [type(sitter)(await browser.new_page()) for _ in range(2)]
        async with start() as (link, given):
            address = link.partition("#")[0]
            await second.page.goto(address)
            await second.reads("#banner", "open the newest link")
            await first.page.goto(given, wait_until="commit")
            await first.page.wait_for_url(address)
            await first.press("1 suit")
            await first.page.reload()
            await first.settle()
            await second.settle()
            cards = await first.faces()
            assert await second.faces() == cards
            assert await browser.cookies() == []
        async with start(urlsplit(link).port) as (link, _):
            await second.reads("#banner", "open the newest link")
            await first.open(link)
            await second.settle()
            assert await second.faces() == cards
        assert first.faults == second.faults == []
