"""What a list of rounds says of one that was not played to its end."""

from render.language import Sense

DEAD_END = Sense("a round's result", "dead end")
LOST_AT_A_DEAD_END = Sense("a round's result", "lost at a dead end")
UNFINISHED = Sense("a round's result", "unfinished")
