"""How a player has done in each puzzle."""

from bot.model.records import PuzzleOutcome, PuzzleResult
from bot.storage.interface import Connection, Row


async def note(
    db: Connection, player: int, suits: int, number: int, outcome: PuzzleOutcome, now: int
) -> PuzzleOutcome:
    """
    Returns the outcome that stands.

    Only a missed puzzle can still change, and it is then not solved at the first try.
    """
    key = {"player": player, "suits": suits, "number": number}
    await db.execute(
        """INSERT INTO puzzles (player, suits, puzzle, solved, first_try, answer_seen, ended_at)
        VALUES (:player, :suits, :number, :solved, :solved, :answer_seen, :now)
        ON CONFLICT (player, suits, puzzle) DO UPDATE
        SET solved = :solved, answer_seen = :answer_seen, ended_at = :now
        WHERE puzzles.solved = 0 AND puzzles.answer_seen = 0""",
        **key,
        solved=int(outcome.solved),
        answer_seen=int(outcome is PuzzleOutcome.ANSWER_SEEN),
        now=now,
    )
    sql = "SELECT * FROM puzzles WHERE player = :player AND suits = :suits AND puzzle = :number"
    (row,) = await db.fetch(sql, **key)
    return _outcome(row)


async def results(db: Connection, player: int) -> list[PuzzleResult]:
    """Oldest first."""
    sql = "SELECT * FROM puzzles WHERE player = :player ORDER BY ended_at, suits, puzzle"
    rows = await db.fetch(sql, player=player)
    return [PuzzleResult(row["suits"], row["puzzle"], _outcome(row)) for row in rows]


def _outcome(row: Row) -> PuzzleOutcome:
    if row["solved"]:
        return PuzzleOutcome.FIRST_TRY if row["first_try"] else PuzzleOutcome.LATER_TRY
    return PuzzleOutcome.ANSWER_SEEN if row["answer_seen"] else PuzzleOutcome.MISSED
