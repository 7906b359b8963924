"""The stand-in itself: a web server on loopback, and the people and places it holds."""

import asyncio
import base64
import functools
import json
import math
import re
import secrets
import time
from collections import deque

from aiohttp import web
from discord import ChannelType

from tests.standin import payloads, registry
from tests.standin.faults import ApiError, Faults
from tests.standin.gateway import Gateway
from tests.standin.limits import InvalidBodyError, check_body
from tests.standin.players import Player
from tests.standin.rest import ROUTES, Call, Rest
from tests.standin.world import Place, Request, Role, User, snowflake


class StandIn:
    """Discord, as far as a bot with slash commands can tell.

    For load runs, `check_bodies=False` saves time and `keep_bodies=False` memory. With `tls`,
    from an `Authority`, it speaks https and wss.
    """

    def __init__(
        self, *, check_bodies=True, keep_bodies=True, deadline=3.0, user_install=True, tls=None
    ):
        self._tls = tls
        self.check_bodies = check_bodies
        self.keep_bodies = keep_bodies
        self.deadline = deadline
        self.user_install = user_install
        self.portal = {}  # fields that override the application's description
        self.bot = User("Spiderbot", bot=True)
        account = base64.b64encode(str(self.bot.id).encode()).decode().rstrip("=")
        self.token = f"{account}.{secrets.token_hex(3)}.{secrets.token_hex(19)}"
        self.url = None

        self.faults = Faults(ROUTES)
        self.gateway = Gateway(self)
        self.commands = {}
        self.requests = []
        self.arrivals = set()  # (the port it came from, the route), for a `Proxy` to check
        self.global_limit = 50  # requests a second with the bot's token; interactions are exempt
        self._last_second = deque()
        self.violations = []  # what the bot sent that Discord would call a bug
        self.interactions = {}  # by token
        self.users = {}
        self.places = {}
        self.roles = []
        self.servers = []  # the first channel of each server that the bot is in
        self._directs = {}
        self._rest = Rest(self)
        self.general = self.server()

    async def __aenter__(self):
        app = web.Application(client_max_size=16 * 1024 * 1024)
        app.router.add_get("/gateway/{process}", self.gateway.handle)
        for name, (method, path) in ROUTES.items():
            app.router.add_route(method, f"/api/v10{path}", functools.partial(self._serve, name))
        app.router.add_route("*", "/api/{unknown:.*}", self._serve_unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048, ssl_context=self._tls).start()
        scheme = "https" if self._tls else "http"
        self.url = f"{scheme}://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, failure, *_):
        await self.gateway.drop()
        await self._runner.cleanup()
        assert failure or not self.violations, "\n".join(self.violations)

    def player(self, name, place=None, **options):
        """A new player, in `general` unless told otherwise. See `Player` for the options."""
        user = User(name)
        self.users[user.id] = user
        return Player(self, user, place or self.general, **options)

    def server(self, *, shard=None, **options):
        """The first channel of a new server; `shard=(1, 2)` puts it on the second of two shards.

        With `bot_present=False`, players reach the bot there only by their own install.
        """
        guild_id = snowflake()
        while shard and (guild_id >> 22) % shard[1] != shard[0]:
            guild_id += 1 << 22
        place = self._add(Place(ChannelType.text, guild_id, **options))
        if place.bot_present:
            self.servers.append(place)
        return place

    async def invite(self, **options):
        """A new server adds the bot while it runs."""
        place = self.server(**options)
        server = payloads.guild(place, self.bot)
        del server["unavailable"]  # that is how a new server differs from one that is back
        await self.gateway.announce(place.guild_id, "GUILD_CREATE", server)
        return place

    async def kick(self, first):
        """The server with this first channel removes the bot."""
        self.servers.remove(first)
        for place in self.places.values():
            if place.guild_id == first.guild_id:
                place.bot_present = False
        await self.gateway.announce(first.guild_id, "GUILD_DELETE", {"id": str(first.guild_id)})

    def turn_on_activities(self):
        self.commands["launch"] = registry.entry_point(self)

    def role(self, beside, name, **options):
        """A role in the server of this channel."""
        self.roles.append(Role(name, beside.guild_id, **options))
        return self.roles[-1]

    def channel(self, beside, **options):
        """Another channel in the same server."""
        return self._add(Place(ChannelType.text, beside.guild_id, beside.bot_present, **options))

    def thread(self, parent, kind=ChannelType.public_thread, **options):
        return self._add(Place(kind, parent.guild_id, parent.bot_present, parent=parent, **options))

    def direct(self, who):
        """A player's direct messages with the bot."""
        if who.id not in self._directs:
            place = Place(ChannelType.private, recipient=self.users[who.id])
            self._directs[who.id] = self._add(place)
        return self._directs[who.id]

    def group(self):
        """A group conversation, which only a user install reaches."""
        return self._add(Place(ChannelType.group, bot_present=False))

    def count(self, route):
        return sum(request.route == route for request in self.requests)

    async def until(self, condition, seconds=30):
        """Wait for what the bot does after answering, such as removing an old board."""
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, f"Still not so after {seconds} s"
            await asyncio.sleep(0.01)
        return result

    def violation(self, what, code=50035):
        self.violations.append(what)
        return ApiError(code, message=what)

    def note_arrival(self, request, route):
        if request.transport:
            self.arrivals.add((request.transport.get_extra_info("peername")[1], route))

    def _add(self, place):
        self.places[place.id] = place
        return place

    async def _serve(self, route, request):
        try:
            body, files = await _read(request)
        except (ConnectionError, ValueError):  # the bot was killed in mid-request
            return web.Response(status=400)
        event = self.interactions.get(request.match_info.get("token"))
        record = Request(
            route, body if self.keep_bodies else None, size=request.content.total_bytes
        )
        self.requests.append(record)
        self.note_arrival(request, route)
        if event:
            event.requests.append(record)

        fault = self.faults.take(route, bool(files))
        upload = bool(files) * self.faults.upload_seconds + 8 * record.size / self.faults.uplink
        if wait := fault.delay + self.faults.latency + upload:
            await asyncio.sleep(wait)
        try:
            result = None
            used_up = route == "callback" and event and event.used_up
            if used_up or fault.applied or not (fault.error or fault.hang_up):
                call = Call(request.match_info, body, files, event, request.query)
                result = self._apply(route, request, call)
            if fault.error:
                raise ApiError(**fault.error)
            record.status = 204 if result is None else 200
        except ApiError as error:
            record.status, record.code, result = error.status, error.code, error.body
            if route == "callback" and event and error.code and not event.callback:
                self._use_up(event)
        if fault.hang_up and request.transport:
            record.status = None
            request.transport.abort()
        response = _response(record.status or 500, result)
        if fault.used_up_for:
            response.headers["X-RateLimit-Remaining"] = "0"
            response.headers["X-RateLimit-Reset-After"] = str(fault.used_up_for)
        return response

    def _use_up(self, event):
        event.used_up = self.faults.refusal_uses_up
        if event.used_up:
            event.original = event.source and event.place.history[event.source.id]

    def _count_against_global_limit(self):
        now, recent = time.monotonic(), self._last_second
        while recent and recent[0] <= now - 1:
            recent.popleft()
        if len(recent) >= self.global_limit:
            wait = round(recent[0] + 1.001 - now, 3)
            message = "You are being rate limited."
            raise ApiError(status=429, message=message, retry_after=wait, everywhere=True)
        recent.append(now)

    def _apply(self, route, request, call):
        authorized = request.headers.get("Authorization") == f"Bot {self.token}"
        if "token" not in call.path and not authorized:
            raise ApiError(status=401, message="401: Unauthorized")
        if "token" not in call.path:
            self._count_against_global_limit()
        if self.check_bodies:
            try:
                check_body(request.method, request.path, call.body)
            except InvalidBodyError as error:
                raise self.violation(str(error)) from error
        return getattr(self._rest, route)(call)

    async def _serve_unknown(self, request):
        self.violations.append(f"The stand-in has no route {request.method} {request.path}")
        return _response(404, {"code": 0, "message": "404: Not Found"})


async def _read(request):
    """The JSON body, and the uploads by number."""
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "null"), {}
    # Split by hand: under load, aiohttp's streaming reader costs more than all the rest.
    boundary = re.search(r"boundary=\"?([^\";]+)", request.headers["Content-Type"])[1]
    body, files = {}, {}
    for part in (b"\r\n" + await request.read()).split(f"\r\n--{boundary}".encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        if upload := re.search(r'name="files\[(\d+)]"; filename="(.*)"', head.decode()):
            files[int(upload[1])] = (upload[2], content)
        else:
            body = json.loads(content)
    return body, files


def _response(status, result):
    if result is None:
        return web.Response(status=status)
    # discord.py wants exactly this type, and takes a 429 without `Via` for a ban. Without the
    # limits it sends one request at a time on each route.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    if status == 429:
        headers["Retry-After"] = str(math.ceil(result["retry_after"]))
        headers["X-RateLimit-Scope"] = "global" if result["global"] else "user"
    if status < 400:
        headers |= {
            "X-RateLimit-Limit": "1000",
            "X-RateLimit-Remaining": "999",
            "X-RateLimit-Reset-After": "1",
        }
    return web.Response(status=status, body=json.dumps(result).encode(), headers=headers)
