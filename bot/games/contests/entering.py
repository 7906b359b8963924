"""The daily deal and challenges: one secret deal, one round each, until a closing time."""

from dataclasses import dataclass, replace

from bot.games.codes import Ask, Refusal
from bot.games.contests.rules import race_refusal
from bot.games.contests.schedules import Calendar, Schedules
from bot.games.errors import RefusedError, refused
from bot.games.limits import CHALLENGES_A_PLAYER, CHALLENGES_A_SERVER
from bot.games.players.ratings import Ratings
from bot.games.round.deal_pool import WinnableDeals, random_number
from bot.games.round.dealing import Start, begin
from bot.games.round.playing import Playing
from bot.games.round.showing import kept_private
from bot.games.round.table import Table
from bot.games.store import AlreadySavedError, Store
from bot.model.contests import Contest, Result, Standings
from bot.model.days import DAY_MS, LAST_ZONE_MS, date_of, days_in_a_row, end_of, own_days_in_a_row
from bot.model.players import Actor
from bot.model.races import RaceCode
from bot.model.rounds import Kind
from bot.storage.interface import Connection, Lock
from bot.storage.queries import contests, players, results, schedules, servers, upkeep
from bot.storage.queries.time_zones import daily_moves, own_zones
from bot.storage.saved_round import ContestEntry, PlayerState
from engine.grades import WEEK
from engine.reasons import Reason, because
from engine.view import RUNS_TO_WIN


@dataclass(frozen=True)
class Shared:
    """A result that gives nothing away about the cards."""

    contest: int
    kind: Kind
    suits: int
    day: int
    best: Result
    clean: bool
    streak: int


class Contests:
    def __init__(
        self, store: Store, playing: Playing, pool: WinnableDeals, zones: Schedules, rated: Ratings
    ) -> None:
        self._store, self._playing, self._pool, self._zones = store, playing, pool, zones
        self._ratings = rated

    async def daily(
        self, actor: Actor, suits: int | None = None, *, sure: bool = False
    ) -> Table | Reason:
        """Start or resume today's deal. Outside a server it could not rank, so that is asked."""
        store = self._store
        here = await self._zones.calendar(actor.id, actor.guild)
        mode = suits or await self.usual_mode(actor, here, here.today)
        contest = await self.deal_of(here.today, mode, actor.id)
        closes_at = end_of(here.today, here.zone)
        if store.now() >= closes_at:
            return await self.daily(actor, suits, sure=sure)
        if not (actor.guild or sure or await contests.entry(store.db.quick, actor.id, contest.id)):
            return because(Ask.DAILY_UNRANKED, suits=mode)
        return await self._enter(actor, contest.id, closes_at)

    async def usual_mode(self, actor: Actor, here: Calendar, day: int) -> int:
        """The one that the server features, or else the player's last."""
        db = self._store.db.quick
        if here.schedule:
            return await schedules.featured(db, here.schedule, day)
        return (await players.state(db, actor)).last_suits

    async def deal_of(self, day: int, suits: int, asker: int) -> Contest:
        """A date's one deal in a mode, which is picked when it is first needed."""
        store, lock = self._store, Lock("mode", suits)

        async def create(db: Connection) -> Contest:
            contest = await contests.daily(db, suits, day)
            if contest is None:
                contest = Contest(store.new_id(), Kind.DAILY, suits, number, end_of(day))
                until = contest.closes_at + LAST_ZONE_MS
                contest = replace(contest, secret_until=until, grade=grade if graded else None)
                await contests.insert(db, contest)
            return contest

        async with store.holding(lock):
            if contest := await contests.daily(store.db.quick, suits, day):
                return contest
            grade = WEEK[date_of(day).weekday()]
            graded = await self._pool.take(suits, asker, secret=True, grade=grade)
            number = graded or await self.secret_number(suits, asker)
            return await store.write(lock, create)

    async def challenge(
        self, actor: Actor, suits: int | None = None, follows: int | None = None
    ) -> Standings:
        store = self._store
        state = await self._public_state(actor, Refusal.CHALLENGE_IS_PUBLIC)
        mode = suits or state.last_suits
        lock = Lock("server", actor.guild) if actor.guild else Lock("player", actor.id)

        async def create(db: Connection) -> Contest:
            await store.claim(db, actor)
            if refusal := await self._no_room(db, actor):
                raise refusal
            if follows and await contests.rematch(db, follows):
                raise refused(Refusal.REMATCH_POSTED)
            ends = store.now() + DAY_MS
            contest = Contest(store.new_id(), Kind.CHALLENGE, mode, number, ends, actor.guild)
            contest = replace(contest, creator=actor.id, secret_until=ends, follows=follows)
            await contests.insert(db, contest)
            await players.rename(db, actor)  # moderators know a challenge by who started it
            return contest

        async with store.holding(Lock("player", actor.id)):
            # Asked first so that a refusal uses up no deal. But what filled the last place may be
            # this very interaction, in another process.
            refusal = await self._no_room(store.db.quick, actor)
            if refusal and not await upkeep.claimed(store.db.quick, actor.interaction or 0):
                raise refusal
            number = await self.secret_number(mode, actor.id)
            try:
                contest: Contest | None = await store.write(lock, create)
            except AlreadySavedError:
                contest = await contests.latest_challenge(store.db.quick, actor.id)
        if contest is None:
            raise refused(Refusal.CONTEST_GONE)
        return await self.standings(actor, contest.id)

    async def rematch(self, actor: Actor, contest_id: int) -> Standings | Table:
        """A fresh challenge in the same mode. Whoever asks after the first joins that one."""
        async with self._store.holding(Lock("rematch", contest_id)):
            old = await self._get(contest_id)
            if old.kind is not Kind.CHALLENGE or old.guild != actor.guild:
                raise refused(Refusal.CONTEST_ELSEWHERE)
            if posted := await contests.rematch(self._store.db.quick, contest_id):
                return await self.join(actor, posted.id)
            return await self.challenge(actor, old.suits, contest_id)

    async def join(self, actor: Actor, contest_id: int) -> Table:
        """Start the actor's round in a challenge, or resume theirs in any contest."""
        return await self._enter(actor, contest_id, None)

    async def kind_of(self, contest_id: int) -> Kind:
        return (await self._get(contest_id)).kind

    async def own_round(self, actor: Actor, contest_id: int) -> int:
        if round_id := await contests.entry(self._store.db.quick, actor.id, contest_id):
            return round_id
        raise race_refusal(RaceCode.NOT_RACING)

    async def standings(self, actor: Actor, contest_id: int, page: int = 0) -> Standings:
        contest = await self._get(contest_id)
        daily = contest.kind is Kind.DAILY
        here = await self._zones.calendar(actor.id, actor.guild if daily else contest.guild)
        closes_at = end_of(contest.day, here.zone) if daily else contest.closes_at
        closed = contest.revealed or self._store.now() >= closes_at
        server = actor.guild if daily else contest.guild
        return Standings(
            contest.id,
            contest.kind,
            contest.suits,
            closes_at,
            contest.number if contest.revealed else None,
            await results.standings(self._store.db.slow, contest, actor.guild, actor.id, page),
            closed=closed,
            secret_until=contest.secret_until or closes_at,
            cancelled=contest.cancelled,
            grade=contest.grade,
            language=here.schedule.language if here.schedule else None,
            streak=await self.streak(actor.id, actor.guild) if daily and actor.id else 0,
            changes=await self._ratings.changes(server, contest.id) if closed else {},
        )

    async def share(self, actor: Actor, round_id: int) -> Shared:
        """It counts as posted from now on, unless `unshare` says that it was not."""
        store = self._store
        await self._public_state(actor, Refusal.RESULT_IS_PUBLIC)
        saved = (await players.state(store.db.quick, actor, round_id)).round
        if saved is None:
            raise refused(Refusal.ROUND_GONE)
        if saved.entry is None or (best := saved.entry.best) is None:
            raise refused(Refusal.NOTHING_TO_SHARE)
        contest, won = await self._get(saved.entry.contest), best.runs == RUNS_TO_WIN
        streak = await self.streak(actor.id, actor.guild)
        if not await store.write(
            Lock("round", round_id), lambda db: contests.mark_shared(db, round_id, won=won)
        ):
            raise refused(Refusal.ALREADY_SHARED)
        clean = saved.clean and won
        return Shared(contest.id, saved.kind, saved.suits, contest.day, best, clean, streak)

    async def unshare(self, round_id: int) -> None:
        await self._store.write(
            Lock("round", round_id), lambda db: contests.unmark_shared(db, round_id)
        )

    async def streak(self, player: int, guild: int | None = None) -> int:
        """
        Days in a row, up to today or yesterday, with a move in a daily deal.

        They are the deals' dates or the player's own days, whichever make the longer run.
        """
        db, now = self._store.db.slow, self._store.now()
        played = await contests.dailies_played(db, player)
        here = await self._zones.calendar(player, guild)
        streak = days_in_a_row(played, here.today, now)
        if own := await own_zones(db, player):
            return max(streak, own_days_in_a_row(await daily_moves(db, player), own, now))
        return streak

    async def _enter(self, actor: Actor, contest_id: int, midnight: int | None) -> Table:
        """A daily deal can be started only with the `midnight` that ends it here."""
        store = self._store

        async def enter(db: Connection) -> Table | int:
            contest = await contests.get(db, contest_id)
            if contest is None:
                raise refused(Refusal.CONTEST_GONE)
            if round_id := await contests.entry(db, actor.id, contest.id):
                return round_id
            if contest.kind is Kind.RACE:
                raise race_refusal(RaceCode.NOT_RACING)
            if not midnight and (contest.kind is Kind.DAILY or contest.guild != actor.guild):
                raise refused(Refusal.CONTEST_ELSEWHERE)
            if contest.cancelled:
                raise refused(Refusal.CHALLENGE_CANCELLED)
            if contest.revealed:
                raise refused(Refusal.CONTEST_CLOSED, number=contest.number)
            if await contests.entry_spent(db, actor.id, contest.id):
                raise refused(Refusal.ENTRY_SPENT)
            entry = ContestEntry(contest.id, midnight or contest.closes_at, contest.secret_until)
            start = Start(contest.kind, contest.suits, contest.number, None, entry, contest.grade)
            return await begin(store, db, actor, await players.state(db, actor), start)

        async with store.holding(Lock("player", actor.id)):
            await store.settle()
            entered = await store.write(Lock("player", actor.id), enter)
        return entered if isinstance(entered, Table) else await self._playing.look(actor, entered)

    async def _get(self, contest_id: int) -> Contest:
        await self._store.settle()
        contest = await contests.get(self._store.db.quick, contest_id)
        if contest is None:
            raise refused(Refusal.CONTEST_GONE)
        return contest

    async def secret_number(self, suits: int, asker: int) -> int:
        """With no solver a contest still runs, on a deal that is only very likely winnable."""
        return await self._pool.take(suits, asker, secret=True) or random_number(secret=True)

    async def _public_state(self, actor: Actor, refusal: Refusal) -> PlayerState:
        db = self._store.db.quick
        if actor.guild and await servers.is_removed(db, actor.guild, actor.id):
            raise refused(Refusal.REMOVED_FROM_POSTING)
        state = await players.state(db, actor)
        if kept_private(actor, state):
            raise refused(refusal, channels=state.public_channels)
        return state

    async def _no_room(self, db: Connection, actor: Actor) -> RefusedError | None:
        own, here = await contests.count_challenges(db, actor.id, actor.guild, self._store.now())
        if own >= CHALLENGES_A_PLAYER:
            return refused(Refusal.OWN_CHALLENGES, n=CHALLENGES_A_PLAYER)
        if here >= CHALLENGES_A_SERVER:
            return refused(Refusal.SERVER_CHALLENGES, n=CHALLENGES_A_SERVER)
        return None
