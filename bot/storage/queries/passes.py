"""Links and cookies that let a browser in, and what an open table watches."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from enum import StrEnum
from itertools import islice, repeat

from bot.model.players import Actor, Preferences
from bot.model.rounds import Seen
from bot.model.tabs import Holder, TabState
from bot.storage.interface import Connection, Row

PASSES_A_PLAYER = 10
"""Of each kind. One more ends the oldest."""
_BATCH = 100
_SETTINGS = tuple(field.name for field in fields(Preferences))
_VALID = "w.hash = :hash AND w.kind = :kind AND w.expires_at > :now"
_A_BATCH = ", ".join(f":p{index}" for index in range(_BATCH))
_REVISIONS = f"""
    SELECT id, revision FROM rounds WHERE id IN ({_A_BATCH}) UNION ALL
    SELECT contest, SUM(revision + 1) FROM rounds WHERE contest IN ({_A_BATCH}) GROUP BY contest"""
_TAB_STATES = f"""
    SELECT p.player, r.id, r.revision, r.paused, w.hash,
        {", ".join(f"p.{name}" for name in _SETTINGS)}
    FROM players p LEFT JOIN rounds r ON r.id = p.shown
    LEFT JOIN passes w ON w.player = p.player AND w.expires_at > :now
    WHERE p.player IN ({_A_BATCH})"""


class PassKind(StrEnum):
    LINK = "link"
    COOKIE = "cookie"


async def issue(db: Connection, kind: PassKind, digest: str, to: Holder) -> None:
    actor = to.actor
    channel, parent, *_ = (*actor.channels, None, None) if actor.guild else (None, None)
    await db.execute(
        f"""DELETE FROM passes WHERE player = :player AND kind = :kind AND hash NOT IN (
            SELECT hash FROM passes WHERE player = :player AND kind = :kind
            ORDER BY expires_at DESC LIMIT {PASSES_A_PLAYER - 1})""",
        player=actor.id,
        kind=str(kind),
    )
    # The player may just have deleted their data.
    await db.execute(
        """INSERT INTO passes (hash, kind, player, guild, channel, parent, place, expires_at)
        SELECT :hash, :kind, player, :guild, :channel, :parent, :place, :expires_at
        FROM players WHERE player = :player
        ON CONFLICT DO NOTHING""",
        hash=digest,
        kind=str(kind),
        player=actor.id,
        guild=actor.guild,
        channel=channel,
        parent=parent,
        place=to.place,
        expires_at=to.expires_at,
    )


async def holder(db: Connection, kind: PassKind, digest: str, now: int) -> Holder | None:
    row = await db.fetch_one(
        f"""SELECT w.*, COALESCE(n.name, '') AS name FROM passes w
        LEFT JOIN names n ON n.player = w.player AND n.guild = COALESCE(w.guild, 0)
        WHERE {_VALID}""",
        hash=digest,
        kind=str(kind),
        now=now,
    )
    if row is None:
        return None
    channels = tuple(filter(None, (row["channel"], row["parent"])))
    actor = Actor(row["player"], row["name"], row["guild"], channels, in_browser=True)
    return Holder(actor, row["place"], row["expires_at"])


async def renew(db: Connection, digest: str, expires_at: int) -> None:
    sql = "UPDATE passes SET expires_at = :expires_at WHERE hash = :hash"
    await db.execute(sql, hash=digest, expires_at=expires_at)


async def end(db: Connection, digest: str) -> bool:
    """False if it had ended already."""
    return bool(await db.fetch("DELETE FROM passes WHERE hash = :hash RETURNING hash", hash=digest))


async def end_all(db: Connection, player: int) -> None:
    await db.execute("DELETE FROM passes WHERE player = :player", player=player)


async def tab_states(db: Connection, players: Sequence[int], now: int) -> dict[int, TabState]:
    """A player of whom nothing is stored is left out."""
    rows: dict[int, list[Row]] = {}
    for batch in _batches(players):
        for row in await db.fetch(_TAB_STATES, now=now, **batch):
            rows.setdefault(row["player"], []).append(row)
    return {
        player: TabState(
            None if row["id"] is None else Seen(row["id"], row["revision"]),
            tuple(row[name] for name in ("paused", *_SETTINGS)),
            tuple(one["hash"] for one in (row, *others)),
        )
        for player, (row, *others) in rows.items()
    }


async def revisions(db: Connection, ids: Sequence[int]) -> dict[int, int]:
    """For each round, or contest, a number that rises when anyone plays in it."""
    return {
        row["id"]: int(row["revision"])
        for batch in _batches(ids)
        for row in await db.fetch(_REVISIONS, **batch)
    }


def _batches(players: Sequence[int]) -> Iterator[dict[str, int]]:
    """All of one size, so that the database prepares one statement."""
    for start in range(0, len(players), _BATCH):
        batch = [*players[start : start + _BATCH], *repeat(players[start], _BATCH)]
        yield {f"p{index}": player for index, player in enumerate(islice(batch, _BATCH))}
