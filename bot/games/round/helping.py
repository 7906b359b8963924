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
from engine.gestures import first_gesture, gestures, plays_of
from engine.hints import Hint, fingerprint
from engine.outlook import Outlook
from engine.ranking import ranked
from engine.reasons import Reason, because
from engine.view import View
from solver.client import Verdict

CANDIDATES = 6
LONGEST_REWIND = 500
"""How many steps back the solver looks for a position that could be won."""

_HINT = (Ask.HELP_UNRANKS, Ask.HELP_COSTS_BEST)
_PLAN = (Ask.PLAN_UNRANKS, Ask.PLAN_COSTS_BEST)
_SOLVER = (Ask.SOLVER_UNRANKS, Ask.SOLVER_COSTS_BEST)
_VERDICTS = {
    Verdict.WON: Notice.CAN_WIN,
    Verdict.UNWINNABLE: Notice.CANNOT_WIN,
    Verdict.UNKNOWN: Notice.NO_WAY_FOUND,
}


def give_hint(saved: SavedRound, action: AskHint | PlayHint, known: Known) -> Decision:
    RULES[saved.kind].check_help(saved, known.now)
    if saved.outcome is Outcome.LOST:
        raise refused(Refusal.NO_MOVE_LEFT)
    if saved.outlook is Outlook.DEAD_END:
        return _at_a_dead_end(saved, action)
    view, advice = saved.position.view, saved.help.advice
    helped = _helped(saved, view)
    whole = isinstance(action, PlayHint) and action.whole
    if not action.sure and (question := _cost(saved, helped, _PLAN if whole else _HINT)):
        return question
    wants_another = isinstance(action, AskHint) and advice and advice.shown is not None
    if advice is None or (wants_another and len(advice.hints) == 1):
        need = NeedsHints(view, saved.help.trail)
        if need not in known.found.hints:
            return need
        advice = _candidates(advice, known.found.hints[need])
    if advice.hints[0].reason.code is Aim.NOWHERE and isinstance(action, AskHint):
        return _at_a_dead_end(saved, action)
    helped = helped._replace(outlook=Outlook.OPEN)
    if isinstance(action, PlayHint):
        return _play(helped, replace(advice, shown=advice.shown or 0), action, known)
    index = 0 if advice.shown is None else (advice.shown + 1) % len(advice.hints)
    advice = replace(advice, shown=index)
    after = (helped if advice.hint.useful else saved).with_help(advice=advice)
    return Change(after, notices=_if_quick(known))


def _at_a_dead_end(saved: SavedRound, action: AskHint | PlayHint) -> Change:
    """No move is useful there, however tidy it looks, so a hint is free."""
    if isinstance(action, PlayHint):
        raise refused(Refusal.NO_USEFUL_MOVE)
    idle = Hint((ranked(saved.position.view)[0],), because(Aim.NOWHERE), useful=False)
    stuck = saved._replace(outlook=Outlook.DEAD_END)
    return Change(stuck.with_help(advice=Advice((idle,), shown=0)))


def _cost(saved: SavedRound, helped: SavedRound, asks: tuple[Ask, Ask]) -> Question | None:
    """What to ask first, if the help would cost the round its ranking or a personal best."""
    unranks, costs_best = asks
    if saved.ranked and not helped.ranked:
        return Question(because(unranks))
    if helped.help.too_much and not (saved.help.too_much or saved.together):
        return Question(because(costs_best))
    return None


def _if_quick(known: Known) -> tuple[Reason, ...]:
    return (known.found.quick,) if known.found.quick else ()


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
        if not action.sure and (question := _cost(saved, with_solver(saved), _SOLVER)):
            return question
        return need
    said = SolverSaid(solved.answer.verdict, solved.back, solved.proven)
    line = Hint(solved.answer.line, because(Aim.WINNING_LINE))
    advice = Advice((line,), shown=0, winning=True) if line.plan else None
    if line.plan:
        saved = saved._replace(outlook=Outlook.OPEN)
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
    view = saved.position.view
    first = plan[0] if advice.on_winning_line else first_gesture(view, plan)
    if not action.whole or plays_of(first) == plan:
        told = cursor.play_as_one(plays_of(first))
        return cursor.change(because(Notice.AUTO_PLAYED, play=told, aim=aim), *_if_quick(known))
    helped = saved
    if not advice.on_winning_line:  # which is the solver's help already
        for before, _ in gestures(view, plan):
            helped = _helped(helped, before)
    for index, play in enumerate(plan):
        cursor.play(play, joined=index > 0)
    if not action.sure and (question := _cost(saved, helped, _PLAN)):
        return question
    change = cursor.change(because(Notice.PLAN_PLAYED, n=len(plan)), *_if_quick(known))
    after = change.round._replace(ranked=helped.ranked).with_help(helped=helped.help.helped)
    return replace(change, round=after)


def with_solver(saved: SavedRound) -> SavedRound:
    return saved._replace(ranked=False, clean=False).with_help(solver_help=True)


def _helped(saved: SavedRound, view: View) -> SavedRound:
    """Help counts once for each position in which it is given."""
    here, helped = fingerprint(view), saved.help.helped
    if here not in helped and len(helped) <= FREE_HELPS:
        helped = (*helped, here)
    ranks = saved.ranked and len(helped) <= FREE_HELPS
    return saved._replace(clean=False, ranked=ranks).with_help(helped=helped)


def _candidates(advice: Advice | None, found: Sequence[Hint]) -> Advice:
    """The hints for this position, after the one that is on the board already."""
    if advice is None:
        return Advice(tuple(found[:CANDIDATES]))
    first = advice.hint
    others = [hint for hint in found if hint.useful and hint.plan[0] != first.plan[0]]
    return replace(advice, hints=(first, *others)[:CANDIDATES])
