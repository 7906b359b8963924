"""A plan in words: its purpose first."""

from engine.purposes import Purpose
from render.language import Phrase, Plural

# Translators: {purpose} is one of the phrases such as "Finish a run, then draw".
PLAN = Plural("{purpose}: {n} step.", "{purpose}: {n} steps.")

SENTENCES: dict[str, Phrase] = {
    Purpose.WIN_THE_ROUND: Phrase("Finish every run"),
    Purpose.RUN_THEN_TURN: Phrase("Finish a run, and turn column {column}'s card"),
    Purpose.FREE_THEN_TURN: Phrase("Free column {freed}, then turn column {column}'s card"),
    Purpose.JOIN_THEN_TURN: Phrase("Join cards in suit, and turn column {column}'s card"),
    Purpose.JUST_TURN: Phrase("Turn column {column}'s card"),
    Purpose.RUN_THEN_DRAW: Phrase("Finish a run, then draw"),
    Purpose.JOIN_THEN_DRAW: Phrase("Join cards in suit, then draw"),
    Purpose.FILL_THEN_DRAW: Phrase("Fill every column, then draw"),
    Purpose.TIDY_THEN_DRAW: Phrase("Put the cards in better order, then draw"),
    Purpose.JUST_DRAW: Phrase("Draw at once"),
    Purpose.JUST_RUN: Phrase("Finish a run"),
    Purpose.JUST_TIDY: Phrase("Put the cards in better order"),
}
