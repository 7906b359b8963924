"""The results from which ratings are worked out. No rating is stored."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.model.ratings import Entrant, HeadToHead
from bot.storage.interface import Connection
from bot.storage.queries.results import BY_RESULT, PROGRESSED

# A race counts for all who were at its start. Other contests count once a player has a place.
_COUNTS = f"""contest IS NOT NULL AND struck = 0 AND (kind = 'race' OR {PROGRESSED})
    AND player NOT IN (SELECT player FROM removals WHERE guild = :guild)"""
_ORDER = f"CASE WHEN {PROGRESSED} THEN 0 ELSE 1 END, {BY_RESULT}, player"
# In a race, `closes_at` is each player's own end.
_END = "MAX(CASE WHEN kind = 'race' THEN secret_until ELSE closes_at END)"
_CLOSED = f"""({_END} <= :now OR MAX(revealed) = 1)
    AND contest NOT IN (SELECT id FROM contests WHERE id = contest AND cancelled = 1)"""

# A hash of a result. It is not linear, so two results cannot stand in for two others in a sum.
_SEED = "((id % 2147483647 + COALESCE(best_at, 0) + COALESCE(best_moves, 0) * 65537) % 2147483647)"
_MARK = f"({_SEED} * {_SEED} % 2147483629) * ({_SEED} * {_SEED} % 2147483587) % 2147483579"


class Closed(NamedTuple):
    contest: int
    closed_at: int
    checksum: int
    """Changes when a result is added, changed or taken away."""


async def closed_contests(db: Connection, guild: int, now: int) -> list[Closed]:
    """Those that count in a server since its last reset, in the order in which they closed."""
    rows = await db.fetch(
        f"""SELECT contest, {_END} AS closed_at, SUM({_MARK}) AS checksum
        FROM rounds WHERE guild = :guild AND {_COUNTS} GROUP BY contest
        HAVING COUNT(*) > 1 AND {_CLOSED}
            AND {_END} >= COALESCE((SELECT fresh_at FROM guilds WHERE guild = :guild), 0)
        ORDER BY closed_at, contest""",
        guild=guild,
        now=now,
    )
    return [Closed(row["contest"], row["closed_at"], int(row["checksum"])) for row in rows]


async def entrants(
    db: Connection, guild: int, contests: Sequence[Closed]
) -> dict[Closed, list[Entrant]]:
    """The best first. Each key has the checksum of what was read, which may be newer."""
    ids = [one.contest for one in contests]
    # A server's contests are read by their range, so that the statement is always the same.
    rows = await db.fetch(
        f"""SELECT contest, player, {_MARK} AS mark,
            CASE WHEN {PROGRESSED} THEN 1 ELSE 0 END AS progressed
        FROM rounds WHERE guild = :guild AND contest >= :first AND contest <= :last AND {_COUNTS}
        ORDER BY {_ORDER}""",
        guild=guild,
        first=min(ids),
        last=max(ids),
    )
    orders: defaultdict[int, list[Entrant]] = defaultdict(list)
    checksums: defaultdict[int, int] = defaultdict(int)
    for row in rows:
        orders[row["contest"]].append(Entrant(row["player"], bool(row["progressed"])))
        checksums[row["contest"]] += row["mark"]
    return {one._replace(checksum=checksums[one.contest]): orders[one.contest] for one in contests}


async def head_to_head(
    db: Connection, guild: int | None, player: int, other: int, now: int
) -> HeadToHead:
    """In a server's contests or, with none, in the races and challenges outside servers."""
    here = "+guild = :guild" if guild else "guild IS NULL AND kind <> 'daily'"
    rows = await db.fetch(
        f"""SELECT MAX(CASE WHEN nth = 1 THEN player END) AS winner FROM (
            SELECT contest, player, kind, closes_at, secret_until, revealed,
                CASE WHEN {PROGRESSED} THEN 1 ELSE 0 END AS progressed,
                ROW_NUMBER() OVER (PARTITION BY contest ORDER BY {_ORDER}) AS nth
            FROM rounds WHERE player IN (:player, :other) AND {here} AND {_COUNTS}
        ) met GROUP BY contest HAVING COUNT(*) = 2 AND MAX(progressed) = 1 AND {_CLOSED}""",
        guild=guild or 0,
        player=player,
        other=other,
        now=now,
    )
    wins = sum(row["winner"] == player for row in rows)
    return HeadToHead(wins, len(rows) - wins)


async def names(db: Connection, guild: int, players: Sequence[int]) -> dict[int, str]:
    listed = ", ".join(f"{player:d}" for player in players) or "NULL"
    sql = f"SELECT player, name FROM names WHERE guild = :guild AND player IN ({listed})"
    return {row["player"]: row["name"] for row in await db.fetch(sql, guild=guild)}
