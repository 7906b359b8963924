"""Everything that is held on one player: reading it all, and deleting it all."""

from bot.storage.database import Connection, Row

_DELETED = ("players", "names", "rounds", "boards")
_KEPT = ("removals", "spent_entries")


async def everything(db: Connection, player: int) -> dict[str, list[Row]]:
    """Rows by table, but for the steps. They hold secret deal numbers and hidden cards."""
    queries = {table: f"SELECT * FROM {table} WHERE player = :player" for table in _DELETED + _KEPT}
    queries["rounds"] += " ORDER BY id"
    queries["contests"] = "SELECT * FROM contests WHERE creator = :player ORDER BY id"
    return {table: await db.fetch(sql, player=player) for table, sql in queries.items()}


async def steps(db: Connection, round_id: int) -> list[Row]:
    return await db.fetch("SELECT * FROM steps WHERE round = :round ORDER BY seq", round=round_id)


async def erase(db: Connection, player: int, now: int) -> None:
    statements = (
        """INSERT INTO spent_entries (player, contest, closes_at)
        SELECT player, contest, closes_at FROM rounds WHERE player = :player AND closes_at > :now
        ON CONFLICT DO NOTHING""",
        "DELETE FROM steps WHERE round IN (SELECT id FROM rounds WHERE player = :player)",
        "UPDATE contests SET creator = NULL WHERE creator = :player",
        *(f"DELETE FROM {table} WHERE player = :player" for table in _DELETED),
    )
    for sql in statements:
        await db.execute(sql, player=player, now=now)
