"""/race, and the buttons of a race's post."""

import discord
from discord import app_commands

from bot.chat.commands.slash import SUITS, Commands, choice, describe
from bot.chat.context import ChatContext
from bot.chat.message import Message
from bot.chat.posts.contest_messages import RaceTap, race_post
from bot.chat.posts.tokens import PostToken, tokens_of
from bot.chat.replies.fallbacks import Posted, bot_is_here, in_bot_dm
from bot.games.errors import RefusedError
from bot.model.races import RACE_SUITS, Race, RaceCode, RaceStage, Strength
from bot.screens.context import Taps
from bot.screens.controls import Control, Verb
from bot.screens.races import how_strong, race_the_bot
from bot.words import commands as about
from bot.words import races as words
from bot.words.languages import find, in_language
from bot.words.reasons import say

commands = Commands()
taps: Taps[ChatContext] = Taps()


@commands.add("race", about.RACE)
@describe(suits=about.RACE_SUITS, opponent=about.RACE_OPPONENT, bot=about.RACE_BOT)
@app_commands.choices(suits=SUITS)
@app_commands.choices(bot=[choice(name, int(one)) for one, name in words.STRENGTHS.items()])
async def race(
    context: ChatContext,
    suits: int = RACE_SUITS,
    opponent: discord.User | None = None,
    bot: int | None = None,
) -> None:
    if bot:
        await race_the_bot(context, suits, Strength(bot))
    elif in_bot_dm(context.interaction) or (opponent and opponent.bot):
        await context.show(how_strong(context, suits))
    else:
        invited = opponent.id if opponent else None
        await _post_lobby(context, await context.games.races.open(context.actor, suits, invited))


async def rematch(context: ChatContext, contest: int) -> None:
    races = context.games.races
    lobby, is_new = await races.rematch(context.actor, await races.look(contest))
    if is_new:
        await _post_lobby(context, lobby)
    elif lobby.stage is RaceStage.LOBBY:
        await context.tell(words.JOINED_REMATCH())
    else:
        await context.show_table(await races.play(context.actor, lobby.contest), in_place=False)


@taps.on(Verb.RACE)
async def tap_post(context: ChatContext, control: Control) -> None:
    races, actor, contest = context.games.races, context.actor, control.subject
    tap = RaceTap(control.arg(0, tuple(RaceTap)))
    acts = {RaceTap.JOIN: races.join, RaceTap.LEAVE: races.leave, RaceTap.START: races.start}
    try:
        now = await (acts[tap](actor, contest) if tap in acts else races.look(contest))
    except RefusedError as error:
        if error.reason.code is not RaceCode.RACE_GONE:
            raise
        await context.put(Message(say(error.reason)))  # a post that was out of the bot's reach
        return
    # Answering by an edit gives this token the post, for 15 minutes more.
    with in_language(now.language or await _language(context)):
        message = race_post(now)
    if await context.reply.update(message) and context.reply.target and not now.over:
        await _keep(context, now, context.reply.target)
    started = now.stage in (RaceStage.COUNTDOWN, RaceStage.RUNNING)
    if tap is RaceTap.PLAY or (started and now.racer(actor.id)):
        await context.show_table(await races.play(actor, contest), in_place=False)


async def _post_lobby(context: ChatContext, lobby: Race) -> None:
    with in_language(await _language(context)):
        message = race_post(lobby)
    posted = await context.reply.post(message, private=False)
    if posted.private:
        await context.games.races.withdraw(lobby.contest)
        await context.put(Message(words.UNSEEN()), in_place=posted.here)
    else:
        await _keep(context, lobby, posted)


async def _keep(context: ChatContext, shown: Race, post: Posted) -> None:
    """From now on, this is the message that is kept current."""
    interaction = context.interaction
    token = PostToken(interaction.followup, post.id, interaction if post.original else None)
    tokens_of(interaction.client).posts[shown.contest] = token
    await context.games.race_posts.posted(
        shown.contest,
        interaction.channel_id or 0,
        post.id,
        shown.language or await _language(context),
        by_channel=bot_is_here(interaction),
    )


async def _language(context: ChatContext) -> str:
    """Of the post: a server's own, or elsewhere that of whoever opened the race."""
    games, actor, locale = context.games, context.actor, context.interaction.guild_locale
    if locale is None:
        return find(await games.profiles.language(actor.id), context.locale).code
    schedule = (await games.schedules.calendar(actor.id, actor.guild)).schedule
    return find(schedule.language if schedule else None, locale.value).code
