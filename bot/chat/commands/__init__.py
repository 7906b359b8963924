"""The slash commands, and the controls that only chat has."""

from bot.chat.commands import contests, moderation, play, puzzles, races, records, together
from bot.chat.context import ChatContext
from bot.screens.context import Taps
from bot.screens.routes import SCREENS

COMMANDS = [one.commands for one in (play, contests, races, together, puzzles, records, moderation)]
TAPS: Taps[ChatContext] = Taps(
    SCREENS, play.taps, contests.taps, races.taps, together.taps, puzzles.taps, moderation.taps
)
