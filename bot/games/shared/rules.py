"""How a shared table differs: whose turn it is, and what needs a second player's tap."""

from dataclasses import replace

from bot.games.codes import Refusal, Unranked
from bot.games.errors import refused
from bot.games.round.actions import RESTART, Action, Agree, Alone, AskSolver, GiveUp, GoTo, PlayHint
from bot.games.round.decisions import Change, Decision, Known
from bot.games.round.rules import KindRules
from bot.model.rounds import Outcome
from bot.model.together import Motion, Proposal
from bot.storage.saved_round import LoggedRetrace, LoggedStep, SavedRound, SharedTable
from engine.moves import UNDO
from engine.reasons import Reason, because

_GRAVE = (Motion.RESTART, Motion.NEW_DEAL)
"""Even the starter is asked again for these, as they may have mis-tapped."""


class SharedRules(KindRules):
    ranks = False

    def unranked(self, saved: SavedRound, now: int) -> Reason:
        return because(Unranked.SHARED_TABLE)

    def check_review(self, saved: SavedRound, now: int) -> None:
        """One player may not take help for all the others."""
        raise refused(Refusal.NOT_YOURS)

    def meant(self, saved: SavedRound, action: Action) -> Alone:
        """Agreeing does what was proposed."""
        if not isinstance(action, Agree):
            return action
        proposal = _table(saved).proposal
        if proposal is None:
            raise refused(Refusal.NOTHING_PROPOSED)
        if proposal.motion in (Motion.GO_BACK, Motion.RESTART):
            return GoTo(proposal.point)
        return AskSolver() if proposal.motion is Motion.SOLVER else GiveUp()

    def after_action(
        self, saved: SavedRound, asked: Action, decision: Decision, known: Known
    ) -> Decision:
        if known.found.verdicts:  # the search was agreed to before it began
            return _signed(decision, known)
        table, proposal = _table(saved), _proposal(self.meant(saved, asked), decision, known)
        if proposal and not _carried(table, proposal, known):
            if isinstance(asked, Agree):
                raise refused(Refusal.NEEDS_ANOTHER)
            proposed = table._replace(proposal=proposal, proposer=known.player)
            return Change(saved._replace(together=proposed))
        if table.take_turns and isinstance(decision, Change):
            _check_turn(saved, asked, decision, known)
        return _signed(decision, known)


def _table(saved: SavedRound) -> SharedTable:
    if saved.together is None:
        raise refused(Refusal.ROUND_DAMAGED)
    return saved.together


def _proposal(action: Action, decision: Decision, known: Known) -> Proposal | None:
    if isinstance(action, GiveUp):
        return Proposal(Motion.NEW_DEAL)
    if isinstance(action, AskSolver):
        return Proposal(Motion.SOLVER)
    if action == RESTART:
        return Proposal(Motion.RESTART)
    if not isinstance(decision, Change):
        return None
    # A line may go back and then on again, so follow it to the earliest point that it reaches.
    depth = lowest = 0
    for entry in decision.log:
        if isinstance(entry, LoggedRetrace):
            depth += -entry.steps if entry.way is UNDO else entry.steps
        else:
            depth += 1
        lowest = min(lowest, depth)
    undone = known.history.behind[lowest:] if lowest else ()
    if any(entry.mover != known.player for entry in undone):
        point = undone[0].parent
        return Proposal(Motion.GO_BACK if point else Motion.RESTART, point)
    return None


def _carried(table: SharedTable, proposal: Proposal, known: Known) -> bool:
    in_charge = known.moderator or known.player == table.starter
    if proposal == table.proposal:
        return in_charge or known.player != table.proposer
    return in_charge and proposal.motion not in _GRAVE


def _check_turn(saved: SavedRound, asked: Action, change: Change, known: Known) -> None:
    """Taking back one's own move gives the turn back. Finish is the last turn of all."""
    played = sum(isinstance(entry, LoggedStep) and not entry.joined for entry in change.log)
    if isinstance(asked, PlayHint):  # one undo takes back a plan, but each move is a turn
        played = len(change.log)
    forward = played or change.round.log.depth > saved.log.depth
    again = _table(saved).last_mover == known.player and saved.last_step is not None
    if (forward and again) or (played > 1 and change.round.outcome is not Outcome.WON):
        raise refused(Refusal.NOT_YOUR_TURN)


def _signed(decision: Decision, known: Known) -> Decision:
    """A proposal is about one position, so a step or a verdict settles it."""
    if not isinstance(decision, Change):
        return decision
    saved, table = decision.round, _table(decision.round)
    if decision.log or saved.replaced or known.found.verdicts:
        table = table._replace(proposal=None, proposer=None)
    if decision.log:
        table = table._replace(last_mover=known.player)
    log = [entry._replace(mover=known.player) for entry in decision.log]
    return replace(decision, round=saved._replace(together=table), log=log)
