"""/puzzle."""

from discord import app_commands

from bot.chat.commands.slash import SUITS, Commands, describe
from bot.chat.context import ChatContext
from bot.games.coach.puzzle_book import NUMBERS
from bot.screens.puzzles import open_puzzle, taps
from bot.words import commands as about

__all__ = ["commands", "taps"]

commands = Commands()


@commands.add("puzzle", about.PUZZLE)
@describe(suits=about.PUZZLE_SUITS, number=about.PUZZLE_NUMBER)
@app_commands.choices(suits=SUITS)
async def puzzle(
    context: ChatContext,
    suits: int | None = None,
    number: app_commands.Range[int, 1, NUMBERS[-1]] | None = None,
) -> None:
    profile = await context.games.profiles.get(context.actor)
    await open_puzzle(context, suits, number, private=profile.private)
