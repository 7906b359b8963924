"""Shared tables. Each is a row of `rounds` that names a channel and no player."""

from bot.model.together import NOBODY, Share
from bot.storage.interface import Connection, Row


async def latest(db: Connection, channel: int) -> int | None:
    row = await db.fetch_one("SELECT MAX(id) AS id FROM rounds WHERE channel = :c", c=channel)
    return None if row is None or row["id"] is None else int(row["id"])


async def names(
    db: Connection, guild: int, one: int | None, other: int | None
) -> dict[int | None, str]:
    sql = "SELECT player, name FROM names WHERE guild = :guild AND player IN (:one, :other)"
    rows = await db.fetch(sql, guild=guild, one=one, other=other)
    return {row["player"]: row["name"] for row in rows}


async def shares(db: Connection, guild: int, round_id: int) -> tuple[Share, ...]:
    """Everyone who played a move, the busiest first."""
    rows = await db.fetch(
        """SELECT COALESCE(n.name, '') AS name, made.moves FROM (
            SELECT mover, COUNT(*) AS moves, MIN(seq) AS began FROM steps
            WHERE round = :round AND record NOT LIKE 'u%' AND record NOT LIKE 'r%' GROUP BY mover
        ) made LEFT JOIN names n ON n.player = made.mover AND n.guild = :guild
        ORDER BY made.moves DESC, made.began""",
        round=round_id,
        guild=guild,
    )
    return tuple(Share(row["name"], row["moves"]) for row in rows)


async def wins(db: Connection, player: int, guild: int | None) -> int:
    """How many won tables the player moved in: in one server, or everywhere."""
    (row,) = await db.fetch(
        """SELECT COUNT(*) AS wins FROM rounds WHERE outcome = 'won'
            AND (CAST(:guild AS BIGINT) IS NULL OR +guild = :guild)
            AND id IN (SELECT round FROM steps WHERE mover = :player
                AND record NOT LIKE 'u%' AND record NOT LIKE 'r%')""",
        player=player,
        guild=guild,
    )
    return int(row["wins"])


async def tables_of(db: Connection, player: int) -> list[Row]:
    """The shared tables that name a player, without their cards."""
    return await db.fetch(
        """SELECT id, guild, channel, suits, outcome,
            CASE WHEN starter = :player THEN 1 ELSE 0 END AS started
        FROM rounds WHERE id IN (
            SELECT round FROM steps WHERE mover = :player
            UNION SELECT id FROM rounds WHERE player = :nobody AND :player IN (starter, proposer)
        ) ORDER BY id""",
        player=player,
        nobody=NOBODY,
    )


async def steps_of(db: Connection, player: int, round_id: int) -> list[Row]:
    sql = "SELECT * FROM steps WHERE round = :round AND mover = :player ORDER BY seq"
    return await db.fetch(sql, round=round_id, player=player)


async def forget(db: Connection, player: int) -> None:
    """The player's steps stay, as nobody's, so that each table still replays."""
    await db.execute(
        """UPDATE rounds SET revision = revision + 1, starter = NULLIF(starter, :player),
            last_mover = NULLIF(last_mover, :player), proposer = NULLIF(proposer, :player),
            proposal = CASE WHEN proposer = :player THEN NULL ELSE proposal END
        WHERE player = :nobody AND :player IN (starter, last_mover, proposer)""",
        player=player,
        nobody=NOBODY,
    )
    await db.execute("UPDATE steps SET mover = NULL WHERE mover = :player", player=player)
