"""A player's settings and data."""

from render.language import Phrase, Sense

TITLE = Phrase("Your settings")
HOW_TO_CHANGE = Phrase("Tap one to change it. It is saved at once, for every server.")
ONE_TAP = Sense("button", "Moves: one tap")
TWO_TAPS = Sense("button", "Moves: two taps")
CLASSIC = Sense("button", "Suits: classic")
FOUR_COLOURS = Sense("button", "Suits: four colours")
PICTURE = Sense("button", "Board: picture")
TEXT = Sense("button", "Board: text")
EVERYONE = Sense("button", "Seen by: everyone")
ONLY_ME = Sense("button", "Seen by: only me")
SUGGESTIONS = Sense("button", "Suggestions: on")
NO_SUGGESTIONS = Sense("button", "Suggestions: off")
CLEAN_WINS = Phrase(
    "Suggestions are the green buttons. A clean win needs them off for the whole round."
)
SHOW_BOARD = Sense("button", "Show my board")
LANGUAGE = Phrase("Language")
AS_IN_DISCORD = Phrase("Language: as in Discord")
THEME = Phrase("Theme")
THEMES = {
    "green": Phrase("Theme: Green felt"),
    "blue": Phrase("Theme: Blue felt"),
    "dark": Phrase("Theme: Dark"),
    "contrast": Phrase("Theme: High contrast"),
}

# In a browser the choices stand under headings, and need not repeat them.
AUTOMATIC = Sense("a language", "Automatic")
THEME_NAMES = {
    "green": Sense("a theme", "Green felt"),
    "blue": Sense("a theme", "Blue felt"),
    "dark": Sense("a theme", "Dark"),
    "contrast": Sense("a theme", "High contrast"),
}
SUITS = Sense("a heading in the settings", "Suits")
COLOURS = {False: Sense("the suits", "Two colours"), True: Sense("the suits", "Four colours")}
ON_THE_PAGE = {
    "thisDevice": Phrase("On this device"),
    "oneTapSwitch": Phrase("One tap sends a card to its best place"),
    "soundSwitch": Phrase("Sound and vibration"),
    "leftHandedSwitch": Phrase("Left-handed layout"),
    "clockSwitch": Phrase("Show the clock"),
}

YOUR_DATA = Phrase(
    "This is all that the bot stores about you, but for face-down cards, stored hints and "
    "deal numbers that are still secret. Times are milliseconds since 1970."
)
FILE_REFUSED = Phrase("Use /mydata in a direct message with me to get the file.")
DELETE = Sense("button", "Delete my data…")
ASK_DELETE = Phrase(
    "**Delete all your rounds, statistics, places and settings?** That cannot be undone. The bot "
    "keeps only a marker for a contest that is still open, and for a moderator's removal."
)
KEEP_DATA = Sense("button", "Keep my data")
DELETE_FOR_GOOD = Sense("button", "Delete for good")
DELETED = Phrase(
    "Your data is deleted. All that can remain is a marker for a contest that is still open, "
    "and for a moderator's removal."
)
UNCHANGED = Phrase("Nothing was changed.")
