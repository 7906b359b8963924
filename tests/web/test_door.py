"""Links, cookies, and who is kept out."""

import asyncio
import gzip
import re

import aiohttp
import pytest

from bot.games.limits import REFUSALS_IN_A_BURST, SHUT_OUT_SECONDS, Pace
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.storage.interface import Connection
from bot.web.assets import Assets
from bot.web.open_tabs import TABS_A_PLAYER
from bot.web.server import COOKIE, LONGEST_MESSAGE
from bot.web.tab import CloseCode
from solver.client import Solver
from tests.samples import saved
from tests.web.conftest import free_port
from tests.web.site import ANN, BOB, Site, Wire


async def enter(http, site, link, **headers):
    secret, headers = link.partition("#")[2], {"Origin": site.address} | headers
    async with http.post(f"{site.here}/enter", data=secret, headers=headers) as answer:
        return answer


async def test_a_link_works_once_on_any_process_and_only_its_hash_is_kept(site, http, clock):
    await site.deal()
    link = await site.link()
    other = Games(site.database, Solver(0), clock)
    async with Site(other, site.database, Metrics(), free_port()) as second:
        await http.get(link)  # as a preview does
        answers = await asyncio.gather(*(enter(http, one, link) for one in (site, second)))
        assert sorted(answer.status for answer in answers) == [204, 403]
        (cookie,) = [answer.cookies[COOKIE] for answer in answers if answer.ok]
        assert (cookie["httponly"], cookie["samesite"]) == (True, "Strict")
        for one in (site, second):
            wire = await Wire.open(http, one.here, cookie.value)
            assert "Deal #1" in (await wire.ask("look"))["table"]["title"]
    stored = repr([dict(row) for row in await site.database.quick.fetch("SELECT * FROM passes")])
    assert cookie.value not in stored
    assert (
        await Wire.open(http, site.here, link.partition("#")[2])
    ).greeting == CloseCode.SIGNED_OUT


async def test_a_link_lasts_five_minutes_and_a_cookie_an_unused_month(site, http, connect, clock):
    await site.deal()
    early, late, ann = await site.link(), await site.link(), await connect()
    clock.seconds += 299
    assert (await enter(http, site, early)).status == 204
    clock.seconds += 1
    assert (await enter(http, site, late)).status == 403
    assert "table" in await ann.ask("hint")
    clock.seconds += 30 * 86_400
    assert await ann.next() == CloseCode.SIGNED_OUT
    await site.games.prune()
    assert await site.database.quick.fetch("SELECT * FROM passes") == []


async def test_deleting_ones_data_closes_the_table_for_good(site, http, connect):
    await site.deal()
    link, ann = await site.link(), await connect()
    await site.games.profiles.erase(ANN.id)
    assert await ann.send({"do": "deal", "args": "1"}) == CloseCode.SIGNED_OUT
    assert (await enter(http, site, link)).status == 403
    assert await site.database.quick.fetch("SELECT * FROM players") == []


async def test_another_players_round_is_refused(site, connect):
    anns = await site.deal(line="d")
    await site.deal(BOB, number=2)
    bob = await connect(BOB)
    board = {"round": str(anns.id), "revision": anns.revision}
    for verb in ("bring", "draw", "undo", "hint", "more", "points", "review"):
        answer = await bob.send({"do": verb, **board})
        assert answer["refusal"] == "That round is not saved here. Deal one to start."
        assert "table" not in answer
    await bob.send({"do": "deal", "args": "1", **board})
    assert (await site.games.look(ANN)).seen == anns.seen


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "", "http://127.0.0.1:1"])
async def test_another_origin_is_refused(site, http, origin):
    await site.deal()
    link = await site.link()
    assert (await enter(http, site, link, Origin=origin)).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await Wire.open(http, site.here, await site.cookie(), Origin=origin)
    assert (await enter(http, site, link)).status == 204


async def test_behind_a_proxy_only_the_public_name_is_served(database, http, caplog):
    public, games = "https://Spider.Example:443/cards", Games(database, Solver(0))
    async with Site(games, database, Metrics(), free_port(), public) as site:
        await site.deal()
        for host, path, status in [
            ("spider.example", "/cards/", 200),
            ("spider.example", f"/{Assets().edition}/main.js", 200),
            ("spider.example", "/cards", 200),
            (f"127.0.0.1:{site.port}", "/", 200),
            ("spider.example", "/%2e%2e/server.py", 404),
            ("rebound.example", "/", 421),
            ("spider.example:x", "/", 421),
        ]:
            async with http.get(site.here + path, headers={"Host": host}) as answer:
                assert answer.status == status, path
                assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        answer = await enter(http, site, await site.link(), Origin="https://spider.example")
    assert (answer.cookies[COOKIE]["secure"], answer.cookies[COOKIE]["path"]) == (True, "/cards/")
    assert caplog.text.count("does not match WEB_URL") == 1


async def test_the_page_is_small_and_loads_nothing_from_elsewhere(site, http):
    async def fetch(name, **headers):
        url = f"{site.here}/{name}"
        async with http.get(url, auto_decompress=False, headers=headers) as answer:
            return answer, await answer.read()

    answer, page = await fetch("")
    names = set(re.findall(r'(?:href|src)="([^"#][^"]*)"', gzip.decompress(page).decode()))
    files = [page] + [(await fetch(name))[1] for name in names]
    assert sum(map(len, files)) < 200_000
    addresses = {a for file in files for a in re.findall(rb"\w+://[\w.]+", gzip.decompress(file))}
    assert addresses == {b"http://www.w3.org"}  # the name of SVG's namespace
    assert (await fetch("", **{"If-None-Match": answer.headers["ETag"]}))[0].status == 304


async def test_nonsense_is_refused_and_a_huge_message_ends_the_connection(site, connect, caplog):
    table = await site.deal()
    ann = await connect()
    board = {"round": str(table.id), "revision": 0}
    for request in [
        {},
        {"do": ["draw"]},
        {"do": "draw", "round": table.id, "revision": 0},
        {"do": "draw", "round": "9" * 19, "revision": 0},
        {"do": "draw", "round": "²", "revision": 0},
        {"do": "move", "source": -1, "target": 0, "size": 1, **board},
        {"do": "move", "source": True, "target": 0, "size": 1, **board},
        {"do": "theme", "args": "<b>", **board},
        {"do": "deal", "args": "1", "fields": {"number": 1}},
        {"do": "deal", "args": "3"},
    ]:
        assert "could not read" in (await ann.send(request))["refusal"], request
    await ann.socket.send_str("[" * 2000)
    assert "could not read" in (await ann.next())["refusal"]
    await ann.socket.send_str(" " * (LONGEST_MESSAGE + 1))
    assert await ann.next() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert (await saved(site.database, table)).revision == 0
    assert "ERROR" not in caplog.text


async def test_too_many_tabs_close_the_oldest(site, connect):
    await site.deal()
    first, *_ = [await connect() for _ in range(TABS_A_PLAYER + 1)]
    assert await first.next() == CloseCode.TOO_MANY_TABS


@pytest.mark.parametrize("message", ['{"ping": true}', '{"do": "look"}', "nonsense", None])
async def test_a_socket_that_ignores_refusals_is_closed_and_kept_out_a_while(
    site, connect, clock, monkeypatch, message
):
    monkeypatch.setattr("bot.games.limits.ACTIONS_IN_A_BURST", 20)
    site.games.pace = Pace(clock)
    await site.deal()
    await site.deal(BOB)
    ann = await connect()
    for _ in range(2 * REFUSALS_IN_A_BURST):
        await (ann.socket.send_str(message) if message else ann.socket.pong())
    while isinstance(last := await ann.next(), dict):
        pass
    assert last == CloseCode.FLOODING
    assert not message or any("too fast" in heard for heard in ann.heard)

    clock.seconds += SHUT_OUT_SECONDS - 1
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await connect()
    assert (await connect(BOB)).table
    clock.seconds += 2
    assert (await connect()).table


async def test_a_proxys_ping_is_answered(site, http):
    await site.deal()
    headers = {"Origin": site.address, "Cookie": f"{COOKIE}={await site.cookie()}"}
    async with http.ws_connect(f"{site.here}/table", headers=headers, autoping=False) as socket:
        await socket.receive()
        await socket.ping(b"there?")
        while (answer := await socket.receive(timeout=20)).type is aiohttp.WSMsgType.TEXT:
            pass
        assert (answer.type, answer.data) == (aiohttp.WSMsgType.PONG, b"there?")


async def test_no_query_is_sent_once_the_last_table_has_closed(site, connect, monkeypatch):
    await site.deal()
    ann, fetch, asked = await connect(), Connection.fetch, []
    monkeypatch.setattr(Connection, "fetch", lambda *a, **k: asked.append(a[1]) or fetch(*a, **k))
    while not asked:
        await asyncio.sleep(0.02)
    await ann.socket.close()
    await asyncio.sleep(0.15)
    assert all(sql.split()[0] == "SELECT" for sql in asked)
    asked.clear()
    await asyncio.sleep(0.2)
    assert asked == []
