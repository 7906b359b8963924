"""The commands that open a screen: statistics, leaderboards, settings, help and one's data."""

import discord
from discord import app_commands

from bot.chat.commands.slash import SUITS, Commands, choice, describe
from bot.chat.message import Message, Upload
from bot.chat.visit import ChatVisit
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
    visit: ChatVisit, player: discord.User | None = None, private: bool = False
) -> None:
    if player and player.id != visit.actor.id:
        screen = await statistics.statistics(visit, player.id, player.display_name)
    else:
        screen = await statistics.statistics(visit)
    profile = await visit.games.profiles.get(visit.actor)
    await visit.show(screen, private=private or profile.private)


@commands.add("history", about.HISTORY)
async def history(visit: ChatVisit) -> None:
    await visit.show(await statistics.history(visit, 0))


@commands.add("leaderboard", about.LEADERBOARD)
@describe(
    suits=about.LEADERBOARD_SUITS,
    by=about.LEADERBOARD_BY,
    period=about.LEADERBOARD_PERIOD,
    private=about.ONLY_TO_YOU,
)
@app_commands.choices(suits=SUITS)
@app_commands.choices(
    by=[choice(name, str(key)) for key, (name, _) in standings.MEASURES.items()],
    period=[
        choice(words.THIS_MONTH, "this month"),
        choice(words.ALL_TIME, "all time"),
    ],
)
async def leaderboard(
    visit: ChatVisit,
    suits: int | None = None,
    by: str = "wins",
    period: str = "all time",
    private: bool = False,
) -> None:
    profile = await visit.games.profiles.get(visit.actor)
    measure = list(standings.MEASURES).index(Measure(by))
    which = standings.Leaderboard(suits or profile.last_suits, measure, period == "this month")
    screen = await standings.leaderboard(visit, which, 0)
    await visit.show(screen, private=private or profile.private)


@commands.add("settings", about.SETTINGS)
async def settings(visit: ChatVisit) -> None:
    await show_settings(visit)


@commands.add("help", about.HELP)
async def show_help(visit: ChatVisit) -> None:
    await help_pages.show_help(visit)


@commands.add("mydata", about.MYDATA)
async def mydata(visit: ChatVisit) -> None:
    export = await visit.games.exports.make(visit.actor.id, visit.interaction.filesize_limit)
    upload = Upload(
        "spiderbot-data.json.gz" if export.zipped else "spiderbot-data.json", export.data
    )
    delete = Button(data.DELETE(), Control(Verb.ERASE, visit.actor.id))
    message = Message(data.YOUR_DATA(), [[delete]], upload, data.FILE_REFUSED)
    await visit.reply.post(message, private=True)
