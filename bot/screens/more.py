"""More, which leads to every other screen, and the ways back to a table."""

from bot.games.round.table import Table
from bot.screens import advice, steps
from bot.screens.context import Context, Taps
from bot.screens.controls import ID, Control, Verb, language_number, on
from bot.screens.deals import new_deal_button
from bot.screens.review import practice_buttons
from bot.screens.screen import Button, Buttons, Screen
from bot.words import board as words
from bot.words import settings, web

taps: Taps[Context] = Taps()


@taps.on(Verb.MORE)
async def tap_more(context: Context, control: Control) -> None:
    table = await context.games.look(context.actor, control.subject)
    rows = in_chat(table, served=context.games.browsing.address is not None)
    # A finished board has no More, so that tap was on an old one.
    await context.show_table(table, None if table.over else Screen(words.MORE(), rows))


@taps.on(Verb.BACK)
async def tap_back(context: Context, control: Control) -> None:
    await context.show_table(await context.games.look(context.actor, control.subject))


@taps.on(Verb.BRING)
async def tap_bring(context: Context, control: Control) -> None:
    table = await context.games.look(context.actor, control.arg(0, ID, control.subject) or None)
    await context.show_table(table, in_place=False)


@taps.on(Verb.CURRENT)
async def tap_current(context: Context, control: Control) -> None:
    await context.show_table(await context.games.look(context.actor), takes_over=True)


@taps.on(Verb.CANCEL)
async def tap_cancel(context: Context, control: Control) -> None:
    await context.show(Screen("", [settings.UNCHANGED()]))


def in_chat(table: Table, *, served: bool) -> list[Buttons]:
    """Four rows, as the board has. They hold whatever may have lent its place there."""
    typing = on(table, Verb.TYPE, language_number(table.preferences.language))
    browser = [Button(web.OPEN(), on(table, Verb.BROWSER))] if served else []
    lent = (table.can_redo or (served and table.used_browser)) and not table.in_contest
    auto = [Button(words.AUTO(), on(table, Verb.AUTO))] if lent else []
    ways_back = [steps.restart_button(table), steps.go_to_button(table), steps.redo_button(table)]
    return [
        [new_deal_button(table), *(button for button in ways_back if button.on)],
        [
            Button(words.TYPE_MOVES(), typing),
            *advice.solve_buttons(table),
            *(advice.reveal_buttons(table) or share_buttons(table) or practice_buttons(table)),
        ],
        [
            Button(words.BRING(), on(table, Verb.BRING)),
            Button(words.IN_DMS(), on(table, Verb.DM)),
            *auto,
        ],
        [*_other_screens(table.owner), *browser, steps.back_button(table)],
    ]


def share_buttons(table: Table) -> Buttons:
    has_result = table.contest is not None and table.contest.has_result
    return [Button(words.SHARE(), on(table, Verb.SHARE))] if has_result else []


def _other_screens(player: int) -> Buttons:
    return [
        Button(words.SETTINGS(), Control(Verb.SETTINGS, player)),
        Button(words.HELP(), Control(Verb.HELP, player)),
    ]
