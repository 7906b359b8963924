"""Players: their settings, names, current rounds and posted boards."""

import json
from dataclasses import fields

from bot.model.players import EVERY_LESSON, Actor, Lesson, Preferences
from bot.model.servers import ServerChoices
from bot.storage.interface import Connection, Row
from bot.storage.queries.rounds import read_numbers, read_round
from bot.storage.saved_round import PlayerState

_STATE = """
    SELECT r.*, p.last_suits, p.ordinary, p.shown, p.two_taps, p.four_colour, p.theme,
        p.text_board, p.private_boards, p.colours_chosen, p.language, p.suggestions, n.name,
        p.to_learn, p.used_browser, p.seen_in, g.channels, g.all_private, g.shrink_idle,
        (SELECT language FROM schedules WHERE guild = r.guild AND r.channel IS NOT NULL) AS spoken
    FROM (SELECT 1 AS one) anyone
    LEFT JOIN players p ON p.player = :player
    LEFT JOIN rounds r ON r.id = COALESCE(:round, p.{default})
        AND (r.player = :player OR r.channel = :channel)
    LEFT JOIN names n ON n.player = :player AND n.guild = :guild
    LEFT JOIN guilds g ON g.guild = :guild"""
_SHOWN, _ORDINARY = _STATE.format(default="shown"), _STATE.format(default="ordinary")
_CHANNELS_KEPT = 30
_PREFERENCES = [field.name for field in fields(Preferences)]
_COLUMNS = {"last_suits", "ordinary", "shown", "to_learn", "used_browser", "seen_in", *_PREFERENCES}


async def state(
    db: Connection, actor: Actor, round_id: int | None = None, *, ordinary: bool = False
) -> PlayerState:
    """With the given round if it is the actor's or this channel's; else the shown or ordinary."""
    sql = _ORDINARY if ordinary else _SHOWN
    (found,) = await db.fetch(
        sql,
        player=actor.id,
        guild=actor.guild or 0,
        round=round_id,
        channel=actor.channels[0] if actor.channels else None,
    )
    # SQLite's row looks through all its seventy names for each one that is asked for.
    row = dict(zip(found.keys(), found, strict=True))
    saved, damage = None, None
    if row["id"] is not None:
        try:
            saved = read_round(row)
        except (ValueError, LookupError, TypeError) as error:
            damage = f"Round {row['id']} cannot be read: {error}"
    preferences, server, channels = _read_choices(row)
    return PlayerState(
        saved,
        damage,
        preferences,
        row["last_suits"] or 1,
        row["ordinary"],
        row["shown"],
        row["name"],
        channels,
        server,
        table_language=row["spoken"] or "",
        to_learn=EVERY_LESSON if row["to_learn"] is None else Lesson(row["to_learn"]),
        used_browser=bool(row["used_browser"]),
        seen_in=json.loads(row["seen_in"] or "{}"),
    )


def _read_choices(row: Row) -> tuple[Preferences, ServerChoices, tuple[int, ...]]:
    preferences = Preferences(
        bool(row["two_taps"]),
        bool(row["four_colour"]),
        row["theme"] or Preferences.theme,
        bool(row["text_board"]),
        bool(row["private_boards"]),
        bool(row["colours_chosen"]),
        row["language"] or "",
        row["suggestions"] != 0,
    )
    server = ServerChoices(*(bool(row[name]) for name in ServerChoices._fields))
    return preferences, server, read_numbers(row["channels"] or "")


async def language(db: Connection, player: int) -> str:
    row = await db.fetch_one("SELECT language FROM players WHERE player = :player", player=player)
    return "" if row is None else str(row["language"])


async def update(db: Connection, player: int, /, **columns: int | str) -> None:
    if unknown := columns.keys() - _COLUMNS:
        raise ValueError(f"Players have no {unknown}.")
    await db.execute(
        f"""INSERT INTO players (player, {", ".join(columns)})
        VALUES (:player, :{", :".join(columns)}) ON CONFLICT (player)
        DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in columns)}""",
        player=player,
        **columns,
    )


async def note_seen(db: Connection, player: int, channel: int, seen: int | str) -> None:
    """Note the round or the puzzle that the player has just seen in a channel."""
    row = await db.fetch_one("SELECT seen_in FROM players WHERE player = :player", player=player)
    earlier = json.loads((row and row["seen_in"]) or "{}")
    earlier.pop(str(channel), None)
    latest = [*earlier.items(), (str(channel), seen)][-_CHANNELS_KEPT:]
    await update(db, player, seen_in=json.dumps(dict(latest)))


async def rename(db: Connection, actor: Actor) -> None:
    await db.execute(
        """INSERT INTO names (player, guild, name) VALUES (:player, :guild, :name)
        ON CONFLICT (player, guild) DO UPDATE SET name = excluded.name""",
        player=actor.id,
        guild=actor.guild or 0,
        name=actor.name,
    )


async def is_renamed(db: Connection, actor: Actor) -> bool:
    """False for someone whose name is not stored here at all."""
    sql = "SELECT 1 FROM names WHERE player = :player AND guild = :guild AND name <> :name"
    return bool(await db.fetch(sql, player=actor.id, guild=actor.guild or 0, name=actor.name))


async def swap_board(db: Connection, player: int, channel: int, message: int | None) -> int | None:
    """Note the player's board in a channel, or that they have none. Returns the one before."""
    old = await db.fetch_one(
        "DELETE FROM boards WHERE player = :player AND channel = :channel RETURNING message",
        player=player,
        channel=channel,
    )
    if message is not None:
        # A board may arrive just after its player has deleted their data.
        await db.execute(
            """INSERT INTO boards (player, channel, message)
            SELECT player, :channel, :message FROM players WHERE player = :player""",
            player=player,
            channel=channel,
            message=message,
        )
    return None if old is None else int(old["message"])
