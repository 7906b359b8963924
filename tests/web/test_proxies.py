"""What stands between the bot and a browser: a proxy, and a cache."""

import asyncio
import re
import shutil
import subprocess
from contextlib import asynccontextmanager
from urllib.parse import urljoin

import aiohttp
import pytest

from bot.games.service import Games
from bot.host.metrics import Metrics
from solver.client import Solver
from tests.standin.process import ROOT
from tests.web.conftest import free_port
from tests.web.site import Site, Wire

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
needs_nginx = pytest.mark.skipif(not NGINX, reason="It needs nginx")
BARE = "location / { proxy_pass http://127.0.0.1:8080; }"


def the_manuals_lines():
    return re.search(r"```nginx\n(.*?)```", (ROOT / "docs/browser.md").read_text(), re.DOTALL)[1]


@asynccontextmanager
async def behind_nginx(lines, database, folder):
    public, port = free_port(), free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{ listen 127.0.0.1:{public}; {lines.replace(":8080", f":{port}")} }}
        }}"""
    )
    games, address = Games(database, Solver(0)), f"http://127.0.0.1:{public}"
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            async with Site(games, database, Metrics(), port, address) as site:
                await listening(public)
                await site.deal()
                yield site
        finally:
            nginx.terminate()


async def listening(port):
    async with asyncio.timeout(20):
        while True:
            try:
                _, writer = await asyncio.open_connection("127.0.0.1", port)
            except OSError:
                await asyncio.sleep(0.05)
            else:
                return writer.close()


@needs_nginx
@pytest.mark.thorough
async def test_behind_a_bare_proxy_pass_the_log_names_upgrade(database, http, tmp_path, caplog):
    async with behind_nginx(BARE, database, tmp_path) as site:
        assert (await http.get(site.address)).status == 200
        for _ in range(2):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="400"):
                await Wire.open(http, site.address, await site.cookie())
    assert caplog.text.count("Upgrade") == 1


@needs_nginx
@pytest.mark.thorough
async def test_a_round_is_played_behind_the_manuals_lines(database, http, tmp_path, caplog):
    async with behind_nginx(the_manuals_lines(), database, tmp_path) as site:
        ann = await Wire.open(http, site.address, await site.cookie())
        await ann.ask("look")
        assert (await ann.ask("draw"))["table"]["draws"] == 4
    assert "WARNING" not in caplog.text


@pytest.mark.parametrize("passed_on", [{}, {"Upgrade": "websocket"}, {"Connection": "upgrade"}])
async def test_a_request_that_lost_either_header_is_explained(site, http, caplog, passed_on):
    answer = await http.get(f"{site.here}/table", headers={"Origin": site.address} | passed_on)
    assert answer.status == 400
    assert "Upgrade and Connection headers" in caplog.text


async def all_files(http, site):
    """The address of each file that the page loads, or that those load in turn."""
    page = await (await http.get(site.here)).text()
    found = set()
    waiting = [urljoin(site.here, name) for name in re.findall(r'(?:href|src)="([^"#]+)"', page)]
    while waiting:
        if (address := waiting.pop()) not in found:
            found.add(address)
            answer = await http.get(address, raise_for_status=True)
            text = await answer.text("latin-1")  # some are pictures
            names = re.findall(r'(?m)(?:^import .* from "|url\("?)([\w./-]+\.\w+)', text)
            waiting += [urljoin(address, name) for name in names]
    return found


async def test_after_an_upgrade_no_address_gives_new_content(database, http, monkeypatch):
    games, port = Games(database, Solver(0)), free_port()
    async with Site(games, database, Metrics(), port) as site:
        old = await all_files(http, site)
    monkeypatch.setattr("bot.web.assets.ink_styles", lambda: "/* of a later release */")
    async with Site(games, database, Metrics(), port) as site:
        new = await all_files(http, site)
        assert len(new) == len(old) > 20
        assert not new & old
        for address in (*old, f"{site.here}/main.js"):
            answer = await http.get(address)
            assert (answer.status, answer.headers["Cache-Control"]) == (404, "no-store")
        assert (await http.get(site.here)).headers["Cache-Control"] == "private, no-cache"
