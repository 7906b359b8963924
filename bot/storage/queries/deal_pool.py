"""The pool of deals that the solver has won."""

from collections import Counter
from typing import NamedTuple

from bot.storage.interface import Connection
from engine.grades import Grade


class DealKind(NamedTuple):
    """Deals that can stand in for each other."""

    suits: int
    secret: bool
    grade: Grade | None
    """None for those that were not graded."""


async def sizes(db: Connection) -> Counter[DealKind]:
    rows = await db.fetch("SELECT suits, secret, grade FROM winnable_deals")
    return Counter(DealKind(row["suits"], bool(row["secret"]), row["grade"]) for row in rows)


async def add(db: Connection, number: int, kind: DealKind) -> None:
    await db.execute(
        """INSERT INTO winnable_deals (number, suits, secret, grade)
        VALUES (:number, :suits, :secret, :grade) ON CONFLICT DO NOTHING""",
        number=str(number),
        suits=kind.suits,
        secret=kind.secret,
        grade=kind.grade and str(kind.grade),
    )


async def take(db: Connection, kind: DealKind) -> int | None:
    sql = """SELECT number FROM winnable_deals
        WHERE suits = :suits AND secret = :secret AND COALESCE(grade, '') = :grade"""
    grade = str(kind.grade or "")
    for row in await db.fetch(sql, suits=kind.suits, secret=kind.secret, grade=grade):
        # Another process may have taken it since.
        taken = "DELETE FROM winnable_deals WHERE number = :number RETURNING number"
        if await db.fetch(taken, number=row["number"]):
            return int(row["number"])
    return None
