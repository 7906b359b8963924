"""Steps that name no card: Draw, Finish, Undo, Redo, Go to and Restart."""

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.round import actions
from bot.games.round.table import Table, TurningPoint
from bot.screens.context import Context, Taps
from bot.screens.controls import Control, Verb, on
from bot.screens.screen import Button, Buttons, Menu, Option, Part, Screen, Style, confirm
from bot.words import board as words
from bot.words import captions
from engine.moves import DRAW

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
    await ask_restart(context, control.subject)


async def ask_restart(context: Context, round_id: int) -> None:
    table = await context.games.look(context.actor, round_id, points=True)
    start = next((point for point in table.news.points if point.at == 0), None)
    if table.over:
        await context.show_table(table)
    elif start:
        keep, label = Button(words.KEEP_PLAYING(), on(table, Verb.BACK)), words.RESTART()
        asked = f"{words.ASK_RESTART(cost=_cost(table, start))} {words.SEEN_STAYS()}"
        await context.show_table(table, confirm(label, asked, keep, label, on(table, Verb.RESTART)))
    else:
        raise refused(Refusal.AT_THE_START)


def shortcut_buttons(table: Table) -> Buttons:
    """At most one button that plays many moves."""
    return rewind_buttons(table) or finish_buttons(table) or plan_buttons(table)


def rewind_buttons(table: Table) -> Buttons:
    steps = table.news.rewind
    return (
        [Button(words.REWIND(steps), on(table, Verb.REWIND, steps), Style.GREEN)] if steps else []
    )


def finish_buttons(table: Table) -> Buttons:
    if not table.finish:
        return []
    style = Style.GREEN if table.suggests else Style.GREY
    return [Button(words.FINISH(moves=table.finish), on(table, Verb.FINISH), style)]


def plan_buttons(table: Table) -> Buttons:
    if (hint := table.hint) and hint.useful and hint.length > 1:
        label = (words.PLAY_LINE if hint.winning else words.PLAY_PLAN)(moves=hint.length)
        return [Button(label, on(table, Verb.AUTO, False, True), Style.BLUE)]
    return []


def undo_button(table: Table, style: Style = Style.GREY) -> Button:
    return Button(words.UNDO(), on(table, Verb.UNDO), style, on=table.can_undo)


def redo_button(table: Table) -> Button:
    return Button(words.REDO(), on(table, Verb.REDO), on=table.can_redo)


def go_to_button(table: Table) -> Button:
    return Button(words.GO_TO(), on(table, Verb.POINTS), on=not table.over)


def restart_button(table: Table) -> Button:
    possible = table.can_undo and not table.over
    return Button(words.RESTART(), on(table, Verb.ASK_RESTART), on=possible)


def back_button(table: Table) -> Button:
    return Button(words.BACK(), on(table, Verb.BACK))


def _go_to(context: Context, table: Table) -> Screen:
    options = [
        Option(
            captions.point_name(point),
            [point.at],
            f"{captions.point_distance(point)}: {_cost(table, point)}",
        )
        for point in table.news.points
    ]
    parts: list[Part] = [words.NO_POINTS()]
    if options:
        parts = [words.SEEN_STAYS(), Menu(words.POINTS(), on(table, Verb.GO_TO), options)]
    row = [] if table.at_mark else [Button(words.SET_MARK(), on(table, Verb.MARK))]
    if not context.actor.in_browser:  # a dialog has its own way to close
        row.append(back_button(table))
    return Screen(words.POINTS(), [*parts, row] if row else parts)


def _cost(table: Table, point: TurningPoint) -> str:
    if point.moves is None:
        return words.MOVES_AGAIN()
    phrase = words.MOVES_STAY if point.moves == table.moves else words.MOVES_THEN
    return phrase(now=table.moves, then=point.moves)
