"""
Finds the plays that cost most. It has only views, so it cannot judge by hindsight.

A rough pass names suspects. Each is then tried with a wider search, and with the same sampled
cards after the play as after the better plan: a suspect that was only noise is let go.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple, cast

from engine.gestures import end_of, gestures, shortest_way
from engine.moves import DRAW, Move, Play
from engine.tally import Contrast, Tally
from engine.view import View
from solver.answers import BadLuck, Critique, Mistake
from solver.hints.accuracy import accuracy
from solver.hints.contrasts import unmatched
from solver.hints.odds import Judge
from solver.slices import Sliced
from solver.stretches import Stretch, reversible

_MISTAKES, _SUSPECTS = 3, 8
_ROUGH_WIDTH, _WIDTH, _REPLY_WIDTH = 48, 256, 8
_ROUGH_SAMPLES, _SAMPLES = 16, 96
_LEAST_FALL = 0.01
_BAD_LUCK = 0.15
_LONG_ODDS = 0.03
"""Near 0 or 1 a blunder hardly moves the odds, so a fall also counts this much of the log-odds."""
_SUREST = 1e-5
_HURRIED = (0.15, 0.05)
"""Move costs that give short plans, the shortest first."""
_ENOUGH = 0.8
"""A shorter plan is easier to learn from, and is shown if it has this share of the gain."""
_READABLE = 8
"""Beside a plan of more gestures than this, a shorter one needs less of the gain, in proportion."""


class _Suspect(NamedTuple):
    fall: float
    step: int
    view: View
    plays: tuple[Play, ...]
    """From the suspect play to the end of its stretch."""
    shows_card: bool


class _Rough(NamedTuple):
    """What the rough pass makes of a stretch."""

    best: float
    """The odds at its start."""
    reached: float
    """The odds at its end, before any new card is seen."""
    suspects: list[_Suspect]


class _Line(NamedTuple):
    plays: tuple[Play, ...]
    odds: float


def review(judge: Judge, stretches: Sequence[Stretch]) -> Sliced[Critique]:
    rough: dict[Stretch, _Rough] = {}
    for stretch in stretches:
        rough[stretch] = yield from _look_over(judge, stretch, stretch is not stretches[-1])
    suspects = [suspect for one in rough.values() for suspect in one.suspects]
    confirmed = []
    for suspect in sorted(suspects, key=lambda suspect: -suspect.fall)[:_SUSPECTS]:
        found = yield from _confirm(judge, suspect)
        if found:
            confirmed.append((suspect, *found))
    confirmed.sort(key=lambda found: found[1].odds - found[2].odds)
    mistakes = []
    for suspect, actual, best in confirmed[:_MISTAKES]:
        mistakes.append((yield from _explain(judge, suspect, actual, best)))
    mistakes.sort(key=lambda mistake: -mistake.cost)

    last = stretches[-1]
    odds = {stretch.before: one.best for stretch, one in rough.items()}
    odds[last.before + len(last.plays)] = rough[last].reached
    for mistake in mistakes:
        odds[mistake.step - 1] = mistake.odds_better
        odds.setdefault(mistake.step, mistake.odds_played)
    costly = {mistake.step: mistake.odds_played for mistake in mistakes}
    bad_luck = []
    for before, stretch in pairwise(stretches):
        step = stretch.before
        expected = min(rough[before].reached, costly.get(step, 1), odds.get(step - 1, 1))
        if expected - odds[step] >= _BAD_LUCK:
            bad_luck.append(BadLuck(step, expected, odds[step]))
        odds.setdefault(step - 1, expected)  # or the line would lean towards cards not yet seen
    choices = (
        (one.best, one.reached)
        for stretch, one in rough.items()
        if stretch.plays and len(stretch.view.legal_moves) > 1
    )
    points = tuple(sorted(odds.items()))
    return Critique(points, tuple(mistakes), accuracy(choices), tuple(bad_luck))


def rate_line(judge: Judge, view: View, plays: Sequence[Play]) -> Sliced[float]:
    """The odds after some plays, as a review would give them. Only the last may show a card."""
    end = end_of(view, plays)
    if end.turning or DRAW in plays:
        return (yield from _outcome(judge, view, plays))
    return (yield from _best_line(judge, end)).odds


def _look_over(judge: Judge, stretch: Stretch, shows_card: bool) -> Sliced[_Rough]:
    """Its suspects are its worst quiet move, and the play that shows a card."""
    plays = stretch.plays
    views = yield from _walk(stretch.view, plays[:-1] if shows_card else plays)
    last = len(views) - 1
    own = reached = judge.odds(views[last], _ROUGH_WIDTH)
    yield

    @cache
    def worth(at: int) -> float:
        # The player's own way on may be better than any that the search finds.
        return own if at == last else max(own, judge.odds(views[at], _ROUGH_WIDTH))

    def suspect(at: int, fall: float) -> _Suspect:
        return _Suspect(fall, stretch.before + at + 1, views[at], plays[at:], shows_card)

    suspects = []
    if shows_card:
        reached = judge.odds_at_end(end_of(views[last], plays[-1:]))
        if not _starts_with(judge.best_plan(views[last], _ROUGH_WIDTH).plan, plays[-1]):
            after = judge.odds_after(views[last], plays[-1], _REPLY_WIDTH, _ROUGH_SAMPLES)
            suspects.append(suspect(last, _fall(own, after)))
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
    return _Rough(worth(0), reached, suspects)


def _confirm(judge: Judge, suspect: _Suspect) -> Sliced[tuple[_Line, _Line] | None]:
    """The best line that starts with the suspect play, and a better one, if there is one."""
    view, played = suspect.view, suspect.plays[0]
    best = yield from _best_line(judge, view)
    if not best.plays or _starts_with(best.plays, played):
        return None
    lines = []
    if suspect.shows_card:
        lines.append(_Line(suspect.plays, (yield from _outcome(judge, view, suspect.plays))))
    if len(suspect.plays) > 1 or not suspect.shows_card:
        # Later plays may have been worse still, and this one is not to blame for them.
        onward = yield from _best_line(judge, view.after(cast("Move", played)))
        lines.append(_Line((played, *onward.plays), onward.odds))
    actual = max(lines, key=lambda line: line.odds)
    return (actual, best) if _fall(best.odds, actual.odds) >= _LEAST_FALL else None


def _explain(judge: Judge, suspect: _Suspect, actual: _Line, best: _Line) -> Sliced[Mistake]:
    """Of the plans that gain enough, it shows the shortest that has a contrast."""
    view, played, lines = suspect.view, suspect.plays[0], []
    length = len(list(gestures(view, best.plays)))
    enough = _ENOUGH * min(1, _READABLE / length) * (best.odds - actual.odds)
    for move_cost in _HURRIED:
        yield
        short = shortest_way(view, judge.best_plan(view, _WIDTH, move_cost).plan)
        if 0 < len(short) < len(best.plays) and not _starts_with(short, played):
            nearly = yield from _outcome(judge, view, short)
            if nearly - actual.odds >= enough:
                lines.append(_Line(short, nearly))
    lines.append(best)
    shown, contrast = lines[0], None
    for line in dict.fromkeys(lines):
        if contrast := (yield from _contrast(view, played, line.plays)):
            shown = line
            break
    onward = actual.plays[1:]
    return Mistake(
        suspect.step, view, played, shown.plays, actual.odds, shown.odds, onward, contrast
    )


def _contrast(view: View, played: Play, plan: Sequence[Play]) -> Sliced[Contrast | None]:
    wanted = Tally.of(end_of(view, plan))
    wanted = wanted._replace(turned=min(wanted.turned, 1))  # as the sentences about it say
    if isinstance(played, Move):
        return (yield from unmatched(view.after(played), wanted))
    # A draw covers every card in sight.
    pairs = zip(Contrast, wanted, Tally.of(view), strict=True)
    return next((contrast for contrast, planned, had in pairs if planned > had), None)


def _best_line(judge: Judge, view: View) -> Sliced[_Line]:
    plan, odds = judge.best_plan(view, _WIDTH)
    yield
    plan = shortest_way(view, plan)
    return _Line(plan, (yield from _outcome(judge, view, plan)) if plan else odds)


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


def _starts_with(plan: Sequence[Play], play: Play) -> bool:
    """The search does not say whether a move fills a column."""
    return bool(plan) and plan[0][:3] == play[:3]
