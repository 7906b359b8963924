"""The daily deal, challenges, and sharing a result."""

from contextlib import nullcontext

from discord import app_commands

from bot.chat.commands import races
from bot.chat.commands.slash import SUITS, Commands, describe
from bot.chat.context import ChatContext
from bot.chat.message import Message
from bot.chat.posts import messages
from bot.chat.replies.fallbacks import bot_is_here
from bot.chat.replies.rejections import UNDELIVERED
from bot.games.contests.entering import Shared
from bot.games.contests.time_zones import find_zone, suggest_zones, zone_label
from bot.games.round.table import Table
from bot.games.service import Games
from bot.model.contests import Standings
from bot.model.days import date_of
from bot.model.players import Actor
from bot.model.rounds import Kind
from bot.screens.context import Taps
from bot.screens.controls import ANYONE, FLAG, PAGE, Control, Verb
from bot.screens.deals import open_daily
from bot.screens.screen import (
    Button,
    Style,
    bold,
)
from bot.screens.standings import starred
from bot.words import commands as about
from bot.words import contests as words
from bot.words.captions import title
from bot.words.languages import in_language
from engine.view import RUNS_TO_WIN

commands = Commands()
taps: Taps[ChatContext] = Taps()


async def zones(games: Games, actor: Actor, typed: str) -> list[tuple[str, str]]:
    return list(await suggest_zones(typed))


@commands.add("daily", about.DAILY, zone=zones)
@describe(suits=words.DAILY_SUITS, yesterday=words.DAILY_YESTERDAY, zone=words.DAILY_ZONE)
@app_commands.choices(suits=SUITS)
async def daily(
    context: ChatContext, suits: int | None = None, yesterday: bool = False, zone: str | None = None
) -> None:
    games, actor = context.games, context.actor
    if zone is not None:
        found = await find_zone(zone)
        await games.schedules.set_own_zone(actor.id, found)
        await context.tell(words.OWN_ZONE(zone=zone_label(found)))
    if yesterday:
        past = await games.daily_posts.yesterday(actor, suits)
        await context.reply.post(messages.recap(past), private=True)
    elif suits or zone is None:
        await open_daily(context, suits, sure=False)


@commands.add("challenge", about.CHALLENGE)
@describe(suits=about.AS_LAST_TIME)
@app_commands.choices(suits=SUITS)
async def challenge(context: ChatContext, suits: int | None = None) -> None:
    await _announce(context, await context.games.contests.challenge(context.actor, suits))


@taps.on(Verb.REMATCH)
async def tap_rematch(context: ChatContext, control: Control) -> None:
    if await context.games.contests.kind_of(control.subject) is Kind.RACE:
        await races.rematch(context, control.subject)
        return
    answer = await context.games.contests.rematch(context.actor, control.subject)
    if isinstance(answer, Table):
        await context.show_table(answer, in_place=False)
    else:
        await _announce(context, answer)


async def _announce(context: ChatContext, standings: Standings) -> None:
    challenges, channel = context.games.challenges, context.interaction.channel_id
    posted = await context.reply.post(_post(context, standings), private=False)
    if posted.private:
        await challenges.withdraw(standings.contest)
        await context.put(Message(words.CHALLENGE_UNSEEN()), in_place=posted.here)
    elif channel and bot_is_here(context.interaction):
        await challenges.posted(standings.contest, channel, posted.id)


def _post(context: ChatContext, standings: Standings) -> Message:
    """In a server it is in the server's language, whoever made it change."""
    locale = context.interaction.guild_locale
    with in_language(standings.language, locale.value) if locale else nullcontext():
        return messages.challenge_post(standings)


@taps.on(Verb.JOIN)
async def tap_join(context: ChatContext, control: Control) -> None:
    if not control.arg(0, FLAG, 0):
        await tap_post(context, control)
    await context.show_table(
        await context.games.contests.join(context.actor, control.subject), in_place=False
    )


@taps.on(Verb.CHALLENGE)
async def tap_post(context: ChatContext, control: Control) -> None:
    page = control.arg(0, PAGE, 0)
    standings = await context.games.contests.standings(context.actor, control.subject, page)
    await context.put(_post(context, standings))


@taps.on(Verb.SHARE)
async def tap_share(context: ChatContext, control: Control) -> None:
    contests = context.games.contests
    result = _result(await contests.share(context.actor, control.subject), context.actor.name)
    try:
        posted = await context.reply.post(result, private=False)
    except UNDELIVERED:
        await contests.unshare(control.subject)
        raise
    if posted.private:
        await contests.unshare(control.subject)
        await context.put(Message(words.SHARE_UNSEEN()), in_place=posted.here)


def _result(shared: Shared, name: str) -> Message:
    heading = f"{bold(name)} · {title(shared.kind, shared.suits)}"
    runs = shared.best.runs
    lines = [
        "🟩" * runs + "⬜" * (RUNS_TO_WIN - runs),
        starred(words.result(shared.best), clean=shared.clean),
    ]
    play = Control(Verb.JOIN, ANYONE, shared.contest, args=(True,))
    if shared.kind is Kind.DAILY:
        heading += f" · {date_of(shared.day)}"
        lines.append(f"-# {words.SHARED_STREAK(shared.streak)}")
        play = Control(Verb.DAILY, ANYONE, args=(shared.suits,))
    row = [] if shared.kind is Kind.RACE else [Button(words.PLAY(), play, Style.GREEN)]
    return Message("\n".join([heading, *lines]), [row])
