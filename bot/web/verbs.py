"""What each request from the page does. All of it is the use cases that chat has."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.games import actions
from bot.games.actions import Action
from bot.games.codes import Refusal
from bot.games.dealing import Order
from bot.games.errors import NoRoundError
from bot.games.limits import STEPS_IN_A_ROUND
from bot.games.playing import Waiting
from bot.games.service import Games
from bot.games.table import Table
from bot.model.players import Actor
from bot.model.rounds import NO_BOARD
from bot.web import review_sheets, sheets
from bot.web.asking import Asked, Json
from bot.web.blocks import ask
from bot.words import board, review
from bot.words.languages import LANGUAGES, in_language
from bot.words.reasons import say
from engine.cards import MODES
from engine.deals import read_deal_number
from engine.grades import Grade
from engine.moves import DRAW
from engine.requests import Wish
from engine.view import COLUMNS
from render.language import Sense
from render.naming import MODE
from render.scene import THEMES

_COLUMN = range(COLUMNS)
_SIZE = range(1, 105)
_PAGE = range(10**6)
_ROUNDS_A_PAGE = 8
_GRADES = {str(grade): grade for grade in Grade}


class Served(NamedTuple):
    table: Table | None = None
    sheet: Json | None = None


@dataclass(frozen=True)
class Errand:
    games: Games
    actor: Actor
    asked: Asked
    waiting: Waiting
    signed_in: bool
    browsers_language: str

    async def act(self, action: Action) -> Served:
        return Served(await self.games.act(self.actor, action, self.asked.seen, self.waiting))

    async def look(self, *, points: bool = False) -> Table:
        return await self.games.look(self.actor, self.asked.round, points=points)


async def _look(errand: Errand) -> Served:
    if errand.asked.has("round"):
        return Served(await errand.look())
    try:
        return Served(await errand.games.look(errand.actor))
    except NoRoundError as error:
        if error.reason.code is not Refusal.NO_ROUND:
            raise
    return Served(await errand.games.dealing.deal(errand.actor, Order(), NO_BOARD))


async def _move(errand: Errand) -> Served:
    """The page sends an illegal move too, to hear why it is."""
    asked = errand.asked
    source, size = asked.number("source", _COLUMN), asked.number("size", _SIZE)
    if asked.flag("pile"):
        return await errand.act(actions.PlayPile(source, asked.number("target", _COLUMN), size))
    target = asked.number("target", _COLUMN) if asked.has("target") else None
    return await errand.act(actions.PlaySteps((Wish(source, target, size),)))


async def _restart(errand: Errand) -> Served:
    table, label = await errand.look(), board.RESTART()
    agreed = ask("go", table, point=actions.RESTART.point)
    return Served(
        table, sheets.confirm(label, board.ASK_RESTART(), board.KEEP_PLAYING, label, agreed)
    )


async def _hint(errand: Errand) -> Served:
    served = await errand.act(actions.AskHint(errand.asked.flag("sure")))
    return _asking_first(served, "hint", board.HINT, board.HINT_ANYWAY)


async def _auto(errand: Errand) -> Served:
    whole = errand.asked.flag("whole")
    served = await errand.act(actions.PlayHint(errand.asked.flag("sure"), whole))
    return _asking_first(served, "auto", board.AUTO, board.AUTO_ANYWAY, whole=whole)


async def _solve(errand: Errand) -> Served:
    served = await errand.act(actions.AskSolver(errand.asked.flag("sure")))
    return _asking_first(served, "solve", board.SOLVE, board.ASK_ANYWAY)


async def _reveal(errand: Errand) -> Served:
    served = await errand.act(actions.RevealNumber(errand.asked.flag("sure")))
    return _asking_first(served, "reveal", board.SHOW_NUMBER, board.SHOW_ANYWAY)


async def _rewind(errand: Errand) -> Served:
    games, actor = errand.games, errand.actor
    back = actions.Rewind(errand.asked.number("moves", range(1, STEPS_IN_A_ROUND + 1)))
    table = await games.act(actor, back, errand.asked.seen)
    if table.stale:
        return Served(table)
    return Served(await games.act(actor, actions.AskSolver(), table.seen, errand.waiting))


def _asking_first(served: Served, verb: str, title: Sense, anyway: Sense, **more: bool) -> Served:
    table = served.table
    if table is None or table.question is None:
        return served
    agreed, question = ask(verb, table, sure=True, **more), say(table.question)
    return Served(table, sheets.confirm(title(), question, board.KEEP_RANKING, anyway(), agreed))


async def _new(errand: Errand) -> Served:
    table = await errand.look()
    cost = await errand.games.dealing.cost_of_leaving(errand.actor, table.id)
    return Served(table, sheets.new_deal(table, cost))


async def _deal(errand: Errand) -> Served:
    asked = errand.asked
    suits, number = asked.number("suits", MODES), asked.text("number").strip()
    difficulty = asked.text("difficulty", ("", sheets.WINNABLE, *_GRADES))
    order = Order(
        suits,
        read_deal_number(number) if number else None,
        asked.flag("private") if asked.has("private") else None,
        winnable=difficulty == sheets.WINNABLE,
        grade=_GRADES.get(difficulty),
    )
    seen = asked.seen if asked.has("round") else NO_BOARD
    table = await errand.games.dealing.deal(errand.actor, order, seen)
    if table.question is None:
        return Served(table)
    leave = board.DEAL_CHOSEN if order.number else board.DEAL_NEW
    label, question = leave(number=order.number, mode=MODE(suits)), say(table.question)
    agreed = ask(
        "deal", table, suits=suits, number=number, difficulty=difficulty, private=order.private
    )
    return Served(
        table, sheets.confirm(board.NEW_DEAL(), question, board.KEEP_PLAYING, label, agreed)
    )


async def _more(errand: Errand) -> Served:
    return Served(sheet=sheets.more(await errand.look(), signed_in=errand.signed_in))


async def _points(errand: Errand) -> Served:
    return Served(sheet=sheets.points(await errand.look(points=True)))


async def _settings(errand: Errand) -> Served:
    table = await errand.look()
    with in_language(table.preferences.language, errand.browsers_language):
        return Served(table, sheets.looks(table))


async def _set(errand: Errand) -> Served:
    asked, profiles = errand.asked, errand.games.profiles
    if asked.has("theme"):
        await profiles.set(errand.actor, theme=asked.text("theme", THEMES))
    elif asked.has("language"):
        await profiles.set(errand.actor, language=asked.text("language", ("", *LANGUAGES)))
    else:
        await profiles.set(errand.actor, four_colour=asked.flag("fourColour"))
    return await _settings(errand)


async def _stats(errand: Errand) -> Served:
    return Served(sheet=sheets.statistics(await errand.games.records.stats(errand.actor)))


async def _rounds(errand: Errand) -> Served:
    page = errand.asked.number("page", _PAGE) if errand.asked.has("page") else 0
    size = _ROUNDS_A_PAGE
    found = await errand.games.records.history(errand.actor, size + 1, page * size)
    return Served(sheet=sheets.rounds(found[:size], page, more_follow=len(found) > size))


async def _help(errand: Errand) -> Served:
    return Served(sheet=sheets.instructions())


async def _review(errand: Errand) -> Served:
    """The round may be an old one, so its table is not shown. The page's own follows by itself."""
    asked = errand.asked
    line = asked.number("line") if asked.has("line") else None
    table, found = await errand.games.reviewing.review(
        errand.actor, asked.round, line, sure=asked.flag("sure"), waiting=errand.waiting
    )
    if found is None:
        asking = _asking_first(Served(table), "review", review.REVIEW, review.REVIEW_ANYWAY)
        return Served(sheet=asking.sheet)
    place = asked.number("place") if asked.has("place") else 0
    if 0 < place <= len(found.moments):
        return Served(sheet=review_sheets.moment_sheet(table, found, place, asked.number("step")))
    return Served(sheet=review_sheets.overview(table, found))


async def _practise(errand: Errand) -> Served:
    asked, begin = errand.asked, errand.games.practice.begin
    return Served(
        await begin(errand.actor, asked.round, asked.number("line"), asked.number("move"))
    )


async def _end_practice(errand: Errand) -> Served:
    return Served(await errand.games.practice.leave(errand.actor))


async def _sign_out(errand: Errand) -> Served:
    await errand.games.browsing.sign_out(errand.actor.id)
    return Served()


Handler = Callable[[Errand], Awaitable[Served]]

STEPS: dict[str, Handler] = {
    "move": _move,
    "draw": lambda errand: errand.act(actions.PlaySteps((DRAW,))),
    "undo": lambda errand: errand.act(actions.Undo()),
    "redo": lambda errand: errand.act(actions.Redo()),
}
"""These come thick and fast, and can only change a round that is there."""

VERBS: dict[str, Handler] = {
    **STEPS,
    "finish": lambda errand: errand.act(actions.PlayFinish()),
    "undo-draw": lambda errand: errand.act(actions.UndoDraw()),
    "go": lambda errand: errand.act(actions.GoTo(errand.asked.number("point"))),
    "mark": lambda errand: errand.act(actions.SetMark()),
    "look": _look,
    "restart": _restart,
    "hint": _hint,
    "auto": _auto,
    "solve": _solve,
    "reveal": _reveal,
    "rewind": _rewind,
    "new": _new,
    "deal": _deal,
    "more": _more,
    "points": _points,
    "settings": _settings,
    "set": _set,
    "stats": _stats,
    "rounds": _rounds,
    "help": _help,
    "review": _review,
    "practise": _practise,
    "end-practice": _end_practice,
    "sign-out": _sign_out,
}
