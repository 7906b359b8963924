import os

import discord as dpy
import pytest
import yarl

from bot.host.disks import CONTAINER_MARKS
from bot.host.settings import NAMES
from tests.standin import StandIn


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    """No setting, `.env` file or data of whoever runs the tests."""
    for name in list(os.environ):
        if name.startswith(("SPIDERBOT_", "DYNO", "STATE_DIRECTORY", *CONTAINER_MARKS, *NAMES)):
            monkeypatch.delenv(name)
    monkeypatch.setenv("SPIDERBOT_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def discord():
    # Nothing here is about speed, so a busy machine gets more than Discord's three seconds.
    async with StandIn(deadline=30) as standin:
        yield standin


@pytest.fixture
def in_process(discord, monkeypatch):
    """The stand-in, with this process's discord.py pointed at it."""
    gateway = yarl.URL(discord.url).with_scheme("ws") / "gateway/test"
    monkeypatch.setattr(dpy.http.Route, "BASE", f"{discord.url}/api/v10")
    monkeypatch.setattr(dpy.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    return discord
