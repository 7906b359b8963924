"""How a race stands: from its rows and the clock to what anyone may see."""

from itertools import pairwise

from bot.games.store import Store
from bot.model.contests import Result
from bot.model.races import THE_BOT, BotRun, Race, Racer, RaceStage, Strength
from bot.storage.interface import Lock
from bot.storage.queries import races
from bot.storage.queries.races import SavedRace
from engine.cards import KING
from engine.view import View

_DEALT_FACE_DOWN = 44
_MINUTE_MS = 60_000
_BOT_MS_A_MOVE = {Strength.CASUAL: 5500, Strength.SKILLED: 5000, Strength.EXPERT: 4500}


def progress(view: View) -> int:
    """
    The length of a bar: cards turned, same-suit joins, and 13 for each run.

    The order that decides a race can stand still for twenty moves, and this seldom does.
    """
    joins = sum(
        upper.suit is lower.suit and upper.rank == lower.rank + 1
        for pile in view.columns
        for upper, lower in pairwise(pile)
    )
    return _DEALT_FACE_DOWN - sum(view.hidden) + joins + KING * len(view.finished)


async def current_race(store: Store, contest: int) -> Race | None:
    """It ends the race if all of its players are done."""
    saved = await races.get(store.db.quick, contest, store.now())
    if saved and all_done(saved, store.now()):
        await store.write(Lock("contest", contest), lambda db: races.end(db, contest, store.now()))
        saved = await races.get(store.db.quick, contest, store.now())
    return race_of(saved, store.now()) if saved else None


def all_done(saved: SavedRace, now: int) -> bool:
    """Nobody waits for the bot: the rest of its moves then count at once."""
    return stage_of(saved, now) is RaceStage.RUNNING and all(one.done for one in saved.racers)


def stage_of(saved: SavedRace, now: int) -> RaceStage:
    contest, setup = saved.contest, saved.setup
    if contest.cancelled:
        return RaceStage.CANCELLED
    if contest.revealed or now >= contest.closes_at:
        return RaceStage.OVER if setup.dealt else RaceStage.LAPSED
    if setup.dealt:
        return RaceStage.RUNNING
    return RaceStage.LOBBY if setup.starts_at is None else RaceStage.COUNTDOWN


def race_of(saved: SavedRace, now: int) -> Race:
    contest, setup, racers = saved.contest, saved.setup, list(saved.racers)
    stage = stage_of(saved, now)
    minutes_left = -((now - contest.closes_at) // _MINUTE_MS) if stage is RaceStage.RUNNING else 0
    changes_at = contest.closes_at - max(0, minutes_left - 1) * _MINUTE_MS
    if setup.bot and setup.starts_at:
        bot = _bot(setup.bot, setup.starts_at, now if stage is RaceStage.RUNNING else None)
        racers.append(bot)
        if not bot.done:
            moves_at = setup.starts_at + (bot.moves + 1) * _BOT_MS_A_MOVE[setup.bot.strength]
            changes_at = min(changes_at, moves_at)
    if stage is RaceStage.OVER:
        # What is played afterwards is no part of the race.
        racers = [
            one._replace(done=True, moves=one.best.moves if one.best else 0)
            for one in sorted(racers, key=_standing)
        ]
    goes_on = stage in (RaceStage.LOBBY, RaceStage.COUNTDOWN, RaceStage.RUNNING)
    return Race(
        contest.id,
        contest.suits,
        contest.guild,
        stage,
        setup.starts_at,
        contest.closes_at,
        tuple(racers),
        saved.invited,
        setup.duel,
        setup.bot.strength if setup.bot else None,
        changes_at if goes_on else None,
        setup.language,
        minutes_left,
    )


def _standing(racer: Racer) -> tuple[int, ...]:
    """The contests' order. Whoever never moved comes last."""
    best = racer.best
    return (1, racer.player) if best is None else (0, -best.runs, *best[1:], racer.player)


def _bot(run: BotRun, starts_at: int, now: int | None) -> Racer:
    """As it stands `now`, or at its end."""
    pace, last = _BOT_MS_A_MOVE[run.strength], len(run.course)
    moves = last if now is None else min(last, max(0, now - starts_at) // pace)
    runs, hidden, best_moves = run.best
    best = Result(runs, hidden, best_moves, best_moves * pace, starts_at + best_moves * pace)
    bar = run.course[moves - 1] if moves else 0
    return Racer(THE_BOT, "", bar, moves, moves == last, best if moves == last else None)
