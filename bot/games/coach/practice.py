"""Practice from a moment of a review: a round apart, which is in no record."""

import asyncio

from bot.games.coach.reviewing import after_steps, line_to, reviewable
from bot.games.codes import Notice, Refusal
from bot.games.errors import refused
from bot.games.round.decisions import Change
from bot.games.round.playing import Playing
from bot.games.round.showing import seal
from bot.games.round.table import Table
from bot.games.store import AlreadySavedError, Store, note_shown
from bot.model.players import Actor
from bot.model.rounds import Kind
from bot.storage.interface import Connection, Lock
from bot.storage.queries import players, rounds, steps
from bot.storage.saved_round import HelpGiven, LogPlace, SavedRound
from engine.reasons import because


class Practice:
    def __init__(self, store: Store, playing: Playing) -> None:
        self._store, self._playing = store, playing

    async def begin(self, actor: Actor, round_id: int, line: int, move: int) -> Table:
        """Open the position before `Moment.move` of `Review.line`. It ends any earlier practice."""
        store = self._store
        _, source = await reviewable(store, actor, round_id)
        # Practice shows hidden cards and has the solver, while others may still be playing.
        if source.entry and source.entry.is_open(store.now()):
            raise refused(Refusal.PRACTICE_LOCKED)
        entries = await line_to(store, source, line)
        # Practice shows hidden cards, so a round that goes on must have paid for its review.
        if not (source.over or source.help.solver_help) or not 0 < move <= len(entries):
            raise refused(Refusal.NO_SUCH_POINT)
        log = [
            entry._replace(seq=index + 1, parent=index)
            for index, entry in enumerate(entries[: move - 1])
        ]
        saved = SavedRound(
            id=store.new_id(),
            player=actor.id,
            guild=None,
            kind=Kind.PRACTICE,
            suits=source.suits,
            number=source.number,
            position=await asyncio.to_thread(after_steps, source, log),
            started_at=store.now(),
            acted_at=store.now(),
            ranked=False,
            private=True,
            clean=False,
            moves=len(log),
            log=LogPlace(logged=len(log), head=len(log), depth=len(log), mark=len(log)),
            help=HelpGiven(solver_help=True),
        )

        async def save(db: Connection) -> Table:
            await store.claim(db, actor)
            state = await players.state(db, actor, round_id)
            if state.round is None:  # the player has just deleted their data
                raise refused(Refusal.ROUND_GONE)
            await rounds.delete_practice(db, actor.id)
            await rounds.insert(db, saved)
            await steps.append(db, saved.id, log)
            await note_shown(db, actor, state, saved)
            change = Change(saved, notices=(because(Notice.PRACTISING),))
            return seal(actor, state, saved, store.now(), change)

        try:
            return await store.write(Lock("player", actor.id), save)
        except AlreadySavedError:
            return await self._playing.look(actor)

    async def leave(self, actor: Actor) -> Table:
        """Delete the practice, and go back to the round that was played last."""
        store = self._store
        await store.write(Lock("player", actor.id), lambda db: rounds.delete_practice(db, actor.id))
        going_on = await rounds.still_open(store.db.slow, actor.id, store.now())
        state = await players.state(store.db.quick, actor, ordinary=True)
        own = going_on[0].id if going_on else state.ordinary
        if own is None:
            raise refused(Refusal.NO_ROUND)
        return await self._playing.look(actor, own)
