"""A move in words."""

from engine.moves import Move, Play
from engine.view import View


def describe(view: View, play: Play) -> str:
    """Such as `3-7 · 5♥ onto 6♥`, which reads back as the same move."""
    if not isinstance(play, Move):
        return f"{play} · draw ten cards"
    pile, onto = view.columns[play.source], view.columns[play.target]
    cards = str(pile[-1]) if play.size == 1 else f"{pile[-play.size]} to {pile[-1]}"
    return f"{play} · {cards} " + (f"onto {onto[-1]}" if onto else "into the empty column")
