"""The record that data was deleted, which names nobody and holds no time."""

import hashlib
import secrets
from typing import Literal

from bot.storage.interface import Connection

Whose = Literal["player", "guild"]


def mark(whose: Whose, discord_id: int) -> str:
    """Stored, so it never changes."""
    return hashlib.sha256(f"{whose} {discord_id}".encode()).hexdigest()[:16]


async def record(db: Connection, whose: Whose, discord_id: int) -> None:
    """Call once the last row is gone: a backup that has the record must have none of the data."""
    await add(db, mark(whose, discord_id), secrets.token_hex(4))


async def add(db: Connection, mark: str, token: str) -> bool:
    """False if this database knows of that deletion already."""
    known = "SELECT 1 FROM deletions WHERE mark = :mark AND token = :token"
    if await db.fetch(known, mark=mark, token=token):
        return False
    await db.execute("INSERT INTO deletions VALUES (:mark, :token)", mark=mark, token=token)
    return True


async def count(db: Connection) -> int:
    """It only ever grows, so a backup with a lower count holds data that was deleted later."""
    [row] = await db.fetch("SELECT count(*) AS n FROM deletions")
    return int(row["n"])
