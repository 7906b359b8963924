"""Deleting one player's or one server's data, and finding every table that names them."""

import asyncio
import time

from bot.storage.interface import Connection, Database, Lock, quoted
from bot.storage.queries import deletions, personal_data

_ROWS_AT_ONCE = 1000
# The columns that hold a Discord id, by whose it is.
_NAMING = {
    "player": ("player", "creator", "mover", "starter", "last_mover", "proposer"),
    "guild": ("guild",),
}


async def _tables_with(db: Connection, dialect: str, column: str) -> dict[str, bool]:
    """Each with whether the column may be empty, the latest table first: it may refer to others."""
    if dialect == "sqlite":
        sql = """SELECT made.name, NOT (c."notnull" OR c.pk) AS optional
            FROM sqlite_master AS made, pragma_table_info(made.name) AS c
            WHERE made.type = 'table' AND c.name = :column ORDER BY made.rowid DESC"""
    else:
        sql = """SELECT relname AS name, NOT attnotnull AS optional
            FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
            JOIN pg_namespace ON pg_namespace.oid = relnamespace
            WHERE relkind = 'r' AND nspname = current_schema() AND attname = :column
            ORDER BY attrelid DESC"""
    return {row["name"]: bool(row["optional"]) for row in await db.fetch(sql, column=column)}


async def held_on(database: Database, column: str, value: int) -> dict[str, int]:
    """How many rows name this `player` or `guild`, by table, where any do."""
    found = {}
    for table in await _tables_with(database.slow, database.dialect, column):
        sql = f"SELECT count(*) AS n FROM {quoted(table)} WHERE {quoted(column)} = :value"
        [row] = await database.slow.fetch(sql, value=value)
        if row["n"]:
            found[table] = row["n"]
    return found


async def everyone(db: Connection, dialect: str, whose: deletions.Whose) -> set[int]:
    """The id of each player, or of each server, that any row names."""
    found = set()
    for column in _NAMING[whose]:
        for table in await _tables_with(db, dialect, column):
            sql = f"SELECT DISTINCT {column} AS id FROM {quoted(table)} WHERE {column} IS NOT NULL"
            found |= {row["id"] for row in await db.fetch(sql)}
    return found


async def forget_player(database: Database, player: int) -> None:
    """As `/mydata` does, in batches, so that a running bot is not held up."""

    async def some(db: Connection) -> bool:
        return await personal_data.erase_some(db, player, int(time.time() * 1000))

    while await database.write(some, key=Lock("player", player)):
        await _give_way()


def _without_server(table: str, optional: bool) -> str:
    """A row that can do without its server, as a player's round can, stays and names none."""
    return (
        f"UPDATE {quoted(table)} SET guild = NULL" if optional else f"DELETE FROM {quoted(table)}"
    )


async def forget_server(database: Database, guild: int) -> None:
    """In batches, so that a running bot is not held up."""
    row_id = "rowid" if database.dialect == "sqlite" else "ctid"
    for table, optional in (await _tables_with(database.slow, database.dialect, "guild")).items():
        change = _without_server(table, optional)
        some = f"SELECT {row_id} FROM {quoted(table)} WHERE guild = :guild LIMIT {_ROWS_AT_ONCE}"
        while await database.slow.fetch(some, guild=guild):
            await _change_some(database, f"{change} WHERE {row_id} IN ({some})", guild)
            await _give_way()
    await database.write(lambda db: deletions.record(db, "guild", guild), key=Lock("server", guild))


async def delete_server(db: Connection, dialect: str, guild: int) -> None:
    """All at once, in the caller's transaction, and with no record."""
    for table, optional in (await _tables_with(db, dialect, "guild")).items():
        await db.execute(f"{_without_server(table, optional)} WHERE guild = :guild", guild=guild)


async def _change_some(database: Database, sql: str, guild: int) -> None:
    await database.write(lambda db: db.execute(sql, guild=guild), key=Lock("server", guild))


async def _give_way() -> None:
    """A bot in another process tries for SQLite's lock every 10 ms."""
    await asyncio.sleep(0.015)
