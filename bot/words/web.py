"""What the table in a browser says, aloud too, and the way to it from chat."""

from render.language import Phrase, Plural, Sense

OPEN = Sense("button", "Open in browser")
LINK = Plural(
    "This link opens your round in a browser. It works once, for {n} minute. "
    "Keep it to yourself: whoever opens it plays as you.",
    "This link opens your round in a browser. It works once, for {n} minutes. "
    "Keep it to yourself: whoever opens it plays as you.",
)
NOT_SERVED = Phrase("This bot's host has switched the table in a browser off.")
TIME_IN_BROWSER = Phrase("Best time in a browser")
BROWSER_MARK = Phrase("{mark} is a round with moves made in a browser.")

PAGE_TITLE = Phrase("Spider solitaire")
NEEDS_SCRIPT = Phrase("The table needs JavaScript. Switch it on, or play in Discord.")
CONNECTING = Phrase("Connecting…")
OFFLINE = Phrase("You are offline. Every confirmed move is saved. Trying to reconnect…")
BACK_ONLINE = Phrase("You are back online.")
UNCONFIRMED = Phrase("You are back online. Your last move did not arrive, so make it again.")
SIGNED_OUT = Phrase("You are not signed in. In Discord, tap More, then Open in browser.")
KEY_NEEDED = Phrase("To play here, open the newest link that Spiderbot printed in your terminal.")
LINK_SPENT = Phrase(
    "That link has been used, or is too old. For a new one, tap More in Discord, "
    "then Open in browser."
)
TOO_MANY_TABS = Phrase("Your round is open in too many tabs. Reload this one to play here.")
STALE = Phrase("The round had changed elsewhere, so nothing was played. This is it now.")
UNREADABLE = Phrase("The bot could not read that request. Reload the page.")
BROKEN = Phrase("Something went wrong on my side. Your round is saved.")
HOW_TO_MOVE = Phrase("Drag a card, or tap it and then where it goes.")

SCORE = Sense("counter", "Score")
MOVES = Sense("counter", "Moves")
TIME = Sense("counter", "Time")
PAUSE = Sense("button", "Pause")
PAUSED = Phrase("Paused. The clock has stopped.")
CLOSE = Sense("button", "Close")
STATISTICS = Sense("button", "Statistics")
MY_ROUNDS = Sense("button", "My rounds")
CONTINUE = Sense("button", "Continue")
DEAL_AGAIN = Sense("button", "Deal again")
SIGN_OUT = Sense("button", "Sign out everywhere")
YOU_WON = Phrase("You won!")
NUMBER_FIELD = Phrase("Deal number, if you want a certain deal")
DIFFICULTY_FIELD = Phrase("Difficulty")
ANY_DEAL = Sense("a deal's difficulty", "Any deal")
WINNABLE_DEAL = Sense("a deal's difficulty", "Any that is proven winnable")

TABLE = Sense("for a screen reader", "The table")
TOOLS = Sense("for a screen reader", "Controls")
COLUMN = Sense("for a screen reader", "Column {column}: {cards}.")
EMPTY_COLUMN = Sense("for a screen reader", "Column {column}: empty.")
FACE_DOWN = Plural("{n} card face down", "{n} cards face down")
STOCK = Plural("Stock: {n} draw left", "Stock: {n} draws left")
RUNS = Plural("{n} run of {all} is finished", "{n} runs of {all} are finished")
WITH_CARDS_ON_IT = Plural("{card}, with {n} card on it", "{card}, with {n} cards on it")
CANNOT_LIFT = Sense("for a screen reader", "{cards}. It cannot move.")
PICKED_UP = Sense("for a screen reader", "Picked up: {cards}. Columns that fit: {columns}.")
PICKED_UP_IN_VAIN = Sense("for a screen reader", "Picked up: {cards}. No column fits.")
PUT_BACK = Sense("for a screen reader", "Put back.")
MOVED = Sense("for a screen reader", "Moved from column {source} to column {target}.")
TURNED = Sense("for a screen reader", "Turned up in column {column}: {card}.")
ENDS = Sense("for a screen reader", "The columns end in: {cards}.")
GAP = Sense("in a list of the cards that the columns end in", "an empty column")
RUN_FINISHED = Sense("for a screen reader", "A run of {suit} is finished.")
