"""Which puzzles a player has solved, or seen the answer to."""

from bot.storage.interface import Connection


async def note(
    db: Connection, player: int, suits: int, number: int, solved: bool, now: int
) -> bool:
    """Only a puzzle's first ending is kept. Returns whether that was a solution."""
    key = {"player": player, "suits": suits, "number": number}
    await db.execute(
        """INSERT INTO puzzles (player, suits, puzzle, solved, ended_at)
        VALUES (:player, :suits, :number, :solved, :now) ON CONFLICT DO NOTHING""",
        **key,
        solved=int(solved),
        now=now,
    )
    (row,) = await db.fetch(
        "SELECT solved FROM puzzles WHERE player = :player AND suits = :suits AND puzzle = :number",
        **key,
    )
    return bool(row["solved"])


async def ended(db: Connection, player: int) -> list[tuple[int, int, bool]]:
    """The mode and number of each, and whether it was solved, oldest first."""
    rows = await db.fetch(
        "SELECT suits, puzzle, solved FROM puzzles WHERE player = :player ORDER BY ended_at",
        player=player,
    )
    return [(row["suits"], row["puzzle"], bool(row["solved"])) for row in rows]
