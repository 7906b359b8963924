"""The rules of an action, as a pure function: no database, no clock and no search."""

from dataclasses import replace

from bot.games.codes import Ask, Notice, Refusal
from bot.games.errors import refused
from bot.games.round import clock, helping, stepping
from bot.games.round.actions import (
    AcceptHelp,
    Action,
    Alone,
    AskHint,
    AskSolver,
    GiveUp,
    GoTo,
    PlayHint,
    PlaySteps,
    Redo,
    RevealNumber,
    Rewind,
    SetMark,
    Undo,
    UndoDraw,
)
from bot.games.round.decisions import Change, Decision, Known, NeedsOutlook, Question, Reach
from bot.games.round.kinds import RULES
from bot.model.rounds import Outcome
from bot.storage.saved_round import SavedRound
from engine.moves import REDO, UNDO
from engine.outlook import Outlook, looks_stuck
from engine.reasons import because


def reach(saved: SavedRound, action: Action) -> Reach:
    match RULES[saved.kind].meant(saved, action):
        case PlaySteps(requests):
            return Reach(requests.count(UNDO), ahead=REDO in requests)
        case Undo(steps) | Rewind(steps):
            return Reach(steps)
        case Redo():
            return Reach(ahead=True)
        case UndoDraw():
            return Reach(saved.log.logged)
        case GoTo(point):
            return Reach(
                saved.log.logged, ahead=point > saved.log.head, to_mark=point == saved.log.mark
            )
        case AskSolver():
            return Reach(helping.LONGEST_REWIND)
        case _:
            return Reach()


def decide(saved: SavedRound, action: Action, known: Known) -> Decision:
    """Raises a `SpiderError` if nothing of the action can be done."""
    if saved.over:
        raise refused(Refusal.ROUND_WON)
    rules = RULES[saved.kind]
    saved = rules.before_action(_touched(saved, known), known.now)
    decision = _alone(saved, rules.meant(saved, action), known)
    decision = rules.after_action(saved, action, decision, known)
    if isinstance(decision, Change) and decision.log:
        return _with_outlook(decision, known)
    return decision


def _alone(saved: SavedRound, action: Alone, known: Known) -> Decision:
    match action:
        case SetMark():
            return Change(saved.with_log(mark=saved.log.head), notices=(because(Notice.MARK_SET),))
        case RevealNumber(sure):
            if not saved.secret:
                raise refused(Refusal.UNKNOWN_CONTROL)
            if saved.ranked and not sure:
                return Question(because(Ask.NUMBER_UNRANKS))
            return Change(saved._replace(ranked=False))
        case AcceptHelp():
            return Change(helping.with_solver(saved))
        case GiveUp():
            outcome = Outcome.LOST if saved.stuck else Outcome.ABANDONED
            ended = saved._replace(replaced=True, outcome=outcome, ended_at=saved.acted_at)
            return Change(ended.with_help(advice=None))
        case AskSolver():
            return helping.ask_solver(saved, action, known)
        case AskHint() | PlayHint():
            return helping.give_hint(saved, action, known)
        case _:
            return stepping.step(saved, action, known)


def _touched(saved: SavedRound, known: Known) -> SavedRound:
    """The round as any action leaves it: one revision on, and with its clock brought up to now."""
    # Whoever plays on without ending a pause could see the cards, so the pause counts.
    running = saved._replace(revision=saved.revision + 1, paused=False)
    if saved.help.verdict:
        running = running.with_help(verdict=None)
    return clock.brought_up(running, known.now, known.found.waited_ms)


def _with_outlook(change: Change, known: Known) -> Change | NeedsOutlook:
    saved = change.round
    if saved.outlook is not Outlook.OPEN or not looks_stuck(saved.position.view):
        return change
    need = NeedsOutlook(saved.position.view)
    if need not in known.found.outlooks:
        return need
    return replace(change, round=saved._replace(outlook=known.found.outlooks[need]))
