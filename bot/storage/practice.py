"""Practice is in no record, so it is kept only while it lasts."""

from bot.storage.database import Connection


async def delete(db: Connection, player: int) -> None:
    # The round goes first: that waits for a tap under way, whose step is then deleted too.
    sql = "DELETE FROM rounds WHERE player = :player AND kind = 'practice' RETURNING id"
    for row in await db.fetch(sql, player=player):
        await db.execute("DELETE FROM steps WHERE round = :round", round=row["id"])
        await db.execute(
            "UPDATE players SET shown = ordinary WHERE player = :player AND shown = :round",
            player=player,
            round=row["id"],
        )
