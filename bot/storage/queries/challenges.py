"""A challenge's post, and ending a challenge early."""

from bot.model.contests import Contest
from bot.storage.interface import Connection
from bot.storage.queries.contests import read_contest


async def still_open(db: Connection, guild: int, now: int) -> list[tuple[Contest, str]]:
    """A server's challenges and its races between players, each with the name of who started it."""
    rows = await db.fetch(
        """SELECT c.*, COALESCE(n.name, '') AS name FROM contests c
        LEFT JOIN names n ON n.player = c.creator AND n.guild = c.guild
        WHERE c.closes_at > :now AND c.guild = :guild AND c.revealed = 0
            AND NOT EXISTS (SELECT 1 FROM races WHERE contest = c.id AND strength IS NOT NULL)
        ORDER BY c.id DESC""",
        guild=guild,
        now=now,
    )
    found = [dict(row) for row in rows]
    names = [row.pop("name") for row in found]
    return list(zip(map(read_contest, found), names, strict=True))


async def cancel(db: Connection, guild: int, contest_id: int, now: int) -> bool:
    """False if it is not open in this server."""
    ended = "closes_at = :now, secret_until = :now, revealed = 1"
    if not await db.fetch(
        f"""UPDATE contests SET {ended}, cancelled = 1,
            edit_at = CASE WHEN edit_at IS NOT NULL THEN CAST(:now AS BIGINT) END
        WHERE id = :id AND guild = :guild AND revealed = 0 AND closes_at > :now RETURNING id""",
        id=contest_id,
        guild=guild,
        now=now,
    ):
        return False
    await db.execute(
        f"UPDATE rounds SET {ended}, revision = revision + 1 WHERE contest = :id",
        id=contest_id,
        now=now,
    )
    # With no result, a round that was cut short breaks no streak.
    await db.execute(
        """UPDATE rounds SET
            best_runs = NULL, best_hidden = NULL, best_moves = NULL, best_ms = NULL, best_at = NULL
        WHERE contest = :id AND outcome <> 'won'""",
        id=contest_id,
    )
    return True


async def withdraw(db: Connection, contest_id: int) -> None:
    """Delete one that nobody has joined."""
    await db.execute(
        """DELETE FROM contests
        WHERE id = :id AND NOT EXISTS (SELECT 1 FROM rounds WHERE contest = :id)""",
        id=contest_id,
    )


async def note_post(db: Connection, contest_id: int, channel: int, message: int) -> None:
    await db.execute(
        """UPDATE contests SET channel = :channel, message = :message, edit_at = closes_at
        WHERE id = :id""",
        id=contest_id,
        channel=channel,
        message=message,
    )


async def edit_again(db: Connection, contest_id: int, channel: int, message: int, now: int) -> None:
    await db.execute(
        "UPDATE contests SET channel = :channel, message = :message, edit_at = :now WHERE id = :id",
        id=contest_id,
        channel=channel,
        message=message,
        now=now,
    )


async def forget_post(db: Connection, contest_id: int) -> None:
    sql = "UPDATE contests SET channel = NULL, message = NULL, edit_at = NULL WHERE id = :id"
    await db.execute(sql, id=contest_id)


async def edit_by(db: Connection, contest_id: int, at: int) -> None:
    sql = "UPDATE contests SET edit_at = :at WHERE id = :id AND edit_at > :at"
    await db.execute(sql, id=contest_id, at=at)


async def edit_all_by(db: Connection, guild: int, at: int) -> None:
    sql = "UPDATE contests SET edit_at = :at WHERE edit_at > :at AND guild = :guild"
    await db.execute(sql, guild=guild, at=at)


async def due(db: Connection, now: int) -> list[int]:
    sql = "SELECT id FROM contests WHERE edit_at <= :now ORDER BY edit_at, id"
    return [row["id"] for row in await db.fetch(sql, now=now)]


async def put_off(db: Connection, contest_id: int, now: int, until: int) -> Contest | None:
    """Take on an edit that is due. It falls due again `until`, in case it is never finished."""
    sql = "UPDATE contests SET edit_at = :until WHERE id = :id AND edit_at <= :now RETURNING *"
    row = await db.fetch_one(sql, id=contest_id, now=now, until=until)
    return None if row is None else read_contest(row)


async def edited(db: Connection, contest_id: int, taken: int) -> None:
    """The next edit is at the close, unless a move has asked for one since this was taken on."""
    await db.execute(
        "UPDATE contests SET edit_at = closes_at WHERE id = :id AND edit_at = :taken",
        id=contest_id,
        taken=taken,
    )
