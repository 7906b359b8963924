"""Steps that name no card: Draw, Finish, Undo, Redo, Go to and Restart."""

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.round import actions
from bot.games.round.table import Table
from bot.screens.context import Context, Taps
from bot.screens.controls import Control, Verb, on
from bot.screens.screen import Button, Buttons, Menu, Option, Screen, Style, confirm
from bot.words import board as words
from bot.words import captions
from engine.moves import DRAW
from engine.position import FULL_STOCK
from engine.view import COLUMNS

taps: Taps[Context] = Taps()

_ACTIONS: dict[Verb, actions.Action] = {
    Verb.DRAW: actions.PlaySteps((DRAW,)),
    Verb.FINISH: actions.PlayFinish(),
    Verb.UNDO: actions.Undo(),
    Verb.REDO: actions.Redo(),
    Verb.UNDO_DRAW: actions.UndoDraw(),
    Verb.RESTART: actions.RESTART,
    Verb.MARK: actions.SetMark(),
}


@taps.on(*_ACTIONS)
async def tap_action(context: Context, control: Control) -> None:
    await context.play(_ACTIONS[control.verb], control.seen)


@taps.on(Verb.POINTS)
async def tap_points(context: Context, control: Control) -> None:
    table = await context.games.look(context.actor, control.subject, points=True)
    await context.show_table(table, None if table.over else _go_to(context, table))


@taps.on(Verb.GO_TO)
async def tap_go_to(context: Context, control: Control) -> None:
    await context.play(actions.GoTo(control.arg(0, range(2**31))), control.seen)


@taps.on(Verb.ASK_RESTART)
async def tap_ask_restart(context: Context, control: Control) -> None:
    await ask_restart(context, await context.games.look(context.actor, control.subject))


async def ask_restart(context: Context, table: Table) -> None:
    if table.over:
        await context.show_table(table)
    elif table.can_undo:
        keep, label = Button(words.KEEP_PLAYING(), on(table, Verb.BACK)), words.RESTART()
        question = confirm(label, words.ASK_RESTART(), keep, label, on(table, Verb.RESTART))
        await context.show_table(table, question)
    else:
        raise refused(Refusal.AT_THE_START)


def shortcut_buttons(table: Table) -> Buttons:
    """At most one button that plays many moves."""
    if table.news.rewind:
        rewind = on(table, Verb.REWIND, table.news.rewind)
        return [Button(words.REWIND(table.news.rewind), rewind, Style.GREEN)]
    if table.finish:
        return [Button(words.FINISH(moves=table.finish), on(table, Verb.FINISH), Style.GREEN)]
    if (hint := table.hint) and hint.useful and hint.length > 1:
        label = (words.PLAY_LINE if hint.winning else words.PLAY_PLAN)(moves=hint.length)
        return [Button(label, on(table, Verb.AUTO, False, True), Style.BLUE)]
    return []


def go_to_button(table: Table) -> Button:
    return Button(words.GO_TO(), on(table, Verb.POINTS), on=not table.over)


def undo_draw_button(table: Table) -> Button:
    drawn = table.view.draws < FULL_STOCK // COLUMNS
    return Button(words.UNDO_DRAW(), on(table, Verb.UNDO_DRAW), on=drawn and not table.over)


def restart_button(table: Table) -> Button:
    possible = table.can_undo and not table.over
    return Button(words.RESTART(), on(table, Verb.ASK_RESTART), on=possible)


def back_button(table: Table) -> Button:
    return Button(words.BACK(), on(table, Verb.BACK), Style.BLUE)


def _go_to(context: Context, table: Table) -> Screen:
    options = [
        Option(captions.point_name(point), [point.at], captions.point_distance(point))
        for point in table.news.points
    ]
    places = Menu(words.POINTS() if options else words.NO_POINTS(), on(table, Verb.GO_TO), options)
    mark = Button(words.SET_MARK(), on(table, Verb.MARK), on=not table.at_mark)
    # A dialog in the browser has its own way to close.
    row = [mark] if context.actor.in_browser else [mark, back_button(table)]
    return Screen(words.POINTS(), [places, row])
