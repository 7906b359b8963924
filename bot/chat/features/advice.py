"""What can cost a round its ranking: Hint, Auto, "Can I still win?" and a secret number."""

from contextlib import suppress
from dataclasses import replace

from bot.chat import panels
from bot.chat.controls import Control, Verb, on
from bot.chat.feature import Feature
from bot.chat.reply import UNDELIVERED
from bot.chat.visit import Visit
from bot.games.actions import Action, AskHint, AskSolver, PlayHint, RevealNumber, Rewind, Target
from bot.games.errors import StorageError
from bot.games.limits import STEPS_IN_A_ROUND
from bot.games.table import Table
from bot.words import board as words
from bot.words import commands
from bot.words.reasons import say
from engine.errors import SpiderError
from render.language import Sense

feature = Feature()


@feature.command("hint", commands.HINT)
async def hint(visit: Visit) -> None:
    await _hint(visit, AskHint(), None)


@feature.command("auto", commands.AUTO)
async def auto(visit: Visit) -> None:
    await _auto(visit, PlayHint(), None)


@feature.command("solve", commands.SOLVE)
async def solve(visit: Visit) -> None:
    await ask_solver(visit, AskSolver(), None)


@feature.tap(Verb.HINT)
async def tap_hint(visit: Visit, control: Control) -> None:
    await _hint(visit, AskHint(sure=control.flag(0)), control.seen)


@feature.tap(Verb.AUTO)
async def tap_auto(visit: Visit, control: Control) -> None:
    await _auto(visit, PlayHint(sure=control.flag(0), whole=control.flag(1)), control.seen)


@feature.tap(Verb.SOLVE)
async def tap_solve(visit: Visit, control: Control) -> None:
    await ask_solver(visit, AskSolver(sure=control.flag(0)), control.seen)


@feature.tap(Verb.REVEAL)
async def tap_reveal(visit: Visit, control: Control) -> None:
    table = await visit.games.act(visit.actor, RevealNumber(control.flag(0)), control.seen)
    await _answer(visit, table, words.SHOW_ANYWAY, on(table, Verb.REVEAL, True))


@feature.tap(Verb.REWIND)
async def tap_rewind(visit: Visit, control: Control) -> None:
    rewind = Rewind(control.arg(0, range(1, STEPS_IN_A_ROUND + 1)))
    table = await visit.games.act(visit.actor, rewind, control.seen)
    await visit.show(table)
    if not (table.stale or (table.company and table.company.motion)):
        # An interaction is saved once, and the undo has used this one.
        visit.actor = replace(visit.actor, interaction=None)
        await ask_solver(visit, AskSolver(), table.seen)


async def _hint(visit: Visit, action: AskHint, target: Target) -> None:
    table = await visit.games.act(visit.actor, action, target)
    await _answer(visit, table, words.HINT_ANYWAY, on(table, Verb.HINT, True))


async def _auto(visit: Visit, action: PlayHint, target: Target) -> None:
    table = await visit.games.act(visit.actor, action, target)
    await _answer(visit, table, words.AUTO_ANYWAY, on(table, Verb.AUTO, True, action.whole))


async def ask_solver(visit: Visit, action: Action, target: Target) -> None:
    meanwhile: list[Table] = []

    async def waiting(table: Table) -> None:
        meanwhile.append(table)
        await visit.show(table)

    try:
        table = await visit.games.act(visit.actor, action, target, waiting)
    except Exception:
        if meanwhile:
            await _stop_looking(visit, meanwhile[0])
        raise
    await _answer(visit, table, words.ASK_ANYWAY, on(table, Verb.SOLVE, True))


async def _stop_looking(visit: Visit, shown: Table) -> None:
    """Whatever went wrong, the board must not go on saying that the solver is looking."""
    table = replace(shown, notices=())
    with suppress(SpiderError, StorageError):
        table = await visit.games.look(visit.actor, shown.id)
    with suppress(*UNDELIVERED):
        await visit.show(table)


async def _answer(visit: Visit, table: Table, anyway: Sense, agreed: Control) -> None:
    if table.question:
        rows = panels.confirm(table, words.KEEP_RANKING, anyway(), agreed)
        await visit.show(table, rows, say(table.question))
    else:
        await visit.show(table)
