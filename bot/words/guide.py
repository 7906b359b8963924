"""The pages of help. Each line is a paragraph, or one item of a list."""

from render.language import Phrase, Sense

RULES = Sense("a page of help", "Rules")
GOAL = Phrase(
    "Clear the table by building eight runs, each from King down to Ace in one suit. "
    "A finished run leaves by itself."
)
HOW_TO_START = Phrase("Start with /deal.")
RULES_LINES = (
    Phrase("A card goes on any card one higher, whatever the suit: a 7 on any 8."),
    Phrase("Cards move together only if they count down in one suit."),
    Phrase("Anything may go into an empty column."),
    Phrase("A face-down card turns when you uncover it."),
    Phrase(
        "**Draw** puts one card on every column. You have five draws, and no column may be empty."
    ),
    Phrase("Your score starts at 500. A move costs 1, and a finished run earns 100."),
    Phrase("**Undo** refunds a move, unless it showed a new card. **Redo** plays it again."),
)

CONTROLS = Sense("a page of help", "Controls")
CONTROLS_LINES = (
    Phrase(
        "Each column has a button. **J♠→Q♥** puts that Jack onto that Queen, and **K♠→□** puts a "
        "King into an empty column. The menu has the other moves."
    ),
    Phrase(
        "A green button is a suggestion. If there is none, Draw turns blue. Contests have no "
        "suggestions, and /settings can turn them off: then **J♠→…** asks where the Jack goes."
    ),
    Phrase(
        "**9♠⇒10♥** is a pile move: cards of mixed suits go in several moves, by way of free "
        "places."
    ),
    Phrase(
        "**More** has New deal, Restart, “Can I still win?” and **Go to…**, which jumps to the "
        "last turned card, a draw, the start, or a mark that you set."
    ),
    Phrase(
        "**Hint** turns a move's button blue, **Auto** plays it, and **Play plan** goes on to the "
        "next new card. They see no hidden cards."
    ),
    Phrase("**Finish** appears when every card shows and the rest is plain."),
    Phrase("You can also type: `/move 3 7`, or several at once, `/move 3-7 1-4 d`."),
)

BROWSER_CONTROLS_LINES = (
    Phrase("Drag a card or a run, or tap it and then where it goes. The places that fit light up."),
    Phrase("Double-tap a card to send it to its best place. Settings can make that one tap."),
    Phrase("With enough room, a pile of mixed suits can be dragged too. Each of its moves counts."),
    Phrase("Tap the stock to draw. Tap the folded part of a tall column to read it."),
    Phrase("Keys: D draws, H hints, A plays the hint, U undoes, R redoes and N deals."),
)
BROWSER_KEYS = Phrase(
    "Tab, Left and Right go from pile to pile, and Up and Down choose the card. "
    "Enter or Space picks up and puts down, and Esc cancels."
)

TABLE = Sense("a page of help", "Table")
TABLE_LINES = (
    Phrase("Each column of the picture shows one mark."),
    Phrase("**1:** White cards move together. Grey ones are stuck, and patterned ones face down."),
    Phrase("**2:** An outline is an empty column."),
    Phrase("**3:** An amber border marks the cards that last moved, or were drawn or put back."),
    Phrase("**4:** A blue border with a folded corner marks a card that has just turned."),
    Phrase("**5:** Yellow cards are the ones that you picked, or that a hint would move."),
    Phrase("**6:** A blue border under a ringed number is where they go. A hint adds an arrow."),
    Phrase("**7:** In a tall column, thin cards with a bar are the folded middle of a run."),
    Phrase(
        "Above a round's columns are the draws left (amber if the hint is to draw), your score, "
        "moves and time, and a King for each finished run, yellow if it is new."
    ),
)
MARKS_PICTURED = Phrase("Seven columns of cards, with the marks that the text describes.")

MODES = Sense("a page of help", "Modes")
MODES_LINES = (
    Phrase("Nearly every deal can be won, but not easily."),
    Phrase("**1 suit** is all spades, so any cards in order move together. Start here."),
    Phrase("**2 suits** adds hearts. A heart may go on a spade, but the two will not move as one."),
    Phrase("**4 suits** is the full game, and hard even with Undo."),
)
OTHER_GAMES_LINES = (
    Phrase("/deal can also give an easy, medium or hard deal, or any deal again by its number."),
    Phrase("/puzzle takes a minute: finish a run or empty a column in a few moves."),
    Phrase("/together deals one table that the whole channel plays."),
    Phrase("Every move is saved. /board brings your board back, and /settings changes its look."),
)
IN_A_BROWSER = Phrase("To drag the cards instead, tap **More**, then **Open in browser**.")

TIPS = Sense("a page of help", "Tips")
TIPS_LINES = (
    Phrase("Turn cards and win empty columns: runs follow. The menu shows each tip in a picture."),
    Phrase("When a round has ended, **Review** lets you try again the moves that cost you most."),
)
LESSONS = Phrase("See a tip in a picture")
NEXT_TIP = Sense("button", "Next tip")

COMPETE = Sense("a page of help", "Compete")
COMPETE_LINES = (
    Phrase(
        "/daily is one deal a day for everyone, and /challenge is one for your friends. Each gives "
        "you one round, in private, with no hints."
    ),
    Phrase("/race is a live game of a few minutes, against friends or the bot."),
    Phrase(
        "In all three, the most runs wins. Ties go to the fewest face-down cards, then moves and "
        "time."
    ),
    Phrase(
        "/leaderboard ranks this server's wins. A round ranks if the bot picked its deal, not as "
        "an easy one, and you used Hint or Auto in {helps} positions at most, and never the solver."
    ),
    Phrase(
        "✨ marks a clean win: no suggestions, no hints, and no undo of a step that showed a card."
    ),
    Phrase(
        "/stats and /history count all your rounds. /mydata sends or deletes what is stored about "
        "you."
    ),
)
