"""Races: their lobbies, their players' progress, and whose turn it is to post about them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.model.contests import Contest, Result
from bot.model.races import BotRun, Racer, RaceSetup, Strength
from bot.storage.interface import Connection, Row
from bot.storage.queries import challenges
from bot.storage.queries.contests import read_contest
from bot.storage.queries.rounds import read_numbers, write_numbers


class SavedRace(NamedTuple):
    contest: Contest
    setup: RaceSetup
    racers: Sequence[Racer]
    """Without the bot, and without those whom a moderator has removed or struck."""
    invited: int | None


_BOTH = "contests c JOIN races s ON s.contest = c.id"
_NAME = "LEFT JOIN names n ON n.player = r.player AND n.guild = COALESCE(c.guild, 0)"
_LISTED = "NOT EXISTS (SELECT 1 FROM removals m WHERE m.player = r.player AND m.guild = c.guild)"


async def get(db: Connection, contest: int, now: int) -> SavedRace | None:
    return next(iter(await _where(db, "c.id = :id", now, id=contest)), None)


async def to_post(db: Connection, now: int) -> list[SavedRace]:
    """Those whose messages are not finished."""
    return await _where(db, "s.edit_after IS NOT NULL", now)


async def played_by(db: Connection, player: int, guild: int | None, now: int) -> list[SavedRace]:
    """In one server, or everywhere."""
    theirs = """c.id IN (SELECT contest FROM rounds
        WHERE player = :player AND contest IS NOT NULL AND kind = 'race')
        AND (CAST(:guild AS BIGINT) IS NULL OR c.guild = :guild)"""
    return await _where(db, theirs, now, player=player, guild=guild)


async def started_by(db: Connection, player: int, now: int) -> list[SavedRace]:
    """Those that have not ended, the latest last."""
    where = "c.creator = :player AND c.closes_at > :now AND c.revealed = 0"
    return await _where(db, where, now, player=player)


async def _where(db: Connection, where: str, now: int, /, **values: int | None) -> list[SavedRace]:
    sql = f"SELECT c.*, s.* FROM {_BOTH} WHERE {where} ORDER BY c.id"
    found = [_read(row) for row in await db.fetch(sql, now=now, **values)]
    racers: defaultdict[tuple[int, bool], list[Racer]] = defaultdict(list)
    invited = {}
    if not all(setup.dealt for _, setup in found):
        sql = f"""SELECT r.*, COALESCE(n.name, '') AS name
            FROM {_BOTH} JOIN race_lobbies r ON r.contest = c.id {_NAME}
            WHERE {where} AND {_LISTED} ORDER BY r.joined_at, r.player"""
        for row in await db.fetch(sql, now=now, **values):
            if row["joined_at"] is None:
                invited[row["contest"]] = row["player"]
            else:
                racers[row["contest"], False].append(Racer(row["player"], row["name"]))
    if any(setup.dealt for _, setup in found):
        sql = f"""SELECT r.contest, r.player, COALESCE(n.name, '') AS name, r.progress, r.moves,
                r.closes_at, r.browser, best_runs, best_hidden, best_moves, best_ms, best_at
            FROM {_BOTH} JOIN rounds r ON r.contest = c.id {_NAME}
            WHERE {where} AND r.struck = 0 AND {_LISTED} ORDER BY r.id"""
        for row in await db.fetch(sql, now=now, **values):
            racers[row["contest"], True].append(_racer(row, now))
    return [
        SavedRace(contest, setup, racers[contest.id, setup.dealt], invited.get(contest.id))
        for contest, setup in found
    ]


def _read(row: Row) -> tuple[Contest, RaceSetup]:
    values = dict(row)
    strength, course, best = map(values.pop, ("strength", "bot_course", "bot_best"))
    bot = BotRun(Strength(strength), read_numbers(course), read_numbers(best)) if strength else None
    own = {name: values.pop(name) for name in RaceSetup._fields if name != "bot"}
    own |= {name: bool(own[name]) for name in ("dealt", "duel", "by_channel")}
    return read_contest(values), RaceSetup(**own, bot=bot)


def _racer(row: Row, now: int) -> Racer:
    best = [row[f"best_{name}"] for name in Result._fields]
    return Racer(
        row["player"],
        row["name"],
        row["progress"],
        row["moves"],
        done=row["closes_at"] <= now,
        best=None if row["best_at"] is None else Result(*best),
        browser=bool(row["browser"]),
    )


async def insert_lobby(
    db: Connection, contest: int, host: int, invited: int | None, now: int
) -> None:
    sql = "INSERT INTO races (contest, duel, edit_after) VALUES (:contest, :duel, :now)"
    await db.execute(sql, contest=contest, duel=int(invited is not None), now=now)
    await put_in_lobby(db, contest, host, now)
    if invited is not None:
        await put_in_lobby(db, contest, invited, None)


async def insert_against_bot(
    db: Connection, contest: int, bot: BotRun, language: str, now: int, *, in_chat: bool
) -> None:
    await db.execute(
        """INSERT INTO races
            (contest, starts_at, dealt, strength, bot_course, bot_best, language, edit_after)
        VALUES (:contest, :now, 1, :strength, :course, :best, :language, :edit_after)""",
        contest=contest,
        now=now,
        strength=int(bot.strength),
        course=write_numbers(bot.course),
        best=write_numbers(bot.best),
        language=language,
        edit_after=now if in_chat else None,
    )


async def put_in_lobby(db: Connection, contest: int, player: int, joined_at: int | None) -> None:
    await db.execute(
        """INSERT INTO race_lobbies (contest, player, joined_at) VALUES (:contest, :player, :at)
        ON CONFLICT (contest, player) DO UPDATE SET joined_at = excluded.joined_at""",
        contest=contest,
        player=player,
        at=joined_at,
    )


async def join_lobby(db: Connection, contest: int, player: int, now: int) -> None:
    """After all the others, whatever the clock says: the first of them is the host."""
    sql = "SELECT MAX(joined_at) AS last FROM race_lobbies WHERE contest = :contest"
    (row,) = await db.fetch(sql, contest=contest)
    await put_in_lobby(db, contest, player, max(now, (row["last"] or 0) + 1))


async def leave_lobby(db: Connection, contest: int, player: int) -> None:
    sql = "DELETE FROM race_lobbies WHERE contest = :contest AND player = :player"
    await db.execute(sql, contest=contest, player=player)


async def start(db: Connection, contest: int, starts_at: int, ends_at: int) -> None:
    await db.execute(
        "UPDATE races SET starts_at = :at WHERE contest = :id", id=contest, at=starts_at
    )
    sql = "UPDATE contests SET closes_at = :at, secret_until = :at WHERE id = :id"
    await db.execute(sql, id=contest, at=ends_at)


async def note_dealt(db: Connection, contest: int) -> None:
    await db.execute("UPDATE races SET dealt = 1 WHERE contest = :id", id=contest)
    await db.execute("DELETE FROM race_lobbies WHERE contest = :id", id=contest)


async def end(db: Connection, contest: int, now: int) -> None:
    """Before its time. No board goes out of date by it."""
    ended = "secret_until = :now, revealed = 1"
    if await db.fetch(
        f"""UPDATE contests SET closes_at = :now, {ended}
        WHERE id = :id AND revealed = 0 AND closes_at > :now RETURNING id""",
        id=contest,
        now=now,
    ):
        await db.execute(f"UPDATE rounds SET {ended} WHERE contest = :id", id=contest, now=now)


async def delete_undealt(db: Connection, contest: int) -> None:
    sql = "DELETE FROM races WHERE contest = :id AND dealt = 0 RETURNING contest"
    if await db.fetch(sql, id=contest):
        await db.execute("DELETE FROM race_lobbies WHERE contest = :id", id=contest)
        await db.execute("DELETE FROM contests WHERE id = :id", id=contest)


async def note_post(
    db: Connection, contest: int, channel: int, message: int, language: str, by_channel: bool
) -> None:
    sql = "UPDATE contests SET channel = :channel, message = :message WHERE id = :id"
    await db.execute(sql, id=contest, channel=channel, message=message)
    sql = "UPDATE races SET language = :language, by_channel = :by_channel WHERE contest = :id"
    await db.execute(sql, id=contest, language=language, by_channel=int(by_channel))


async def take_turn(db: Connection, setup: RaceSetup, showing: int, until: int) -> bool:
    """False if another process has taken a turn since `setup` was read."""
    sql = """UPDATE races SET showing = :showing, edit_after = :until
        WHERE contest = :id AND edit_after = :before RETURNING contest"""
    values = {"id": setup.contest, "before": setup.edit_after, "showing": showing, "until": until}
    return bool(await db.fetch(sql, **values))


async def note_shut_out(db: Connection, contest: int) -> None:
    await db.execute("UPDATE races SET by_channel = 0 WHERE contest = :id", id=contest)


async def note_unshown(db: Connection, contest: int) -> None:
    await db.execute("UPDATE races SET showing = 0 WHERE contest = :id", id=contest)


async def finish_posting(db: Connection, contest: int) -> None:
    await db.execute("UPDATE races SET edit_after = NULL WHERE contest = :id", id=contest)
    await challenges.forget_post(db, contest)
