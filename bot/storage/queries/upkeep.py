"""The bot's own records: interactions already played, and notes that outlast a restart."""

from bot.storage.interface import Connection
from bot.storage.queries.contests import MARKER_ENDS

# Far longer than an interaction's 15 minutes.
_KEEP_MS = 3_600_000
_BATCH = 1000


async def claim(db: Connection, interaction: int, now: int) -> bool:
    """False if this interaction has been saved already."""
    sql = """INSERT INTO interactions (id, seen_at) VALUES (:id, :now)
        ON CONFLICT DO NOTHING RETURNING id"""
    return bool(await db.fetch(sql, id=interaction, now=now))


async def claimed(db: Connection, interaction: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM interactions WHERE id = :id", id=interaction))


async def prune(db: Connection, now: int) -> bool:
    """Drop a batch of what has expired. Returns whether there may be more."""
    await db.execute(f"DELETE FROM spent_entries WHERE {MARKER_ENDS} <= :now", now=now)
    await db.execute("DELETE FROM passes WHERE expires_at <= :now", now=now)
    dropped = await db.fetch(
        """DELETE FROM interactions
        WHERE id IN (SELECT id FROM interactions WHERE seen_at < :old LIMIT :batch) RETURNING id""",
        old=now - _KEEP_MS,
        batch=_BATCH,
    )
    return len(dropped) == _BATCH


async def next_marker_expiry(db: Connection) -> int | None:
    (row,) = await db.fetch(f"SELECT MIN({MARKER_ENDS}) AS due FROM spent_entries")
    return None if row["due"] is None else int(row["due"])


async def recall(db: Connection, name: str) -> str | None:
    row = await db.fetch_one("SELECT value FROM notes WHERE name = :name", name=name)
    return None if row is None else str(row["value"])


async def remember(db: Connection, name: str, value: str) -> None:
    await db.execute(
        """INSERT INTO notes (name, value) VALUES (:name, :value)
        ON CONFLICT (name) DO UPDATE SET value = excluded.value""",
        name=name,
        value=value,
    )


async def revise(db: Connection, name: str, old: str | None, new: str) -> bool:
    """False if the note says something other than `old`. It is safe to repeat."""
    sql = """INSERT INTO notes (name, value) VALUES (:name, :new)
        ON CONFLICT (name) DO UPDATE SET value = excluded.value
        WHERE notes.value IN (:old, excluded.value) RETURNING name"""
    return bool(await db.fetch(sql, name=name, old=old, new=new))
