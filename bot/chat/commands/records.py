"""The commands that open a screen: statistics, leaderboards, settings, help and one's data."""

import discord
from discord import app_commands

from bot.chat.commands.slash import SUITS, Commands, choice, describe
from bot.chat.context import ChatContext
from bot.chat.message import Message, Upload
from bot.model.records import Measure
from bot.screens import help_pages, standings, statistics
from bot.screens.controls import Control, Verb
from bot.screens.screen import (
    Button,
)
from bot.screens.settings import show_settings
from bot.words import commands as about
from bot.words import records as words
from bot.words import settings as data

commands = Commands()


@commands.add("stats", about.STATS)
@describe(player=about.STATS_PLAYER, private=about.ONLY_TO_YOU)
async def stats(
    context: ChatContext, player: discord.User | None = None, private: bool = False
) -> None:
    if player and player.id != context.actor.id:
        screen = await statistics.statistics(context, player.id, player.display_name)
    else:
        screen = await statistics.statistics(context)
    profile = await context.games.profiles.get(context.actor)
    await context.show(screen, private=private or profile.private)


@commands.add("history", about.HISTORY)
async def history(context: ChatContext) -> None:
    await context.show(await statistics.history(context, 0))


@commands.add("leaderboard", about.LEADERBOARD)
@describe(
    suits=about.LEADERBOARD_SUITS,
    by=about.LEADERBOARD_BY,
    period=about.LEADERBOARD_PERIOD,
    private=about.ONLY_TO_YOU,
)
@app_commands.choices(suits=SUITS)
@app_commands.choices(
    # Where a browser is hosted, its best times are in the leaderboard's own menu.
    by=[
        choice(name, str(key))
        for key, name in standings.MEASURES.items()
        if key != Measure.BROWSER_TIME
    ],
    period=[
        choice(words.THIS_MONTH, "this month"),
        choice(words.ALL_TIME, "all time"),
    ],
)
async def leaderboard(
    context: ChatContext,
    suits: int | None = None,
    by: str | None = None,
    period: str | None = None,
    private: bool = False,
) -> None:
    profile = await context.games.profiles.get(context.actor)
    if by or suits or period:  # a rating has no mode or period to ask for
        measure = list(standings.MEASURES).index(by or Measure.WINS)
    else:
        measure = await standings.usual_measure(context)
    which = standings.Leaderboard(suits or profile.last_suits, measure, period == "this month")
    screen = await standings.leaderboard(context, which, 0)
    await context.show(screen, private=private or profile.private)


@commands.add("settings", about.SETTINGS)
async def settings(context: ChatContext) -> None:
    await show_settings(context)


@commands.add("help", about.HELP)
async def show_help(context: ChatContext) -> None:
    await help_pages.show_help(context)


@commands.add("mydata", about.MYDATA)
async def mydata(context: ChatContext) -> None:
    export = await context.games.exports.make(context.actor.id, context.interaction.filesize_limit)
    upload = Upload(
        "spiderbot-data.json.gz" if export.zipped else "spiderbot-data.json", export.data
    )
    delete = Button(data.DELETE(), Control(Verb.ERASE, context.actor.id))
    message = Message(data.YOUR_DATA(), [[delete]], upload, data.FILE_REFUSED)
    await context.reply.post(message, private=True)
