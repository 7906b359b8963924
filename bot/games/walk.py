"""How steps change a saved round: its log, counters, outcome and plan."""

from collections.abc import Sequence

from bot.games.codes import Notice, Refusal
from bot.games.decisions import Change, Known
from bot.games.errors import refused
from bot.games.kinds import RULES
from bot.games.limits import LOG_ENTRIES, STEPS_IN_A_ROUND
from bot.model.rounds import Outcome
from bot.storage.saved import Advice, LogEntry, LoggedRetrace, LoggedStep, LogPlace, SavedRound
from engine.following import Course
from engine.hints import Hint, explain
from engine.moves import REDO, UNDO, Move, Play, Retrace, Step
from engine.outlook import Outlook
from engine.reasons import Reason, because
from engine.round import Round
from engine.telling import Told, tell
from engine.view import View


class Walk:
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
        advice = saved.help.advice
        on_show = advice is not None and advice.shown is not None
        self._course = (
            Course(advice.hint.plan, saved.help.trail) if advice and on_show else Course()
        )

    def play(self, play: Play, *, joined: bool = False) -> None:
        saved, view = self._saved, self.game.view
        self._check_room(1)
        self.game = self.game.apply(play)
        step = self.game.history[-1]
        entry = LoggedStep(saved.log.logged + len(self.log) + 1, self.head, step, joined)
        self.log.append(entry)
        self.behind.append(entry)
        self.ahead, self.head, self._tip, self._depth = [], entry.seq, 0, self._depth + 1
        self._last, self._undone, self._retraced = step, None, None
        self._course = self._course.after(view, step)
        self._saved = RULES[saved.kind].after_play(saved, self.game, self._known)

    def play_as_one(self, moves: Sequence[Move]) -> Told:
        """A pile move, which one undo takes back."""
        before = self.game.view
        for index, move in enumerate(moves):
            self.play(move, joined=index > 0)
        self._last = _as_one(self.behind[-len(moves) :])
        return tell(before, self._last.play)

    def back(self, moves: int) -> None:
        self.game = self.game.undo(moves)
        taken, self.behind = self.behind[-moves:], self.behind[:-moves]
        self.ahead = taken + self.ahead
        self._tip = self._tip or self.head
        self._clean = self._clean and not any(entry.step.showed_card for entry in taken)
        self._outlook = Outlook.OPEN
        self._last, self._undone = None, _as_one(taken[: moves_in_first(taken, 1)])
        self._note(UNDO, taken, self.game.view, self._undone)
        self.head, self._depth = taken[0].parent, self._depth - moves

    def forward(self, moves: int) -> None:
        self._check_room(0)
        self.game = self.game.redo(moves)
        taken, self.ahead = self.ahead[:moves], self.ahead[moves:]
        self.behind += taken
        latest = moves_in_last(taken, 1)
        self._last, self._undone = _as_one(taken[-latest:]), None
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
        return Change(changed, self.log, tuple(said), refusal, self._undone)

    def _check_room(self, steps: int) -> None:
        if self._depth + steps > STEPS_IN_A_ROUND:
            raise refused(Refusal.ROUND_FULL, n=STEPS_IN_A_ROUND)
        if self._saved.log.logged + len(self.log) >= LOG_ENTRIES:
            raise refused(Refusal.LOG_FULL, n=LOG_ENTRIES)

    def _note(self, way: Retrace, taken: Sequence[LoggedStep], before: View, step: Step) -> None:
        seq = self._saved.log.logged + len(self.log) + 1
        self.log.append(LoggedRetrace(seq, self.head, way, len(taken)))
        steps = max(1, sum(not entry.joined for entry in taken))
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


def _as_one(entries: Sequence[LoggedStep]) -> Step:
    """A step as the player thinks of it, for words and the picture. It cannot be replayed."""
    first, last = entries[0].step, entries[-1].step
    moves = [entry.step.play for entry in entries if isinstance(entry.step.play, Move)]
    if len(moves) < 2:
        return first
    source, target = moves[0].source, moves[-1].target
    size = sum(m.size for m in moves if m.source == source)
    size -= sum(m.size for m in moves if m.target == source)
    was_empty = next(m for m in moves if m.target == target).fills
    return last._replace(play=Move(source, target, size, was_empty))


def _retrace_notice(way: Retrace, steps: int, told: Told) -> Reason:
    if steps == 1:
        return because(Notice.UNDID if way is UNDO else Notice.REDID, told=told)
    return because(Notice.UNDID_MANY if way is UNDO else Notice.REDID_MANY, n=steps, told=told)
