"""A channel's shared table."""

from bot.model.together import Motion
from render.language import Phrase, Plural, Sense

HEADING = Phrase("Shared table")
ANYONE_MOVES = Phrase("Anyone here may move")
TAKE_TURNS = Phrase("Take turns: nobody moves twice running")
MOVED = Phrase("Last move: {name}")
WENT_BACK = Phrase("{name} went back.")
TOO_LATE = Phrase("Someone else was first, so your tap played nothing. Look at the table again.")
ALREADY_PLAYING = Phrase(
    "This channel has a table already, so here it is. Its menu has New deal, for another."
)
WON_BY = Phrase("Won by {shares}")
OTHERS = Plural("{n} more", "{n} more")
SHARED_WINS = Plural("Won together: {n:,} table.", "Won together: {n:,} tables.")

PROPOSED = {
    Motion.GO_BACK: Phrase("{name} wants to take back another player's move."),
    Motion.RESTART: Phrase("{name} wants to go back to the start."),
    Motion.SOLVER: Phrase("{name} wants to ask the solver, which sees every card."),
    Motion.NEW_DEAL: Phrase("{name} wants to end this table for a new deal."),
}
WHO_AGREES = Phrase("A second player, the starter or a moderator can tap Agree.")
AGREE = Sense("button", "Agree")
AGAIN = Phrase("Play again together:")

COMMAND = Phrase("One table that everyone in this channel plays")
COMMAND_TURNS = Phrase("Nobody may move twice running")
