"""What can cost a round its ranking: Hint, Auto, "Can I still win?" and its secret number."""

from dataclasses import replace

from bot.games.actions import Action, AskHint, AskSolver, PlayHint, RevealNumber, Rewind, Target
from bot.games.limits import STEPS_IN_A_ROUND
from bot.games.table import Table
from bot.screens.controls import Control, Verb, on
from bot.screens.screen import Button, Buttons, Screen, confirm
from bot.screens.visit import Taps, Visit
from bot.words import board as words
from bot.words.reasons import say
from render.language import Sense

taps: Taps[Visit] = Taps()


@taps.on(Verb.HINT)
async def tap_hint(visit: Visit, control: Control) -> None:
    await hint(visit, AskHint(sure=control.flag(0)), control.seen)


@taps.on(Verb.AUTO)
async def tap_auto(visit: Visit, control: Control) -> None:
    await auto(visit, PlayHint(sure=control.flag(0), whole=control.flag(1)), control.seen)


@taps.on(Verb.SOLVE)
async def tap_solve(visit: Visit, control: Control) -> None:
    await ask_solver(visit, AskSolver(sure=control.flag(0)), control.seen)


@taps.on(Verb.REVEAL)
async def tap_reveal(visit: Visit, control: Control) -> None:
    table = await visit.games.act(visit.actor, RevealNumber(control.flag(0)), control.seen)
    question = ask_first(table, words.SHOW_NUMBER, words.SHOW_ANYWAY, on(table, Verb.REVEAL, True))
    await visit.show_table(table, question)


@taps.on(Verb.REWIND)
async def tap_rewind(visit: Visit, control: Control) -> None:
    rewind = Rewind(control.arg(0, range(1, STEPS_IN_A_ROUND + 1)))
    table = await visit.games.act(visit.actor, rewind, control.seen)
    await visit.show_table(table)
    if not (table.news.stale or (table.company and table.company.motion)):
        # An interaction is saved once, and the undo has used this one.
        visit.actor = replace(visit.actor, interaction=None)
        await ask_solver(visit, AskSolver(), table.seen)


async def hint(visit: Visit, action: AskHint, target: Target) -> None:
    table = await visit.games.act(visit.actor, action, target)
    question = ask_first(table, words.HINT, words.HINT_ANYWAY, on(table, Verb.HINT, True))
    await visit.show_table(table, question)


async def auto(visit: Visit, action: PlayHint, target: Target) -> None:
    table = await visit.games.act(visit.actor, action, target)
    agreed = on(table, Verb.AUTO, True, action.whole)
    await visit.show_table(table, ask_first(table, words.AUTO, words.AUTO_ANYWAY, agreed))


async def ask_solver(visit: Visit, action: Action, target: Target) -> None:
    table = await visit.games.act(visit.actor, action, target, visit.show_waiting)
    question = ask_first(table, words.SOLVE, words.ASK_ANYWAY, on(table, Verb.SOLVE, True))
    await visit.show_table(table, question)


def ask_first(table: Table, title: Sense, anyway: Sense, agreed: Control) -> Screen | None:
    """The table's question, if it has one: whether to give up the ranking."""
    if table.news.question is None:
        return None
    keep = Button(words.KEEP_RANKING(), on(table, Verb.BACK))
    return confirm(title(), say(table.news.question), keep, anyway(), agreed)


def solve_buttons(table: Table) -> Buttons:
    if table.in_contest:
        return []
    return [Button(words.SOLVE(), on(table, Verb.SOLVE), on=not table.over)]


def reveal_buttons(table: Table) -> Buttons:
    secret = table.number is None and not table.in_contest
    return [Button(words.SHOW_NUMBER(), on(table, Verb.REVEAL))] if secret else []
