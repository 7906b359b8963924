"""The daily deal, challenges, and sharing a result."""

from contextlib import nullcontext

from discord import app_commands

from bot.chat import posts
from bot.chat.commands.slash import SUITS, Commands, describe
from bot.chat.link.detour import bot_is_here
from bot.chat.message import Message
from bot.chat.reply import UNDELIVERED
from bot.chat.visit import ChatVisit
from bot.games.contests import Shared
from bot.games.service import Games
from bot.games.table import Table
from bot.games.zones import find_zone, suggest_zones, zone_label
from bot.model.contests import Standings
from bot.model.days import date_of
from bot.model.players import Actor
from bot.model.rounds import Kind
from bot.screens.controls import ANYONE, FLAG, PAGE, Control, Verb
from bot.screens.deals import open_daily
from bot.screens.screen import (
    Button,
    Style,
    bold,
)
from bot.screens.standings import starred
from bot.screens.visit import Taps
from bot.words import commands as about
from bot.words import contests as words
from bot.words.captions import title
from bot.words.languages import in_language
from engine.view import RUNS_TO_WIN

commands = Commands()
taps: Taps[ChatVisit] = Taps()


async def zones(games: Games, actor: Actor, typed: str) -> list[tuple[str, str]]:
    return list(await suggest_zones(typed))


@commands.add("daily", about.DAILY, zone=zones)
@describe(suits=words.DAILY_SUITS, yesterday=words.DAILY_YESTERDAY, zone=words.DAILY_ZONE)
@app_commands.choices(suits=SUITS)
async def daily(
    visit: ChatVisit, suits: int | None = None, yesterday: bool = False, zone: str | None = None
) -> None:
    games, actor = visit.games, visit.actor
    if zone is not None:
        found = await find_zone(zone)
        await games.schedules.set_own_zone(actor.id, found)
        await visit.tell(words.OWN_ZONE(zone=zone_label(found)))
    if yesterday:
        past = await games.bulletins.yesterday(actor, suits)
        await visit.reply.post(posts.recap(past), private=True)
    elif suits or zone is None:
        await open_daily(visit, suits, sure=False)


@commands.add("challenge", about.CHALLENGE)
@describe(suits=about.AS_LAST_TIME)
@app_commands.choices(suits=SUITS)
async def challenge(visit: ChatVisit, suits: int | None = None) -> None:
    await _announce(visit, await visit.games.contests.challenge(visit.actor, suits))


@taps.on(Verb.REMATCH)
async def tap_rematch(visit: ChatVisit, control: Control) -> None:
    answer = await visit.games.contests.rematch(visit.actor, control.subject)
    if isinstance(answer, Table):
        await visit.show_table(answer, in_place=False)
    else:
        await _announce(visit, answer)


async def _announce(visit: ChatVisit, standings: Standings) -> None:
    challenges, channel = visit.games.challenges, visit.interaction.channel_id
    posted = await visit.reply.post(_post(visit, standings), private=False)
    if posted.private:
        await challenges.withdraw(standings.contest)
        await visit.put(Message(words.CHALLENGE_UNSEEN()), in_place=posted.here)
    elif channel and bot_is_here(visit.interaction):
        await challenges.posted(standings.contest, channel, posted.id)


def _post(visit: ChatVisit, standings: Standings) -> Message:
    """In a server it is in the server's language, whoever made it change."""
    locale = visit.interaction.guild_locale
    with in_language(standings.language, locale.value) if locale else nullcontext():
        return posts.challenge_post(standings)


@taps.on(Verb.JOIN)
async def tap_join(visit: ChatVisit, control: Control) -> None:
    if not control.arg(0, FLAG, 0):
        await tap_post(visit, control)
    await visit.show_table(
        await visit.games.contests.join(visit.actor, control.subject), in_place=False
    )


@taps.on(Verb.CHALLENGE)
async def tap_post(visit: ChatVisit, control: Control) -> None:
    page = control.arg(0, PAGE, 0)
    standings = await visit.games.contests.standings(visit.actor, control.subject, page)
    await visit.put(_post(visit, standings))


@taps.on(Verb.SHARE)
async def tap_share(visit: ChatVisit, control: Control) -> None:
    contests = visit.games.contests
    result = _result(await contests.share(visit.actor, control.subject), visit.actor.name)
    try:
        posted = await visit.reply.post(result, private=False)
    except UNDELIVERED:
        await contests.unshare(control.subject)
        raise
    if posted.private:
        await contests.unshare(control.subject)
        await visit.put(Message(words.SHARE_UNSEEN()), in_place=posted.here)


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
    return Message("\n".join([heading, *lines]), [[Button(words.PLAY(), play, Style.GREEN)]])
