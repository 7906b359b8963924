"""The browser's menu, the screens that chat has as commands, and the panel at a round's end."""

from render.language import Phrase, Sense

THIS_ROUND = Sense("a heading", "This round")
PLAY = Sense("a heading", "Play")
YOURS = Sense("a heading", "Records and settings")

DAILY = Sense("button", "Daily deal")
PUZZLES = Sense("button", "Puzzles")
CHALLENGES = Sense("button", "Challenges")
SHARED_TABLE = Sense("button", "Shared table")
LEADERBOARDS = Sense("button", "Leaderboards")
YOUR_DATA = Sense("button", "Your data")
DOWNLOAD = Sense("button", "Download my data")

START_WITH_ONE = Phrase("One suit is the easiest.")
ABOUT_DAILY = Phrase("Each mode has one deal a day. You play it once, with no hints.")
NO_CHALLENGES = Phrase("No challenge is open. Start one in Discord, with /challenge.")
END_TABLE = Phrase("End this table for everyone? A second player may have to agree.")
ASK_SIGN_OUT = Phrase("Sign out of every browser? To come back, you need a new link from Discord.")
DATA_DELETED = Phrase("Your data is deleted.")

RANKS_IN = Phrase("{name} · new deals rank in {server}")
RANKS_IN_A_SERVER = Phrase("{name} · new deals rank in your link's server")
RANKS_NOWHERE = Phrase("{name} · link from a direct message: new deals do not rank")

YOUR_BEST = Sense("a heading", "Your best")
YOUR_PLACE = Phrase("Your place so far: {place}.")
YOUR_FINAL_PLACE = Phrase("Your place: {place}.")
PASTE_IT = Phrase("This gives no card away. Paste it wherever you like.")
COPY = Sense("button", "Copy or send")
COPIED = Phrase("It is ready to paste.")
NOT_HERE = Phrase("These cards are only to look at. Use the buttons to go on.")
