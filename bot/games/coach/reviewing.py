"""The review of a round."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.games.coach.explaining import Size, Summing, difference, size, slip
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
from bot.model.rounds import Kind, Outcome
from bot.storage.interface import Lock
from bot.storage.queries import players, reviews, steps
from bot.storage.saved_round import LoggedStep, PlayerState, SavedRound
from engine.deals import deal
from engine.errors import IllegalError, UnreadableError
from engine.moves import DRAW, Play, Step
from engine.position import Position
from engine.reasons import Reason, because
from engine.telling import Told, tell
from engine.view import View
from solver.client import BadLuck, Critique, Mistake, Solver, UnavailableError

_KEPT = 64
"""Reviews kept in memory, so that turning a page costs no search. Any other is made again."""
WORTH_SAYING = 0.015
"""A smaller fall may be only the noise of the sampled cards."""
_HOPELESS = 0.1


@dataclass(frozen=True)
class Moment:
    place: int
    """Among the review's moments, from 1."""
    move: int
    """Its place on the line, from 1."""
    view: View
    """Before the play."""
    played: Play
    onward: tuple[Play, ...]
    """What best follows that play, up to the next new card."""
    better: tuple[Play, ...]
    odds_played: float
    odds_better: float
    size: Size
    difference: Reason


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
    """Moves played, and the coach's chance of a win then."""
    moments: tuple[Moment, ...]
    """Up to three, the costliest first."""
    accuracy: int
    bad_luck: tuple[BadLuck, ...]
    draws: tuple[int, ...]
    """The place of each on the line, from 1."""

    @property
    def moves(self) -> int:
        return self.odds[-1][0]

    @property
    def stops(self) -> set[int]:
        """The moves that are most worth a look."""
        costly = (moment.move for moment in self.moments)
        return {*self.draws, *costly, *(luck.step for luck in self.bad_luck)}


class PastMove(NamedTuple):
    """A move of a reviewed round, and the table after it. At the start there is only the table."""

    view: View
    step: Step | None = None
    told: Told | None = None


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

    async def after_move(self, actor: Actor, review: Review, move: int) -> PastMove:
        _, saved = await reviewable(self._store, actor, review.round)
        entries = (await line_to(self._store, saved, review.line))[:move]
        position = await asyncio.to_thread(after_steps, saved, entries)
        if not entries:
            return PastMove(position.view)
        step = entries[-1].step
        return PastMove(position.view, step, tell(position.revert(step).view, step.play))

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
        mistakes = [mistake for mistake in critique.mistakes if mistake.cost >= WORTH_SAYING]
        accuracy, slips = round(critique.accuracy), list(filter(None, map(slip, mistakes)))
        if line == saved.log.head and saved.kind is not Kind.PRACTICE:
            await self._store.write(
                Lock("player", saved.player), lambda db: reviews.note(db, saved.id, accuracy, slips)
            )
        return Review(
            saved.id,
            line,
            _summing(critique, won),
            critique.sound,
            critique.odds,
            tuple(_moment(place, mistake) for place, mistake in enumerate(mistakes, start=1)),
            accuracy,
            critique.bad_luck,
            tuple(move for move, play in enumerate(plays, start=1) if play is DRAW),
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


def after_steps(saved: SavedRound, entries: Sequence[LoggedStep]) -> Position:
    """The round's deal after these steps."""
    position = deal(saved.number, saved.suits)
    for entry in entries:
        position, _ = position.apply(entry.step.play)
    return position


def _moment(place: int, mistake: Mistake) -> Moment:
    return Moment(
        place,
        mistake.step,
        mistake.view,
        mistake.played,
        mistake.onward,
        mistake.better,
        mistake.odds_played,
        mistake.odds_better,
        size(mistake),
        difference(mistake),
    )


def _summing(critique: Critique, won: bool) -> Reason:
    if not critique.sound:
        return because(Summing.WON_ANYWAY if won else Summing.COSTLY_MOVES)
    if won:
        return because(Summing.WELL_WON)
    return because(Summing.BAD_CARDS if critique.odds[-1][1] < _HOPELESS else Summing.STILL_OPEN)
