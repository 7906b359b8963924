"""Triggers that keep an older release from writing to a database that a newer one has migrated.

Hosts such as Dokku start the new process before they stop the old one, which would go on saving
rounds in a form that no longer holds. So each writer declares the last migration that it knows:
on SQLite by the function `spiderbot_version()`, and on PostgreSQL by the setting
`spiderbot.version`, for one transaction. A writer that declares too little, or nothing, is refused.
Reading and dropping tables stay free, so an older release can still restore its own backup.
"""

from bot.storage.interface import Bulk, Row, quoted

# Releases know each other's refusals by these, so they never change.
FUNCTION = "spiderbot_version"
REFUSAL = "A newer release of Spiderbot has upgraded this database, and only it may write."
SQLSTATE = "SB001"

_NAME = "spiderbot_fence"
_CLOSED = "spiderbot_closed"
CLOSED_BECAUSE = "This file is closed: "
"""How the refusal by a closed file starts."""


async def put_up(database: Bulk, tables: list[str], version: int) -> None:
    """From this transaction on, only a writer that declares `version` or more changes `tables`."""
    if database.dialect == "sqlite":
        await _refuse(database, _NAME, tables, f"{FUNCTION}() < {version}", REFUSAL)
    else:
        await _on_postgres(database, tables, version)


async def refuse_writes(database: Bulk, tables: list[str], why: str) -> None:
    """Close an SQLite file to every release, running or not."""
    await _refuse(database, _CLOSED, tables, "true", CLOSED_BECAUSE + why)


async def why_refused(database: Bulk) -> str | None:
    """The reason that `refuse_writes` was given, if it has closed this SQLite file."""
    if triggers := await _triggers(database, _CLOSED):
        quoted_reason: str = triggers[0]["sql"].partition(CLOSED_BECAUSE)[2].rpartition("'")[0]
        return quoted_reason.replace("''", "'")
    return None


async def _triggers(database: Bulk, name: str) -> list[Row]:
    return await database.fetch(
        f"SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND name GLOB '{name}_*'"
    )


async def _refuse(database: Bulk, name: str, tables: list[str], when: str, why: str) -> None:
    """Make the SQLite triggers whose names start with `name`, in place of the old ones."""
    for row in await _triggers(database, name):
        await database.execute(f"DROP TRIGGER {quoted(row['name'])}")
    why = why.replace("'", "''")
    for table in tables:
        for verb in ("insert", "update", "delete"):
            await database.execute(
                f"CREATE TRIGGER {quoted(f'{name}_{table}_{verb}')} BEFORE {verb}"
                f" ON {quoted(table)} WHEN {when} BEGIN SELECT RAISE(ABORT, '{why}'); END"
            )


async def _on_postgres(database: Bulk, tables: list[str], version: int) -> None:
    # On a connection that has declared a version before, as a pooler's has, the setting is empty.
    await database.script(
        f"""CREATE OR REPLACE FUNCTION {_NAME}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF nullif(current_setting('spiderbot.version', true), '')::int >= {version} THEN
                RETURN NULL;
            END IF;
            RAISE EXCEPTION '{REFUSAL}' USING ERRCODE = '{SQLSTATE}';
        END $$"""
    )
    # A trigger that is there stays, since dropping it would wait for every reader of its table.
    for table in tables:
        if not await database.fetch(
            f"SELECT 1 FROM pg_trigger WHERE tgrelid = to_regclass(:table) AND tgname = '{_NAME}'",
            table=quoted(table),
        ):
            await database.script(
                f"CREATE TRIGGER {_NAME} BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE"
                f" ON {quoted(table)} FOR EACH STATEMENT EXECUTE FUNCTION {_NAME}()"
            )
