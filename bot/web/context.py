"""One request from the page. All but a dragged move is answered by screens."""

from collections.abc import Awaitable, Callable

from bot.games.codes import Refusal
from bot.games.errors import NoRoundError, refused
from bot.games.round import actions
from bot.games.round.table import Table
from bot.games.service import Games
from bot.model.rounds import NO_BOARD, Seen
from bot.model.tabs import Holder
from bot.screens.context import Context
from bot.screens.controls import Control, Verb
from bot.screens.deals import first_deal
from bot.screens.routes import IN_BROWSER
from bot.screens.screen import Board, Screen
from bot.web.requests import LOOK, MalformedError, PageRequest
from bot.web.table import legal
from bot.words import browser_menu
from engine.codes import Why
from engine.errors import IllegalError, SpiderError
from engine.moves import DRAW
from engine.piles import PileMove, pile_moves, sequence_length
from engine.reasons import because
from engine.refusals import check
from engine.requests import Wish, resolve
from engine.view import COLUMNS, View

_COLUMN = range(COLUMNS)
_SIZE = range(1, 105)
_PLAYING = (Verb.MOVE, Verb.DRAW, Verb.UNDO, Verb.REDO, Verb.HINT, Verb.AUTO)

ShowSearching = Callable[["WebContext", Table], Awaitable[None]]
"""Gets what has been shown so far, and a table with a search's notice."""


class NotOnThisBoardError(Exception):
    """A puzzle or a review does not allow it. The message is for the player."""


class WebContext(Context):
    """It gathers the answer, which is sent as one message."""

    def __init__(
        self, games: Games, holder: Holder, locale: str, waiting: ShowSearching | None
    ) -> None:
        self.games, self.holder, self.actor, self.locale = games, holder, holder.actor, locale
        self.table: Table | None = None
        self.study: Screen | None = None
        """A screen with a `Board`, which takes the table's place."""
        self.screen: Screen | None = None
        self.bare = False
        """There is no table to show."""
        self.erased = False
        self._waiting = waiting

    @property
    def has_answer(self) -> bool:
        return bool(self.table or self.study or self.screen)

    async def show(self, screen: Screen, *, in_place: bool = True, private: bool = True) -> None:
        if screen.board:
            self.table, self.study, self.screen = None, screen, None
        else:
            self.screen = screen

    async def show_table(
        self,
        table: Table,
        question: Screen | None = None,
        *,
        in_place: bool = True,
        takes_over: bool = False,
    ) -> None:
        self.table, self.study, self.screen = table, None, question

    async def show_waiting(self, table: Table) -> None:
        if self._waiting:
            await self._waiting(self, table)

    async def erase(self) -> None:
        await super().erase()
        self.erased = True

    async def answer(self, verb: str, asked: PageRequest, board: Board | None) -> None:
        """`board` is the puzzle's or the review's that the page shows, if it shows one."""
        self.fields = asked.fields()
        try:
            await self._route(verb, asked, board)
        except SpiderError as error:
            # What a page showed before it was reloaded may be gone.
            if not (asked.flag("resumed") and verb != LOOK) and not _has_none(error):
                raise
            await self.look()

    async def look(self, *, unpause: bool = False) -> None:
        """Show the player's round or, if they have none yet, ask what to deal."""
        try:
            table = await self.games.look(self.actor)
        except NoRoundError as error:
            if not _has_none(error):
                raise
            self.bare = True
            await self.show(first_deal(self.actor.id))
            return
        if table.paused and unpause:
            table = await self.games.act(self.actor, actions.KeepTime(), table.seen)
        await self.show_table(table)

    async def tap(self, control: Control) -> None:
        await IN_BROWSER.answer(self, control)

    async def _route(self, verb: str, asked: PageRequest, board: Board | None) -> None:
        seen = asked.seen if asked.has("round") and not asked.in_study else NO_BOARD
        if verb == LOOK:
            await self.look(unpause=asked.flag("unpause"))
        elif asked.in_study and verb in _PLAYING:
            await (self.tap(_on_board(board, verb, asked)) if board else self.look())
        elif verb == Verb.MOVE:
            await self._move(asked, seen)
        else:
            custom_id = f"{verb}:{self.actor.id}:{seen.round}:{seen.revision}:{asked.text('args')}"
            await self.tap(Control.parse(custom_id))

    async def _move(self, asked: PageRequest, seen: Seen) -> None:
        """The page sends an illegal move too, to hear why it is."""
        (source, target, size), pile = _cards(asked), asked.flag("pile")
        if target is None:  # the engine's own choice of a place would be help
            view = (await self.games.look(self.actor, seen.round)).view
            places = legal(view, [*view.card_moves, *pile_moves(view)])
            if best := next((m for m in places if (m.source, m.size) == (source, size)), None):
                target, pile = best.target, best.pile
        action: actions.Action = actions.PlaySteps((Wish(source, target, size),))
        if pile and target is not None:
            action = actions.PlayPile(source, target, size)
        try:
            await self.play(action, seen)
        except SpiderError as error:
            if error.reason.code in (Why.ONLY_CARD, Why.ONLY_RUN, Refusal.NO_PILE_MOVE):
                view = (await self.games.look(self.actor, seen.round)).view
                _check_pile(view, source, target, size)
            raise


def verb_of(asked: PageRequest) -> str:
    verb = asked.text("do")
    if verb not in IN_BROWSER and verb not in (LOOK, Verb.MOVE):
        raise MalformedError("do")
    return verb


def _has_none(error: SpiderError) -> bool:
    return error.reason.code is Refusal.NO_ROUND


def _on_board(board: Board, verb: str, asked: PageRequest) -> Control:
    if verb == Verb.UNDO and board.undo:
        return board.undo
    view = board.scene.view
    if verb == Verb.DRAW and board.moves and not board.rules:
        check(view, DRAW)
        return board.moves[DRAW]
    if verb == Verb.MOVE and board.moves:
        cards = _cards(asked)
        piles = (one for one in board.moves if isinstance(one, PileMove) and one[:3] == cards)
        if (move := next(piles, None) or resolve(view, Wish(*cards))) in board.moves:
            return board.moves[move]
    raise NotOnThisBoardError(board.rules or browser_menu.NOT_HERE())


def _cards(asked: PageRequest) -> tuple[int, int | None, int]:
    """A move's source, target and size. With no target, the cards go to their best place."""
    target = asked.number("target", _COLUMN) if asked.has("target") else None
    return asked.number("source", _COLUMN), target, asked.number("size", _SIZE)


def _check_pile(view: View, source: int, target: int | None, size: int) -> None:
    """A pile of mixed suits may move, so its suits are not why it could not go there."""
    pile = view.columns[source]
    if source == target or not view.movable[source] < size <= sequence_length(pile):
        return
    card = pile[-size]
    takers = [
        n for n, onto in enumerate(view.columns) if not onto or onto[-1].rank == card.rank + 1
    ]
    if target is None and not takers:
        raise IllegalError(because(Why.NO_PLACE, card=card))
    if target is not None and target not in takers:
        fits = sorted(
            p.target + 1 for p in pile_moves(view) if (p.source, p.size) == (source, size)
        )
        end = view.columns[target][-1]
        raise IllegalError(because(Why.NO_FIT, card=card, column=target + 1, end=end, fits=fits))
    # No pile move turns a card, however much room there is.
    if size < len(pile) or not view.hidden[source]:
        raise refused(Refusal.NO_PILE_MOVE)
