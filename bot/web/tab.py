"""One open table: its WebSocket, its requests, and keeping it up to date."""

import asyncio
import json
import logging
import time
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from enum import IntEnum
from typing import Any

from aiohttp import WSMessage, WSMsgType, web

from bot.games.codes import Refusal
from bot.games.errors import BusyError, NoRoundError, StorageError
from bot.games.limits import ACTIONS_AT_ONCE
from bot.games.round.actions import KeepTime
from bot.games.round.table import Table
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.model.players import Actor
from bot.model.tabs import Holder, TabState
from bot.screens.controls import Verb
from bot.screens.deals import offer_a_deal
from bot.web.context import NotOnThisBoardError, ShowSearching, WebContext, verb_of
from bot.web.drawing import sheet
from bot.web.requests import Json, MalformedError, PageRequest
from bot.web.sight import Sight
from bot.web.vocabulary import vocabulary
from bot.words import board, refusals
from bot.words import web as words
from bot.words.languages import Language
from bot.words.reasons import say
from engine.errors import SpiderError
from render.language import speaking

log = logging.getLogger(__name__)
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

# These come thick and fast. Their cookie is checked twice a second, with no query of their own.
_STEPS = (Verb.MOVE, Verb.DRAW, Verb.UNDO, Verb.REDO)
# Finding one of these can take seconds, in which the player may think better of it.
_DEALS = (Verb.DEAL, Verb.DAILY)


class CloseCode(IntEnum):
    """Why a socket is closed. After any code below 4000, the page connects again."""

    FLOODING = 1008
    RESTARTING = 1012
    SIGNED_OUT = 4401
    NO_KEY = 4403
    ERASED = 4410
    TOO_MANY_TABS = 4429


class _SignedOutError(Exception):
    pass


class Tab:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        games: Games,
        metrics: Metrics,
        holder: Holder,
        cookie_hash: str | None,
        browsers_language: Language,
    ) -> None:
        """Only this machine's own player has no cookie."""
        self._socket, self._games, self._metrics = socket, games, metrics
        self._holder, self._cookie_hash = holder, cookie_hash
        self._sight = Sight(browsers_language)
        self._tasks: set[asyncio.Task[None]] = set()
        self._dealing: dict[int | None, asyncio.Timeout] = {}
        """By a request's id, what calls it off."""
        self._searching: dict[asyncio.Timeout, str] = {}
        """What calls a search off, and the table at which it was asked for."""
        self._tab_state: TabState | None = None
        self._revision: int | None = None
        self._hidden = self._erasing = False
        self._has_asked = False
        """Until the page has said which table it wants, it is sent none."""
        self._clock = asyncio.Lock()

    @property
    def actor(self) -> Actor:
        return self._holder.actor

    @property
    def followed(self) -> int | None:
        return self._sight.followed

    async def listen(self, edition: str) -> None:
        """Until the socket closes. A step that is under way then is still saved."""
        await self._send({"edition": edition, "words": vocabulary(self._sight.language)})
        async for message in self._socket:
            if self._games.pace.floods(self.actor.id):
                await self._close(CloseCode.FLOODING)
            elif message.type is WSMsgType.TEXT:
                # Each has a task of its own, so that the player can go on while the solver looks.
                with speaking(self._sight.language.catalogue):
                    self._start(self._answer(PageRequest(message.data)))
            elif message.type in (WSMsgType.PING, WSMsgType.PONG):
                self._start(self._answer_heartbeat(message))
            else:
                break
            if len(self._tasks) >= ACTIONS_AT_ONCE:
                await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
        if self._tasks:
            await asyncio.wait(self._tasks)

    def compare(self, tab_state: TabState | None, revisions: Mapping[int, int], now: int) -> None:
        """Catch up with what has been done elsewhere."""
        if self._cookie_hash and not (tab_state and self._cookie_hash in tab_state.passes):
            if not self._erasing:
                self.part(CloseCode.SIGNED_OUT)
            return
        busy = len(self._tasks) > len(self._searching)
        if tab_state is None or self._hidden or busy or not self._has_asked:
            return
        sight, revision = self._sight, revisions.get(self.followed or 0)
        before, self._tab_state = self._tab_state, tab_state
        moved_on = before is None or tab_state.seen != before.seen
        due = sight.changes_at is not None and sight.changes_at <= now
        played_on = self.followed and (revision != self._revision or due)
        if sight.follows_chat and moved_on and tab_state.seen not in (sight.seen, sight.left):
            self._start(self._refresh(follow=True))
        elif not before or tab_state.settings != before.settings or played_on:
            self._start(self._refresh(follow=False))
        self._revision = revision

    def part(self, why: CloseCode) -> None:
        if not self._socket.closed:
            self._start(self._close(why))

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _close(self, why: CloseCode) -> None:
        await self._socket.close(code=why, drain=False)

    def _context(self, waiting: ShowSearching | None = None) -> WebContext:
        context = WebContext(self._games, self._holder, self._sight.browsers_language.code, waiting)
        context.on_own_machine = self._cookie_hash is None
        return context

    async def _refresh(self, *, follow: bool) -> None:
        sight, subject = self._sight, self._sight.subject
        try:
            await self._check_cookie()
            context = self._context()
            with speaking(sight.language.catalogue):
                if follow or (sight.follows_chat and not sight.over):
                    # With no round named, looking changes nothing: commands act on that one.
                    context.table = await self._games.look(self.actor)
                else:
                    await sight.look_again(context)
                # The player may turn to another table at any pause.
                news = await self._tell(context, only_news=True) if sight.subject == subject else {}
                if news and ("table" not in news or news["table"]["round"] == sight.subject):
                    await self._send(news)
        except _SignedOutError:
            await self._close(CloseCode.SIGNED_OUT)
        except SpiderError:
            pass
        except StorageError:
            self._tab_state = None

    async def _check_cookie(self) -> None:
        """It also takes up a new name, which the old one would otherwise overwrite."""
        if self._cookie_hash:
            holder = await self._games.browsing.holder(self._cookie_hash)
            if holder is None:
                raise _SignedOutError
            self._holder = holder

    async def _answer(self, asked: PageRequest) -> None:
        started, kind, pace = time.monotonic(), "web", self._games.pace

        async def act() -> None:
            nonlocal kind
            verb = verb_of(asked)
            kind = f"web {verb}"
            await self._serve(verb, asked)

        try:
            if asked.flag("ping") or asked.has("cancel"):
                await pace.run(self.actor.id, lambda: self._answer_at_once(asked), at_once=True)
                return
            if asked.has("hidden"):
                await pace.run(self.actor.id, lambda: self._hide(hidden=asked.flag("hidden")))
                return
            await pace.run(self.actor.id, act)
        except _SignedOutError:
            await self._close(CloseCode.SIGNED_OUT)
            return
        except Exception as error:
            answer: Json = {"refusal": self._explain(error, kind)}
            if isinstance(error, NoRoundError) and not self._sight.subject:
                answer["sheet"] = sheet(offer_a_deal(self.actor.id, board.HOW_MANY_SUITS()))
            await self._send({"id": asked.serial, **answer})
        self._metrics.answered(kind, time.monotonic() - started)

    async def _answer_at_once(self, asked: PageRequest) -> None:
        if asked.flag("ping"):
            await self._send({})
        elif dealing := self._dealing.get(asked.number("cancel")):
            _call_off(dealing)

    async def _answer_heartbeat(self, message: WSMessage) -> None:
        """The protocol's own pings count as actions too, or a flood of them would go unseen."""

        async def pong() -> None:
            if message.type is WSMsgType.PING:
                await self._socket.pong(message.data)

        with suppress(SpiderError, ConnectionError):
            await self._games.pace.run(self.actor.id, pong, at_once=True)

    async def _hide(self, *, hidden: bool) -> None:
        """A hidden tab is not told of its own pause, so it knows to end it when it is back."""
        sight = self._sight
        async with self._clock:
            self._hidden = hidden
            if not (sight.seen and sight.can_pause):
                return
            context = self._context()
            if hidden:
                await self._games.act(self.actor, KeepTime(paused=True), sight.seen)
            else:
                await context.look(unpause=not sight.paused)
                await self._send(await self._tell(context))

    async def _serve(self, verb: str, asked: PageRequest) -> None:
        sight, self._has_asked = self._sight, True

        async def waiting(so_far: WebContext, searched: Table) -> None:
            notice = " ".join(map(say, searched.news.notices))
            await self._send({"id": asked.serial, "waiting": notice, **await self._tell(so_far)})
            self._searching[limit] = sight.subject

        context = self._context(waiting)
        try:
            async with asyncio.timeout(None) as limit:
                if verb in _DEALS:
                    self._dealing[asked.serial] = limit
                if verb not in _STEPS:
                    await self._check_cookie()
                    context.holder, context.actor = self._holder, self.actor
                if not sight.subject:  # until there is a table, only the browser's is known
                    context.speak(await self._games.profiles.language(self.actor.id))
                self._erasing = verb == Verb.ERASE
                await context.answer(verb, asked, sight.board)
        except TimeoutError:
            if not limit.expired():
                raise
            if limit in self._searching:  # its request has had an answer
                return
            context = self._context()
        finally:
            self._erasing = False
            self._dealing.pop(asked.serial, None)
            self._searching.pop(limit, None)
        if context.erased and self._cookie_hash:
            await self._close(CloseCode.ERASED)
            return
        if context.erased or not (sight.subject or context.has_answer):
            await context.look()
        elif not (context.table or context.study or context.bare):
            await sight.look_again(context)
        await self._send({"id": asked.serial, **await self._tell(context)})

    async def _tell(self, context: WebContext, *, only_news: bool = False) -> Json:
        """A search that was asked for at another table would only bring that one back."""
        message = await self._sight.message(context, only_news=only_news)
        for search, subject in self._searching.items():
            if subject != self._sight.subject:
                _call_off(search)
        return message

    def _explain(self, error: Exception, kind: str) -> str:
        if isinstance(error, NotOnThisBoardError):
            return str(error)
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

    async def _send(self, message: Json) -> None:
        with suppress(ConnectionError):  # the page asks for its table when it is back
            await self._socket.send_str(_encode(message))


def _call_off(request: asyncio.Timeout) -> None:
    if not request.expired():
        request.reschedule(0)
