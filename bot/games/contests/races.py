"""A race from its lobby to its deal. After that each player has a round in a contest."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.games.codes import Refusal
from bot.games.contests.entering import Contests
from bot.games.contests.race_bot import needs_solver, play_race
from bot.games.contests.race_state import current_race, race_of, stage_of
from bot.games.contests.rules import race_refusal
from bot.games.errors import refused
from bot.games.round.dealing import Start, begin
from bot.games.round.playing import Playing
from bot.games.round.showing import kept_private
from bot.games.round.table import Table
from bot.games.store import AlreadySavedError, Store
from bot.model.contests import Contest
from bot.model.players import Actor
from bot.model.races import (
    MOST_RACERS,
    RACE_MINUTES,
    Race,
    RaceCode,
    RaceStage,
    RaceTally,
    Strength,
)
from bot.model.rounds import Kind
from bot.storage.interface import Connection, Lock
from bot.storage.queries import contests, players, races, servers, upkeep
from bot.storage.queries.races import SavedRace
from bot.storage.saved_round import ContestEntry
from engine.deals import deal
from solver.client import Solver, UnavailableError

LOBBY_MS = 10 * 60_000
"""Short enough for the token of the command that posted it to take it away again."""
COUNTDOWN_MS = 5000
RACE_MS = RACE_MINUTES * 60_000
RACES_A_PLAYER = 3


class Races:
    def __init__(self, store: Store, playing: Playing, dealer: Contests, solver: Solver) -> None:
        self._store, self._playing, self._contests, self._solver = store, playing, dealer, solver

    @property
    def strengths(self) -> list[Strength]:
        """Those at which the bot can play here."""
        return [one for one in Strength if not (self._solver.off and needs_solver(one))]

    async def open(
        self, actor: Actor, suits: int, invited: int | None = None, follows: int | None = None
    ) -> Race:
        """A lobby with the actor in it."""
        store, lock = self._store, Lock("player", actor.id)
        if invited == actor.id:
            raise race_refusal(RaceCode.RACING_ONESELF)
        await self._check_listed(store.db.quick, actor)
        if kept_private(actor, await players.state(store.db.quick, actor)):
            raise race_refusal(RaceCode.RACE_IS_PUBLIC)

        async def create(db: Connection) -> int:
            await store.claim(db, actor)
            if follows and await contests.rematch(db, follows):
                raise refused(Refusal.REMATCH_POSTED)
            contest = self._new(actor, suits, number, LOBBY_MS)
            await contests.insert(db, replace(contest, follows=follows))
            await races.insert_lobby(db, contest.id, actor.id, invited, store.now())
            await players.rename(db, actor)
            return contest.id

        async with store.holding(lock):
            await self._check_room(actor)
            number = await self._contests.secret_number(suits, actor.id)
            try:
                contest = await store.write(Lock("rematch", follows) if follows else lock, create)
            except AlreadySavedError:
                contest = await self._latest(actor)
        return await self.look(contest)

    async def rematch(self, actor: Actor, old: Race) -> tuple[Race, bool]:
        """A lobby like the old one, and whether it is new. Whoever asks next joins that one."""
        store = self._store
        if old.guild != actor.guild:
            raise refused(Refusal.CONTEST_ELSEWHERE)
        rivals = [one.player for one in old.racers if one.player != actor.id]
        invited = rivals[0] if old.duel and old.racer(actor.id) and rivals else None
        async with store.holding(Lock("rematch", old.contest)):
            posted = await contests.rematch(store.db.quick, old.contest)
            if posted and not (await self.look(posted.id)).over:
                return await self.join(actor, posted.id), False
            if posted:
                await store.write(
                    Lock("rematch", old.contest), lambda db: contests.unfollow(db, posted.id)
                )
            return await self.open(actor, old.suits, invited, old.contest), True

    async def join(self, actor: Actor, contest: int) -> Race:
        """Joining again changes nothing."""

        async def join(db: Connection) -> None:
            race = await self._race(db, contest)
            if race.racer(actor.id):
                return
            if race.guild != actor.guild:
                raise refused(Refusal.CONTEST_ELSEWHERE)
            if race.stage is not RaceStage.LOBBY:
                raise race_refusal(RaceCode.RACE_BEGUN)
            if race.duel and race.invited != actor.id:
                raise race_refusal(RaceCode.NOT_INVITED)
            if len(race.racers) >= MOST_RACERS:
                raise race_refusal(RaceCode.RACE_FULL, n=MOST_RACERS)
            await self._check_listed(db, actor)
            await races.join_lobby(db, contest, actor.id, self._store.now())
            await players.rename(db, actor)

        await self._store.write(Lock("contest", contest), join)
        return await self.look(contest)

    async def leave(self, actor: Actor, contest: int) -> Race:
        """Leave a lobby, which goes away with its last player. In a duel one can come back."""

        async def leave(db: Connection) -> None:
            race = await self._race(db, contest)
            if not race.racer(actor.id):
                return
            if race.stage is not RaceStage.LOBBY:
                raise race_refusal(RaceCode.RACE_BEGUN)
            if len(race.racers) == 1:
                await races.end(db, contest, self._store.now())
            elif race.duel:
                await races.put_in_lobby(db, contest, actor.id, None)
            else:
                await races.leave_lobby(db, contest, actor.id)

        await self._store.write(Lock("contest", contest), leave)
        return await self.look(contest)

    async def start(self, actor: Actor, contest: int) -> Race:
        """Begin the countdown. Only the host may, so that it never starts without them."""

        async def start(db: Connection) -> None:
            race = await self._race(db, contest)
            if race.stage is not RaceStage.LOBBY:
                return
            if not race.racers or race.racers[0].player != actor.id:
                raise race_refusal(RaceCode.NOT_THE_HOST)
            if len(race.racers) < 2:
                raise race_refusal(RaceCode.NEEDS_A_RIVAL)
            starts_at = self._store.now() + COUNTDOWN_MS
            await races.start(db, contest, starts_at, starts_at + RACE_MS)

        await self._store.write(Lock("contest", contest), start)
        return await self.look(contest)

    async def play(self, actor: Actor, contest: int) -> Table:
        """The actor's round. During the countdown, it waits for the start."""
        race = await self.look(contest)
        while race.stage is RaceStage.COUNTDOWN and race.starts_at and race.racer(actor.id):
            await asyncio.sleep(min(race.starts_at - self._store.now(), 1000) / 1000)
            race = await self.look(contest)
        if race.stage is RaceStage.LOBBY:
            raise race_refusal(RaceCode.NOT_STARTED)
        return await self._playing.look(actor, await self._contests.own_round(actor, contest))

    async def look(self, contest: int) -> Race:
        """It deals the race if its countdown has run out."""
        store = self._store
        race = await current_race(store, contest)
        if race and race.stage is RaceStage.COUNTDOWN and store.now() >= (race.starts_at or 0):
            await store.write(Lock("contest", contest), lambda db: self._deal(db, contest))
            race = await current_race(store, contest)
        if race is None:
            raise race_refusal(RaceCode.RACE_GONE)
        return race

    async def against_bot(
        self, actor: Actor, suits: int, strength: Strength, language: str = ""
    ) -> Table:
        """It needs no lobby. Asking again for one that is still being played brings that back."""
        store, lock = self._store, Lock("player", actor.id)

        async def create(db: Connection) -> int:
            await store.claim(db, actor)
            channel = actor.channels[0] if actor.channels and not actor.in_browser else None
            contest = replace(self._new(actor, suits, number, RACE_MS), channel=channel)
            await contests.insert(db, contest)
            now = contest.closes_at - RACE_MS
            await races.insert_against_bot(
                db, contest.id, run, language, now, in_chat=bool(channel)
            )
            await self._begin(db, actor, contest)
            return contest.id

        async with store.holding(lock):
            for saved in await races.started_by(store.db.quick, actor.id, store.now()):
                race = race_of(saved, store.now())
                own = race.racer(actor.id)
                if (race.suits, race.strength) == (suits, strength) and own and not own.done:
                    return await self.play(actor, race.contest)
            await self._check_room(actor)
            if strength not in self.strengths:
                raise refused(Refusal.SOLVER_UNAVAILABLE, cause=self._solver.off)
            number = await self._contests.secret_number(suits, actor.id)
            try:
                run = await play_race(self._solver, deal(number, suits), strength, actor.id)
                contest = await store.write(lock, create)
            except UnavailableError as error:
                raise refused(Refusal.SOLVER_UNAVAILABLE, cause=error.reason) from None
            except AlreadySavedError:
                contest = await self._latest(actor)
        return await self.play(actor, contest)

    async def withdraw(self, contest: int) -> None:
        """A lobby that nobody else could see."""
        await self._store.write(
            Lock("contest", contest), lambda db: races.delete_undealt(db, contest)
        )

    async def tally(self, player: int, guild: int | None = None) -> RaceTally:
        """In one server, or everywhere."""
        now = self._store.now()
        saved = await races.played_by(self._store.db.slow, player, guild, now)
        wins: dict[bool, list[bool]] = {False: [], True: []}
        for race in (race_of(one, now) for one in saved):
            if race.stage is RaceStage.OVER:
                won = race.winner is not None and race.winner.player == player
                wins[race.strength is not None].append(won)
        return RaceTally(len(wins[False]), sum(wins[False]), len(wins[True]), sum(wins[True]))

    def _new(self, actor: Actor, suits: int, number: int, lasts: int) -> Contest:
        ends = self._store.now() + lasts
        new_id = self._store.new_id()
        return Contest(new_id, Kind.RACE, suits, number, ends, actor.guild, actor.id, ends)

    async def _deal(self, db: Connection, contest: int) -> None:
        saved = await self._saved(db, contest)
        if stage_of(saved, self._store.now()) is RaceStage.COUNTDOWN:
            # In one order, so that two races with the same players cannot wait for each other.
            for racer in sorted(saved.racers):
                actor = Actor(racer.player, racer.name, saved.contest.guild)
                await self._begin(db, actor, saved.contest)
            await races.note_dealt(db, contest)

    async def _begin(self, db: Connection, actor: Actor, contest: Contest) -> None:
        entry = ContestEntry(contest.id, contest.closes_at, contest.secret_until)
        start = Start(Kind.RACE, contest.suits, contest.number, entry=entry)
        await begin(self._store, db, actor, await players.state(db, actor), start)

    async def _saved(self, db: Connection, contest: int) -> SavedRace:
        saved = await races.get(db, contest, self._store.now())
        if saved is None:
            raise race_refusal(RaceCode.RACE_GONE)
        return saved

    async def _race(self, db: Connection, contest: int) -> Race:
        race = race_of(await self._saved(db, contest), self._store.now())
        if race.stage in (RaceStage.LAPSED, RaceStage.CANCELLED):
            raise race_refusal(RaceCode.RACE_GONE)
        return race

    async def _latest(self, actor: Actor) -> int:
        """What another process has made of this very interaction."""
        with suppress(IndexError):
            own = await races.started_by(self._store.db.quick, actor.id, self._store.now())
            return own[-1].contest.id
        raise race_refusal(RaceCode.RACE_GONE)

    async def _check_room(self, actor: Actor) -> None:
        db = self._store.db.quick
        full = len(await races.started_by(db, actor.id, self._store.now())) >= RACES_A_PLAYER
        if full and not await upkeep.claimed(db, actor.interaction or 0):
            raise race_refusal(RaceCode.OWN_RACES, n=RACES_A_PLAYER)

    async def _check_listed(self, db: Connection, actor: Actor) -> None:
        if actor.guild and await servers.is_removed(db, actor.guild, actor.id):
            raise refused(Refusal.REMOVED_FROM_POSTING)
