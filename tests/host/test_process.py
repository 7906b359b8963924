"""`spiderbot run` as a real process."""

import asyncio
import os
import signal
import socket
import stat
import sys

import aiohttp
import pytest

from bot import __version__
from tests.standin import BotProcess

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and a pty")


class Terminal:
    """A host at the keyboard."""

    def __init__(self, bot):
        self.bot, self.screen, self._read = bot, "", 0
        self._keyboard, device = os.openpty()
        # With a session of its own, getpass cannot reach the terminal that runs the tests.
        bot.spawn(stdin=device, stdout=device, stderr=device, start_new_session=True)
        os.close(device)
        os.set_blocking(self._keyboard, False)

    async def sees(self, text):
        def appeared():
            try:
                self.screen += os.read(self._keyboard, 65_536).decode(errors="replace")
            except OSError:
                assert self.bot.running or text in self.screen[self._read :], self.screen
            return text in self.screen[self._read :]

        await self.bot.discord.until(appeared, 60)
        self._read = self.screen.index(text, self._read) + len(text)

    async def answers(self, prompt, text):
        await self.sees(prompt)
        os.write(self._keyboard, f"{text}\n".encode())

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.bot.close()
        os.close(self._keyboard)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def test_a_first_start_on_a_terminal(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, DISCORD_TOKEN=None)
    saved = bot.data_dir / ".env"
    async with Terminal(bot) as host:
        await host.sees("Reset Token")
        for pasted, reply in [
            ("\x16\x16", "The paste did not work"),  # a terminal passes on the second Ctrl+V
            (discord.bot.id, "the application's id"),
            (discord.token[:-1], "Discord rejected that token"),
            (discord.token * 2, "pasted twice"),
        ]:
            await host.answers("Token: ", pasted)
            await host.sees(reply)
        discord.faults.fail("me", status=503)
        await host.answers("Token: ", discord.token)
        await host.sees("The token was not saved")
        assert not saved.exists()

        await host.answers("Token: ", f"Bot {discord.token}")
        await host.sees("Ready as")
        assert await bot.stop(signal.SIGINT) == 0
    assert discord.token[:-1] not in host.screen
    assert saved.read_text() == f"DISCORD_TOKEN={discord.token}\n"
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600


async def test_enter_starts_a_game_instead(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, DISCORD_TOKEN=None)
    async with Terminal(bot) as host:
        await host.answers("Token: ", "")
        await host.answers("♠", "q")
        assert await bot.exited() == 0
    assert discord.requests == []


@pytest.mark.parametrize(
    ("token", "advice"),
    [
        (None, "Reset Token, then Copy"),
        ("1234567890123456789", "the application's id"),
        ("not.the.token", "Discord rejected the token in the environment"),
    ],
)
async def test_a_missing_or_wrong_token_gets_advice(discord, tmp_path, token, advice):
    bot = BotProcess(discord, tmp_path, DISCORD_TOKEN=token)
    assert await bot.run() == 2
    assert advice in bot.logs
    assert bot.errors == []


@pytest.mark.parametrize("mark", ["DYNO", "FLY_MACHINE_ID"])
async def test_the_default_database_is_refused_on_a_disk_that_is_wiped(discord, tmp_path, mark):
    nowhere = "/no-volume/spiderbot"  # tmp_path may be on a mount
    bot = BotProcess(discord, tmp_path, SPIDERBOT_DATA_DIR=nowhere, **{mark: "worker.1"})
    assert await bot.run() == 2
    assert "DATABASE_URL to a PostgreSQL database" in bot.logs
    assert discord.requests == []


async def test_on_heroku_a_named_file_is_used_and_the_table_is_on_port(discord, tmp_path):
    heroku = {"DYNO": "web.1", "PORT": (port := free_port()), "DATABASE_URL": "sqlite:///mine.db"}
    async with BotProcess(discord, tmp_path, WEB_URL="https://spider.example.com", **heroku) as bot:
        await bot.logged(f"listening on 0.0.0.0, port {port}")
        async with aiohttp.ClientSession(headers={"Host": "spider.example.com"}) as http:
            assert (await http.get(f"http://127.0.0.1:{port}/")).status == 200
    assert "Heroku wipes its disk" in bot.logs


async def test_a_monitored_run_that_is_stopped_in_mid_answer(discord, tmp_path):
    port = free_port()
    settings = {"MONITOR_PORT": port, "LOG_LEVEL": "debug"}
    async with BotProcess(discord, tmp_path, **settings) as bot:
        ann = discord.player("Ann")
        board = (await ann.slash("deal")).message
        await bot.logged("Ready as")
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            assert await (await http.get("/health")).json() == {"discord": True, "database": True}
            assert "spiderbot_actions_total{" in await (await http.get("/metrics")).text()

        discord.faults.rate_limit("callback", retry_after=0.5)
        tap = await ann.tap(board, "Draw", wait=False)
        await discord.until(lambda: tap.requests)
        bot.signal(signal.SIGTERM)
        await asyncio.sleep(0.05)
        assert await bot.stop(signal.SIGINT) == 0
        assert (await tap.answered()).message is board

    assert bot.logs.startswith(f"Spiderbot {__version__}, on Python")
    assert f"Making a new database at {bot.data_dir}" in bot.logs
    assert f"Data: {bot.data_dir / 'spiderbot.db'}" in bot.logs
    assert f"client_id={discord.bot.id}&scope=bot+applications.commands&permissions=" in bot.logs
    assert "took too long" not in bot.logs
    assert bot.errors == []
    assert "INTERACTION_CREATE" in bot.logs
    assert [token for token in (discord.token, *discord.interactions) if token in bot.logs] == []


@pytest.mark.thorough
async def test_an_answer_that_hangs_does_not_keep_it_from_stopping(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        discord.faults.rate_limit("callback", retry_after=3600, times=None)
        deal = await discord.player("Ann").slash("deal", wait=False)
        await discord.until(lambda: deal.requests)
        bot.signal(signal.SIGTERM)
        assert await bot.exited(seconds=15) == 0
