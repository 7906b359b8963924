"""A player's own time zones, and when they moved in daily deals."""

import json

from bot.model.days import OwnZones
from bot.storage.interface import Connection
from bot.storage.queries.rounds import read_numbers


async def own_zones(db: Connection, player: int) -> OwnZones | None:
    sql = "SELECT zone, earlier_zones FROM players WHERE player = :player AND zone IS NOT NULL"
    row = await db.fetch_one(sql, player=player)
    return OwnZones(row["zone"], json.loads(row["earlier_zones"] or "[]")) if row else None


async def set_own_zones(db: Connection, player: int, zones: OwnZones) -> None:
    await db.execute(
        """INSERT INTO players (player, zone, earlier_zones) VALUES (:player, :zone, :earlier)
        ON CONFLICT (player) DO UPDATE
        SET zone = excluded.zone, earlier_zones = excluded.earlier_zones""",
        player=player,
        zone=zones.current,
        earlier=json.dumps(zones.earlier),
    )


async def last_played(db: Connection, player: int) -> int:
    sql = """SELECT COALESCE(MAX(acted_at), 0) AS at FROM rounds
        WHERE player = :player AND contest IS NOT NULL AND kind = 'daily'"""
    [row] = await db.fetch(sql, player=player)
    return int(row["at"])


async def daily_moves(db: Connection, player: int) -> list[int]:
    """Their times. A round from before 2.0.0 tells only when it began, and reached its best."""
    rows = await db.fetch(
        """SELECT started_at, best_at, moved_at FROM rounds
        WHERE player = :player AND contest IS NOT NULL AND kind = 'daily'
            AND (best_at IS NOT NULL OR moved_at <> '')""",
        player=player,
    )
    return [
        at
        for row in rows
        for at in read_numbers(row["moved_at"]) or (row["started_at"], row["best_at"])
    ]
