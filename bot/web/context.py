"""One request from the page. All but a dragged move is answered by the screens that chat has."""

from collections.abc import Awaitable, Callable

from bot.games.codes import Refusal
from bot.games.errors import NoRoundError
from bot.games.round import actions
from bot.games.round.dealing import Order
from bot.games.round.table import Table
from bot.games.service import Games
from bot.model.players import Actor
from bot.model.rounds import NO_BOARD
from bot.screens.context import Context
from bot.screens.controls import Control, Verb
from bot.screens.routes import SCREENS
from bot.screens.screen import Screen
from bot.web.requests import MalformedError, PageRequest
from engine.requests import Wish
from engine.view import COLUMNS

_LOOK = "look"
_COLUMN = range(COLUMNS)
_SIZE = range(1, 105)


class WebContext(Context):
    """It gathers the answer, which is sent as one message."""

    def __init__(
        self,
        games: Games,
        actor: Actor,
        asked: PageRequest,
        locale: str,
        waiting: Callable[[Table | None, Table], Awaitable[None]],
    ) -> None:
        """`waiting` gets the table that has been shown so far, and one with a search's notice."""
        self.games, self.actor, self.locale = games, actor, locale
        self.fields = asked.fields()
        self.table: Table | None = None
        self.screen: Screen | None = None
        self._asked, self._waiting = asked, waiting

    async def show(self, screen: Screen, *, in_place: bool = True, private: bool = True) -> None:
        self.screen = screen

    async def show_table(
        self,
        table: Table,
        question: Screen | None = None,
        *,
        in_place: bool = True,
        takes_over: bool = False,
    ) -> None:
        self.table, self.screen = table, question

    async def show_waiting(self, table: Table) -> None:
        await self._waiting(self.table, table)

    async def answer(self, verb: str) -> None:
        asked = self._asked
        if verb == _LOOK:
            await self.show_table(await self._look())
        elif verb == Verb.MOVE:
            await self.play(_move(asked), asked.seen)
        else:
            subject, revision = asked.seen if asked.has("round") else NO_BOARD
            custom_id = f"{verb}:{self.actor.id}:{subject}:{revision}:{asked.text('args')}"
            await SCREENS.answer(self, Control.parse(custom_id))

    async def _look(self) -> Table:
        try:
            return await self.games.look(self.actor)
        except NoRoundError as error:
            if error.reason.code is not Refusal.NO_ROUND:
                raise
        return await self.games.dealing.deal(self.actor, Order(), NO_BOARD)


def verb_of(asked: PageRequest) -> str:
    verb = asked.text("do")
    if verb not in SCREENS and verb not in (_LOOK, Verb.MOVE):
        raise MalformedError("do")
    return verb


def _move(asked: PageRequest) -> actions.Action:
    """The page sends an illegal move too, to hear why it is."""
    source, size = asked.number("source", _COLUMN), asked.number("size", _SIZE)
    if asked.flag("pile"):
        return actions.PlayPile(source, asked.number("target", _COLUMN), size)
    target = asked.number("target", _COLUMN) if asked.has("target") else None
    return actions.PlaySteps((Wish(source, target, size),))
