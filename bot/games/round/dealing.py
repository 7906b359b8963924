"""Starting an ordinary round, which replaces the one before."""

from dataclasses import dataclass, replace

from bot.games.codes import Ask, Notice, Refusal
from bot.games.errors import refused
from bot.games.round.deal_pool import FIRST_SECRET, WinnableDeals, random_number
from bot.games.round.decisions import Change
from bot.games.round.kinds import RULES
from bot.games.round.playing import Playing
from bot.games.round.showing import seal
from bot.games.round.table import Table
from bot.games.store import AlreadySavedError, Store, as_seen, note_shown
from bot.model.players import Actor
from bot.model.rounds import NO_BOARD, Kind, Outcome, Seen
from bot.storage.interface import Connection, Lock
from bot.storage.queries import contests, players, results, rounds
from bot.storage.saved_round import ContestEntry, PlayerState, SavedRound
from engine.deals import deal
from engine.grades import Grade
from engine.reasons import Reason, because


@dataclass(frozen=True)
class Order:
    """The deal that a player asks for."""

    suits: int | None = None
    """By default, their last mode."""
    number: int | None = None
    private: bool | None = None
    winnable: bool = False
    grade: Grade | None = None
    """A graded deal is always winnable."""

    @property
    def from_pool(self) -> bool:
        return self.winnable or self.grade is not None

    @property
    def kind(self) -> Kind:
        """An easy deal stays off the leaderboards as a chosen one does, and breaks no streak."""
        return Kind.CHOSEN if self.number or self.grade is Grade.EASY else Kind.RANDOM

    def ranks_for(self, actor: Actor) -> bool:
        return RULES[self.kind].ranks and actor.guild is not None


class Dealing:
    def __init__(self, store: Store, playing: Playing, pool: WinnableDeals) -> None:
        self._store, self._playing, self._pool = store, playing, pool

    async def deal(self, actor: Actor, order: Order, seen: Seen | None = None) -> Table:
        """
        Deal, or ask first if that would leave a round with moves in it, or end a streak.

        `seen` is the board on which the player chose: choosing on a round's own board is consent.
        """
        store = self._store
        if order.number and order.winnable:
            raise refused(Refusal.NUMBER_AND_WINNABLE)
        if order.number and order.grade:
            raise refused(Refusal.NUMBER_AND_GRADE)
        lock = Lock("player", actor.id)
        async with store.holding(lock):
            state = await players.state(store.db.quick, actor, ordinary=True)
            # Nine digits could be found by trying each number against the cards that show.
            secret = order.ranks_for(actor)
            number = order.number or random_number(secret=secret)
            if order.number and number >= FIRST_SECRET:
                await store.settle()
                if await contests.is_open_number(store.db.quick, number):
                    raise refused(Refusal.NUMBER_IN_CONTEST)
            streak = await self._streak_at_stake(state)
            if order.from_pool and not _must_ask(state, seen, streak):
                number = await self._winnable(
                    order.suits or state.last_suits, order.grade, actor, secret
                )
            try:
                return await store.write(
                    lock, lambda db: self._deal(db, actor, order, number, seen, streak)
                )
            except AlreadySavedError:
                return await self._playing.look(actor)

    async def cost_of_leaving(self, actor: Actor, round_id: int) -> Reason | None:
        """What a new deal would do to this round, if it is the one that a new deal replaces."""
        state = await players.state(self._store.db.quick, actor, ordinary=True)
        if state.round is None or state.round.id != round_id or state.round.over:
            return None
        return _leaving(state.round, await self._streak_at_stake(state))

    async def _streak_at_stake(self, state: PlayerState) -> bool:
        if state.round is None or state.round.over:
            return False
        # It reads the player's whole history, which must not keep a tap waiting.
        return await results.streak_at_stake(self._store.db.slow, state.round, self._store.now())

    async def _winnable(self, suits: int, grade: Grade | None, actor: Actor, secret: bool) -> int:
        if number := await self._pool.take(suits, actor.id, secret=secret, grade=grade):
            return number
        soon = self._pool.getting_ready
        raise refused(Refusal.DEAL_NOT_READY if soon else Refusal.NO_WINNABLE_DEAL)

    async def _deal(
        self,
        db: Connection,
        actor: Actor,
        order: Order,
        number: int,
        seen: Seen | None,
        streak: bool,
    ) -> Table:
        store, now = self._store, self._store.now()
        await store.claim(db, actor)
        state = await players.state(db, actor, ordinary=True)
        start = Start(
            order.kind, order.suits or state.last_suits, number, order.private, grade=order.grade
        )
        if current := state.round:
            twice = seen == NO_BOARD and not order.from_pool and _just_dealt(current, actor, start)
            if twice or _must_ask(state, seen, streak):
                await note_shown(db, actor, state, current)
                table = seal(actor, state, current, now)
                question = None if twice else _leaving(current, streak)
                private = table.private or bool(order.private)
                return replace(table, private=private).with_news(question=question)
        if seen and seen != NO_BOARD and not await rounds.spend(db, actor.id, seen):
            raise AlreadySavedError  # by the first of a double tap
        if state.ordinary is not None:
            await rounds.leave(db, state.ordinary, now)
        table = await begin(store, db, actor, state, start)
        await players.update(db, actor.id, ordinary=table.id)
        return table


@dataclass(frozen=True)
class Start:
    kind: Kind
    suits: int
    number: int
    private: bool | None = None
    entry: ContestEntry | None = None
    grade: Grade | None = None


async def begin(
    store: Store, db: Connection, actor: Actor, state: PlayerState, start: Start
) -> Table:
    """Save a new round, ordinary or in a contest, and make it the one shown."""
    now, rules = store.now(), RULES[start.kind]
    ranked = rules.ranks and actor.guild is not None
    saved = SavedRound(
        id=store.new_id(),
        player=actor.id,
        guild=actor.guild,
        kind=start.kind,
        suits=start.suits,
        number=start.number,
        position=deal(start.number, start.suits),
        started_at=now,
        acted_at=now,
        ranked=ranked,
        secret=ranked and rules.keeps_number_secret,
        private=start.private,
        grade=start.grade,
        entry=start.entry,
    )
    saved = as_seen(actor, state, saved)
    await rounds.insert(db, saved)
    await players.update(db, actor.id, last_suits=start.suits)
    await note_shown(db, actor, state, saved)
    welcome = (because(Notice.WELCOME),) if state.shown is None else ()
    return seal(actor, state, saved, now, Change(saved, notices=welcome))


def _must_ask(state: PlayerState, seen: Seen | None, streak: bool) -> bool:
    current = state.round
    if current is None or current.over or seen == current.seen:
        return False
    # Undo refunds moves, so a round back at its start may still hold a line to redo.
    begun = current.moves > 0 or current.log.tip > 0
    return streak or (begun and current.outcome is Outcome.PLAYING)


def _leaving(saved: SavedRound, streak: bool) -> Reason:
    return because(Ask.LEAVE_ROUND, n=saved.moves, lost=saved.stuck, streak=streak)


def _just_dealt(current: SavedRound, actor: Actor, start: Start) -> bool:
    """Whether the very deal asked for is on the table, untouched, as after a double tap."""
    same_way = (current.kind, current.suits, current.guild, current.private) == (
        start.kind,
        start.suits,
        actor.guild,
        start.private,
    )
    same_cards = start.kind is not Kind.CHOSEN or current.number == start.number
    return same_way and same_cards and current.grade == start.grade and not current.revision
