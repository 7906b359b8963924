"""The slash commands, and the controls that only chat has."""

from bot.chat.commands import contests, moderation, play, puzzles, records, together
from bot.chat.visit import ChatVisit
from bot.screens.routes import SCREENS
from bot.screens.visit import Taps

COMMANDS = [one.commands for one in (play, contests, together, puzzles, records, moderation)]
TAPS: Taps[ChatVisit] = Taps(
    SCREENS, play.taps, contests.taps, together.taps, puzzles.taps, moderation.taps
)
