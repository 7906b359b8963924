"""What moderators are told."""

from render.language import Phrase, Sense

REMOVED = Phrase(
    "{player} is now kept off this server's leaderboards and standings. "
    "They can still play, and /moderate restore brings their results back."
)
ALREADY_REMOVED = Phrase(
    "{player} is already kept off this server's leaderboards and standings. "
    "They can still play, and /moderate restore brings their results back."
)
RESTORED = Phrase("{player} is back, with all their results.")
NOT_REMOVED = Phrase("{player} was not removed.")

RESULTS = Phrase(
    "These are the results of {player} in this server, with their best wins first. A struck "
    "result leaves the leaderboards and standings, and stays in the player's own statistics."
)
NO_RESULTS = Phrase("{player} has no result on this server's leaderboards or standings.")
STRIKE_ONE = Phrase("Strike a result")
PUT_ONE_BACK = Phrase("Put a struck result back")
STRUCK = Phrase("That result is struck.")
PUT_BACK = Phrase("That result is back.")
ASK_RESET = Phrase("**Empty this server's leaderboards?** Players keep their own statistics.")
KEEP_THEM = Sense("button", "Keep them")
START_AFRESH = Sense("button", "Start afresh")
WAS_RESET = Phrase("The leaderboards start afresh: they count rounds that end from now on.")

CHANNELS = Phrase("Channels")
EVERYWHERE = Phrase(
    "Play may be public in every channel. Choose some, and it is private in all others."
)
SOME_CHANNELS = Phrase(
    "Play may be public in {channels} and their threads. Elsewhere it is private."
)
ALLOW_ALL = Sense("button", "Allow every channel")

SERVER_SETTINGS = Phrase(
    "**This server's settings**\nTap one to change it.\n"
    "- Private boards are seen only by their player, and there are no shared tables.\n"
    "- A public board can shrink to one line, with a Resume button, after ten idle minutes."
)
CHOICES = {
    "all_private": (
        Sense("button", "Boards: may be public"),
        Sense("button", "Boards: all private"),
    ),
    "shrink_idle": (Sense("button", "Idle boards: stay"), Sense("button", "Idle boards: shrink")),
}
