"""Puzzles."""

from engine.puzzles import Goal
from render.language import Phrase, Plural, Sense

TITLE = Phrase("Puzzle #{number}, {mode}")
GOALS = {
    Goal.RUN: Plural(
        "Finish a run, King to Ace, in {n} move.", "Finish a run, King to Ace, in {n} moves."
    ),
    Goal.COLUMN: Plural("Empty a column in {n} move.", "Empty a column in {n} moves."),
}
RULES = Phrase("No draws, and no move may turn a face-down card.")
MOVES_LEFT = Plural("{n} move left.", "{n} moves left.")
WHICH_MOVE = Phrase("Which move from column {column}?")
NO_WAY_ON = Phrase("That does not get there. Undo, or try again.")
SOLVED = Phrase("Solved! 🎉")
SOLVED_AT_ONCE = Plural(
    "Solved at the first try: {n} in a row! 🎉", "Solved at the first try: {n} in a row! 🎉"
)
SOLVED_AFTER_ANSWER = Phrase("Solved. It is not counted, since you had seen the answer.")
BEGIN_WITH = Phrase("Begin with {move}.")
ANSWER_MOVE = Phrase("The answer, move {step} of {steps}: {move}")
ANSWER_LINE = Phrase("The whole answer: {line}")
PUZZLES_SOLVED = Plural("{n:,} puzzle solved.", "{n:,} puzzles solved.")
FIRST_TRIES = Phrase("Solved in a row at the first try: {run}. Your best: {best}.")

FIRST_MOVE = Sense("button", "First move")
RETRY = Sense("button", "Try again")
SHOW_ANSWER = Sense("button", "Show answer")
NEXT_MOVE = Sense("button", "Next move")
NEXT_PUZZLE = Sense("button", "Next puzzle")
