"""/moderate. The router checks Manage Server each time that any of this runs."""

from bot.chat.controls import (
    ID,
    MENU_OPTIONS,
    PAGE,
    ActionRow,
    Component,
    Control,
    Style,
    Verb,
    button,
    channel_menu,
    menu,
    option,
    pager,
)
from bot.chat.feature import Feature, describe
from bot.chat.message import Message, isolated
from bot.chat.visit import Visit
from bot.games.service import Games
from bot.model.days import DAY_MS, date_of
from bot.model.players import Actor
from bot.model.servers import ListedResult, ServerChoices
from bot.words import commands
from bot.words import moderation as words
from bot.words.captions import title
from bot.words.contests import result

feature = Feature(moderators="moderate")


# The option is text, not a user, because Discord cannot offer a member who has left.
async def _players(games: Games, actor: Actor, typed: str) -> list[tuple[str, str]]:
    found = await games.moderation.find_players(actor.guild or 0, typed, removed=False)
    return [(f"{isolated(name)} ({player})", str(player)) for player, name in found]


async def _removed(games: Games, actor: Actor, typed: str) -> list[tuple[str, str]]:
    found = await games.moderation.find_players(actor.guild or 0, typed, removed=True)
    return [(f"{isolated(name)} ({player})", str(player)) for player, name in found]


@feature.command("remove", commands.REMOVE, player=_players)
@describe(player=commands.REMOVE_PLAYER)
async def remove(visit: Visit, player: str) -> None:
    moderation = visit.games.moderation
    who = await moderation.identify(_guild(visit), player, removed=False)
    changed = await moderation.set_removed(_guild(visit), who, removed=True)
    await visit.tell((words.REMOVED if changed else words.ALREADY_REMOVED)(player=f"<@{who}>"))


@feature.command("restore", commands.RESTORE, player=_removed)
@describe(player=commands.RESTORE_PLAYER)
async def restore(visit: Visit, player: str) -> None:
    moderation = visit.games.moderation
    who = await moderation.identify(_guild(visit), player, removed=True)
    changed = await moderation.set_removed(_guild(visit), who, removed=False)
    await visit.tell((words.RESTORED if changed else words.NOT_REMOVED)(player=f"<@{who}>"))


@feature.command("reset", commands.RESET)
async def reset(visit: Visit) -> None:
    row = [
        button(words.KEEP_THEM(), Control(Verb.CANCEL, visit.actor.id)),
        button(words.START_AFRESH(), Control(Verb.AFRESH, visit.actor.id), Style.RED),
    ]
    await visit.tell(words.ASK_RESET(), [row])


@feature.command("channels", commands.CHANNELS)
async def channels(visit: Visit) -> None:
    await _show_channels(visit)


@feature.command("settings", commands.SERVER_SETTINGS)
async def settings(visit: Visit) -> None:
    chosen = (await visit.games.profiles.get(visit.actor)).server
    rows = [
        [button(words.CHOICES[name][on](), Control(Verb.SERVER, visit.actor.id, args=(i, not on)))]
        for i, (name, on) in enumerate(chosen._asdict().items())
    ]
    await visit.put(Message(words.SERVER_SETTINGS(), rows))


@feature.tap(Verb.SERVER)
async def tap_choice(visit: Visit, control: Control) -> None:
    if choice := dict(enumerate(ServerChoices._fields)).get(control.arg(0, PAGE)):
        await visit.games.moderation.choose(_guild(visit), choice, on=control.flag(1))
    await settings(visit)


@feature.tap(Verb.AFRESH)
async def tap_afresh(visit: Visit, control: Control) -> None:
    await visit.games.moderation.start_afresh(_guild(visit))
    await visit.put(Message(words.WAS_RESET()))


@feature.tap(Verb.CHANNELS)
async def tap_channels(visit: Visit, control: Control) -> None:
    chosen = [control.arg(index, ID) for index in range(len(control.args))]
    await visit.games.moderation.choose_channels(_guild(visit), chosen)
    await _show_channels(visit)


async def _show_channels(visit: Visit) -> None:
    chosen = (await visit.games.profiles.get(visit.actor)).public_channels
    text = words.EVERYWHERE()
    if chosen:
        listed = ", ".join(f"<#{channel}>" for channel in chosen)
        text = words.SOME_CHANNELS(channels=listed)
    control = Control(Verb.CHANNELS, visit.actor.id)
    everywhere = button(words.ALLOW_ALL(), control._replace(subject=1), on=bool(chosen))
    await visit.put(
        Message(text, [[channel_menu(words.CHANNELS(), control, chosen)], [everywhere]])
    )


@feature.command("strike", commands.STRIKE, player=_players)
@describe(player=commands.REMOVE_PLAYER)
async def strike(visit: Visit, player: str) -> None:
    who = await visit.games.moderation.identify(_guild(visit), player, removed=False)
    await _show_results(visit, who, 0)


@feature.tap(Verb.STRIKE)
async def tap_strike(visit: Visit, control: Control) -> None:
    if len(control.args) == 1:
        await _show_results(visit, control.subject, control.arg(0, PAGE))
        return
    struck, round_id = control.flag(1), control.arg(2, ID)
    await visit.games.moderation.set_struck(_guild(visit), control.subject, round_id, struck=struck)
    await _show_results(visit, control.subject, 0, words.STRUCK() if struck else words.PUT_BACK())


async def _show_results(visit: Visit, player: int, page: int, done: str = "") -> None:
    control, more = Control(Verb.STRIKE, visit.actor.id, player), False
    rows: list[ActionRow] = []
    for struck, label in ((False, words.STRIKE_ONE), (True, words.PUT_ONE_BACK)):
        found = await visit.games.moderation.results(
            _guild(visit), player, struck=struck, count=MENU_OPTIONS + 1, skip=page * MENU_OPTIONS
        )
        more |= len(found) > MENU_OPTIONS
        if options := [_result_option(one) for one in found[:MENU_OPTIONS]]:
            rows.append([menu(label(), control._replace(args=(page, not struck)), options)])
    text = (words.RESULTS if rows else words.NO_RESULTS)(player=f"<@{player}>")
    rows.append(pager(control, page, more=more))
    await visit.put(Message(f"**{done}**\n{text}" if done else text, rows))


def _result_option(one: ListedResult) -> Component:
    deal = f"{title(one.kind, one.suits)} · {date_of(one.result.at // DAY_MS)}"
    return option(result(one.result), [one.round], deal)


def _guild(visit: Visit) -> int:
    return visit.actor.guild or 0
