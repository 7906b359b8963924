"""Deciding moves, draws, pile moves, Finish, and going back and forward."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.games.actions import (
    GoTo,
    PlayFinish,
    PlayPile,
    PlaySteps,
    Redo,
    Rewind,
    Stepping,
    Undo,
    UndoDraw,
)
from bot.games.codes import Notice, Refusal
from bot.games.decisions import Change, Known
from bot.games.errors import refused
from bot.games.walk import Walk, moves_in_first, moves_in_last
from bot.storage.saved import LoggedStep, SavedRound
from engine.errors import SpiderError
from engine.finish import finish
from engine.moves import DRAW, UNDO, Retrace
from engine.piles import pile_move
from engine.reasons import because
from engine.requests import Request, resolve
from engine.round import naming_step


def step(saved: SavedRound, action: Stepping, known: Known) -> Change:
    walk = Walk(saved, known)
    match action:
        case PlaySteps(requests):
            return _play_line(walk, requests)
        case PlayPile():
            return _play_pile(walk, action)
        case PlayFinish():
            return _play_finish(walk)
        case GoTo(point):
            return _go_to(walk, point, known.history.to_mark)
        case Undo(steps):
            walk.back(moves_in_last(walk.behind, steps))
        case Redo(steps):
            walk.forward(moves_in_first(walk.ahead, steps))
        case Rewind(moves):
            walk.back(min(moves, len(walk.behind)))
        case UndoDraw():
            plays = [entry.step.play for entry in reversed(walk.behind)]
            if DRAW not in plays:
                raise refused(Refusal.NOT_DRAWN)
            walk.back(plays.index(DRAW) + 1)
    return walk.change()


def _play_line(walk: Walk, requests: Sequence[Request]) -> Change:
    """At the first step that fails it stops, and the earlier ones stand."""
    done = 0
    try:
        for request, same in groupby(requests):
            end = done + len(list(same))
            while done < end:
                with naming_step(requests, done):
                    if isinstance(request, Retrace):
                        done += _retrace(walk, request, end - done)
                    else:
                        walk.play(resolve(walk.game.view, request))
                        done += 1
    except SpiderError as error:
        if not walk.log:
            raise
        return walk.change(refusal=error.reason)
    return walk.change()


def _retrace(walk: Walk, way: Retrace, steps: int) -> int:
    """Undo or redo up to so many steps at once. Returns how many there were."""
    entries = walk.behind if way is UNDO else walk.ahead
    there_are = max(1, sum(not entry.joined for entry in entries))
    if way is UNDO:
        walk.back(moves_in_last(entries, steps))
    else:
        walk.forward(moves_in_first(entries, steps))
    return min(steps, there_are)


def _play_pile(walk: Walk, action: PlayPile) -> Change:
    pile = pile_move(walk.game.view, action.source, action.target, action.size)
    if pile is None:
        raise refused(Refusal.NO_PILE_MOVE)
    told = walk.play_as_one(pile.moves)
    return walk.change(because(Notice.PILE_PLAYED, n=len(pile.moves), told=told))


def _play_finish(walk: Walk) -> Change:
    line = finish(walk.game.view)
    if not line:
        raise refused(Refusal.NO_FINISH)
    for move in line:
        walk.play(move)
    return walk.change(because(Notice.FINISH_PLAYED, n=len(line)))


def _go_to(walk: Walk, point: int, to_mark: Sequence[LoggedStep]) -> Change:
    behind, ahead = [0, *(e.seq for e in walk.behind)], [e.seq for e in walk.ahead]
    if point in behind:
        walk.back(len(behind) - 1 - behind.index(point))
    elif point in ahead:
        walk.forward(ahead.index(point) + 1)
    elif to_mark:
        return _change_lines(walk, to_mark)
    else:
        raise refused(Refusal.NO_SUCH_POINT)
    return walk.change()


def _change_lines(walk: Walk, to_mark: Sequence[LoggedStep]) -> Change:
    """The mark lies on a line that was left: go back to the fork, and play that line again."""
    shared = sum(ours == its for ours, its in zip(walk.behind, to_mark, strict=False))
    if len(walk.behind) > shared:
        walk.back(len(walk.behind) - shared)
    for entry in to_mark[shared:]:
        walk.play(entry.step.play, joined=entry.joined)
    change = walk.change(because(Notice.AT_THE_MARK))
    return replace(change, round=change.round.with_log(mark=walk.head))
