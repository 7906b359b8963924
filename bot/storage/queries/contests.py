"""Daily deals, challenges and races."""

from dataclasses import asdict
from typing import Any

from bot.model.contests import Contest
from bot.model.days import DAY_MS, DayPlayed, end_of
from bot.model.rounds import Kind
from bot.storage.interface import Connection, Row
from engine.grades import Grade

MARKER_ENDS = "COALESCE((SELECT secret_until FROM contests WHERE id = contest), closes_at)"
"""A deletion's marker lasts while its contest can still be entered anywhere."""

_FLAGS = ("revealed", "cancelled", "announced")
_UNSETTLED = "revealed = 0 AND secret_until <= :now"


def read_contest(row: Row) -> Contest:
    flags = {name: bool(row[name]) for name in _FLAGS}
    values: dict[str, Any] = {**dict(row), "kind": Kind(row["kind"]), "number": int(row["number"])}
    values.update(flags, grade=row["grade"] and Grade(row["grade"]))
    return Contest(**values)


async def _one(db: Connection, where: str, /, **values: int) -> Contest | None:
    row = await db.fetch_one(f"SELECT * FROM contests WHERE {where}", **values)
    return None if row is None else read_contest(row)


async def get(db: Connection, contest_id: int) -> Contest | None:
    return await _one(db, "id = :id", id=contest_id)


async def daily(db: Connection, suits: int, day: int) -> Contest | None:
    where = "kind = 'daily' AND closes_at = :closes AND suits = :suits"
    return await _one(db, where, closes=end_of(day), suits=suits)


async def latest_challenge(db: Connection, creator: int) -> Contest | None:
    where = "creator = :creator AND kind = 'challenge' ORDER BY closes_at DESC, id DESC LIMIT 1"
    return await _one(db, where, creator=creator)


async def rematch(db: Connection, contest_id: int) -> Contest | None:
    return await _one(db, "follows = :id", id=contest_id)


async def unfollow(db: Connection, contest_id: int) -> None:
    """Let another contest be the rematch that this one was."""
    await db.execute("UPDATE contests SET follows = NULL WHERE id = :id", id=contest_id)


async def begin_announcing(db: Connection, contest_id: int) -> bool:
    """False if its closing message may have been sent already."""
    sql = "UPDATE contests SET announced = 1 WHERE id = :id AND announced = 0 RETURNING id"
    return bool(await db.fetch(sql, id=contest_id))


async def note_unannounced(db: Connection, contest_id: int) -> None:
    await db.execute("UPDATE contests SET announced = 0 WHERE id = :id", id=contest_id)


async def insert(db: Connection, contest: Contest) -> None:
    columns = asdict(contest) | {"kind": str(contest.kind), "number": str(contest.number)}
    columns |= {name: int(columns[name]) for name in _FLAGS}
    columns["grade"] = contest.grade and str(contest.grade)
    await db.execute(
        f"INSERT INTO contests ({', '.join(columns)}) VALUES (:{', :'.join(columns)})", **columns
    )


async def any_unsettled(db: Connection, now: int) -> bool:
    return bool(await db.fetch(f"SELECT 1 FROM contests WHERE {_UNSETTLED} LIMIT 1", now=now))


async def settle(db: Connection, now: int) -> None:
    """Mark the contests whose secret has run out, and their rounds."""
    sql = f"UPDATE contests SET revealed = 1 WHERE {_UNSETTLED} RETURNING id"
    for row in await db.fetch(sql, now=now):
        await db.execute("UPDATE rounds SET revealed = 1 WHERE contest = :id", id=row["id"])


async def is_open_number(db: Connection, number: int) -> bool:
    sql = "SELECT 1 FROM contests WHERE revealed = 0 AND number = :number"
    return bool(await db.fetch(sql, number=str(number)))


async def count_challenges(
    db: Connection, creator: int, guild: int | None, now: int
) -> tuple[int, int]:
    """How many are open that this player started, and how many in this server."""
    challenges = """SELECT COUNT(*) FROM contests
        WHERE closes_at > :now AND revealed = 0 AND kind = 'challenge'"""
    (row,) = await db.fetch(
        f"""SELECT
            ({challenges} AND creator = :creator)
            + (SELECT COUNT(*) FROM spent_entries
                WHERE player = :creator AND role = 'creator' AND closes_at > :now) AS own,
            ({challenges} AND guild = :guild) AS here""",
        now=now,
        creator=creator,
        guild=guild,
    )
    return row["own"], row["here"]


async def entry(db: Connection, player: int, contest_id: int) -> int | None:
    """The player's round in a contest."""
    sql = "SELECT id FROM rounds WHERE player = :player AND contest = :contest"
    row = await db.fetch_one(sql, player=player, contest=contest_id)
    return None if row is None else int(row["id"])


async def entry_spent(db: Connection, player: int, contest_id: int) -> bool:
    sql = """SELECT 1 FROM spent_entries
        WHERE player = :player AND contest = :contest AND role = 'entrant'"""
    return bool(await db.fetch(sql, player=player, contest=contest_id))


async def mark_shared(db: Connection, round_id: int, *, won: bool) -> bool:
    """False if it has been shared already. A win may follow a result that fell short of one."""
    sql = "UPDATE rounds SET shared = :mark WHERE id = :id AND shared < :mark RETURNING id"
    return bool(await db.fetch(sql, id=round_id, mark=2 if won else 1))


async def unmark_shared(db: Connection, round_id: int) -> None:
    await db.execute("UPDATE rounds SET shared = 0 WHERE id = :id", id=round_id)


async def dailies_played(db: Connection, player: int) -> dict[int, DayPlayed]:
    """The days on which the player made a move, in time, in a daily deal."""
    rows = await db.fetch(
        """SELECT c.closes_at AS ends, MIN(r.started_at) AS started, MAX(r.closes_at) AS closes
        FROM rounds r JOIN contests c ON c.id = r.contest
        WHERE r.player = :player AND r.contest IS NOT NULL AND r.kind = 'daily'
            AND r.best_at IS NOT NULL
        GROUP BY c.closes_at""",
        player=player,
    )
    return {row["ends"] // DAY_MS - 1: DayPlayed(row["started"], row["closes"]) for row in rows}
