"""/moderate. The router checks Manage Server each time that any of this runs."""

import discord
from discord import app_commands

from bot.chat.commands.contests import zones
from bot.chat.commands.slash import SUITS, Commands, describe
from bot.chat.context import ChatContext
from bot.chat.message import ChannelMenu, Message
from bot.chat.posts.messages import role_mention
from bot.chat.replies.fallbacks import bot_is_here
from bot.games.codes import PostFault, Refusal
from bot.games.contests.time_zones import find_zone, zone_label
from bot.games.errors import refused
from bot.games.service import Games
from bot.model.contests import Schedule
from bot.model.players import Actor
from bot.screens import moderation as screens
from bot.screens.context import Taps
from bot.screens.controls import FLAG, ID, Control, Verb
from bot.screens.moderation import server_of
from bot.screens.screen import Button, isolated
from bot.words import commands as about
from bot.words import moderation as said
from bot.words import schedules as words
from bot.words.languages import LANGUAGES, find
from bot.words.lists import all_of
from bot.words.reasons import say
from engine.reasons import because
from render.naming import MODE

commands = Commands(moderators="moderate")
taps: Taps[ChatContext] = Taps(moderators=True)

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


# The option is text, not a user, because Discord cannot offer a member who has left.
async def _players(games: Games, actor: Actor, typed: str) -> list[tuple[str, str]]:
    found = await games.moderation.find_players(actor.guild or 0, typed, removed=False)
    return [(f"{isolated(name)} ({player})", str(player)) for player, name in found]


async def _removed(games: Games, actor: Actor, typed: str) -> list[tuple[str, str]]:
    found = await games.moderation.find_players(actor.guild or 0, typed, removed=True)
    return [(f"{isolated(name)} ({player})", str(player)) for player, name in found]


@commands.add("remove", about.REMOVE, player=_players)
@describe(player=about.REMOVE_PLAYER)
async def remove(context: ChatContext, player: str) -> None:
    moderation = context.games.moderation
    who = await moderation.identify(server_of(context), player, removed=False)
    changed = await moderation.set_removed(server_of(context), who, removed=True)
    await context.tell((said.REMOVED if changed else said.ALREADY_REMOVED)(player=f"<@{who}>"))


@commands.add("restore", about.RESTORE, player=_removed)
@describe(player=about.RESTORE_PLAYER)
async def restore(context: ChatContext, player: str) -> None:
    moderation = context.games.moderation
    who = await moderation.identify(server_of(context), player, removed=True)
    changed = await moderation.set_removed(server_of(context), who, removed=False)
    await context.tell((said.RESTORED if changed else said.NOT_REMOVED)(player=f"<@{who}>"))


@commands.add("reset", about.RESET)
async def reset(context: ChatContext) -> None:
    await context.show(screens.ask_reset(context))


@commands.add("channels", about.CHANNELS)
async def channels(context: ChatContext) -> None:
    await _show_channels(context)


@commands.add("settings", about.SERVER_SETTINGS)
async def settings(context: ChatContext) -> None:
    await context.show(await screens.server_settings(context))


@commands.add("strike", about.STRIKE, player=_players)
@describe(player=about.REMOVE_PLAYER)
async def strike(context: ChatContext, player: str) -> None:
    who = await context.games.moderation.identify(server_of(context), player, removed=False)
    await context.show(await screens.results(context, who))


@commands.add("cancel", words.CANCEL)
async def cancel(context: ChatContext) -> None:
    await context.show(await screens.open_challenges(context))


@taps.on(Verb.CHANNELS)
async def tap_channels(context: ChatContext, control: Control) -> None:
    chosen = [control.arg(index, ID) for index in range(len(control.args))]
    await context.games.moderation.choose_channels(server_of(context), chosen)
    await _show_channels(context)


async def _show_channels(context: ChatContext) -> None:
    chosen = (await context.games.profiles.get(context.actor)).public_channels
    text = said.EVERYWHERE()
    if chosen:
        listed = ", ".join(f"<#{channel}>" for channel in chosen)
        text = said.SOME_CHANNELS(channels=listed)
    control = Control(Verb.CHANNELS, context.actor.id)
    everywhere = Button(said.ALLOW_ALL(), control._replace(subject=1), on=bool(chosen))
    await context.put(Message(text, [ChannelMenu(said.CHANNELS(), control, chosen), [everywhere]]))


@commands.add("daily", words.DAILY, zone=zones)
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
    context: ChatContext,
    channel: app_commands.Transform[int, _ChannelId] | None = None,
    zone: str | None = None,
    suits: int | None = None,
    role: discord.Role | None = None,
    language: str | None = None,
    post: bool | None = None,
) -> None:
    guild = server_of(context)
    schedule = await context.games.schedules.get(guild) or Schedule(guild)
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
            settings["channel"] = where = channel or schedule.channel or context.actor.channels[0]
            server = context.interaction.guild
            earlier = server.get_role(schedule.role) if server and schedule.role else None
            await _check_posting(context.interaction, where, role or earlier)
        schedule = await context.games.schedules.change(context.actor, on=on, **settings)
    await context.games.schedules.untold_fault(guild)  # the panel tells it
    await context.reply.post(_panel(schedule, context.actor.id), private=True)


@taps.on(Verb.SCHEDULE)
async def tap_schedule(context: ChatContext, control: Control) -> None:
    schedules, actor = context.games.schedules, context.actor
    if control.arg(0, FLAG):
        before = await schedules.get(actor.guild or 0)
        schedule = await schedules.change(actor, on=bool(before and before.due_at), role=None)
    else:
        schedule = await schedules.change(actor, on=False)
    await context.put(_panel(schedule, actor.id))


async def tell_fault(context: ChatContext) -> None:
    """Tell a moderator, after their command, why the post has turned itself off."""
    if schedule := await context.games.schedules.untold_fault(context.actor.guild or 0):
        await context.tell(_state(schedule))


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
        row.append(Button(words.TURN_OFF(), Control(Verb.SCHEDULE, moderator, args=(0,))))
    if schedule.role:
        lines.append(words.MENTIONS(role=role_mention(schedule)))
        row.append(Button(words.NO_MENTION(), Control(Verb.SCHEDULE, moderator, args=(1,))))
    return Message("\n".join(lines), [row])
