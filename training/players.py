"""Simple players who stand in for people. Puzzles and odds are made from their rounds."""

import random
from collections.abc import Iterator

from engine import Position
from engine.deals import deal
from engine.gestures import Gesture, plays_of
from engine.moves import DRAW, Play
from engine.ranking import buttons, choices

_MOST_HASTE = 0.5
_LOOKED_AT = 0.15


def green_taps(position: Position, chance: random.Random) -> Iterator[tuple[Gesture, Position]]:
    """Each tap on a green button at random, or else on Draw, with the position after it."""
    while True:
        view = position.view
        greens = [choice.play for choice in buttons(choices(view)).values() if choice.green]
        if not greens and not view.can_draw:
            return
        tap = chance.choice(greens) if greens else DRAW
        position = after(position, tap)
        yield tap, position


def tap_greens(position: Position, chance: random.Random) -> Iterator[Position]:
    return (following for _, following in green_taps(position, chance))


def green_line(number: int, suits: int) -> list[Play]:
    """Every play of the green player's round of a deal."""
    taps = green_taps(deal(number, suits), random.Random(number))
    return [play for tap, _ in taps for play in plays_of(tap)]


def after(position: Position, tap: Gesture) -> Position:
    for step in plays_of(tap):
        position = position.apply(step)[0]
    return position


def hasty_round(number: int, suits: int) -> Iterator[Position]:
    """
    Some positions of a player who taps green buttons, and now and then draws too soon.

    They are chosen without regard to what came after.
    """
    chance, position = random.Random(number), deal(number, suits)
    haste = chance.uniform(0, _MOST_HASTE)
    while following := next(tap_greens(position, chance), None):
        hurried = position.view.can_draw and chance.random() < haste
        position = position.apply(DRAW)[0] if hurried else following
        if chance.random() < _LOOKED_AT:
            yield position
