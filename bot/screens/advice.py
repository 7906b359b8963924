"""What can cost a round its ranking: Hint, Auto, "Can I still win?" and its secret number."""

from dataclasses import replace

from bot.games.limits import STEPS_IN_A_ROUND
from bot.games.round.actions import (
    Action,
    AskHint,
    AskSolver,
    PlayHint,
    RevealNumber,
    Rewind,
    Target,
)
from bot.games.round.table import Table
from bot.screens.context import Context, Taps
from bot.screens.controls import Control, Verb, on
from bot.screens.screen import Button, Buttons, Screen, confirm
from bot.words import board as words
from bot.words.reasons import say
from render.language import Sense

taps: Taps[Context] = Taps()


@taps.on(Verb.HINT)
async def tap_hint(context: Context, control: Control) -> None:
    await hint(context, AskHint(sure=control.flag(0)), control.seen)


@taps.on(Verb.AUTO)
async def tap_auto(context: Context, control: Control) -> None:
    await auto(context, PlayHint(sure=control.flag(0), whole=control.flag(1)), control.seen)


@taps.on(Verb.SOLVE)
async def tap_solve(context: Context, control: Control) -> None:
    await ask_solver(context, AskSolver(sure=control.flag(0)), control.seen)


@taps.on(Verb.REVEAL)
async def tap_reveal(context: Context, control: Control) -> None:
    table = await context.games.act(context.actor, RevealNumber(control.flag(0)), control.seen)
    question = ask_first(table, words.SHOW_NUMBER, words.SHOW_ANYWAY, on(table, Verb.REVEAL, True))
    await context.show_table(table, question)


@taps.on(Verb.REWIND)
async def tap_rewind(context: Context, control: Control) -> None:
    rewind = Rewind(control.arg(0, range(1, STEPS_IN_A_ROUND + 1)))
    table = await context.games.act(context.actor, rewind, control.seen)
    await context.show_table(table)
    if not (table.news.stale or (table.company and table.company.motion)):
        # An interaction is saved once, and the undo has used this one.
        context.actor = replace(context.actor, interaction=None)
        await ask_solver(context, AskSolver(), table.seen)


async def hint(context: Context, action: AskHint, target: Target) -> None:
    table = await context.games.act(context.actor, action, target)
    question = ask_first(table, words.HINT, words.HINT_ANYWAY, on(table, Verb.HINT, True))
    await context.show_table(table, question)


async def auto(context: Context, action: PlayHint, target: Target) -> None:
    table = await context.games.act(context.actor, action, target)
    agreed = on(table, Verb.AUTO, True, action.whole)
    await context.show_table(table, ask_first(table, words.AUTO, words.AUTO_ANYWAY, agreed))


async def ask_solver(context: Context, action: Action, target: Target) -> None:
    table = await context.games.act(context.actor, action, target, context.show_waiting)
    question = ask_first(table, words.SOLVE, words.ASK_ANYWAY, on(table, Verb.SOLVE, True))
    await context.show_table(table, question)


def ask_first(table: Table, title: Sense, anyway: Sense, agreed: Control) -> Screen | None:
    """The table's question, if it has one: whether to give up the ranking, or a personal best."""
    if table.news.question is None:
        return None
    keep = Button(
        (words.KEEP_RANKING if table.ranks else words.KEEP_PLAYING)(), on(table, Verb.BACK)
    )
    return confirm(title(), say(table.news.question), keep, anyway(), agreed)


def solve_buttons(table: Table) -> Buttons:
    if table.in_contest:
        return []
    return [Button(words.SOLVE(), on(table, Verb.SOLVE), on=not table.over)]


def reveal_buttons(table: Table) -> Buttons:
    secret = table.number is None and not table.in_contest
    return [Button(words.SHOW_NUMBER(), on(table, Verb.REVEAL))] if secret else []
