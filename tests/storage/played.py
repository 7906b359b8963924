"""Rows in the game's own tables, made from the schema so that a new table gets some too."""

import time

from bot.storage.interface import LEDGER, quoted
from bot.storage.locations import locate, open_bulk
from tests.storage.notes import opened


async def fill_every_table(url, *numbers, acted_at=None):
    """For each number a row in every table: player 7 has round 7, in server 7, and so on."""
    async with opened(url), open_bulk(locate(url), write=True) as bulk, bulk.writing():
        for table in await bulk.tables():
            if table == LEDGER:
                continue
            columns = await bulk.columns(table)
            for number in numbers:
                row = dict.fromkeys(columns, number)
                if table == "rounds":
                    row["acted_at"] = int(1000 * (acted_at or time.time()))
                values = ", ".join(f"'{value}'" for value in row.values())
                await bulk.execute(
                    f"INSERT INTO {quoted(table)} ({quoted(*columns)}) VALUES ({values})"
                )


async def tables_naming(url, number, *names):
    found = set()
    async with open_bulk(locate(url)) as bulk:
        for table in await bulk.tables():
            for column in set(names) & set(await bulk.columns(table)):
                if await bulk.fetch(f'SELECT 1 FROM "{table}" WHERE "{column}" = {number}'):
                    found.add(table)
    return found
