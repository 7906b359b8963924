"""The web server: the page, the swap of a link for a cookie, and the table's WebSocket."""

import contextlib
import logging
from collections.abc import AsyncIterator

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from bot.games.errors import StorageError
from bot.games.players.browser_access import hashed
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.model.tabs import Holder
from bot.web.access import HEADERS, Access
from bot.web.assets import Assets
from bot.web.open_tabs import OpenTabs
from bot.web.tab import CloseCode, Tab
from bot.words.languages import Language, accepted, find
from engine.errors import SpiderError

log = logging.getLogger(__name__)

COOKIE = "spiderbot"
LONGEST_MESSAGE = 2048
_COOKIE_SECONDS = 400 * 86_400
"""The longest that a browser keeps one. The database says when it stops working."""
_HEARTBEAT_SECONDS = 45
_CLOSING_SECONDS = 0.3


@contextlib.asynccontextmanager
async def serving(
    games: Games, metrics: Metrics, access: Access, host: str, port: int
) -> AsyncIterator[int]:
    """Gives the port. Raises `OSError` if it cannot listen."""
    # Anyone on the internet can send bad HTTP, and each would be a traceback in the host's log.
    quiet = logging.Logger("aiohttp.server", logging.CRITICAL)  # noqa: LOG001
    runner = web.AppRunner(
        _Routes(games, metrics, access).application(),
        access_log=None,
        logger=quiet,
        keepalive_timeout=20,
        shutdown_timeout=_CLOSING_SECONDS,
    )
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


class _Routes:
    def __init__(self, games: Games, metrics: Metrics, access: Access) -> None:
        self._games, self._metrics, self._access = games, metrics, access
        self._assets, self._tabs = Assets(), OpenTabs(games.browsing)
        self._explained: set[str] = set()

    def application(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            if not await self._games.pace.let_request_in():
                raise web.HTTPServiceUnavailable
            if not self._access.knows_host(request):
                self._explain_mismatch(request, hdrs.HOST)
                raise web.HTTPMisdirectedRequest
            try:
                return await handler(request)
            except StorageError as error:
                log.error("A browser could not be let in. %s", error)
                raise web.HTTPServiceUnavailable from None
            except (web.HTTPException, ConnectionError):
                raise
            except Exception:
                log.exception("A browser's request failed.")
                raise

        async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(HEADERS)
            # A CDN would keep a 404 too, as from a process that has yet to be upgraded.
            response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")

        async def close_tables(_: web.Application) -> None:
            self._tabs.close_all()

        app = web.Application(middlewares=[guard], client_max_size=LONGEST_MESSAGE)
        app.on_response_prepare.append(add_headers)
        app.on_shutdown.append(close_tables)
        # A proxy may or may not take WEB_URL's path off.
        for folder in {"", self._access.folder}:
            app.router.add_get(f"{folder}/", self._page)
            app.router.add_post(f"{folder}/enter", self._enter)
            app.router.add_get(f"{folder}/table", self._table)
            app.router.add_get(f"{folder}/{self._assets.edition}/{{name}}", self._file)
        if self._access.folder:
            app.router.add_get(self._access.folder, self._add_slash)
        return app

    async def _add_slash(self, _: web.Request) -> web.Response:
        raise web.HTTPFound(f"{self._access.folder}/")

    async def _page(self, request: web.Request) -> web.Response:
        return self._assets.page(_language(request)).answer(request)

    async def _file(self, request: web.Request) -> web.Response:
        if asset := self._assets.files.get(request.match_info["name"]):
            return asset.answer(request)
        raise web.HTTPNotFound

    async def _enter(self, request: web.Request) -> web.Response:
        self._check_origin(request)
        secret = (await request.read()).decode(errors="replace")
        if self._access.resident:
            # The page then keeps the key itself.
            return web.Response(status=200 if self._access.knows_key(secret) else 403)
        cookie = await self._games.browsing.enter(secret)
        if cookie is None:
            raise web.HTTPForbidden
        response = web.Response(status=204)
        self._set_cookie(response, cookie)
        return response

    def _set_cookie(self, response: web.StreamResponse, cookie: str) -> None:
        response.set_cookie(
            COOKIE,
            cookie,
            max_age=_COOKIE_SECONDS,
            path=f"{self._access.folder}/",
            secure=self._access.secure,
            httponly=True,
            samesite="Strict",
        )

    async def _table(self, request: web.Request) -> web.StreamResponse:
        self._check_origin(request)
        # A table is about a kilobyte, and a compressor for each would be most of its memory.
        socket = web.WebSocketResponse(
            timeout=_CLOSING_SECONDS,
            heartbeat=_HEARTBEAT_SECONDS,
            autoping=False,
            compress=False,
            max_msg_size=LONGEST_MESSAGE,
        )
        if not socket.can_prepare(request):
            self._explain_once(
                hdrs.UPGRADE,
                "A browser could not open the table, as its request came without a WebSocket's "
                "Upgrade and Connection headers. Have the proxy pass them on: "
                "docs/browser.md has the lines for nginx.",
            )
            raise web.HTTPBadRequest
        if self._tabs.full:
            raise web.HTTPServiceUnavailable
        holder, cookie_hash = await self._sender(request)
        if holder is None:  # a script cannot read a refused handshake, but it can read this
            await socket.prepare(request)
            await socket.close(
                code=CloseCode.NO_KEY if self._access.resident else CloseCode.SIGNED_OUT
            )
            return socket
        actor = holder.actor
        if cookie_hash:
            self._set_cookie(socket, request.cookies[COOKIE])
        if self._games.pace.floods(actor.id):
            raise web.HTTPTooManyRequests
        try:
            await self._games.pace.run(actor.id, lambda: socket.prepare(request), at_once=True)
        except SpiderError:
            raise web.HTTPTooManyRequests from None
        tab = Tab(socket, self._games, self._metrics, holder, cookie_hash, _language(request))
        with self._tabs.watching(tab):
            await tab.listen(self._assets.edition)
        return socket

    async def _sender(self, request: web.Request) -> tuple[Holder | None, str | None]:
        """The player, if it is one, and the hash of their cookie."""
        if self._access.resident:
            known = self._access.knows_key(request.query.get("key", ""))
            return Holder(self._access.resident) if known else None, None
        if COOKIE not in request.cookies:
            return None, None
        cookie_hash = hashed(request.cookies[COOKIE])
        return await self._games.browsing.holder(cookie_hash), cookie_hash

    def _check_origin(self, request: web.Request) -> None:
        if not self._access.knows_origin(request):
            self._explain_mismatch(request, hdrs.ORIGIN)
            raise web.HTTPForbidden

    def _explain_mismatch(self, request: web.Request, header: str) -> None:
        self._explain_once(
            header,
            f"A browser was refused, as its {header} ({request.headers.get(header)!r:.80}) does "
            "not match WEB_URL. If that was you, make WEB_URL the address that you opened, and "
            "have the proxy pass Host on.",
        )

    def _explain_once(self, header: str, explanation: str) -> None:
        """It may be a stranger's probe, but it may be the host's own first try."""
        if self._access.address and header not in self._explained:
            self._explained.add(header)
            log.warning("%s", explanation)


def _language(request: web.Request) -> Language:
    return find(*accepted(request.headers.get(hdrs.ACCEPT_LANGUAGE, "")))
