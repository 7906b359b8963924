"""Steps on the `notes_schema` fixture, which keeps these tests apart from the game's tables."""

import argparse
import asyncio
import time
from contextlib import asynccontextmanager

from bot.cli.data import add_commands
from bot.host.settings import data_dir
from bot.storage.database import open_database
from bot.storage.interface import Lock
from bot.storage.locations import locate

NOBODY = 65534
SECOND = "ALTER TABLE notes ADD COLUMN stars BIGINT NOT NULL DEFAULT 3"


@asynccontextmanager
async def opened(url):
    database = await open_database(url)
    try:
        yield database
    finally:
        await database.close()


async def insert(connection, number, body="text"):
    await connection.execute(
        "INSERT INTO notes (id, writer, body) VALUES (:id, 1, :body)", id=number, body=body
    )


async def add(database, *numbers, body="text"):
    """Save notes, and count them in their writer's row."""

    async def work(connection):
        for number in numbers:
            await insert(connection, number, body)
        await connection.execute("UPDATE writers SET notes = notes + :n", n=len(numbers))

    await database.write(work, key=Lock("writer", 1))


async def saved(database):
    return [row["id"] for row in await database.quick.fetch("SELECT id FROM notes ORDER BY id")]


async def fill(url, *numbers, body="text"):
    async with opened(url) as database:
        await add(database, *numbers, body=body)


async def saved_in(url):
    async with opened(url) as database:
        return await saved(database)


def backups(url):
    folder = locate(url).parent if url.startswith("sqlite") else data_dir()
    return sorted((folder / "backups").glob("*"))


async def command(*words):
    parser = argparse.ArgumentParser()
    add_commands(parser.add_subparsers())
    args = parser.parse_args(words)
    return await asyncio.to_thread(args.run, args)


async def until(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.002)


def damage(path):
    """Overwrite every page but the first, which leaves the list of tables readable."""
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))
