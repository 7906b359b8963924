"""What all use cases share: the database, the clock, ids and locks."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.games.metering import MeteredDatabase
from bot.model.players import Actor
from bot.model.rounds import Kind
from bot.storage.errors import DisconnectedError
from bot.storage.interface import Connection, Database, Lock
from bot.storage.queries import contests, players, rounds, upkeep
from bot.storage.saved_round import PlayerState, SavedRound

log = logging.getLogger(__name__)
T = TypeVar("T")


class AlreadySavedError(Exception):
    """Another process, or an earlier try, has saved this interaction."""


class Store:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.db = MeteredDatabase(database)
        self.written = asyncio.Event()
        """Set by each write, so that chores can sleep while nobody plays."""
        self._clock = clock
        self._locks: WeakValueDictionary[Lock, asyncio.Lock] = WeakValueDictionary()
        self._last_id = 0

    def now(self) -> int:
        return int(self._clock() * 1000)

    def new_id(self) -> int:
        """Ordered by time, with random low bits to keep processes apart."""
        self._last_id = max(self._last_id + 1, self.now() << 20 | secrets.randbits(20))
        return self._last_id

    def holding(self, lock: Lock) -> asyncio.Lock:
        """Takes this process's callers in the order in which they came. A player's comes first."""
        return self._locks.setdefault(lock, asyncio.Lock())

    async def write(self, lock: Lock, work: Callable[[Connection], Awaitable[T]]) -> T:
        """Run a transaction, again if the connection was lost: it must be safe to repeat."""
        self.written.set()
        try:
            return await self.db.write(work, key=lock)
        except DisconnectedError as error:
            log.warning("%s Trying once more.", error)
            return await self.db.write(work, key=lock)

    async def settle(self) -> None:
        """Call before telling a contest's number, so that no clock can ever open it again."""
        now = self.now()
        if await contests.any_unsettled(self.db.quick, now):
            await self.write(Lock("secrets", 0), lambda db: contests.settle(db, now))

    async def claim(self, db: Connection, actor: Actor) -> None:
        """Save the interaction's id, in the transaction that saves what it did."""
        if actor.interaction and not await upkeep.claim(db, actor.interaction, self.now()):
            raise AlreadySavedError


def takes_commands(state: PlayerState, saved: SavedRound) -> bool:
    """Whether it becomes the round of the browser, and of channels that have seen none."""
    return state.shown != saved.id and not saved.over and saved.together is None


def seen_here(actor: Actor, state: PlayerState) -> int | str | None:
    """The round, or the control of a puzzle or a second try, that the player last saw here."""
    return state.seen_in.get(str(actor.channels[0])) if actor.channels else None


def takes_channel(actor: Actor, state: PlayerState, saved: SavedRound) -> bool:
    """Whether showing this round changes what commands in this channel act on."""
    return bool(actor.channels) and not saved.over and seen_here(actor, state) != saved.id


def suggests(state: PlayerState, saved: SavedRound) -> bool:
    """Whether a board in chat marks good moves. A shared table looks the same to everyone."""
    if saved.entry or saved.kind is Kind.PRACTICE:
        return False
    return state.preferences.suggestions or saved.together is not None


def as_seen(actor: Actor, state: PlayerState, saved: SavedRound) -> SavedRound:
    """
    The round once it has been shown, or the very same object if that changes nothing.

    A board in chat shows the cards, so a pause is over and counts as playing time. If it makes
    suggestions, a win is no longer clean. The browser and the terminal make none.
    """
    if actor.in_browser or saved.over or not (saved.clean or saved.paused):
        return saved
    clean = saved.clean and (
        saved.free_suggestions or actor.in_terminal or not suggests(state, saved)
    )
    if clean == saved.clean and not saved.paused:
        return saved
    return saved._replace(clean=clean, paused=False)


async def note_shown(db: Connection, actor: Actor, state: PlayerState, saved: SavedRound) -> None:
    """Make the round the one that commands act on, and keep its player's name current."""
    if takes_commands(state, saved):
        await players.update(db, actor.id, shown=saved.id)
    if takes_channel(actor, state, saved):
        await players.note_seen(db, actor.id, actor.channels[0], saved.id)
    if state.name != actor.name:
        await players.rename(db, actor)
    if (seen := as_seen(actor, state, saved)) is not saved:
        await rounds.note_seen_in_chat(db, seen)
