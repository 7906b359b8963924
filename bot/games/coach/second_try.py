"""
Find the better move: a moment of a review, played again up to the next new card.

A try is not stored, and that card is never shown. Whoever shows a try keeps its gestures, and they
are checked again each time.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.games.coach.reviewing import Moment
from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.model.players import Actor
from engine.gestures import Gesture, after, as_one, legal_gestures, plays_of
from engine.moves import DRAW, Play
from engine.view import View
from solver.client import Solver, UnavailableError

MOST_GESTURES = 18
"""All that a button can carry. A try is then marked as it stands, with best play to follow."""
_AS_GOOD, _BETTER = 0.75, 0.25
"""Shares of what the coach's plan gains. The odds are sampled, so not all of it is asked for."""
_UNNOTICED = 0.005


class TryVerdict(StrEnum):
    AS_GOOD = auto()
    BETTER = auto()
    SAME_SLIP = auto()
    NO_BETTER = auto()


@dataclass(frozen=True)
class SecondTry:
    view: View
    line: tuple[Gesture, ...] = ()
    verdict: TryVerdict | None = None

    @property
    def onward(self) -> list[Gesture]:
        """What may be played next."""
        ended = self.view.turning or DRAW in self.line or len(self.line) == MOST_GESTURES
        return [] if ended else legal_gestures(self.view)


def replay(moment: Moment, line: Sequence[Play]) -> SecondTry:
    """A pile move is given as one move."""
    attempt = SecondTry(moment.view)
    for wanted in line:
        gesture = next((one for one in attempt.onward if as_one(one)[:3] == wanted[:3]), None)
        if gesture is None:
            raise refused(Refusal.UNKNOWN_CONTROL)
        attempt = SecondTry(after(attempt.view, gesture), (*attempt.line, gesture))
    return attempt


class SecondTries:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver

    async def play(self, actor: Actor, moment: Moment, line: Sequence[Play]) -> SecondTry:
        """It has a verdict once nothing more may be played."""
        attempt = replay(moment, line)
        if attempt.onward:
            return attempt
        plays = [play for gesture in attempt.line for play in plays_of(gesture)]
        try:
            odds = await self._solver.rate(moment.view, plays, player=actor.id)
        except UnavailableError as error:
            raise refused(Refusal.SOLVER_UNAVAILABLE, cause=error.reason) from None
        return replace(attempt, verdict=_verdict(moment, plays, odds))


def _verdict(moment: Moment, plays: Sequence[Play], odds: float) -> TryVerdict:
    share = (odds - moment.odds_played) / (moment.odds_better - moment.odds_played)
    if share >= _AS_GOOD or odds >= moment.odds_better - _UNNOTICED:
        return TryVerdict.AS_GOOD
    # One empty column is as good as another.
    tables = (after(moment.view, play).arrangement for play in (plays[0], moment.played))
    if len(set(tables)) == 1:
        return TryVerdict.SAME_SLIP
    return TryVerdict.BETTER if share >= _BETTER else TryVerdict.NO_BETTER
