"""One open table: its WebSocket, and the little that is remembered of what it shows."""

import asyncio
import json
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from enum import IntEnum
from typing import Any

from aiohttp import WSMessage, WSMsgType, web

from bot.games.codes import Refusal
from bot.games.errors import BusyError, NoRoundError, StorageError
from bot.games.limits import ACTIONS_AT_ONCE
from bot.games.round.table import Table
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.model.players import Actor, Preferences
from bot.model.rounds import Seen
from bot.model.tabs import TabState
from bot.screens.controls import Verb
from bot.screens.deals import offer_a_deal
from bot.screens.screen import Screen
from bot.web.context import WebContext, verb_of
from bot.web.drawing import sheet
from bot.web.requests import Json, MalformedError, PageRequest
from bot.web.table import shown
from bot.web.vocabulary import vocabulary
from bot.words import board, refusals
from bot.words import web as words
from bot.words.languages import Language, find
from bot.words.reasons import say
from engine.errors import SpiderError
from render.language import speaking

log = logging.getLogger(__name__)
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

# These come thick and fast. Their cookie is checked twice a second, with no query of their own.
_STEPS = (Verb.MOVE, Verb.DRAW, Verb.UNDO, Verb.REDO)


class CloseCode(IntEnum):
    """Why a socket is closed. After any code below 4000, the page connects again."""

    FLOODING = 1008
    RESTARTING = 1012
    SIGNED_OUT = 4401
    NO_KEY = 4403
    TOO_MANY_TABS = 4429


class _SignedOutError(Exception):
    pass


class Tab:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        games: Games,
        metrics: Metrics,
        actor: Actor,
        cookie_hash: str | None,
        browsers_language: Language,
    ) -> None:
        """Only this machine's own player has no cookie."""
        self.actor = actor
        self._socket, self._games, self._metrics = socket, games, metrics
        self._cookie_hash = cookie_hash
        self._language = self._browsers_language = browsers_language
        self._tasks: set[asyncio.Task[None]] = set()
        self._seen: Seen | None = None
        self._preferences: Preferences | None = None
        self._tab_state: TabState | None = None

    async def listen(self, edition: str) -> None:
        """Until the socket closes. A step that is under way then is still saved."""
        await self._send({"edition": edition, "words": vocabulary(self._language)})
        async for message in self._socket:
            if self._games.pace.floods(self.actor.id):
                await self._close(CloseCode.FLOODING)
            elif message.type is WSMsgType.TEXT:
                # Each has a task of its own, so that the player can go on while the solver looks.
                with speaking(self._language.catalogue):
                    self._start(self._answer(PageRequest(message.data)))
            elif message.type in (WSMsgType.PING, WSMsgType.PONG):
                self._start(self._answer_heartbeat(message))
            else:
                break
            if len(self._tasks) >= ACTIONS_AT_ONCE:
                await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
        if self._tasks:
            await asyncio.wait(self._tasks)

    def compare(self, tab_state: TabState | None) -> None:
        """Catch up with what has been done elsewhere."""
        if self._cookie_hash and not (tab_state and self._cookie_hash in tab_state.passes):
            self.part(CloseCode.SIGNED_OUT)
        elif tab_state and tab_state != self._tab_state and not self._tasks:
            before, self._tab_state = self._tab_state, tab_state
            if not before or tab_state.seen != self._seen or tab_state.settings != before.settings:
                self._start(self._refresh())

    def part(self, why: CloseCode) -> None:
        if not self._socket.closed:
            self._start(self._close(why))

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _close(self, why: CloseCode) -> None:
        await self._socket.close(code=why, drain=False)

    async def _refresh(self) -> None:
        try:
            await self._check_cookie()
            # With no round named, looking changes nothing: it is the one that commands act on.
            table = await self._games.look(self.actor)
        except _SignedOutError:
            await self._close(CloseCode.SIGNED_OUT)
        except NoRoundError:
            pass
        except StorageError:
            self._tab_state = None
        else:
            if self._is_news(table):
                await self._send(self._message(table))

    async def _check_cookie(self) -> None:
        """It also takes up a new name, which the old one would otherwise overwrite."""
        if self._cookie_hash:
            actor = await self._games.browsing.holder(self._cookie_hash)
            if actor is None:
                raise _SignedOutError
            self.actor = actor

    async def _answer(self, asked: PageRequest) -> None:
        started, kind = time.monotonic(), "web"

        async def act() -> None:
            nonlocal kind
            verb = verb_of(asked)
            kind = f"web {verb}"
            await self._send({"id": asked.serial, **await self._serve(verb, asked)})

        try:
            if asked.flag("ping"):
                await self._games.pace.run(self.actor.id, lambda: self._send({}), at_once=True)
                return
            await self._games.pace.run(self.actor.id, act)
        except _SignedOutError:
            await self._close(CloseCode.SIGNED_OUT)
            return
        except Exception as error:
            answer: Json = {"refusal": self._explain(error, kind)}
            if isinstance(error, NoRoundError) and self._seen is None:
                answer["sheet"] = sheet(offer_a_deal(self.actor.id, board.HOW_MANY_SUITS()))
            await self._send({"id": asked.serial, **answer})
        self._metrics.answered(kind, time.monotonic() - started)

    async def _answer_heartbeat(self, message: WSMessage) -> None:
        """The protocol's own pings count as actions too, or a flood of them would go unseen."""

        async def pong() -> None:
            if message.type is WSMsgType.PING:
                await self._socket.pong(message.data)

        with suppress(SpiderError, ConnectionError):
            await self._games.pace.run(self.actor.id, pong, at_once=True)

    async def _serve(self, verb: str, asked: PageRequest) -> Json:
        async def waiting(so_far: Table | None, searched: Table) -> None:
            notice = " ".join(map(say, searched.news.notices))
            await self._send({"id": asked.serial, "waiting": notice, **self._message(so_far)})

        if verb not in _STEPS:
            await self._check_cookie()
        context = WebContext(self._games, self.actor, asked, self._browsers_language.code, waiting)
        context.can_sign_out = self._cookie_hash is not None
        await context.answer(verb)
        if context.table is None:  # a screen may have changed how the table looks
            with suppress(NoRoundError):
                context.table = await self._games.look(self.actor)
        return self._message(context.table, context.screen)

    def _explain(self, error: Exception, kind: str) -> str:
        if isinstance(error, SpiderError):
            unknown = error.reason.code is Refusal.UNKNOWN_CONTROL
            return words.UNREADABLE() if unknown else say(error.reason)
        if isinstance(error, MalformedError):
            return words.UNREADABLE()
        self._metrics.failed(kind)
        if isinstance(error, StorageError):
            log.error("%s failed. %s", kind, error)
            return refusals.BUSY() if isinstance(error, BusyError) else refusals.NO_STORAGE()
        log.error("%s failed.", kind, exc_info=error)
        return words.BROKEN()

    def _is_news(self, table: Table) -> bool:
        return (table.seen, table.preferences) != (self._seen, self._preferences)

    def _message(self, table: Table | None, screen: Screen | None = None) -> Json:
        message: Json = {"sheet": sheet(screen)} if screen else {}
        if table and (screen is None or self._is_news(table)):
            self._seen, self._preferences = table.seen, table.preferences
            language = find(table.preferences.language, self._browsers_language.code)
            if language is not self._language:
                self._language, message["words"] = language, vocabulary(language)
            with speaking(language.catalogue):
                message |= {"table": shown(table), "stale": table.news.stale}
        return message

    async def _send(self, message: Json) -> None:
        with suppress(ConnectionError):  # the page asks for its table when it is back
            await self._socket.send_str(_encode(message))
