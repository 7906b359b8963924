"""Moderators' screens: a server's settings, striking a result, a reset and ending a challenge."""

from collections.abc import Callable

from bot.games.codes import Refusal
from bot.games.contests.challenges import OpenChallenge
from bot.games.errors import refused
from bot.model.days import DAY_MS, date_of
from bot.model.servers import ListedResult, ServerChoices
from bot.screens.context import Context, Taps
from bot.screens.controls import ID, PAGE, Control, Verb
from bot.screens.screen import (
    MENU_OPTIONS,
    Button,
    Menu,
    Option,
    Part,
    Screen,
    confirm,
    isolated,
    pager,
    plain,
)
from bot.words import moderation as words
from bot.words import schedules
from bot.words.captions import title
from bot.words.contests import result
from bot.words.records import UNNAMED
from render.naming import MODE

taps: Taps[Context] = Taps(moderators=True)


async def server_settings(context: Context) -> Screen:
    chosen = (await context.games.profiles.get(context.actor)).server
    rows = [
        [
            Button(
                words.CHOICES[name][on](), Control(Verb.SERVER, context.actor.id, args=(i, not on))
            )
        ]
        for i, (name, on) in enumerate(chosen._asdict().items())
    ]
    return Screen("", [words.SERVER_SETTINGS(), *rows])


@taps.on(Verb.SERVER)
async def tap_choice(context: Context, control: Control) -> None:
    if choice := dict(enumerate(ServerChoices._fields)).get(control.arg(0, PAGE)):
        await context.games.moderation.choose(server_of(context), choice, on=control.flag(1))
    await context.show(await server_settings(context))


async def results(context: Context, player: int, page: int = 0, done: str = "") -> Screen:
    """A player's results, to strike one or put one back."""
    control, more = Control(Verb.STRIKE, context.actor.id, player), False
    menus: list[Part] = []
    for struck, label in ((False, words.STRIKE_ONE), (True, words.PUT_ONE_BACK)):
        found = await context.games.moderation.results(
            server_of(context),
            player,
            struck=struck,
            count=MENU_OPTIONS + 1,
            skip=page * MENU_OPTIONS,
        )
        more |= len(found) > MENU_OPTIONS
        if options := [_result_option(one) for one in found[:MENU_OPTIONS]]:
            menus.append(Menu(label(), control.with_args(page, not struck), options))
    text = (words.RESULTS if menus else words.NO_RESULTS)(player=f"<@{player}>")
    return Screen(done, [text, *menus, pager(control, page, more=more)])


@taps.on(Verb.STRIKE)
async def tap_strike(context: Context, control: Control) -> None:
    player = control.subject
    if len(control.args) == 1:
        await context.show(await results(context, player, control.arg(0, PAGE)))
        return
    struck, round_id = control.flag(1), control.arg(2, ID)
    await context.games.moderation.set_struck(server_of(context), player, round_id, struck=struck)
    await context.show(
        await results(context, player, 0, words.STRUCK() if struck else words.PUT_BACK())
    )


def ask_reset(context: Context) -> Screen:
    keep = Button(words.KEEP_THEM(), Control(Verb.CANCEL, context.actor.id))
    agreed = Control(Verb.AFRESH, context.actor.id)
    return confirm("", words.ASK_RESET(), keep, words.START_AFRESH(), agreed)


@taps.on(Verb.AFRESH)
async def tap_afresh(context: Context, control: Control) -> None:
    await context.games.moderation.start_afresh(server_of(context))
    await context.show(Screen("", [words.WAS_RESET()]))


async def open_challenges(context: Context) -> Screen:
    found = await context.games.challenges.still_open(server_of(context))
    if not found:
        return Screen("", [schedules.NONE_OPEN()])
    options = [Option(_challenge(one, isolated), [one.id], _age(one)) for one in found]
    choice = Menu(schedules.WHICH(), Control(Verb.CALL_OFF, context.actor.id), options)
    return Screen("", [schedules.WHICH(), choice])


@taps.on(Verb.CALL_OFF)
async def tap_call_off(context: Context, control: Control) -> None:
    challenges, guild, moderator = context.games.challenges, server_of(context), context.actor.id
    if control.subject:
        await challenges.cancel(guild, control.subject)
        await context.show(Screen("", [schedules.WAS_CANCELLED()]))
        return
    wanted = control.arg(0, ID)
    one = next((one for one in await challenges.still_open(guild) if one.id == wanted), None)
    if one is None:
        raise refused(Refusal.CHALLENGE_NOT_OPEN)
    question = f"{schedules.ASK_CANCEL()}\n{_challenge(one, plain)} · {_age(one)}"
    keep = Button(schedules.KEEP_IT(), Control(Verb.CANCEL, moderator))
    agreed = Control(Verb.CALL_OFF, moderator, one.id)
    await context.show(confirm("", question, keep, schedules.CANCEL_IT(), agreed))


def server_of(context: Context) -> int:
    """A moderator is always in one."""
    return context.actor.guild or 0


def _result_option(one: ListedResult) -> Option:
    deal = f"{title(one.kind, one.suits)} · {date_of(one.result.at // DAY_MS)}"
    return Option(result(one.result), [one.round], deal)


def _challenge(one: OpenChallenge, safe: Callable[[str], str]) -> str:
    return f"{MODE(one.suits)} · {safe(one.starter or UNNAMED())}"


def _age(one: OpenChallenge) -> str:
    hours = one.minutes_old // 60
    return schedules.HOURS_OLD(hours) if hours else schedules.MINUTES_OLD(one.minutes_old)
