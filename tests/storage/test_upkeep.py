"""Notes that outlast a restart."""

import asyncio

import pytest

from bot.storage.interface import Lock
from bot.storage.queries import upkeep


@pytest.mark.parametrize("old", [None, "first"])
async def test_of_those_who_read_the_same_note_one_revises_it(database, old):
    def revise(new, key):
        return database.write(lambda db: upkeep.revise(db, "turn", old, new), key=Lock("any", key))

    if old:
        await database.write(lambda db: upkeep.remember(db, "turn", old), key=Lock("any", 0))
    went = await asyncio.gather(*(revise(f"claim {n}", n) for n in range(4)))
    assert sorted(went) == [False, False, False, True]
    winner = f"claim {went.index(True)}"
    assert await upkeep.recall(database.quick, "turn") == winner
    assert await revise(winner, 0), "a write is repeated if its answer was lost"
