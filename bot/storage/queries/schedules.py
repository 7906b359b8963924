"""Each server's daily post, and the days that it has had."""

from dataclasses import asdict
from typing import Any

from bot.model.contests import Schedule
from bot.model.days import DAY_MS, end_of
from bot.storage.interface import Connection
from engine.view import RUNS_TO_WIN

_DAYS_KEPT = 70
_LONGEST_DAY_MS = DAY_MS * 26 // 24


async def get(db: Connection, guild: int) -> Schedule | None:
    row = await db.fetch_one("SELECT * FROM schedules WHERE guild = :guild", guild=guild)
    if row is None:
        return None
    values: dict[str, Any] = {**dict(row), "told": bool(row["told"])}
    return Schedule(**values)


async def put(db: Connection, schedule: Schedule) -> None:
    columns = asdict(schedule) | {"told": int(schedule.told)}
    await db.execute(
        f"""INSERT INTO schedules ({", ".join(columns)}) VALUES (:{", :".join(columns)})
        ON CONFLICT (guild)
        DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in columns)}""",
        **columns,
    )


def is_due(schedule: Schedule, now: int) -> bool:
    """Also when it is more than a day off, which only a clock that was set back can cause."""
    return schedule.due_at is not None and not now < schedule.due_at <= now + _LONGEST_DAY_MS


async def due(db: Connection, now: int) -> list[int]:
    rows = await db.fetch(
        """SELECT guild, due_at FROM schedules WHERE due_at <= :now
        UNION ALL SELECT guild, due_at FROM schedules WHERE due_at > :far ORDER BY due_at, guild""",
        now=now,
        far=now + _LONGEST_DAY_MS,
    )
    return [row["guild"] for row in rows]


async def next_due(db: Connection) -> int | None:
    """When a daily post, or an edit of a challenge's post, is next due."""
    (row,) = await db.fetch(
        """SELECT (SELECT MIN(due_at) FROM schedules WHERE due_at IS NOT NULL) AS post,
            (SELECT MIN(edit_at) FROM contests WHERE edit_at IS NOT NULL) AS edit"""
    )
    return min((at for at in (row["post"], row["edit"]) if at is not None), default=None)


async def is_done(db: Connection, guild: int, day: int) -> bool | None:
    """None if the day's post has never been begun."""
    sql = "SELECT done FROM daily_posts WHERE guild = :guild AND day = :day"
    row = await db.fetch_one(sql, guild=guild, day=day)
    return None if row is None else bool(row["done"])


async def begin_day(db: Connection, schedule: Schedule, day: int) -> None:
    # Old days go by count and not by age, so that a wrong clock cannot clear out today's.
    await db.execute(
        f"""DELETE FROM daily_posts WHERE guild = :guild AND day <= (
            SELECT day FROM daily_posts WHERE guild = :guild
            ORDER BY day DESC LIMIT 1 OFFSET {_DAYS_KEPT - 1})""",
        guild=schedule.guild,
    )
    await db.execute(
        "INSERT INTO daily_posts (guild, day, suits) VALUES (:guild, :day, :suits)",
        guild=schedule.guild,
        day=day,
        suits=schedule.suits,
    )


async def end_day(db: Connection, guild: int, day: int) -> None:
    sql = "UPDATE daily_posts SET done = 1 WHERE guild = :guild AND day = :day"
    await db.execute(sql, guild=guild, day=day)


async def featured(db: Connection, schedule: Schedule, day: int) -> int:
    """A day keeps the mode that its post announced."""
    sql = "SELECT suits FROM daily_posts WHERE guild = :guild AND day = :day"
    row = await db.fetch_one(sql, guild=schedule.guild, day=day)
    return schedule.suits if row is None else int(row["suits"])


async def days_played(db: Connection, guild: int, days: range, *, won: bool) -> set[int]:
    """Those on which anyone moved in, or won, a daily deal in this server."""
    rows = await db.fetch(
        """SELECT closes_at FROM contests c
        WHERE kind = 'daily' AND closes_at >= :first AND closes_at <= :last AND EXISTS (
            SELECT 1 FROM rounds WHERE contest = c.id AND guild = :guild AND best_runs >= :runs
                AND struck = 0
                AND player NOT IN (SELECT player FROM removals WHERE guild = :guild))""",
        guild=guild,
        first=end_of(days[0]),
        last=end_of(days[-1]),
        runs=RUNS_TO_WIN if won else 0,
    )
    return {row["closes_at"] // DAY_MS - 1 for row in rows}


async def prolong_rounds(db: Connection, schedule: Schedule, day: int, now: int) -> None:
    """Keep the server's open rounds of a day open until its midnight. None is cut short."""
    await db.execute(
        """UPDATE rounds SET closes_at = :midnight
        WHERE contest IN (
            SELECT id FROM contests WHERE kind = 'daily' AND closes_at = :ends AND revealed = 0
        ) AND guild = :guild AND closes_at > :now AND closes_at < :midnight""",
        midnight=end_of(day, schedule.zone),
        ends=end_of(day),
        guild=schedule.guild,
        now=now,
    )
