"""Deciding Hint and Auto, which see what the player sees, and the solver, which sees every card."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.codes import Ask, Notice, Refusal
from bot.games.errors import RefusedError, refused
from bot.games.round.actions import AskHint, AskSolver, PlayHint
from bot.games.round.decisions import Change, Decision, Known, NeedsHints, NeedsVerdict, Question
from bot.games.round.kinds import RULES
from bot.games.round.stepping import Cursor
from bot.model.rounds import FREE_HELPS, Outcome
from bot.storage.saved_round import Advice, SavedRound, SolverSaid
from engine.codes import Aim
from engine.hints import Hint, fingerprint
from engine.reasons import Reason, because
from engine.telling import tell
from engine.view import View
from solver.client import Verdict

CANDIDATES = 6
LONGEST_REWIND = 500
"""How many steps back the solver looks for a position that could be won."""

_VERDICTS = {
    Verdict.WON: Notice.CAN_WIN,
    Verdict.UNWINNABLE: Notice.CANNOT_WIN,
    Verdict.UNKNOWN: Notice.NO_WAY_FOUND,
}


def give_hint(saved: SavedRound, action: AskHint | PlayHint, known: Known) -> Decision:
    RULES[saved.kind].check_help(saved, known.now)
    if saved.outcome is Outcome.LOST:
        raise refused(Refusal.NO_MOVE_LEFT)
    view, advice = saved.position.view, saved.help.advice
    helped = saved if saved.stuck else _helped(saved, view)
    whole = isinstance(action, PlayHint) and action.whole
    if saved.ranked and not helped.ranked and not action.sure:
        return Question(because(Ask.PLAN_UNRANKS if whole else Ask.HELP_UNRANKS))
    wants_another = isinstance(action, AskHint) and advice and advice.shown is not None
    if advice is None or (wants_another and len(advice.hints) == 1):
        need = NeedsHints(view, saved.help.trail)
        if need not in known.found.hints:
            return need
        advice = _candidates(advice, known.found.hints[need])
    if isinstance(action, PlayHint):
        return _play(helped, replace(advice, shown=advice.shown or 0), action, known)
    index = 0 if advice.shown is None else (advice.shown + 1) % len(advice.hints)
    advice = replace(advice, shown=index)
    return Change((helped if advice.hint.useful else saved).with_help(advice=advice))


def ask_solver(saved: SavedRound, action: AskSolver, known: Known) -> Decision:
    RULES[saved.kind].check_help(saved, known.now)
    behind = tuple(entry.step for entry in known.history.behind)
    need = NeedsVerdict(saved.position, saved.stuck, behind)
    solved = known.found.verdicts.get(need)
    if solved is None:
        if known.found.verdicts:
            raise refused(Refusal.MOVED_ON)
        if known.no_solver:
            raise RefusedError(known.no_solver)
        if saved.ranked and not action.sure:
            return Question(because(Ask.SOLVER_UNRANKS))
        return need
    said = SolverSaid(solved.answer.verdict, solved.back, solved.proven)
    line = Hint(solved.answer.line, because(Aim.WINNING_LINE))
    advice = Advice((line,), shown=0, winning=True) if line.plan else None
    return Change(with_solver(saved).with_help(advice=advice, verdict=said))


def verdict_notices(said: SolverSaid) -> tuple[Reason, ...]:
    verdict = because(_VERDICTS[Verdict(said.verdict)])
    since = Notice.LOST_SINCE if said.proven else Notice.UNSURE_SINCE
    return (verdict, because(since, n=said.back)) if said.back else (verdict,)


def _play(saved: SavedRound, advice: Advice, action: PlayHint, known: Known) -> Change | Question:
    plan, aim, useful = advice.hint
    if not useful:
        raise refused(Refusal.NO_USEFUL_MOVE)
    cursor = Cursor(saved.with_help(advice=advice), known)
    cursor.play(plan[0])
    if not (action.whole and plan[1:]):
        return cursor.change(
            because(Notice.AUTO_PLAYED, play=tell(saved.position.view, plan[0]), aim=aim)
        )
    helped = saved
    for play in plan[1:]:
        helped = _helped(helped, cursor.game.view)
        cursor.play(play, joined=True)
    if saved.ranked and not helped.ranked and not action.sure:
        return Question(because(Ask.PLAN_UNRANKS))
    change = cursor.change(because(Notice.PLAN_PLAYED, n=len(plan)))
    after = change.round._replace(ranked=helped.ranked).with_help(helped=helped.help.helped)
    return replace(change, round=after)


def with_solver(saved: SavedRound) -> SavedRound:
    return saved._replace(ranked=False, clean=False).with_help(solver_help=True)


def _helped(saved: SavedRound, view: View) -> SavedRound:
    """Help counts once for each position in which it is given."""
    here, helped = fingerprint(view), saved.help.helped
    if here not in helped and len(helped) <= FREE_HELPS:
        helped = (*helped, here)
    ranked = saved.ranked and len(helped) <= FREE_HELPS
    return saved._replace(clean=False, ranked=ranked).with_help(helped=helped)


def _candidates(advice: Advice | None, found: Sequence[Hint]) -> Advice:
    """The hints for this position, after the one that is on the board already."""
    if advice is None:
        return Advice(tuple(found[:CANDIDATES]))
    first = advice.hint
    others = [hint for hint in found if hint.useful and hint.plan[0] != first.plan[0]]
    return replace(advice, hints=(first, *others)[:CANDIDATES])
