"""What is kept of a round's review, for its player's statistics."""

from collections.abc import Sequence

from bot.model.records import ReviewedRound, Slip
from bot.storage.interface import Connection


async def note(db: Connection, round_id: int, accuracy: int, slips: Sequence[Slip]) -> None:
    sql = "UPDATE rounds SET accuracy = :accuracy, slips = :slips WHERE id = :id"
    await db.execute(sql, id=round_id, accuracy=accuracy, slips=" ".join(slips))


async def latest(db: Connection, player: int, most: int) -> list[ReviewedRound]:
    """In the order in which they were dealt."""
    sql = """SELECT accuracy, slips FROM rounds WHERE player = :player AND accuracy IS NOT NULL
        ORDER BY id DESC LIMIT :most"""
    rows = reversed(await db.fetch(sql, player=player, most=most))
    return [ReviewedRound(row["accuracy"], tuple(map(Slip, row["slips"].split()))) for row in rows]
