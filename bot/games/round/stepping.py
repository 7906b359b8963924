"""Deciding moves, draws, pile moves, Finish, and going back and forward."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.games.codes import Notice, Refusal
from bot.games.errors import refused
from bot.games.limits import LOG_ENTRIES, STEPS_IN_A_ROUND
from bot.games.round.actions import (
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
from bot.games.round.decisions import Change, Known
from bot.games.round.kinds import RULES
from bot.games.round.table import Played
from bot.model.rounds import Outcome
from bot.storage.saved_round import (
    Advice,
    LogEntry,
    LoggedRetrace,
    LoggedStep,
    LogPlace,
    SavedRound,
)
from engine.errors import SpiderError
from engine.finish import finish
from engine.following import Course
from engine.hints import Hint, explain
from engine.moves import DRAW, REDO, UNDO, Move, Play, Retrace, Step
from engine.outlook import Outlook
from engine.piles import pile_move
from engine.reasons import Reason, because
from engine.requests import Request, resolve
from engine.round import Round, naming_step
from engine.telling import Told, tell
from engine.view import COLUMNS, View


class Cursor:
    """A cursor on a round's line, for one decision. It changes nothing that it was given."""

    def __init__(self, saved: SavedRound, known: Known) -> None:
        self.behind, self.ahead = list(known.history.behind), list(known.history.ahead)
        self.game = Round(saved.position, saved.moves, _steps(self.behind), _steps(self.ahead))
        self.head = saved.log.head
        self.log: list[LogEntry] = []
        self._saved, self._known = saved, known
        self._tip, self._depth = saved.log.tip, saved.log.depth
        self._clean, self._outlook = saved.clean, saved.outlook
        self._last: Step | None = None
        self._undone: Step | None = None
        self._retraced: tuple[Retrace, int, Told] | None = None
        self._played: list[Played] | None = [] if known.in_browser else None
        advice = saved.help.advice
        on_show = advice is not None and advice.shown is not None
        self._course = (
            Course(advice.hint.plan, saved.help.trail) if advice and on_show else Course()
        )

    def play(self, play: Play, *, joined: bool = False) -> None:
        saved, view = self._saved, self.game.view
        self._check_room(1)
        self._check_moves(1)
        self.game = self.game.apply(play)
        step = self.game.history[-1]
        entry = LoggedStep(saved.log.logged + len(self.log) + 1, self.head, step, joined)
        self.log.append(entry)
        self.behind.append(entry)
        self.ahead, self.head, self._tip, self._depth = [], entry.seq, 0, self._depth + 1
        self._last, self._undone, self._retraced = step, None, None
        self._course = self._course.after(view, step)
        if self._played is not None:
            self._played.append(Played(step, self.game.view))
        self._saved = RULES[saved.kind].after_play(saved, self.game, self._known)

    def play_as_one(self, moves: Sequence[Play]) -> Told:
        """A gesture, which one undo takes back."""
        before = self.game.view
        for index, move in enumerate(moves):
            self.play(move, joined=index > 0)
        self._last = _as_one(self.behind[-len(moves) :]) or self.behind[-1].step
        return tell(before, self._last.play)

    def back(self, moves: int) -> None:
        self.game = self.game.undo(moves)
        taken, self.behind = self.behind[-moves:], self.behind[:-moves]
        self.ahead = taken + self.ahead
        self._tip = self._tip or self.head
        self._clean = self._clean and not any(entry.step.showed_card for entry in taken)
        self._outlook = Outlook.OPEN
        self._last, self._played = None, None
        self._undone = _as_one(taken[: moves_in_first(taken, 1)]) or taken[0].step
        self._note(UNDO, taken, self.game.view, self._undone)
        self.head, self._depth = taken[0].parent, self._depth - moves

    def forward(self, moves: int) -> None:
        self._check_room(0)
        self._check_moves(moves)
        position, self.game = self.game.position, self.game.redo(moves)
        taken, self.ahead = self.ahead[:moves], self.ahead[moves:]
        if self._played is not None and moves_in_first(taken, 1) == moves:
            for entry in taken:
                position, _ = position.apply(entry.step.play)
                self._played.append(Played(entry.step, position.view))
        else:
            self._played = None
        self.behind += taken
        latest = moves_in_last(taken, 1)
        if (last := _as_one(taken[-latest:])) is None:
            last, latest = taken[-1].step, 1
        self._last, self._undone = last, None
        self._note(REDO, taken, self.game.undo(latest).view, self._last)
        self.head, self._depth = taken[-1].seq, self._depth + moves
        if self._tip == self.head:
            self._tip = 0

    def change(self, *notices: Reason, refusal: Reason | None = None) -> Change:
        saved, game = self._saved, self.game
        outcome, logged = Outcome(game.status), saved.log.logged + len(self.log)
        changed = saved._replace(
            position=game.position,
            moves=game.moves,
            outcome=outcome,
            # No move leads out of a dead end, but any other verdict is about the position before.
            outlook=Outlook.DEAD_END if self._outlook is Outlook.DEAD_END else Outlook.OPEN,
            ended_at=None if outcome is Outcome.PLAYING else saved.acted_at,
            last_step=self._last,
            clean=self._clean,
            browser=saved.browser or self._known.in_browser,
            log=LogPlace(logged, self.head, self._tip, self._depth, saved.log.mark),
            help=saved.help._replace(advice=self._advice(), trail=self._course.trail),
        )
        said = [*notices]
        if self._retraced:
            said.append(_retrace_notice(*self._retraced))
        if saved.clean and not self._clean:
            said.append(because(Notice.CLEAN_WIN_SPENT))
        played = tuple(self._played or ())
        return Change(changed, self.log, tuple(said), refusal, self._undone, played=played)

    def _check_moves(self, more: int) -> None:
        RULES[self._saved.kind].check_moves(self._saved, self.game.moves + more, self._known.now)

    def _check_room(self, steps: int) -> None:
        if self._depth + steps > STEPS_IN_A_ROUND:
            raise refused(Refusal.ROUND_FULL, n=STEPS_IN_A_ROUND)
        if self._saved.log.logged + len(self.log) >= LOG_ENTRIES:
            raise refused(Refusal.LOG_FULL, n=LOG_ENTRIES)

    def _note(self, way: Retrace, taken: Sequence[LoggedStep], before: View, step: Step) -> None:
        seq = self._saved.log.logged + len(self.log) + 1
        self.log.append(LoggedRetrace(seq, self.head, way, len(taken)))
        steps = max(1, sum(not entry.joined for entry in taken))
        if steps == 1 and _as_one(taken) is None:
            steps = len(taken)
        self._retraced = (way, steps, tell(before, step.play))
        self._course = Course()

    def _advice(self) -> Advice | None:
        """The rest of the plan, if every step was the hinted one: by Auto or by hand."""
        advice, plan = self._saved.help.advice, self._course.plan
        if not (advice and plan):
            return None
        if advice.on_winning_line:
            return Advice((advice.hint._replace(plan=plan),), shown=0, winning=True)
        return Advice((Hint(plan, explain(self.game.view, plan)),))


def moves_in_last(entries: Sequence[LoggedStep], steps: int) -> int:
    """How many single moves make up the last `steps` steps, or all there are."""
    starts = [index for index, entry in enumerate(entries) if not entry.joined]
    return len(entries) - starts[-steps] if steps <= len(starts) else len(entries)


def moves_in_first(entries: Sequence[LoggedStep], steps: int) -> int:
    """How many single moves make up the first `steps` steps, or all there are."""
    starts = [index for index, entry in enumerate(entries) if index and not entry.joined]
    return starts[steps - 1] if steps <= len(starts) else len(entries)


def _steps(entries: Sequence[LoggedStep]) -> tuple[Step, ...]:
    return tuple(entry.step for entry in entries)


def _as_one(entries: Sequence[LoggedStep]) -> Step | None:
    """
    A step as the player thinks of it, for words and the picture. It cannot be replayed.

    None if the moves do more than take one pile to another column, as most plans do.
    """
    last = entries[-1].step
    if len(entries) == 1:
        return last
    moves = [entry.step.play for entry in entries if isinstance(entry.step.play, Move)]
    if len(moves) < len(entries):
        return None
    source, target = moves[0].source, moves[-1].target
    size = sum(m.size for m in moves if m.source == source)
    size -= sum(m.size for m in moves if m.target == source)
    whole = Move(source, target, size, next(m for m in moves if m.target == target).fills)
    if size < 1 or _rearranged(moves) != _rearranged([whole]):
        return None
    return last._replace(play=whole)


def _rearranged(moves: Sequence[Move]) -> list[list[tuple[int, int]]]:
    """Where the moves leave each card, whatever the cards are."""
    depth = 104
    columns = [[(column, place) for place in range(depth)] for column in range(COLUMNS)]
    for move in moves:
        columns[move.target] += columns[move.source][-move.size :]
        del columns[move.source][-move.size :]
    return columns


def _retrace_notice(way: Retrace, steps: int, told: Told) -> Reason:
    if steps == 1:
        return because(Notice.UNDID if way is UNDO else Notice.REDID, told=told)
    return because(Notice.UNDID_MANY if way is UNDO else Notice.REDID_MANY, n=steps, told=told)


def step(saved: SavedRound, action: Stepping, known: Known) -> Change:
    cursor = Cursor(saved, known)
    match action:
        case PlaySteps(requests):
            return _play_line(cursor, requests)
        case PlayPile():
            return _play_pile(cursor, action)
        case PlayFinish():
            return _play_finish(cursor)
        case GoTo(point):
            return _go_to(cursor, point, known.history.to_mark)
        case Undo(steps):
            cursor.back(moves_in_last(cursor.behind, steps))
        case Redo(steps):
            cursor.forward(moves_in_first(cursor.ahead, steps))
        case Rewind(moves):
            cursor.back(min(moves, len(cursor.behind)))
        case UndoDraw():
            plays = [entry.step.play for entry in reversed(cursor.behind)]
            if DRAW not in plays:
                raise refused(Refusal.NOT_DRAWN)
            cursor.back(plays.index(DRAW) + 1)
    return cursor.change()


def _play_line(cursor: Cursor, requests: Sequence[Request]) -> Change:
    """At the first step that fails it stops, and the earlier ones stand."""
    done = 0
    try:
        for request, same in groupby(requests):
            end = done + len(list(same))
            while done < end:
                with naming_step(requests, done):
                    if isinstance(request, Retrace):
                        done += _retrace(cursor, request, end - done)
                    else:
                        cursor.play(resolve(cursor.game.view, request))
                        done += 1
    except SpiderError as error:
        if not cursor.log:
            raise
        return cursor.change(refusal=error.reason)
    return cursor.change()


def _retrace(cursor: Cursor, way: Retrace, steps: int) -> int:
    """Undo or redo up to so many steps at once. Returns how many there were."""
    entries = cursor.behind if way is UNDO else cursor.ahead
    there_are = max(1, sum(not entry.joined for entry in entries))
    if way is UNDO:
        cursor.back(moves_in_last(entries, steps))
    else:
        cursor.forward(moves_in_first(entries, steps))
    return min(steps, there_are)


def _play_pile(cursor: Cursor, action: PlayPile) -> Change:
    pile = pile_move(cursor.game.view, action.source, action.target, action.size)
    if pile is None:
        raise refused(Refusal.NO_PILE_MOVE)
    told = cursor.play_as_one(pile.moves)
    return cursor.change(because(Notice.PILE_PLAYED, n=len(pile.moves), told=told))


def _play_finish(cursor: Cursor) -> Change:
    line = finish(cursor.game.view)
    if not line:
        raise refused(Refusal.NO_FINISH)
    for move in line:
        cursor.play(move)
    return cursor.change(because(Notice.FINISH_PLAYED, n=len(line)))


def _go_to(cursor: Cursor, point: int, to_mark: Sequence[LoggedStep]) -> Change:
    behind, ahead = [0, *(e.seq for e in cursor.behind)], [e.seq for e in cursor.ahead]
    if point in behind:
        cursor.back(len(behind) - 1 - behind.index(point))
    elif point in ahead:
        cursor.forward(ahead.index(point) + 1)
    elif to_mark:
        return _change_lines(cursor, to_mark)
    else:
        raise refused(Refusal.NO_SUCH_POINT)
    return cursor.change()


def _change_lines(cursor: Cursor, to_mark: Sequence[LoggedStep]) -> Change:
    """The mark lies on a line that was left: go back to the fork, and play that line again."""
    shared = sum(ours == its for ours, its in zip(cursor.behind, to_mark, strict=False))
    if len(cursor.behind) > shared:
        cursor.back(len(cursor.behind) - shared)
    for entry in to_mark[shared:]:
        cursor.play(entry.step.play, joined=entry.joined)
    change = cursor.change(because(Notice.AT_THE_MARK))
    return replace(change, round=change.round.with_log(mark=cursor.head))
