"""A round's log. Each step names the one before it, so the log holds every line that was tried."""

import asyncio
from collections.abc import Sequence

from bot.storage.interface import Connection, Row
from bot.storage.saved_round import LogEntry, LoggedRetrace, LoggedStep, SavedRound
from engine.moves import Retrace, Step

_ROWS_AN_INSERT = 100
_READ_INLINE = 200
"""More rows than this are read in a thread, so that other players' taps go on."""


async def append(db: Connection, round_id: int, entries: Sequence[LogEntry]) -> None:
    for start in range(0, len(entries), _ROWS_AN_INSERT):
        rows = []
        values: dict[str, int | str | None] = {}
        for i, entry in enumerate(entries[start : start + _ROWS_AN_INSERT]):
            if isinstance(entry, LoggedStep):
                record, joined = entry.step.record, entry.joined
            else:
                record, joined = f"{entry.way}{entry.steps}", False
            rows.append(f"(:round, :seq{i}, :parent{i}, :record{i}, :joined{i}, :mover{i})")
            values |= {f"seq{i}": entry.seq, f"parent{i}": entry.parent}
            values |= {f"record{i}": record, f"joined{i}": int(joined), f"mover{i}": entry.mover}
        columns = "round, seq, parent, record, joined, mover"
        sql = f"INSERT INTO steps ({columns}) VALUES {', '.join(rows)}"
        await db.execute(sql, round=round_id, **values)


def read_entry(row: Row) -> LogEntry:
    record = row["record"]
    if record.startswith(tuple(Retrace)):
        return LoggedRetrace(
            row["seq"], row["parent"], Retrace(record[0]), int(record[1:]), row["mover"]
        )
    return _read_step(row)


async def behind(db: Connection, saved: SavedRound, undos: int) -> list[LoggedStep]:
    """The steps that so many undos take back, oldest first. A pile move is one undo."""
    return await _path(db, saved.id, saved.log.head, 0, undos)


async def ahead(db: Connection, saved: SavedRound) -> list[LoggedStep]:
    """The steps that redo can play again, the next one first."""
    return await _path(db, saved.id, saved.log.tip, saved.log.head, saved.log.logged)


async def to_mark(db: Connection, saved: SavedRound) -> list[LoggedStep]:
    """The steps from the deal to the player's mark, which may lie on a line since left."""
    return await _path(db, saved.id, saved.log.mark or 0, 0, saved.log.logged)


async def _path(
    db: Connection, round_id: int, last: int, after: int, undos: int
) -> list[LoggedStep]:
    if not (last and undos):
        return []
    rows = await db.fetch(
        """WITH RECURSIVE back (seq, parent, record, joined, mover, undos) AS (
            SELECT seq, parent, record, joined, mover, 1 - joined FROM steps
            WHERE round = :round AND seq = :last
            UNION ALL
            SELECT s.seq, s.parent, s.record, s.joined, s.mover, back.undos + 1 - s.joined FROM back
            JOIN steps s ON s.round = :round AND s.seq = back.parent
            WHERE back.undos < :undos AND back.parent > :after
        ) SELECT seq, parent, record, joined, mover FROM back ORDER BY seq""",
        round=round_id,
        last=last,
        after=after,
        undos=undos,
    )
    if len(rows) > _READ_INLINE:
        return await asyncio.to_thread(_read_steps, rows)
    return _read_steps(rows)


def _read_steps(rows: Sequence[Row]) -> list[LoggedStep]:
    return [_read_step(row) for row in rows]


def _read_step(row: Row) -> LoggedStep:
    return LoggedStep(
        row["seq"],
        row["parent"],
        Step.from_record(row["record"]),
        bool(row["joined"]),
        row["mover"],
    )
