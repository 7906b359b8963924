"""`act`: the one place that locks, loads, searches and saves a round."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial

from bot.games.codes import Notice, Refusal
from bot.games.contests.race_state import current_race
from bot.games.errors import refused
from bot.games.limits import POST_LAG_MS, Pace
from bot.games.round import clock
from bot.games.round.actions import (
    Action,
    AskSolver,
    KeepTime,
    PlayFinish,
    PlayHint,
    PlaySteps,
    Target,
)
from bot.games.round.decide import decide, reach
from bot.games.round.decisions import (
    Change,
    Decision,
    Findings,
    History,
    Known,
    NeedsSearch,
    NeedsVerdict,
    Question,
    Reach,
)
from bot.games.round.learning import after_playing
from bot.games.round.searching import Searches
from bot.games.round.showing import complete, seal, turning_points
from bot.games.round.table import Table
from bot.games.store import (
    AlreadySavedError,
    Store,
    as_seen,
    note_shown,
    seen_here,
    takes_channel,
    takes_commands,
)
from bot.model.players import Actor
from bot.model.rounds import Kind
from bot.storage.interface import Connection, Lock
from bot.storage.queries import challenges, players, rounds, servers, steps, upkeep
from bot.storage.saved_round import PlayerState, SavedRound
from engine.errors import SpiderError
from engine.view import View

log = logging.getLogger(__name__)

Waiting = Callable[[Table], Awaitable[None]]
"""Is shown the round while a long search runs."""

_STEPS_INLINE = 40
"""A decision about more steps than this is made in a thread, so that other players' taps go on."""


class _OvertakenError(Exception):
    """Another process has changed the round since it was read."""


class Playing:
    def __init__(self, store: Store, searches: Searches, pace: Pace) -> None:
        self._store, self._searches, self._pace = store, searches, pace

    async def act(
        self,
        actor: Actor,
        action: Action | KeepTime,
        target: Target = None,
        waiting: Waiting | None = None,
    ) -> Table:
        store, found = self._store, Findings()
        async with AsyncExitStack() as in_line:
            if target is None:
                # A command names no board, so it is never stale: it waits for those sent before.
                await in_line.enter_async_context(store.holding(Lock("player", actor.id)))
            round_id = target.round if target else (await self._commanded(actor))[1].id
            while True:
                try:
                    async with store.holding(Lock("round", round_id)):
                        if isinstance(action, KeepTime):
                            return await self._keep_time(actor, action, round_id)
                        result = await self._attempt(actor, action, round_id, target, found)
                except AlreadySavedError:
                    return await self.look(actor, round_id)
                except _OvertakenError:
                    continue
                if isinstance(result, Table):
                    return result
                began = store.now()
                if isinstance(result, NeedsVerdict):
                    await in_line.aclose()  # it takes too long for later commands to wait
                    await self._search_in_sight(actor, round_id, result, found, waiting)
                    # A verdict holds for its position, at any revision.
                    action, target = AskSolver(sure=True), None
                else:
                    await self._searches.run(result, actor.id, found)
                found.waited_ms += store.now() - began

    async def look(
        self, actor: Actor, round_id: int | None = None, *, points: bool = False
    ) -> Table:
        """Show a round as it is, which makes it the one that commands act on."""
        state, saved = await self._load(actor, round_id)
        table = await self._show(actor, state, saved)
        if not points or saved.over:
            return table
        history = await self._history(saved, Reach(saved.log.logged, ahead=True))
        return table.with_news(points=await asyncio.to_thread(turning_points, saved, history))

    async def view(self, actor: Actor) -> View:
        """What the player can see of the round last shown. It changes nothing."""
        _, saved = await self._commanded(actor)
        return saved.position.view

    async def note_puzzle(self, actor: Actor, control: str) -> None:
        """Commands in this channel are now for the puzzle that this control shows again."""
        await self._store.write(
            Lock("player", actor.id),
            lambda db: players.note_seen(db, actor.id, actor.channels[0], control),
        )

    async def puzzle_in_sight(self, actor: Actor) -> str | None:
        """What `note_puzzle` was given, unless the player has seen a round here since."""
        seen = seen_here(actor, await players.state(self._store.db.quick, actor))
        return seen if isinstance(seen, str) else None

    async def _commanded(self, actor: Actor) -> tuple[PlayerState, SavedRound]:
        state, saved = await self._load(actor, None)
        if isinstance(seen_here(actor, state), str):
            raise refused(Refusal.PUZZLE_IN_SIGHT)
        return state, saved

    async def _attempt(
        self, actor: Actor, action: Action, round_id: int, target: Target, found: Findings
    ) -> Table | NeedsSearch:
        state, saved = await self._load(actor, round_id)
        if saved.replaced or (target and target != saved.seen):
            await self._check_unplayed(actor)
            return (await self._show(actor, state, saved)).with_news(stale=True)
        try:
            decision = await self._decide(actor, as_seen(actor, state, saved), action, found)
        except SpiderError:
            await self._check_unplayed(actor)
            raise
        if isinstance(decision, Question):
            return (await self._show(actor, state, saved)).with_news(question=decision.reason)
        if not isinstance(decision, Change):
            return decision
        learnt = after_playing(actor, state, saved, decision)
        save = partial(self._save, actor, state, saved, decision, learnt)
        await self._store.write(Lock("round", round_id), save)
        new = decision.round
        self._pace.count_logged(actor.id, len(decision.log))
        return await self._completed(seal(actor, learnt, new, new.acted_at, decision), new)

    async def _keep_time(self, actor: Actor, action: KeepTime, round_id: int) -> Table:
        state, old = await self._load(actor, round_id)
        now = self._store.now()
        paused = action.paused and clock.can_pause(old)
        new = old if old.over else clock.brought_up(old, now)._replace(paused=paused)

        async def save(db: Connection) -> None:
            if not await rounds.update(db, old, new):
                raise _OvertakenError

        if new != old:
            await self._store.write(Lock("round", round_id), save)
        return await self._completed(seal(actor, state, new, now), new)

    async def _load(self, actor: Actor, round_id: int | None) -> tuple[PlayerState, SavedRound]:
        state = await self._state(actor, round_id)
        if state.round and state.round.entry and state.round.entry.unsettled(self._store.now()):
            await self._store.settle()
            state = await self._state(actor, round_id)
        if state.damaged:
            log.warning("%s", state.damaged)
            raise refused(Refusal.ROUND_DAMAGED)
        if state.round is None:
            if round_id and await rounds.was_practice(self._store.db.quick, actor.id, round_id):
                raise refused(Refusal.PRACTICE_ENDED)
            raise refused(Refusal.NO_ROUND if round_id is None else Refusal.ROUND_GONE)
        shared_in = state.round.guild if state.round.together else None
        if shared_in and await servers.is_removed(self._store.db.quick, shared_in, actor.id):
            raise refused(Refusal.REMOVED_FROM_TABLES)
        return state, state.round

    async def _state(self, actor: Actor, round_id: int | None) -> PlayerState:
        """With no round named, that is the one last seen in this channel, if there is one."""
        db = self._store.db.quick
        state = await players.state(db, actor, round_id)
        seen = seen_here(actor, state)
        if round_id is not None or not isinstance(seen, int) or seen == state.shown:
            return state
        there = await players.state(db, actor, seen)
        # A round that has ended gives way to a later ordinary one, but never to a contest's.
        followed = there.round and there.round.over and (state.ordinary or 0) > seen
        if followed or not (there.round or there.damaged):
            return await players.state(db, actor, ordinary=True)
        return there

    async def _history(self, saved: SavedRound, needed: Reach) -> History:
        db = self._store.db.quick
        return History(
            await steps.behind(db, saved, needed.undos),
            await steps.ahead(db, saved) if needed.ahead else (),
            await steps.to_mark(db, saved) if needed.to_mark else (),
        )

    async def _decide(
        self, actor: Actor, saved: SavedRound, action: Action, found: Findings
    ) -> Decision:
        history = await self._history(saved, reach(saved, action))
        now, no_solver = self._store.now(), self._searches.no_solver
        known = Known(
            now, history, found, no_solver, actor.in_browser, actor.id, actor.moderator, actor.guild
        )
        if sum(map(len, history)) > _STEPS_INLINE or _is_long(action):
            return await asyncio.to_thread(decide, saved, action, known)
        return decide(saved, action, known)

    async def _search_in_sight(
        self,
        actor: Actor,
        round_id: int,
        need: NeedsVerdict,
        found: Findings,
        waiting: Waiting | None,
    ) -> None:
        table = await self.look(actor, round_id)
        notice = self._searches.while_waiting(Notice.LOOKING)
        search = asyncio.create_task(self._searches.run(need, actor.id, found))
        try:
            await asyncio.sleep(0)  # it takes its place in the queue, or is refused at once
            if waiting and not search.done():
                await waiting(table.with_news(notices=(notice,)))
            await search
        finally:
            search.cancel()
            with suppress(asyncio.CancelledError, SpiderError):
                await search

    async def _save(
        self,
        actor: Actor,
        state: PlayerState,
        old: SavedRound,
        change: Change,
        learnt: PlayerState,
        db: Connection,
    ) -> None:
        await self._store.claim(db, actor)
        if not await rounds.update(db, old, change.round):
            raise _OvertakenError
        await steps.append(db, old.id, change.log)
        if old.kind is Kind.CHALLENGE and old.entry and change.round.entry != old.entry:
            await challenges.edit_by(db, old.entry.contest, change.round.acted_at + POST_LAG_MS)
        await note_shown(db, actor, state, old)
        if learnt is not state:
            await players.update(
                db, actor.id, to_learn=int(learnt.to_learn), used_browser=int(learnt.used_browser)
            )

    async def _check_unplayed(self, actor: Actor) -> None:
        """A step may be stale or illegal only because another process has just played it."""
        if actor.interaction and await upkeep.claimed(self._store.db.quick, actor.interaction):
            raise AlreadySavedError from None

    async def _show(self, actor: Actor, state: PlayerState, saved: SavedRound) -> Table:
        async def note(db: Connection) -> None:
            if await rounds.exists(db, saved.id):  # the player may just have deleted their data
                await note_shown(db, actor, state, saved)

        changes_it = as_seen(actor, state, saved) is not saved or takes_channel(actor, state, saved)
        if changes_it or state.name != actor.name or takes_commands(state, saved):
            await self._store.write(Lock("player", actor.id), note)
        return await self._completed(seal(actor, state, saved, self._store.now()), saved)

    async def _completed(self, table: Table, saved: SavedRound) -> Table:
        if saved.kind is Kind.RACE and saved.entry:
            return replace(table, race=await current_race(self._store, saved.entry.contest))
        return await complete(self._store.db.quick, table, saved, self._store.now())


def _is_long(action: Action) -> bool:
    match action:
        case PlaySteps(requests):
            return len(requests) > _STEPS_INLINE
        case PlayHint(whole=whole):
            return whole
        case _:
            return isinstance(action, PlayFinish)
