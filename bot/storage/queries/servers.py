"""What a server's moderators have chosen, whom they have removed and what they have struck."""

from collections.abc import Sequence

from bot.model.contests import Result
from bot.model.rounds import Kind
from bot.model.servers import ListedResult, ServerChoices
from bot.storage.interface import Connection
from bot.storage.queries.rounds import write_numbers
from engine.view import RUNS_TO_WIN

# The unary plus keeps SQLite on the player's index: a server's can be far longer.
_LISTED = """player = :player AND +guild = :guild AND unlisted = 0
    AND (best_at IS NOT NULL OR (outcome = 'won' AND ranked = 1))"""


async def start_afresh(db: Connection, guild: int, now: int) -> None:
    await db.execute(
        """INSERT INTO guilds (guild, fresh_at) VALUES (:guild, :now)
        ON CONFLICT (guild) DO UPDATE SET fresh_at = excluded.fresh_at""",
        guild=guild,
        now=now,
    )


async def fresh_at(db: Connection, guild: int) -> int:
    row = await db.fetch_one("SELECT fresh_at FROM guilds WHERE guild = :guild", guild=guild)
    return 0 if row is None else int(row["fresh_at"])


async def choose_channels(db: Connection, guild: int, channels: Sequence[int]) -> None:
    await db.execute(
        """INSERT INTO guilds (guild, channels) VALUES (:guild, :channels)
        ON CONFLICT (guild) DO UPDATE SET channels = excluded.channels""",
        guild=guild,
        channels=write_numbers(channels),
    )


async def choose(db: Connection, guild: int, choice: str, on: bool) -> None:
    if choice not in ServerChoices._fields:
        raise ValueError(f"Servers have no {choice}.")
    await db.execute(
        f"""INSERT INTO guilds (guild, {choice}) VALUES (:guild, :on)
        ON CONFLICT (guild) DO UPDATE SET {choice} = excluded.{choice}""",
        guild=guild,
        on=int(on),
    )


async def is_removed(db: Connection, guild: int, player: int) -> bool:
    sql = "SELECT 1 FROM removals WHERE player = :player AND guild = :guild"
    return bool(await db.fetch(sql, player=player, guild=guild))


async def set_removed(db: Connection, guild: int, player: int, removed: bool) -> bool:
    """Returns whether that changed anything."""
    sql = (
        "INSERT INTO removals (player, guild) VALUES (:player, :guild) ON CONFLICT DO NOTHING"
        if removed
        else "DELETE FROM removals WHERE player = :player AND guild = :guild"
    )
    return bool(await db.fetch(sql + " RETURNING player", player=player, guild=guild))


async def find_players(
    db: Connection, guild: int, text: str, removed: bool, count: int
) -> list[tuple[int, str]]:
    """Those who have played here, or were removed here, whose name holds `text`."""
    source = (
        "removals p LEFT JOIN names n ON n.player = p.player AND n.guild = p.guild"
        if removed
        else "names p"
    )
    # SQLite knows the capitals of ASCII alone, so any other letter is compared here instead.
    pattern = "".join("!" + c if c in "!%_" else c if c.isascii() else "_" for c in text)
    rows = await db.fetch(
        f"""SELECT * FROM (
            SELECT p.player, COALESCE(name, 'Player ' || CAST(p.player AS TEXT)) AS name
            FROM {source} WHERE p.guild = :guild
        ) known WHERE LOWER(name) LIKE LOWER(:pattern) ESCAPE '!'
        ORDER BY LENGTH(name), name, player {"LIMIT :count" if text.isascii() else ""}""",
        guild=guild,
        pattern=f"%{pattern}%",
        count=count,
    )
    wanted = text.casefold()
    return [(r["player"], r["name"]) for r in rows if wanted in r["name"].casefold()][:count]


async def listed_results(
    db: Connection, guild: int, player: int, *, struck: bool, count: int, skip: int
) -> list[ListedResult]:
    """A player's quickest and shortest wins come first, as they hold places; then the newest."""
    rows = await db.fetch(
        f"""SELECT * FROM (
            SELECT id, kind, suits,
                COALESCE(best_runs, {RUNS_TO_WIN}) AS runs, COALESCE(best_hidden, 0) AS hidden,
                COALESCE(best_moves, moves) AS moves, COALESCE(best_ms, active_ms) AS ms,
                COALESCE(best_at, ended_at) AS at,
                CASE WHEN outcome = 'won' AND 1 IN (
                    ROW_NUMBER() OVER (PARTITION BY suits, outcome, browser ORDER BY won_seconds),
                    ROW_NUMBER() OVER (PARTITION BY suits, outcome ORDER BY won_moves)
                ) THEN 1 ELSE 0 END AS is_best
            FROM rounds WHERE {_LISTED} AND struck = :struck
        ) results ORDER BY is_best DESC, id DESC LIMIT :count OFFSET :skip""",
        guild=guild,
        player=player,
        struck=int(struck),
        count=count,
        skip=skip,
    )
    return [
        ListedResult(
            row["id"], Kind(row["kind"]), row["suits"], Result(*(row[n] for n in Result._fields))
        )
        for row in rows
    ]


async def set_struck(db: Connection, guild: int, player: int, round_id: int, struck: bool) -> bool:
    """False if the player has no such result in this server."""
    sql = f"UPDATE rounds SET struck = :struck WHERE id = :id AND {_LISTED} RETURNING id"
    return bool(await db.fetch(sql, id=round_id, guild=guild, player=player, struck=int(struck)))
