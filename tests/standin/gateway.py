"""Discord's gateway: sessions, shards, and resuming after a dropped connection."""

import contextlib
import json
import secrets
from collections import deque
from dataclasses import dataclass, field

from aiohttp import web

from tests.standin import payloads

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT, _INVALID, _HELLO, _ACK = (
    0,
    1,
    2,
    6,
    7,
    9,
    10,
    11,
)
_PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


@dataclass(eq=False)
class Session:
    process: str
    shard: int
    shard_count: int
    intents: int
    socket: web.WebSocketResponse | None
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    sequence: int = 0
    backlog: deque = field(default_factory=lambda: deque(maxlen=2_000), repr=False)

    def serves(self, guild_id):
        return ((guild_id or 0) >> 22) % self.shard_count == self.shard

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": _DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.backlog.append((self.sequence, frame))
        if self.socket is not None:
            with contextlib.suppress(ConnectionError):  # it stays in the backlog for a resume
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, discord):
        self.recommended_shards = 1
        self.logins = 0  # of the day's 1,000; a test may set it
        self.max_concurrency = 16  # a small bot's is 1, which would make shards in tests wait
        self.down = False  # set it to answer every new connection with 503
        self.resumes = 0
        self.sessions = []
        self._discord = discord
        self._sockets = {}

    def connected(self, process=None):
        """The sessions with an open socket, of one process or of all."""
        return [s for s in self.sessions if s.socket is not None and process in (None, s.process)]

    async def deliver(self, guild_id, payload, processes=()):
        """Send an interaction to each of the named processes, or else to the newest."""
        serving = [session for session in self.sessions if session.serves(guild_id)]
        serving.sort(key=lambda session: session.socket is not None)
        newest = {session.process: session for session in serving}
        chosen = [newest[name] for name in processes if name in newest]
        for session in chosen if processes else serving[-1:]:
            await session.dispatch("INTERACTION_CREATE", payload)

    async def announce(self, guild_id, event, data):
        for session in self.sessions:
            if session.serves(guild_id):
                await session.dispatch(event, data)

    async def drop(self, *, resumable=True, code=None):
        """Cut every connection, or close it with a code. Events wait for a resume."""
        for session in self.sessions:
            session.socket = None
        if not resumable:
            self.sessions.clear()
        for socket, transport in list(self._sockets.items()):
            if code is None:
                transport.abort()
            else:
                await socket.close(code=code)

    async def ask_to_reconnect(self):
        for session in self.connected():
            socket, session.socket = session.socket, None
            await socket.send_json({"op": _RECONNECT, "d": None})

    async def handle(self, request):
        self._discord.note_arrival(request, "socket")
        if self.down:
            return web.Response(status=503)
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        self._sockets[socket] = request.transport
        try:
            with contextlib.suppress(ConnectionError):
                await self._converse(socket, request.match_info["process"])
        finally:
            del self._sockets[socket]
            for session in [s for s in self.sessions if s.socket is socket]:
                session.socket = None
        return socket

    async def _converse(self, socket, process):
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        while (received := await socket.receive()).type is web.WSMsgType.TEXT:
            frame = received.json()
            if frame["op"] == _HEARTBEAT:
                await socket.send_json({"op": _ACK})
            elif frame["op"] == _IDENTIFY:
                await self._identify(socket, process, frame["d"])
            elif frame["op"] == _RESUME:
                await self._resume(socket, frame["d"])
        if received.type is web.WSMsgType.CLOSE and received.data in (1000, 1001):
            self.sessions = [session for session in self.sessions if session.socket is not socket]

    async def _identify(self, socket, process, data):
        discord = self._discord
        shard, count = data.get("shard", (0, 1))
        refusals = {
            4004: data["token"] != discord.token,
            4010: not 0 <= shard < count,
            4014: data["intents"] & _PRIVILEGED_INTENTS,
        }
        if code := next((code for code, refused in refusals.items() if refused), None):
            await socket.close(code=code)
            return
        self.logins += 1
        session = Session(process, shard, count, data["intents"], socket)
        servers = [place for place in discord.servers if session.serves(place.guild_id)]
        ready = {
            "v": 10,
            "user": payloads.user(discord.bot),
            "guilds": [{"id": str(place.guild_id), "unavailable": True} for place in servers],
            "session_id": session.id,
            "resume_gateway_url": f"{discord.url.replace('http', 'ws')}/gateway/{process}",
            "shard": [shard, count],
            "application": {"id": str(discord.bot.id), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for place in servers:
            await session.dispatch(
                "GUILD_CREATE", payloads.guild(place, discord.bot, discord.roles)
            )
        self.sessions.append(session)

    async def _resume(self, socket, data):
        session = next((s for s in self.sessions if s.id == data["session_id"]), None)
        if session is None:
            await socket.send_json({"op": _INVALID, "d": False})
            return
        seen = data["seq"] or 0
        # More may be dispatched while these are being sent.
        while missed := [entry for entry in session.backlog if entry[0] > seen]:
            for _, frame in missed:
                await socket.send_str(frame)
            seen = missed[-1][0]
        session.socket = socket
        self.resumes += 1
        await session.dispatch("RESUMED", {})
