"""The places on a round's line that a player may want to go to."""

from bot.games.decisions import History
from bot.games.table import Landmark, TurningPoint
from bot.storage.saved import SavedRound
from engine.moves import DRAW


def turning_points(saved: SavedRound, history: History) -> tuple[TurningPoint, ...]:
    """The latest first, without the position that the round is in."""
    line = [*history.behind, *history.ahead]
    # A later entry takes the place of an earlier one, so the plainest name for a point comes last.
    named: dict[int, tuple[Landmark, int]] = {}
    if history.ahead:
        named[line[-1].seq] = (Landmark.FURTHEST, 0)
    for turn in [entry for entry in history.behind if entry.step.turned][-1:]:
        start = next(e for e in reversed(history.behind) if e.seq <= turn.seq and not e.joined)
        named[start.parent] = (Landmark.BEFORE_TURN, 0)
        named[turn.seq] = (Landmark.AFTER_TURN, 0)
    draws = [entry for entry in line if entry.step.play is DRAW]
    for number, draw in enumerate(draws, start=1):
        named[draw.parent] = (Landmark.BEFORE_DRAW, number)
    named[0] = (Landmark.START, 0)
    if saved.log.mark is not None:
        named[saved.log.mark] = (Landmark.MARK, 0)
    named.pop(saved.log.head, None)

    depths, steps = {0: 0}, 0
    for entry in line:
        steps += not entry.joined
        depths[entry.seq] = steps
    here = depths[saved.log.head]
    return tuple(
        TurningPoint(at, *named[at], depths[at] - here if at in depths else None)
        for at in sorted(named, reverse=True)
    )
