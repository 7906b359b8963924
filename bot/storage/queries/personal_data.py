"""Everything that is held on one player: reading it all, and deleting it all."""

from bot.storage.interface import Connection, Row
from bot.storage.queries import deletions, shared_tables
from bot.storage.queries.contests import MARKER_ENDS

_DELETED = ("players", "names", "rounds", "boards", "puzzles", "passes", "race_lobbies")
_KEPT = ("removals", "spent_entries")
# With their steps, few enough that other players' taps hardly wait.
_ROUNDS_AT_ONCE = 20


async def all_but_rounds(db: Connection, player: int) -> dict[str, list[Row]]:
    """Rows by table. They hold secret deal numbers."""
    tables = [table for table in _DELETED + _KEPT if table != "rounds"]
    queries = {table: f"SELECT * FROM {table} WHERE player = :player" for table in tables}
    queries["contests"] = "SELECT * FROM contests WHERE creator = :player ORDER BY id"
    return {table: await db.fetch(sql, player=player) for table, sql in queries.items()}


async def servers_competed_in(db: Connection, player: int) -> list[int]:
    sql = """SELECT DISTINCT guild FROM rounds
        WHERE player = :player AND contest IS NOT NULL ORDER BY guild"""
    return [row["guild"] for row in await db.fetch(sql, player=player) if row["guild"]]


async def rounds_after(db: Connection, player: int, after: int) -> list[Row]:
    """The next few rounds, with their hidden cards."""
    sql = f"""SELECT * FROM rounds WHERE player = :player AND id > :after
        ORDER BY id LIMIT {_ROUNDS_AT_ONCE}"""
    return await db.fetch(sql, player=player, after=after)


async def steps(db: Connection, round_id: int) -> list[Row]:
    return await db.fetch("SELECT * FROM steps WHERE round = :round ORDER BY seq", round=round_id)


async def erase_some(db: Connection, player: int, now: int) -> bool:
    """Delete a batch, and record the deletion with the last. Returns whether more remains."""
    if await delete_some(db, player, now):
        return True
    await deletions.record(db, "player", player)
    return False


async def delete_some(db: Connection, player: int, now: int) -> bool:
    """Delete the oldest rounds or, once none is left, all else. Returns whether more remains."""
    oldest = f"SELECT id FROM rounds WHERE player = :player ORDER BY id LIMIT {_ROUNDS_AT_ONCE}"
    await db.execute(
        f"""INSERT INTO spent_entries (player, contest, role, closes_at)
        SELECT player, contest, 'entrant', closes_at FROM rounds
        WHERE id IN ({oldest}) AND {MARKER_ENDS} > :now ON CONFLICT DO NOTHING""",
        player=player,
        now=now,
    )
    # The rounds go first: that waits for a tap under way, whose step is then deleted too.
    gone = await db.fetch(f"DELETE FROM rounds WHERE id IN ({oldest}) RETURNING id", player=player)
    for row in gone:
        await db.execute("DELETE FROM steps WHERE round = :round", round=row["id"])
    if await db.fetch(oldest, player=player):
        return True
    await shared_tables.forget(db, player)
    for sql in (
        """INSERT INTO spent_entries (player, contest, role, closes_at)
        SELECT creator, id, 'creator', closes_at FROM contests
        WHERE creator = :player AND closes_at > :now ON CONFLICT DO NOTHING""",
        f"DELETE FROM spent_entries WHERE player = :player AND {MARKER_ENDS} <= :now",
        "UPDATE contests SET creator = NULL WHERE creator = :player",
        *(f"DELETE FROM {table} WHERE player = :player" for table in _DELETED),
    ):
        await db.execute(sql, player=player, now=now)
    return False
