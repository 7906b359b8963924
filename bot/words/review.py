"""A review of a round, and a deal's grade."""

from collections.abc import Callable

from bot.games.coach.explaining import Difference, Size, Summing
from bot.games.coach.second_try import TryVerdict
from bot.games.codes import Ask, Notice, Refusal, Unranked
from bot.model.records import Slip
from bot.words.strategy import TIPS
from engine.grades import Grade
from render.language import Phrase, Plural, Sense

REVIEW = Sense("button", "Review")
REVIEW_ANYWAY = Sense("button", "Review anyway")
REVIEW_ONE = Phrase("Review one")
OVERVIEW = Sense("button", "Overview")
MOMENT = Sense("button", "{place} · Move {move}")
NEXT_MOMENT = Sense("button", "Next moment")
FIND_BETTER = Sense("button", "Find the better move")
STEP_THROUGH = Sense("button", "Step through the round")
STEP_BACK = Sense("button", "◀ Step")
STEP_ON = Sense("button", "Step ▶")
# Translators: these two go to the nearest draw, costly move or stroke of bad luck.
JUMP_BACK = Sense("button", "◀◀ Jump")
JUMP_ON = Sense("button", "Jump ▶▶")
WATCH = Sense("button", "See each step")
TRY_IT = Sense("button", "Try it")
PRACTISE = Sense("button", "Practise here")
END_PRACTICE = Sense("button", "End practice")
SEE_TIP = Sense("button", "See an example")

TITLE = Sense("a heading", "Review")
ACCURACY = Phrase("Accuracy: **{accuracy}** of 100.")
SLIPS = Phrase("Only small things could have been better:")
SIZES = {
    Size.SMALL_SLIP: Sense("how costly a move was", "a small slip"),
    Size.MISTAKE: Sense("how costly a move was", "a mistake"),
    Size.BLUNDER: Sense("how costly a move was", "a blunder"),
}
COST = Phrase("Move {move}, {play}: {size}.")
FAIRLY = Phrase(
    "The curve is roughly the coach's chance of winning from there, with the cards that you saw."
)
LUCK_IS_RED = Phrase("A red arrow is bad luck.")

MOVE_OF = Phrase("Move {move} of {moves}")
MOVE_PLAYED = Phrase("Your move: {play}.")
CHANCE_HERE = Phrase("The coach's chance from here: {chance}.")
BAD_LUCK = Phrase("Bad luck in what turned up. The coach's chance: {expected} → {found}.")

YOU_PLAYED = Phrase("Move {move}, {play}, was {size}.")
FIND_A_WAY = Phrase("Find a better way, and play on until you turn a card or draw.")
PLAY_ON = Phrase("Play on until you turn a card or draw.")
VERDICTS = {
    TryVerdict.AS_GOOD: Phrase("Well found! That is as good as the coach's plan."),
    TryVerdict.BETTER: Phrase("Better than before, but the coach has a better plan still."),
    TryVerdict.SAME_SLIP: Phrase("That is the same slip again. Begin with another move."),
    TryVerdict.NO_BETTER: Phrase("That is another way, but no better than before."),
}

COACHS_PLAN = Phrase("The coach's plan")
PLAN_STEP = Phrase("Step {step} of {steps}: {move}.")
SIDE_BY_SIDE = Phrase(
    "Left: the best that the coach finds after your move. Right: its plan. "
    "Cards joined in suit make one block."
)
PICTURED = Phrase("Two tables side by side: after your move, and after the coach's plan.")
YOURS = Sense("above a column of figures", "Your move")
THE_PLAN = Sense("above a column of figures", "The plan")
CHANCE = Phrase("The coach's chance")
RUNS_FINISHED = Phrase("Runs finished")
CARDS_TURNED = Phrase("Cards turned")
EMPTY_COLUMNS = Phrase("Empty columns")
JOINS = Phrase("Cards joined in suit")

ACCURACIES = Plural(
    "Accuracy in {n} reviewed round: {mean} on average, and {latest} in the latest.",
    "Accuracy in {n} reviewed rounds: {mean} on average, and {latest} in the latest.",
)
SLIP_TIPS = {
    Slip.LOST_JOIN: (Phrase("Your commonest slip is to miss a join in suit."), TIPS[0]),
    Slip.SPENT_COLUMN: (Phrase("Your commonest slip is to give up an empty column."), TIPS[2]),
    Slip.EARLY_DRAW: (Phrase("Your commonest slip is to draw too soon."), TIPS[3]),
    Slip.LOST_TURN: (Phrase("Your commonest slip is to block the way to a card."), TIPS[4]),
}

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
    Summing.COSTLY_MOVES: Phrase("Here is what cost you most. Tap a move, and find a better one."),
    Difference.A_RUN: Phrase(
        "This plan finishes a run. After your move, none could be finished with the cards in sight."
    ),
    Difference.MORE_RUNS: Plural(
        "This plan finishes {n} run. After your move, the cards in sight allowed fewer.",
        "This plan finishes {n} runs. After your move, the cards in sight allowed fewer.",
    ),
    Difference.A_TURN: Phrase(
        "This plan turns a card. After your move, none could be turned with the cards in sight."
    ),
    Difference.TURN_AND_COLUMNS: Plural(
        "This plan turns a card and leaves {n} column empty. "
        "With your move, the cards in sight allowed no way to do both.",
        "This plan turns a card and leaves {n} columns empty. "
        "With your move, the cards in sight allowed no way to do both.",
    ),
    Difference.TURN_AND_JOINS: Plural(
        "This plan turns a card and has {n} card joined in suit. "
        "With your move, the cards in sight allowed no way to do both.",
        "This plan turns a card and has {n} cards joined in suit. "
        "With your move, the cards in sight allowed no way to do both.",
    ),
    Difference.MORE_JOINS: Plural(
        "This plan has {n} card joined in suit. After your move, the cards in sight allowed fewer.",
        "This plan has {n} cards joined in suit. "
        "After your move, the cards in sight allowed fewer.",
    ),
    Difference.RUN_BEFORE_DRAW: Phrase(
        "This plan finishes a run before any draw. Your draw covered the cards for it."
    ),
    Difference.TURN_BEFORE_DRAW: Phrase(
        "This plan turns a card before any draw. Your draw covered the cards for it."
    ),
    Difference.JOINS_BEFORE_DRAW: Plural(
        "This plan joins {n} more card in suit before it draws. Your draw covered them.",
        "This plan joins {n} more cards in suit before it draws. Your draw covered them.",
    ),
    Difference.JUDGEMENT: Phrase(
        "This is a matter of judgement: the coach prefers its plan, "
        "but cannot prove that the same was out of reach after your move."
    ),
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
