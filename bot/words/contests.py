"""The daily deal and challenges."""

from bot.model.contests import Result
from engine.view import RUNS_TO_WIN
from render.language import Phrase, Plural, Sense
from render.naming import MOVES
from render.scene import clock

DAILY_SUITS = Phrase("By default, this server's featured mode, or as last time")
DAILY_YESTERDAY = Phrase("Show yesterday's results instead")
DAILY_ZONE = Phrase("Set your own time zone, for your streak and the daily deal in direct messages")
OWN_ZONE = Phrase(
    "Outside servers, your day now ends at midnight in {zone}. A server keeps its own day."
)
NOT_NOW = Sense("button", "Not now")
PLAY_UNRANKED = Sense("button", "Play unranked")

JOIN = Sense("button", "Join")
PLAY = Sense("button", "Play")
REMATCH = Sense("button", "Rematch")
HAS_CLOSED = Sense("a contest", "closed")
CANCELLED = Phrase("A moderator cancelled this challenge.")
NUMBER_LATER = Phrase("closed · its number is shown {when}")
INVITATION = Phrase("Tap Join to play. Everyone gets the same deal, once, with no hints.")
WINNER = Phrase("{name} wins the challenge!")
NOBODY_YET = Phrase("Nobody has made a move yet.")
NOBODY_PLAYED = Phrase("Nobody played.")
WHERE_LISTED = Phrase("A round is listed in the server where it was dealt, once it has a move.")
YOUR_STREAK = Plural("Your daily streak: {n:,} day.", "Your daily streak: {n:,} days.")
SHARED_STREAK = Plural("Daily streak: {n:,} day.", "Daily streak: {n:,} days.")
CHALLENGE_UNSEEN = Phrase(
    "Discord showed this only to you, so no challenge was started or used up. Try another channel."
)
SHARE_UNSEEN = Phrase("Discord showed this only to you. You can still share it in another channel.")

TAP_PLAY = Phrase("Tap Play. Everyone gets the same deal, once, with no hints.")
YESTERDAY = Phrase("Yesterday, {mode}")
ALL_RESULTS = Sense("button", "Yesterday")
PUZZLE = Sense("button", "Puzzle")
SERVER_STREAK = Plural(
    "Server streak: someone has won on {n:,} day in a row.",
    "Server streak: someone has won on {n:,} days in a row.",
)
NO_SERVER_STREAK = Phrase("Server streak: 0. A win today starts one.")
THIS_MONTH = Phrase("Points this month")
LAST_MONTH = Phrase("Last month's final points")
POINTS = Plural("{n:,} point", "{n:,} points")
PODIUM = Phrase("Yesterday's podium.")
PODIUM_PLACE = Phrase("Place {place}: {name}, {result}.")

_WON = Sense("a round's result", "won")
_REACHED = Plural("{n} run, {hidden} face down", "{n} runs, {hidden} face down")


def result(best: Result) -> str:
    reached = _WON() if best.runs == RUNS_TO_WIN else _REACHED(best.runs, hidden=best.hidden)
    return f"{reached} · {MOVES(best.moves)} · {clock(best.ms // 1000)}"
