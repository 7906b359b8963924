"""All that is held on a player, as a file of JSON."""

import asyncio
import gzip
import json
import shutil
import tempfile
from collections.abc import Sequence
from typing import IO, Any, NamedTuple

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.players.ratings import Ratings
from bot.games.store import Store
from bot.storage.interface import Lock, Row
from bot.storage.queries import personal_data, rounds, shared_tables, steps
from bot.storage.saved_round import LoggedStep


class Export(NamedTuple):
    data: bytes
    zipped: bool


class Exports:
    def __init__(self, store: Store, ratings: Ratings) -> None:
        self._store, self._ratings = store, ratings

    async def make(self, player: int, limit: int) -> Export:
        """Without hidden cards and secret numbers. Past `limit` bytes it is compressed."""
        own = self._store.holding(Lock("export", player))
        if own.locked():
            raise refused(Refusal.EXPORT_RUNNING)
        # One at a time and by way of the disk, so that long histories cannot fill the memory.
        async with own, self._store.holding(Lock("exports", 0)):
            with tempfile.TemporaryFile() as file:
                await self._write(player, file)
                return await asyncio.to_thread(_read_back, file, limit)

    async def _write(self, player: int, file: IO[bytes]) -> None:
        db, now = self._store.db.slow, self._store.now()
        await self._store.settle()
        file.write(b"{\n")
        for name, rows in (await personal_data.all_but_rounds(db, player)).items():
            file.write(_json(name) + b": " + _json([_told(row, now) for row in rows]) + b",\n")
        shared = []
        for row in await shared_tables.tables_of(db, player):
            own = await shared_tables.steps_of(db, player, row["id"])
            shared.append({**dict(row), "your_steps": " ".join(map(_written, own))})
        file.write(b'"shared_tables": ' + _json(shared) + b",\n")
        rated = [
            {"guild": guild, **rating._asdict()}
            for guild in await personal_data.servers_competed_in(db, player)
            if (rating := await self._ratings.of(guild, player))
        ]
        file.write(b'"ratings": ' + _json(rated) + b",\n")
        file.write(b'"rounds": [')
        after, separator = -1, b"\n"
        while page := await personal_data.rounds_after(db, player, after):
            logs = [await personal_data.steps(db, row["id"]) for row in page]
            file.write(separator + await asyncio.to_thread(_rounds, page, logs, now))
            after, separator = page[-1]["id"], b",\n"
        file.write(b"\n]}\n")


def _read_back(file: IO[bytes], limit: int) -> Export:
    size = file.tell()
    file.seek(0)
    if size <= limit:
        return Export(file.read(), zipped=False)
    with tempfile.TemporaryFile() as smaller:
        with gzip.open(smaller, "wb") as zipping:
            shutil.copyfileobj(file, zipping)
        smaller.seek(0)
        return Export(smaller.read(), zipped=True)


def _rounds(page: Sequence[Row], logs: Sequence[Sequence[Row]], now: int) -> bytes:
    written = []
    for row, log in zip(page, logs, strict=True):
        told = _told(row, now)
        told["steps"] = " ".join(map(_written, log))
        told["position"] = _visible(row["position"])
        del told["advice"]  # the rest of a plan would be help that nobody counted
        written.append(_json(told))
    return b",\n".join(written)


def _json(value: object) -> bytes:
    return json.dumps(value, indent=1, ensure_ascii=False).encode()


def _told(row: Row, now: int) -> dict[str, Any]:
    told = dict(row)
    if "number" in told and rounds.is_secret(row, now):
        told["number"] = None
    return told


def _written(row: Row) -> str:
    try:
        entry = steps.read_entry(row)
    except ValueError:
        return "?"
    if isinstance(entry, LoggedStep):
        return str(entry.step.play)
    return " ".join(entry.way * entry.steps)


def _visible(position: str) -> str:
    """The position's notation, with `??` for each face-down card."""
    return " ".join("??" if word.islower() else word for word in position.split())
