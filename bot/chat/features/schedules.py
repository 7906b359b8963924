"""/moderate daily and /moderate cancel."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.chat.controls import FLAG, ID, Control, Style, Verb, button, menu, option
from bot.chat.feature import SUITS, Feature, describe
from bot.chat.features.contests import zones
from bot.chat.link.detour import bot_is_here
from bot.chat.message import Message, isolated, plain
from bot.chat.posts import role_mention
from bot.chat.visit import Visit
from bot.games.challenges import OpenChallenge
from bot.games.codes import PostFault, Refusal
from bot.games.errors import refused
from bot.games.zones import find_zone, zone_label
from bot.model.contests import Schedule
from bot.words import schedules as words
from bot.words.languages import LANGUAGES, find
from bot.words.lists import all_of
from bot.words.reasons import say
from bot.words.records import UNNAMED
from engine.reasons import because
from render.naming import MODE

feature = Feature(moderators="moderate")

_LANGUAGES = [app_commands.Choice(name=one.name, value=one.code) for one in LANGUAGES.values()]
_Postable = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel


class _ChannelId(app_commands.Transformer):
    """discord.py's own would fail, with no word of why, on a channel that it has not cached."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kind = discord.ChannelType
        threads = [kind.public_thread, kind.private_thread, kind.news_thread]
        return [kind.text, kind.news, kind.voice, kind.stage_voice, *threads]

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel
    ) -> int:
        return value.id


@feature.command("daily", words.DAILY, zone=zones)
@describe(
    channel=words.CHANNEL,
    zone=words.ZONE,
    suits=words.SUITS,
    role=words.ROLE,
    language=words.LANGUAGE,
    post=words.POST,
)
@app_commands.choices(suits=SUITS)
@app_commands.choices(language=_LANGUAGES)
async def daily(
    visit: Visit,
    channel: app_commands.Transform[int, _ChannelId] | None = None,
    zone: str | None = None,
    suits: int | None = None,
    role: discord.Role | None = None,
    language: str | None = None,
    post: bool | None = None,
) -> None:
    guild = visit.actor.guild or 0
    schedule = await visit.games.schedules.get(guild) or Schedule(guild)
    given = {
        "channel": channel,
        "zone": None if zone is None else await find_zone(zone),
        "suits": suits,
        "language": language,
        "role": role.id if role else None,
    }
    settings = {name: value for name, value in given.items() if value is not None}
    if settings or post is not None:
        on = bool(channel or schedule.due_at) if post is None else post
        if on:
            settings["channel"] = where = channel or schedule.channel or visit.actor.channels[0]
            server = visit.interaction.guild
            earlier = server.get_role(schedule.role) if server and schedule.role else None
            await _check_posting(visit.interaction, where, role or earlier)
        schedule = await visit.games.schedules.change(visit.actor, on=on, **settings)
    await visit.games.schedules.untold_fault(guild)  # the panel tells it
    await visit.reply.post(_panel(schedule, visit.actor.id), private=True)


@feature.tap(Verb.SCHEDULE)
async def tap_schedule(visit: Visit, control: Control) -> None:
    schedules, actor = visit.games.schedules, visit.actor
    if control.arg(0, FLAG):
        before = await schedules.get(actor.guild or 0)
        schedule = await schedules.change(actor, on=bool(before and before.due_at), role=None)
    else:
        schedule = await schedules.change(actor, on=False)
    await visit.put(_panel(schedule, actor.id))


async def tell_fault(visit: Visit) -> None:
    """Tell a moderator, after their command, why the post has turned itself off."""
    if schedule := await visit.games.schedules.untold_fault(visit.actor.guild or 0):
        await visit.tell(_state(schedule))


async def _check_posting(
    interaction: discord.Interaction, where: int, role: discord.Role | None
) -> None:
    channel = await _find_channel(interaction, where)
    here = where == interaction.channel_id
    granted = interaction.app_permissions if here else channel.permissions_for(channel.guild.me)
    needed = dict(words.PERMISSIONS)
    if isinstance(channel, discord.Thread):
        del needed["send_messages"]
        needed["send_messages_in_threads"] = words.SEND_IN_THREADS
        if channel.locked:
            needed["manage_threads"] = words.MANAGE_THREADS
    if missing := [name() for key, name in needed.items() if not getattr(granted, key)]:
        raise refused(Refusal.CANNOT_POST, channel=channel.mention, missing=all_of(missing))
    if role and not (granted.mention_everyone or (role.mentionable and not role.is_default())):
        raise refused(Refusal.CANNOT_MENTION)


async def _find_channel(interaction: discord.Interaction, where: int) -> _Postable:
    if not bot_is_here(interaction):
        raise refused(Refusal.NO_SUCH_CHANNEL)
    channel = interaction.client.get_channel(where)
    # An archived thread is not cached, and only Discord knows if the bot is in a private one.
    if channel is None or isinstance(channel, discord.Thread):
        try:
            channel = await interaction.client.fetch_channel(where)
        except (discord.NotFound, discord.Forbidden):
            raise refused(Refusal.NO_SUCH_CHANNEL) from None
    if not isinstance(channel, _Postable):
        raise refused(Refusal.NO_SUCH_CHANNEL)
    return channel


def _state(schedule: Schedule) -> str:
    channel = f"<#{schedule.channel}>"
    if schedule.due_at:
        return words.IS_ON(channel=channel, when=f"<t:{schedule.due_at // 1000}:R>")
    if schedule.fault:
        return words.WENT_OFF(why=say(because(PostFault(schedule.fault), channel=channel)))
    return words.IS_OFF()


def _panel(schedule: Schedule, moderator: int) -> Message:
    lines = [_state(schedule), words.THE_DAY(zone=zone_label(schedule.zone))]
    if schedule != Schedule(schedule.guild):
        lines.append(words.FEATURED(mode=MODE(schedule.suits)))
    if schedule.language:
        lines.append(words.IN_LANGUAGE(language=find(schedule.language).name))
    row = []
    if schedule.due_at:
        row.append(button(words.TURN_OFF(), Control(Verb.SCHEDULE, moderator, args=(0,))))
    if schedule.role:
        lines.append(words.MENTIONS(role=role_mention(schedule)))
        row.append(button(words.NO_MENTION(), Control(Verb.SCHEDULE, moderator, args=(1,))))
    return Message("\n".join(lines), [row])


@feature.command("cancel", words.CANCEL)
async def cancel(visit: Visit) -> None:
    found = await visit.games.challenges.still_open(visit.actor.guild or 0)
    if not found:
        await visit.tell(words.NONE_OPEN())
        return
    options = [option(_label(one, isolated), [one.id], _age(one)) for one in found]
    choice = menu(words.WHICH(), Control(Verb.CALL_OFF, visit.actor.id), options)
    await visit.tell(words.WHICH(), [[choice]])


@feature.tap(Verb.CALL_OFF)
async def tap_call_off(visit: Visit, control: Control) -> None:
    challenges, guild = visit.games.challenges, visit.actor.guild or 0
    if control.subject:
        await challenges.cancel(guild, control.subject)
        await visit.put(Message(words.WAS_CANCELLED()))
        return
    wanted = control.arg(0, ID)
    one = next((one for one in await challenges.still_open(guild) if one.id == wanted), None)
    if one is None:
        raise refused(Refusal.CHALLENGE_NOT_OPEN)
    row = [
        button(words.KEEP_IT(), Control(Verb.CANCEL, visit.actor.id)),
        button(words.CANCEL_IT(), Control(Verb.CALL_OFF, visit.actor.id, one.id), Style.RED),
    ]
    which = _label(one, plain)
    await visit.put(Message(f"{words.ASK_CANCEL()}\n{which} · {_age(one)}", [row]))


def _label(one: OpenChallenge, safe: Callable[[str], str]) -> str:
    return f"{MODE(one.suits)} · {safe(one.starter or UNNAMED())}"


def _age(one: OpenChallenge) -> str:
    hours = one.minutes_old // 60
    return words.HOURS_OLD(hours) if hours else words.MINUTES_OLD(one.minutes_old)
