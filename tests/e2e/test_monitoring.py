"""What a host's monitor reads from a bot that is being played."""

import shutil

import aiohttp

from bot.cli.health_checks import watching
from bot.host.metrics import Metrics
from tests.host.test_process import free_port


async def test_the_counts_are_served_and_a_full_disk_is_named(bot, board, monkeypatch):
    port = free_port()
    async with (
        watching("127.0.0.1", port, Metrics(), bot.database, lambda: True),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        figures = (await (await http.get("/metrics")).text()).splitlines()
        for name in ("players", "rounds", "servers"):
            assert f'spiderbot_{name}{{period="all"}} 1.0' in figures
            assert f'spiderbot_{name}{{period="today"}} 1.0' in figures

        full = shutil.disk_usage(".")._replace(free=0)
        with monkeypatch.context() as patched:
            patched.setattr(shutil, "disk_usage", lambda _: full)
            health = await http.get("/health")
        report = await health.json()
        assert (health.status, report["discord"], report["database"]) == (503, True, False)
        assert "Moves cannot be saved" in report["problems"][0]
        assert "no room left" in report["problems"][0]
        assert await (await http.get("/health")).json() == {"discord": True, "database": True}
