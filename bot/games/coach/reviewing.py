"""The review of a round, and practice from one of its moments."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.games.coach.explaining import Summing, flaw, merits
from bot.games.codes import Ask, Notice, Refusal
from bot.games.errors import RefusedError, refused
from bot.games.round.actions import AcceptHelp
from bot.games.round.kinds import RULES
from bot.games.round.playing import Playing, Waiting
from bot.games.round.searching import Searches
from bot.games.round.showing import seal
from bot.games.round.table import Table
from bot.games.store import Store
from bot.model.players import Actor
from bot.model.rounds import Outcome
from bot.storage.queries import players, steps
from bot.storage.saved_round import LoggedStep, PlayerState, SavedRound
from engine.deals import deal
from engine.errors import IllegalError, UnreadableError
from engine.moves import Play
from engine.reasons import Reason, because
from engine.view import View
from solver.client import Critique, Mistake, Solver, UnavailableError

_KEPT = 64
"""Reviews kept in memory, so that turning a page costs no search. Any other is made again."""
_WORTH_SAYING = 0.015
"""A smaller fall would hardly show in whole percentages."""
_HOPELESS = 0.1


@dataclass(frozen=True)
class Moment:
    move: int
    """Its place on the line, from 1."""
    view: View
    """Before the play."""
    played: Play
    better: tuple[Play, ...]
    odds_played: float
    odds_better: float
    flaw: Reason | None
    merits: tuple[Reason, ...]


@dataclass(frozen=True)
class Review:
    """Only what its player saw. `json.dumps(dataclasses.asdict(review))` writes it out."""

    round: int
    line: int
    """Names the line that was reviewed, which a round that can still be played may leave."""
    summing: Reason
    sound: bool
    """Its moments, if it has any, are only slips."""
    odds: tuple[tuple[int, float], ...]
    """Moves played, and the chance of a win then."""
    moments: tuple[Moment, ...]
    """Up to three, the costliest first."""


class Reviewed(NamedTuple):
    table: Table
    """The round as it is now."""
    review: Review | None
    """None if the table has a question to answer first."""


class Reviewing:
    def __init__(self, store: Store, playing: Playing, searches: Searches, solver: Solver) -> None:
        self._store, self._playing = store, playing
        self._searches, self._solver = searches, solver
        self._kept: OrderedDict[tuple[int, int], Review] = OrderedDict()

    async def review(
        self,
        actor: Actor,
        round_id: int,
        line: int | None = None,
        *,
        sure: bool = False,
        waiting: Waiting | None = None,
    ) -> Reviewed:
        """
        Review the round's present line, or the one that an earlier `Review.line` names.

        In a round that can still be played, this is the solver's help.
        """
        state, saved = await reviewable(self._store, actor, round_id)
        table = seal(actor, state, saved, self._store.now())
        key = (saved.id, saved.log.head if line is None else line)
        if not key[1]:
            raise refused(Refusal.NOTHING_TO_REVIEW)
        review = self._kept.get(key)
        if review is None and (unable := self._searches.no_solver):
            raise RefusedError(unable)
        if saved.ranked and (table.ranks or saved.secret) and not (table.over or sure):
            return Reviewed(table.with_news(question=because(Ask.REVIEW_UNRANKS)), None)
        review = review or await self._search(saved, key[1], table, waiting)
        self._kept[key] = review
        if len(self._kept) > _KEPT:
            self._kept.popitem(last=False)
        # The round pays only once there is a review to show, wherever it has got to by then.
        while not (saved.over or saved.help.solver_help):
            table = await self._playing.act(actor, AcceptHelp(), saved.seen)
            if not table.news.stale:
                break
            state, saved = await reviewable(self._store, actor, round_id)
        return Reviewed(table.with_news(stale=False), review)

    async def _search(
        self, saved: SavedRound, line: int, table: Table, waiting: Waiting | None
    ) -> Review:
        plays = [entry.step.play for entry in await line_to(self._store, saved, line)]
        start = deal(saved.number, saved.suits)
        if waiting:
            notice = self._searches.while_waiting(Notice.REVIEWING)
            await waiting(table.with_news(notices=(notice,)))
        try:
            critique = await self._solver.review(start, plays, player=saved.player)
        except UnavailableError as error:
            raise refused(Refusal.SOLVER_UNAVAILABLE, cause=error.reason) from None
        except IllegalError:
            raise refused(Refusal.ROUND_DAMAGED) from None
        won = saved.outcome is Outcome.WON and line == saved.log.head
        moments = _moments(critique.mistakes)
        return Review(
            saved.id, line, _summing(critique, won), critique.sound, critique.odds, moments
        )


async def reviewable(store: Store, actor: Actor, round_id: int) -> tuple[PlayerState, SavedRound]:
    await store.settle()
    state = await players.state(store.db.quick, actor, round_id)
    if state.round is None:
        raise refused(Refusal.ROUND_DAMAGED if state.damaged else Refusal.ROUND_GONE)
    RULES[state.round.kind].check_review(state.round, store.now())
    return state, state.round


async def line_to(store: Store, saved: SavedRound, head: int) -> list[LoggedStep]:
    """The steps from the deal to this one."""
    try:
        entries = await steps.behind(store.db.slow, saved.with_log(head=head), saved.log.logged)
    except UnreadableError:
        raise refused(Refusal.ROUND_DAMAGED) from None
    if not entries:
        raise refused(Refusal.NOTHING_TO_REVIEW)
    return entries


def _moments(mistakes: Sequence[Mistake]) -> tuple[Moment, ...]:
    return tuple(
        Moment(
            m.step,
            m.view,
            m.played,
            m.better,
            m.odds_played,
            m.odds_better,
            flaw(m.view, m.played, m.better),
            merits(m.view, m.better),
        )
        for m in mistakes
        if m.cost >= _WORTH_SAYING
    )


def _summing(critique: Critique, won: bool) -> Reason:
    if not critique.sound:
        return because(Summing.WON_ANYWAY if won else Summing.COSTLY_MOVES)
    if won:
        return because(Summing.WELL_WON)
    return because(Summing.BAD_CARDS if critique.odds[-1][1] < _HOPELESS else Summing.STILL_OPEN)
