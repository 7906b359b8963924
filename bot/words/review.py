"""A review of a round, and a deal's grade."""

from collections.abc import Callable

from bot.games.coach.explaining import Flaw, Merit, Summing
from bot.games.codes import Ask, Notice, Refusal, Unranked
from engine.grades import Grade
from render.language import Phrase, Plural, Sense

REVIEW = Sense("button", "Review")
REVIEW_ANYWAY = Sense("button", "Review anyway")
REVIEW_ONE = Phrase("Review one")
OVERVIEW = Sense("button", "Overview")
MOMENT = Sense("button", "{place} · Move {move}")
STEP_BACK = Sense("button", "◀ Step")
STEP_ON = Sense("button", "Step ▶")
TRY = Sense("button", "Try from here")
END_PRACTICE = Sense("button", "End practice")

TITLE = Sense("a heading", "Review")
SLIPS = Phrase("Only small things could have been better:")
COST = Phrase("Move {move} ({play}) cut your chance from {better} to {played}.")
FAIRLY = Phrase(
    "The chances are estimates of how often Auto would win, from the cards that you could see."
)
MOMENT_TITLE = Phrase("Move {move}: your chance fell from {better} to {played}")
YOU_PLAYED = Phrase("You played {move}.")
BETTER = Phrase("Better: {line}")
PLAN_STEP = Phrase("Step {step} of {steps} of that plan: {move}")

DIFFICULTY = Phrase("A deal of this difficulty, which the solver has won. Easy ones do not rank")
GRADES = {
    Grade.EASY: Sense("a deal's difficulty", "Easy"),
    Grade.MEDIUM: Sense("a deal's difficulty", "Medium"),
    Grade.HARD: Sense("a deal's difficulty", "Hard"),
}

SENTENCES: dict[str, Callable[..., str]] = {
    Summing.WELL_WON: Phrase("Well won: your play was sound."),
    Summing.WON_ANYWAY: Phrase("You won, but some play made it harder than it had to be."),
    Summing.BAD_CARDS: Phrase("Your play was sound. It was the cards that were bad."),
    Summing.STILL_OPEN: Phrase("Your play was sound, and you still had a chance when you stopped."),
    Summing.COSTLY_MOVES: Phrase("Here is what cost you most. Tap a move to see a better plan."),
    Flaw.DREW_EARLY: Phrase("You drew while a card could still be turned."),
    Flaw.DREW_UNTIDY: Phrase("You drew before making moves that the new cards would block."),
    Flaw.TOO_SOON: Phrase("That move came too soon: others needed to be made first."),
    Flaw.SPENT_GAP: Phrase("That filled column {column}, and an empty column had a better use."),
    Flaw.SPLIT_RUN: Phrase("That broke up the run in column {column}."),
    Flaw.WRONG_PLACE: Phrase("The {card} had a better place, on column {column}."),
    Flaw.COVERED: Phrase("That covered the {card}, which the better plan uses."),
    Merit.WINS: Phrase("It wins the round."),
    Merit.FINISHES: Plural("It finishes {n} run.", "It finishes {n} runs."),
    Merit.LEAVES_GAPS: Plural(
        "It leaves you {n} empty column.", "It leaves you {n} empty columns."
    ),
    Merit.BORROWS_GAP: Phrase("It empties a column on the way, for room to move."),
    Merit.JOINS: Plural(
        "It joins {n} more card to its own suit.", "It joins {n} more cards to their own suit."
    ),
    Merit.TURNS: Phrase("It turns a card in column {column}."),
    Merit.TURNS_LAST: Phrase("It turns the last hidden card in column {column}."),
    Merit.DRAWS: Phrase("Only then does it draw."),
    Ask.REVIEW_UNRANKS: Phrase(
        "You can still undo and play on, so a review now counts as the solver's help: this round "
        "stops ranking on the leaderboards, and ends any streak there. After a new deal, "
        "/history offers the review at no cost."
    ),
    Notice.REVIEWING: Phrase("Reviewing your round. This takes a few seconds."),
    Notice.PRACTISING: Phrase(
        "This is practice: your own round and statistics stay as they are. "
        "Under More, “Go to…” has a mark that brings you back to this position."
    ),
    Refusal.NOTHING_TO_REVIEW: Phrase("That round has no moves to review."),
    Refusal.REVIEW_LOCKED: Phrase(
        "You can review this round once you have won it, or its time is up."
    ),
    Refusal.NUMBER_AND_GRADE: Phrase("Choose a number or a difficulty, not both."),
    Unranked.EASY_DEAL: Phrase("Not ranked: it is an easy deal"),
    Unranked.PRACTICE: Phrase("Not ranked: it is practice"),
}
