"""Starting a channel's shared table. Its moves go through `act`, like any round's."""

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.round.deal_pool import random_number
from bot.games.round.playing import Playing
from bot.games.round.showing import kept_private
from bot.games.round.table import Table
from bot.games.store import AlreadySavedError, Store
from bot.model.players import Actor
from bot.model.rounds import Kind
from bot.model.together import NOBODY
from bot.storage.interface import Connection, Lock
from bot.storage.queries import players, rounds, servers, shared_tables
from bot.storage.saved_round import SavedRound, SharedTable
from engine.deals import deal


class Together:
    def __init__(self, store: Store, playing: Playing) -> None:
        self._store, self._playing = store, playing

    async def sit_down(
        self, actor: Actor, suits: int | None = None, *, take_turns: bool = False
    ) -> Table:
        """The table that this channel is playing or, if there is none, a new one."""
        store = self._store
        if actor.guild is None or not actor.channels:
            raise refused(Refusal.TOGETHER_NEEDS_SERVER)
        state = await players.state(store.db.quick, actor)
        if kept_private(actor, state):
            raise refused(Refusal.TOGETHER_IS_PUBLIC, channels=state.public_channels)
        if state.server.all_private:
            raise refused(Refusal.TOGETHER_IS_PUBLIC)
        if await servers.is_removed(store.db.quick, actor.guild, actor.id):
            raise refused(Refusal.REMOVED_FROM_TABLES)
        channel, mode, number = actor.channels[0], suits or state.last_suits, random_number()

        async def start(db: Connection) -> int:
            if latest := await shared_tables.latest(db, channel):
                current = (await players.state(db, actor, latest)).round
                if current and not current.over:
                    return latest
            await store.claim(db, actor)
            now = store.now()
            saved = SavedRound(
                id=store.new_id(),
                player=NOBODY,
                guild=actor.guild,
                kind=Kind.TOGETHER,
                suits=mode,
                number=number,
                position=deal(number, mode),
                started_at=now,
                acted_at=now,
                ranked=False,
                private=False,
                together=SharedTable(channel, actor.id, take_turns),
            )
            await rounds.insert(db, saved)
            return saved.id

        round_id: int | None
        try:
            round_id = await store.write(Lock("channel", channel), start)
        except AlreadySavedError:
            round_id = await shared_tables.latest(store.db.quick, channel)
        return await self._playing.look(actor, round_id)

    async def wins(self, actor: Actor, player: int | None = None) -> int:
        """All of the actor's own; of another player's, only those in this server."""
        guild = actor.guild if player else None
        return await shared_tables.wins(self._store.db.slow, player or actor.id, guild)
