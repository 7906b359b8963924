"""What a restore must not take back: deletions, moderators' rulings, and numbers that were shown.

`old` is a copy of the database that was replaced. It may be damaged, or from any release, so each
part reads only what it finds there. `new` is the restored database, still in its transaction.
"""

import time
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import NamedTuple

from bot.storage.errors import CorruptError
from bot.storage.interface import BATCH_ROWS, Bulk, Row
from bot.storage.locations import open_bulk
from bot.storage.queries import challenges, deletions, forgetting, personal_data


class _Fact(NamedTuple):
    """Something that is true for good of a row in `table`, if `column` exists and `where` holds."""

    table: str
    column: str
    where: str
    since: str = "0"


_FACTS = {
    "shown": _Fact(
        "rounds",
        "ranked",
        "kind IN ('random', 'strict') AND (ranked = 0 OR replaced = 1 OR outcome = 'won')",
    ),
    "struck": _Fact("rounds", "struck", "struck = 1"),
    "cancelled": _Fact("contests", "cancelled", "cancelled = 1", since="closes_at"),
    "revealed": _Fact("contests", "revealed", "revealed = 1 AND cancelled = 0"),
}


class Carried(NamedTuple):
    deletions: int
    """How many players and servers were deleted from the backup's data."""
    whole: bool
    """False if damage hid some of what the replaced database knew."""


async def carry_over(new: Bulk, replaced: list[Path], *, sound: bool) -> Carried:
    """`replaced` is the old database if that is `sound`, or else whatever is left of it."""
    if "deletions" not in await new.tables():  # a schema other than the game's
        return Carried(0, whole=True)
    await new.execute("DELETE FROM passes")
    # Only a deal that the old database still had in stock is sure not to have been dealt.
    stock = {row["number"] for row in await new.fetch("SELECT number FROM winnable_deals")}
    marks: set[str] = set()
    whole = True
    # Deletions go first, so that a removal made in a server since it was forgotten stays.
    for path in replaced:
        try:
            async with open_bulk(path) as old:
                async for row in _rows(old, "deletions", "mark", "mark, token"):
                    if await deletions.add(new, row["mark"], row["token"]):
                        marks.add(row["mark"])
        except CorruptError:
            whole = False
    for path in replaced:
        for fact in _FACTS:
            whole &= await _carry_fact(path, new, fact)
    deleted = await _delete_again(new, marks)
    for path in replaced:
        whole &= await _carry_rulings(path, new)
    for number in stock - await _in_stock(replaced if sound else []):
        await new.execute("DELETE FROM winnable_deals WHERE number = :number", number=number)
    return Carried(deleted, whole)


async def _pages(
    old: Bulk, table: str, column: str, what: str, where: str = "true"
) -> AsyncIterator[list[Row]]:
    """Nothing, if the table or the column is from another release than the file."""
    if column not in await old.columns(table):
        return
    sql = f"""SELECT rowid AS place, {what} FROM {table} WHERE rowid > :after AND {where}
        ORDER BY rowid LIMIT {BATCH_ROWS}"""
    after = 0
    while rows := await old.fetch(sql, after=after):
        yield rows
        after = rows[-1]["place"]


async def _rows(old: Bulk, table: str, column: str, what: str) -> AsyncIterator[Row]:
    async for rows in _pages(old, table, column, what):
        for row in rows:
            yield row


def _listed(ids: Iterable[int]) -> str:
    return ", ".join(f"{each:d}" for each in ids)


async def _carry_fact(path: Path, new: Bulk, fact: str) -> bool:
    """False if damage cut it short."""
    table, column, where, since = _FACTS[fact]
    try:
        async with open_bulk(path) as old:
            for pages in (
                _pages(old, "held_over", "fact", "id, since", f"fact = '{fact}'"),
                _pages(old, table, column, f"id, {since} AS since", where),
            ):
                async for rows in pages:
                    await _apply(new, fact, {row["id"]: row["since"] for row in rows})
    except CorruptError:
        return False
    return True


async def _apply(new: Bulk, fact: str, since: dict[int, int]) -> None:
    """Make it true of the rows that the backup has, and hold it over for the others."""
    here = f"id IN ({_listed(since)})"
    found = await new.fetch(f"SELECT id, guild FROM {_FACTS[fact].table} WHERE {here}")
    match fact:
        case "shown":
            await new.execute(
                f"""UPDATE rounds SET ranked = 0, revision = revision + 1 WHERE {here}
                AND secret = 1 AND ranked = 1 AND replaced = 0 AND outcome <> 'won'"""
            )
        case "struck":
            await new.execute(f"UPDATE rounds SET struck = 1 WHERE {here}")
        case _:
            for row in found if fact == "cancelled" else ():
                await challenges.cancel(new, row["guild"], row["id"], since[row["id"]])
            for table, column in (("contests", "id"), ("rounds", "contest")):
                await new.execute(
                    f"""UPDATE {table} SET revealed = 1
                    WHERE revealed = 0 AND {column} IN ({_listed(since)})"""
                )
            # Its close may have been announced since the backup was made.
            await new.execute(f"UPDATE contests SET announced = 1 WHERE {here}")
    if gone := since.keys() - {row["id"] for row in found}:
        values = ", ".join(f"({each:d}, '{fact}', {since[each]:d})" for each in gone)
        await new.execute(f"INSERT INTO held_over VALUES {values} ON CONFLICT DO NOTHING")


async def _delete_again(new: Bulk, marks: set[str]) -> int:
    if not marks:
        return 0
    now, deleted = int(time.time() * 1000), 0
    for player in await forgetting.everyone(new, new.dialect, "player"):
        if deletions.mark("player", player) in marks:
            deleted += 1
            while await personal_data.delete_some(new, player, now):
                pass
    for guild in await forgetting.everyone(new, new.dialect, "guild"):
        if deletions.mark("guild", guild) in marks:
            deleted += 1
            await forgetting.delete_server(new, new.dialect, guild)
    return deleted


async def _carry_rulings(path: Path, new: Bulk) -> bool:
    """Removals, fresh starts and the contest entries that deletions spent. False if cut short."""
    whole = True
    for table, columns, clash in (
        ("removals", ("player", "guild"), "DO NOTHING"),
        ("spent_entries", ("player", "contest", "role", "closes_at"), "DO NOTHING"),
        (
            "guilds",
            ("guild", "fresh_at"),
            "(guild) DO UPDATE SET fresh_at = :fresh_at WHERE guilds.fresh_at < :fresh_at",
        ),
    ):
        names = ", ".join(columns)
        sql = f"INSERT INTO {table} ({names}) VALUES (:{', :'.join(columns)}) ON CONFLICT {clash}"
        try:
            async with open_bulk(path) as old:
                async for row in _rows(old, table, columns[-1], names):
                    if table != "guilds" or row["fresh_at"]:
                        await new.execute(sql, **dict(row))
        except CorruptError:
            whole = False
    return whole


async def _in_stock(paths: list[Path]) -> set[str]:
    numbers = set()
    for path in paths:
        async with open_bulk(path) as old:
            numbers |= {
                row["number"] async for row in _rows(old, "winnable_deals", "number", "number")
            }
    return numbers
