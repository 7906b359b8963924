"""
Finds the plays that cost most. It has only views, so it cannot judge by hindsight.

A rough pass names suspects. Each is then tried with a wider search, and with the same sampled
cards after the play as after the better plan: a suspect that was only noise is let go.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, cast

from engine.moves import Move, Play
from engine.view import View
from solver.answers import Critique, Mistake
from solver.hints.odds import Judge
from solver.slices import Sliced
from solver.stretches import Stretch, reversible

_MISTAKES, _SUSPECTS = 3, 8
_ROUGH_WIDTH, _WIDTH, _REPLY_WIDTH = 48, 256, 8
_ROUGH_SAMPLES, _SAMPLES = 16, 96
_LEAST_FALL = 0.01
_LONG_ODDS = 0.03
"""Near 0 or 1 a blunder hardly moves the odds, so a fall also counts this much of the log-odds."""
_SUREST = 1e-5
_HURRIED = (0.15, 0.05)
"""Move costs that give short plans, the shortest first."""
_ENOUGH = 0.8
"""A shorter plan is easier to learn from, and is shown if it has this share of the gain."""
_READABLE = 20
"""Beside a plan of more moves than this, a shorter one needs less of the gain, in proportion."""


class _Suspect(NamedTuple):
    fall: float
    step: int
    view: View
    plays: tuple[Play, ...]
    """From the suspect play to the end of its stretch."""
    shows_card: bool


def review(judge: Judge, stretches: Sequence[Stretch]) -> Sliced[Critique]:
    odds: dict[int, float] = {}
    suspects: list[_Suspect] = []
    for stretch in stretches:
        suspects += yield from _find_suspects(judge, stretch, stretch is not stretches[-1], odds)
    suspects.sort(key=lambda suspect: -suspect.fall)
    mistakes = []
    for suspect in suspects[:_SUSPECTS]:
        mistake = yield from _confirm(judge, suspect)
        if mistake:
            mistakes.append(mistake)
    mistakes.sort(key=lambda mistake: -mistake.cost)
    for mistake in mistakes[:_MISTAKES]:
        odds[mistake.step - 1] = mistake.odds_better
        odds.setdefault(mistake.step, mistake.odds_played)
    return Critique(tuple(sorted(odds.items())), tuple(mistakes[:_MISTAKES]))


def _find_suspects(
    judge: Judge, stretch: Stretch, shows_card: bool, odds: dict[int, float]
) -> Sliced[list[_Suspect]]:
    """Note the stretch's odds, and name its worst quiet move and the play that shows a card."""
    plays = stretch.plays
    views = yield from _walk(stretch.view, plays[:-1] if shows_card else plays)
    last = len(views) - 1
    own = judge.odds(views[last], _ROUGH_WIDTH)
    yield

    @cache
    def worth(at: int) -> float:
        # The player's own way on may be better than any that the search finds.
        return own if at == last else max(own, judge.odds(views[at], _ROUGH_WIDTH))

    def suspect(at: int, fall: float) -> _Suspect:
        return _Suspect(fall, stretch.before + at + 1, views[at], plays[at:], shows_card)

    odds[stretch.before] = worth(0)
    suspects = []
    if shows_card:
        if judge.best_plan(views[last], _ROUGH_WIDTH).plan != plays[-1:]:
            after = judge.odds_after(views[last], plays[-1], _REPLY_WIDTH, _ROUGH_SAMPLES)
            suspects.append(suspect(last, _fall(own, after)))
    else:
        odds[stretch.before + last] = own
    # Until a card shows the odds can only fall, so halving finds the fall, however long the line.
    early, late = 0, last
    while late - early > 1 and _fall(worth(early), worth(late)) >= _LEAST_FALL:
        yield
        middle = (early + late) // 2
        if worth(early) - worth(middle) > worth(middle) - worth(late):
            late = middle
        else:
            early = middle
    fall = _fall(worth(early), worth(late))
    if fall >= _LEAST_FALL and not reversible(views[early], views[late]):
        suspects.append(suspect(early, fall))
    return suspects


def _confirm(judge: Judge, suspect: _Suspect) -> Sliced[Mistake | None]:
    view, played = suspect.view, suspect.plays[0]
    plan = judge.best_plan(view, _WIDTH).plan
    if not plan or _same(plan[0], played):
        return None
    better = yield from _outcome(judge, view, plan)
    actual = (yield from _outcome(judge, view, suspect.plays)) if suspect.shows_card else 0.0
    if len(suspect.plays) > 1 or not suspect.shows_card:
        # Later plays may have been worse still, and this one is not to blame for them.
        after = view.after(cast("Move", played))
        onward = judge.best_plan(after, _WIDTH)
        rest = (yield from _outcome(judge, after, onward.plan)) if onward.plan else onward.odds
        actual = max(actual, rest)
    if _fall(better, actual) < _LEAST_FALL:
        return None
    enough = _ENOUGH * min(1, _READABLE / len(plan)) * (better - actual)
    for move_cost in _HURRIED:
        yield
        short = judge.best_plan(view, _WIDTH, move_cost).plan
        if 0 < len(short) < len(plan) and not _same(short[0], played):
            nearly = yield from _outcome(judge, view, short)
            if nearly - actual >= enough:
                return Mistake(suspect.step, view, played, short, actual, nearly)
    return Mistake(suspect.step, view, played, plan, actual, better)


def _outcome(judge: Judge, view: View, plan: Sequence[Play]) -> Sliced[float]:
    """The odds after a plan, over the cards that its last play may show."""
    views = yield from _walk(view, plan[:-1])
    odds = judge.odds_after(views[-1], plan[-1], _REPLY_WIDTH, _SAMPLES)
    yield
    return odds


def _walk(view: View, quiet: Sequence[Play]) -> Sliced[list[View]]:
    """The view, and the one after each of these moves, none of which shows a card."""
    views = [view]
    for move in quiet:
        yield
        views.append(views[-1].after(cast("Move", move)))
    return views


def _fall(before: float, after: float) -> float:
    def log_odds(odds: float) -> float:
        return math.log((odds + _SUREST) / (1 - odds + _SUREST))

    return before - after + _LONG_ODDS * (log_odds(before) - log_odds(after))


def _same(found: Play, played: Play) -> bool:
    """The search does not say whether a move fills a column."""
    return found == (played._replace(fills=False) if isinstance(played, Move) else played)
