"""A host's table, and a client that speaks to it as the page does."""

import asyncio
import itertools
from contextlib import AsyncExitStack

import aiohttp

from bot.games.round.actions import typed
from bot.games.round.dealing import Order
from bot.model.players import Actor
from bot.web.access import Access
from bot.web.server import COOKIE, serving
from tests.samples import lay_out

ANN, BOB = Actor(1, "Ann", guild=70), Actor(2, "Bob", guild=70)


class Site:
    def __init__(self, games, database, metrics, port, address=None):
        self.games, self.database, self.metrics, self.port = games, database, metrics, port
        self.here = f"http://127.0.0.1:{port}"
        self.address = games.browsing.address = address or self.here
        self._server = AsyncExitStack()

    async def __aenter__(self):
        access = Access.public(self.address)
        server = serving(self.games, self.metrics, access, "127.0.0.1", self.port)
        await self._server.enter_async_context(server)
        return self

    async def __aexit__(self, *_):
        await self._server.aclose()

    async def deal(self, actor=ANN, suits=1, number=1, *, line=None, position=None):
        """As in chat."""
        table = await self.games.dealing.deal(actor, Order(suits, number))
        if position:
            await lay_out(self.database, table.id, position)
        return await (self.games.act(actor, typed(line)) if line else self.games.look(actor))

    async def link(self, actor=ANN):
        return await self.games.browsing.link(actor, "The Parlour" if actor.guild else "")

    async def cookie(self, actor=ANN):
        return await self.games.browsing.enter((await self.link(actor)).partition("#")[2])


class Wire:
    """The page's end of a socket."""

    def __init__(self, socket):
        self.socket, self.table, self.heard = socket, None, []
        self._serials = itertools.count(1)

    @classmethod
    async def open(cls, http, address, cookie, key=None, **headers):
        headers = {"Origin": address, "Cookie": f"{COOKIE}={cookie}"} | headers
        query = {"key": key} if key else {}
        wire = cls(await http.ws_connect(f"{address}/table", headers=headers, params=query))
        wire.greeting = await wire.next()
        return wire

    async def next(self):
        """A message, or the code with which the socket was closed."""
        async with asyncio.timeout(20):
            message = await self.socket.receive()
        if message.type is not aiohttp.WSMsgType.TEXT:
            return message.data
        self.heard.append(message.data)
        read = message.json()
        self.table = read.get("table", self.table)
        return read

    async def send(self, request):
        serial = next(self._serials)
        await self.socket.send_json({**request, "id": serial})
        while isinstance(answer := await self.next(), dict) and answer.get("id") != serial:
            pass
        return answer

    async def ask(self, verb, **fields):
        board = {name: self.table[name] for name in ("round", "revision")} if self.table else {}
        return await self.send({"do": verb, **board, **fields})

    async def move(self, play):
        if isinstance(play, str):
            return await self.ask("draw")
        return await self.ask("move", source=play.source, target=play.target, size=play.size)

    async def more(self, *labels):
        """Go through the menu."""
        answer = await self.ask("more")
        for label in labels:
            answer = await self.choose(answer, label)
        return answer

    async def until(self, wanted):
        """Wait for a table that is sent unasked."""
        while not wanted(self.table):
            await self.next()

    async def choose(self, answer, label, **fields):
        """A choice on a sheet, or one that the table offers."""
        found = [one for one in offered(answer) if one["label"].startswith(label) and one["on"]]
        assert found, f"{label} is not among {[one['label'] for one in offered(answer)]}"
        return await self.send(found[0]["ask"] | fields)


def offered(answer):
    if "sheet" in answer:
        return [one for block in answer["sheet"]["blocks"] for one in block.get("choices", ())]
    ending = answer["table"].get("ending")
    return answer["table"]["offers"] + (offered({"sheet": ending}) if ending else [])


def labels(answer):
    return [one["label"] for one in offered(answer)]


def text(sheet):
    """All that a sheet says, without the marks around names."""
    spans = (span for block in sheet["blocks"] for span in block.get("spans", ()))
    return unisolated(" ".join(span.get("text", "") for span in spans))


def unisolated(words):
    return words.replace("\u2068", "").replace("\u2069", "")
