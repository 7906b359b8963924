"""The table as a host and a newcomer start it."""

import asyncio
import re
import signal
import socket
import subprocess
import sys

import aiohttp
import pytest

from engine.deals import deal
from tests.samples import winning_line
from tests.standin import BotProcess, StandIn
from tests.standin.process import ROOT
from tests.web.conftest import free_port
from tests.web.site import Wire
from tests.web.sitter import faces, plays


@pytest.mark.asyncio(loop_scope="session")
@pytest.mark.xdist_group("browser")
@pytest.mark.thorough
async def test_a_round_goes_from_chat_to_the_browser_and_back_through_a_kill(ann, tmp_path):
    port, line = free_port(), winning_line(1)
    steps = list(plays(deal(1, 1), " ".join(line)))
    web = {"WEB_URL": f"http://127.0.0.1:{port}", "WEB_PORT": port}
    async with StandIn(deadline=20) as discord, BotProcess(discord, tmp_path, **web) as bot:
        in_chat = discord.player("<b>Ann</b>")
        await in_chat.slash("deal", suits=1, number="1")
        board = (await in_chat.slash("move", moves=line[0])).message
        await in_chat.tap(board, "More")
        tap = await in_chat.tap(board, "Open in browser")
        (reply,) = await discord.until(lambda: tap.followups)
        assert not discord.player("Bob").sees(reply)
        link = re.search(r"<(http.*)>", reply.text)[1]
        await ann.open(link)
        await ann.drag(steps[1][0])
        await ann.settle()

        await bot.kill()
        await ann.reads("#banner", "You are offline")
        await ann.keys("d")
        assert await ann.faces() == faces(steps[1][1].view)
        await bot.start()
        await ann.reads("#said", "You are back online")
        await ann.drag(steps[2][0])
        await ann.settle()

        await in_chat.slash("move", moves=line[3])
        await ann.sees(steps[3][1].view)
        won = await in_chat.slash("move", moves=" ".join(line[4:]))
        assert f"You won in {len(line)} moves" in won.message.text
        await ann.until("#room.won")
        assert await bot.stop() == 0
        assert not bot.errors
        assert link.partition("#")[2] not in bot.logs


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal")
@pytest.mark.thorough
async def test_the_web_command_needs_no_token_and_plays_the_terminals_round(http, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("SOLVER_WORKERS", "0")
    command = [sys.executable, "-m", "bot"]
    web = await asyncio.create_subprocess_exec(
        *command,
        "web",
        "--port",
        "0",
        "--no-browser",
        stdout=subprocess.PIPE,
        # A shell's background job, as a test run may be, hands down an ignored Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while not (link := (await web.stdout.readline()).decode()).startswith("http"):
            assert link, "It ended with no link"
        address, key = link.strip().split("/#")
        you = await Wire.open(http, address, "", key)
        assert "Drag a card" in (await you.choose(await you.ask("look"), "1 suit"))["table"]["said"]
        played = await asyncio.create_subprocess_exec(
            *command, "play", stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )
        await played.communicate(b"d\nq\n")
        assert (await you.next())["table"]["draws"] == 4

        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await Wire.open(http, address, "", key, Origin="https://elsewhere.example")
        assert (await http.get(address, headers={"Host": "rebound.example"})).status == 421
    finally:
        web.send_signal(signal.SIGINT)
        last_words, _ = await asyncio.wait_for(web.communicate(), 60)
    assert (web.returncode, last_words) == (0, b"Your round is saved.\n")


def test_a_port_that_is_taken_is_named(capsys, monkeypatch):
    from bot.cli.main import main

    monkeypatch.setenv("SOLVER_WORKERS", "0")
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        assert main(["web", "--port", port, "--no-browser"]) == 2
    assert f"Port {port} cannot be used" in capsys.readouterr().err
