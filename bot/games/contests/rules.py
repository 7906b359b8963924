"""How a round in a contest differs: it is secret, has no help, and its best position counts."""

from dataclasses import replace

from bot.games.codes import Refusal, Unranked
from bot.games.contests.race_state import progress
from bot.games.errors import RefusedError, refused
from bot.games.round.actions import Action, Alone, GiveUp
from bot.games.round.decisions import Change, Decision, Known
from bot.games.round.rules import KindRules
from bot.model.contests import Result
from bot.model.days import with_move
from bot.model.races import RACE_MOVES, RaceCode
from bot.storage.saved_round import ContestEntry, SavedRound
from engine.reasons import Reason, because
from engine.round import Round


class ContestRules(KindRules):
    keeps_number_secret = False  # the secret is the contest's

    def is_secret(self, saved: SavedRound, now: int) -> bool:
        return _entry(saved).is_open(now)

    def unranked(self, saved: SavedRound, now: int) -> Reason | None:
        too_late = not (saved.ranked and (saved.over or _entry(saved).in_time(now)))
        if too_late and saved.guild is not None and not saved.struck:
            return because(Unranked.AFTER_CLOSING)
        return super().unranked(saved, now)

    def check_help(self, saved: SavedRound, now: int) -> None:
        if _entry(saved).is_open(now):
            raise refused(Refusal.HELP_LOCKED)

    def check_review(self, saved: SavedRound, now: int) -> None:
        """Not while a move could still count, as in a lost round that Undo reopens."""
        if _entry(saved).in_time(now) and not saved.over:
            raise refused(Refusal.REVIEW_LOCKED)

    def before_action(self, saved: SavedRound, now: int) -> SavedRound:
        return saved._replace(ranked=saved.ranked and _entry(saved).in_time(now))

    def after_play(self, saved: SavedRound, game: Round, known: Known) -> SavedRound:
        entry = _entry(saved)
        if not entry.in_time(known.now):
            return saved
        here = Result(game.runs, sum(game.view.hidden), game.moves, saved.active_ms, known.now)
        best = min(entry.best or here, here, key=lambda result: (-result.runs, *result[1:]))
        return saved._replace(entry=entry._replace(best=best))


class DailyRules(ContestRules):
    """Its moves also keep up the player's daily streak."""

    def after_play(self, saved: SavedRound, game: Round, known: Known) -> SavedRound:
        saved, now = super().after_play(saved, game, known), known.now
        entry = _entry(saved)
        # A round that has closed in one server may still be today's in a place further west.
        if entry.in_time(now) or (entry.is_open(now) and known.guild != saved.guild):
            entry = entry._replace(moved_at=with_move(entry.moved_at, now))
        return saved._replace(entry=entry)


class RaceRules(ContestRules):
    """
    A player is done at a win, at their last move, or when they say so.

    Their round then closes, and waits for the race to end. It is on no leaderboard.
    """

    ranks = False

    def unranked(self, saved: SavedRound, now: int) -> Reason:
        return because(RaceCode.RACE_ON if _entry(saved).is_open(now) else RaceCode.RACE_ENDED)

    def meant(self, saved: SavedRound, action: Action) -> Alone:
        return action if isinstance(action, GiveUp) else super().meant(saved, action)

    def before_action(self, saved: SavedRound, now: int) -> SavedRound:
        """Its time is the wall clock's, with every pause counted."""
        if _entry(saved).in_time(now):
            return saved._replace(active_ms=max(0, now - saved.started_at))
        return saved

    def check_moves(self, saved: SavedRound, moves: int, now: int) -> None:
        if moves > RACE_MOVES and _entry(saved).in_time(now):
            raise race_refusal(RaceCode.OUT_OF_MOVES, n=RACE_MOVES)

    def after_action(
        self, saved: SavedRound, asked: Action, decision: Decision, known: Known
    ) -> Decision:
        now, stops = known.now, isinstance(asked, GiveUp)
        if stops:
            decision = Change(saved)
        if not isinstance(decision, Change):
            return decision
        changed = decision.round
        entry = _entry(changed)
        if not entry.in_time(now):
            if decision.log and entry.is_open(now):
                raise race_refusal(RaceCode.WAIT_FOR_RIVALS)
            return decision
        entry = entry._replace(progress=progress(changed.position.view))
        if stops or changed.over or changed.moves >= RACE_MOVES:
            entry = entry._replace(closes_at=now)
        return replace(decision, round=changed._replace(entry=entry))


def race_refusal(code: RaceCode, **facts: int) -> RefusedError:
    return RefusedError(because(code, **facts))


def _entry(saved: SavedRound) -> ContestEntry:
    if saved.entry is None:
        raise refused(Refusal.ROUND_DAMAGED)
    return saved.entry
