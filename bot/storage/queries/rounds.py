"""The rows of rounds, and the stored form of each field."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from bot.model.contests import Result
from bot.model.rounds import Kind, Outcome, Seen, Summary
from bot.model.together import Motion, Proposal
from bot.storage.interface import Connection, Row
from bot.storage.saved_round import (
    Advice,
    ContestEntry,
    HelpGiven,
    LogPlace,
    SavedRound,
    SharedTable,
    SolverSaid,
)
from engine.cards import Suit
from engine.codes import Aim
from engine.grades import Grade
from engine.hints import Hint
from engine.moves import Step
from engine.outlook import Outlook
from engine.position import Position
from engine.reasons import Reason


def write_advice(advice: Advice) -> str:
    hints = [
        [[Step(play).record for play in plan], [reason.code, reason.facts], useful]
        for plan, reason, useful in advice.hints
    ]
    return json.dumps({"hints": hints, "shown": advice.shown, "winning": advice.winning})


def read_advice(text: str) -> Advice:
    stored = json.loads(text)
    hints = (
        Hint(tuple(Step.from_record(record).play for record in plan), _read_reason(reason), useful)
        for plan, reason, useful in stored["hints"]
    )
    return Advice(tuple(hints), stored["shown"], stored["winning"])


def _read_reason(stored: list[Any]) -> Reason:
    code, facts = stored
    if "suit" in facts:
        facts["suit"] = Suit(facts["suit"])
    return Reason(Aim(code), facts)


_PARTS: dict[str, Any] = {
    "log": LogPlace,
    "help": HelpGiven,
    "entry": ContestEntry,
    "together": SharedTable,
}
"""A part whose first column is null is not there."""
OUTCOME = """CASE WHEN outcome = 'playing' AND (closes_at <= :now OR revealed = 1)
    THEN CASE WHEN outlook = 'dead_end' THEN 'lost' ELSE 'abandoned' END ELSE outcome END"""
"""A contest's round ends when the contest closes, as another round does at a new deal."""
_PRACTICES_KEPT = 30
_BEST = tuple(f"best_{name}" for name in Result._fields)


def write_numbers(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))


def read_numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


def _write_proposal(proposal: Proposal) -> str:
    return f"{proposal.motion} {proposal.point}"


def _read_proposal(text: str) -> Proposal:
    motion, point = text.split()
    return Proposal(Motion(motion), int(point))


_FLAGS = (
    "ranked secret unlisted struck private replaced clean browser solver_help revealed take_turns"
    " free_suggestions paused"
)
# How a field is written and read. Nulls, and the fields not named here, are stored as they are.
_CODECS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "kind": (str, Kind),
    "number": (str, int),
    "position": (str, str),
    "outcome": (str, Outcome),
    "outlook": (str, Outlook),
    "grade": (str, Grade),
    "last_step": (lambda step: step.record, Step.from_record),
    "proposal": (_write_proposal, _read_proposal),
    "verdict": (json.dumps, lambda text: SolverSaid(*json.loads(text))),
    "advice": (write_advice, read_advice),
    **dict.fromkeys(("helped", "trail", "moved_at"), (write_numbers, read_numbers)),
    **dict.fromkeys(_FLAGS.split(), (int, bool)),
}


def read_round(row: Row) -> SavedRound:
    """Raises `ValueError`, `LookupError` or `TypeError` if the row is damaged."""
    values = dict(row)
    for name, (_, read) in _CODECS.items():
        if values[name] is not None:
            values[name] = read(values[name])
    values["position"] = Position.parse(values["position"], values["suits"])
    values["best"] = None if values["best_at"] is None else Result(*(values[n] for n in _BEST))
    for name, part in _PARTS.items():
        fields = [values[field] for field in part._fields]
        values[name] = None if fields[0] is None else part._make(fields)
    return SavedRound._make(values[name] for name in SavedRound._fields)


def _fields(saved: SavedRound) -> dict[str, Any]:
    """Its own and those of its parts, side by side."""
    fields = saved._asdict()
    for name in _PARTS:
        if part := fields.pop(name):
            fields |= part._asdict()
    return fields


def _columns(fields: dict[str, Any]) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    for name, value in fields.items():
        if name == "best":
            columns.update(zip(_BEST, value or (None,) * len(_BEST), strict=True))
        elif name in _CODECS and value is not None:
            columns[name] = _CODECS[name][0](value)
        else:
            columns[name] = value
    return columns


async def insert(db: Connection, saved: SavedRound) -> None:
    columns = _columns(_fields(saved))
    await db.execute(
        f"INSERT INTO rounds ({', '.join(columns)}) VALUES (:{', :'.join(columns)})", **columns
    )


async def update(db: Connection, old: SavedRound, new: SavedRound) -> bool:
    """Save `new`, unless the stored revision is no longer that of `old`."""
    # Naming an unchanged column would still rewrite the indexes on it.
    before = _fields(old)
    columns = _columns({name: now for name, now in _fields(new).items() if now != before[name]})
    if new.outcome is Outcome.WON:
        columns |= {"won_seconds": new.active_ms // 1000, "won_moves": new.moves}
    changes = ", ".join(f"{name} = :{name}" for name in columns)
    sql = f"UPDATE rounds SET {changes} WHERE id = :id AND revision = :seen RETURNING id"
    return bool(await db.fetch(sql, **columns, id=old.id, seen=old.revision))


async def note_seen_in_chat(db: Connection, seen: SavedRound) -> None:
    """It leaves the revision alone, so that the round's boards stay good."""
    sql = """UPDATE rounds SET paused = 0, clean = clean * :clean
        WHERE id = :id AND outcome <> 'won'"""
    await db.execute(sql, id=seen.id, clean=int(seen.clean))


async def exists(db: Connection, round_id: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM rounds WHERE id = :id", id=round_id))


async def spend(db: Connection, player: int, seen: Seen) -> bool:
    """Use up a board's revision, so that a second tap on it does nothing. False if it is gone."""
    sql = """UPDATE rounds SET revision = revision + 1
        WHERE id = :round AND revision = :revision AND player = :player RETURNING id"""
    return bool(await db.fetch(sql, player=player, **seen._asdict()))


async def leave(db: Connection, round_id: int, now: int) -> None:
    """End a round for a new deal. It needs no readable position."""
    await db.execute(
        """UPDATE rounds SET
            replaced = 1, revision = revision + 1, advice = NULL, trail = '', verdict = NULL,
            ended_at = COALESCE(ended_at, :now),
            outcome = CASE WHEN outcome = 'lost' OR outlook = 'dead_end' THEN 'lost'
                ELSE 'abandoned' END
        WHERE id = :id AND outcome <> 'won'""",
        id=round_id,
        now=now,
    )


async def recent(db: Connection, player: int, now: int, count: int, skip: int) -> list[Summary]:
    sql = """SELECT * FROM rounds WHERE player = :player AND kind <> 'practice'
        ORDER BY id DESC LIMIT :count OFFSET :skip"""
    return _summaries(await db.fetch(sql, player=player, count=count, skip=skip), now)


async def still_open(db: Connection, player: int, now: int) -> list[Summary]:
    """The rounds that a player is in the middle of, the one last played first."""
    rows = await db.fetch(
        """SELECT r.* FROM players p JOIN rounds r ON r.player = p.player
        WHERE p.player = :player AND r.outcome <> 'won' AND r.replaced = 0
            AND (r.id = p.ordinary OR r.id = p.shown OR (r.closes_at > :now AND r.revealed = 0))
        ORDER BY r.acted_at DESC, r.id DESC""",
        player=player,
        now=now,
    )
    return _summaries(rows, now)


def is_secret(row: Row, now: int) -> bool:
    """As `KindRules.is_secret`, for a contest's row too, or a round's that is damaged."""
    if row["kind"] == Kind.RANDOM and row["secret"]:
        return bool(row["ranked"] and not row["replaced"] and row["outcome"] != Outcome.WON)
    return _in_contest(row, now)


def _in_contest(row: Row, now: int) -> bool:
    return row["secret_until"] is not None and now < row["secret_until"] and not row["revealed"]


def _summaries(rows: Sequence[Row], now: int) -> list[Summary]:
    """A damaged round is left out, so that it does not take the whole list with it."""
    found = []
    for row in rows:
        with suppress(ValueError, TypeError):
            found.append(_summary(row, now))
    return found


def _summary(row: Row, now: int) -> Summary:
    outcome = stored = Outcome(row["outcome"])
    dead_end = stored is Outcome.PLAYING and row["outlook"] == Outlook.DEAD_END
    closed = row["closes_at"] is not None and (now >= row["closes_at"] or row["revealed"])
    if stored is Outcome.PLAYING and closed:  # as `OUTCOME` has it
        outcome = Outcome.LOST if dead_end else Outcome.ABANDONED
    return Summary(
        row["id"],
        Kind(row["kind"]),
        row["suits"],
        None if is_secret(row, now) else int(row["number"]),
        outcome,
        row["moves"],
        row["active_ms"] // 1000,
        row["started_at"],
        clean=outcome is Outcome.WON and bool(row["clean"]),
        resumable=outcome is not Outcome.WON and not row["replaced"],
        in_contest=_in_contest(row, now) and outcome is not Outcome.WON and now < row["closes_at"],
        dead_end=dead_end,
    )


async def _ended_practice(db: Connection, player: int) -> tuple[int, ...]:
    sql = "SELECT ended_practice FROM players WHERE player = :player"
    row = await db.fetch_one(sql, player=player)
    return read_numbers(row["ended_practice"]) if row else ()


async def was_practice(db: Connection, player: int, round_id: int) -> bool:
    return round_id in await _ended_practice(db, player)


async def delete_practice(db: Connection, player: int) -> None:
    # The round goes first: that waits for a tap under way, whose step is then deleted too.
    sql = "DELETE FROM rounds WHERE player = :player AND kind = 'practice' RETURNING id"
    for row in await db.fetch(sql, player=player):
        await db.execute("DELETE FROM steps WHERE round = :round", round=row["id"])
        ended = (*await _ended_practice(db, player), row["id"])[-_PRACTICES_KEPT:]
        await db.execute(
            """UPDATE players SET ended_practice = :ended,
                shown = CASE WHEN shown = :round THEN ordinary ELSE shown END
            WHERE player = :player""",
            ended=write_numbers(ended),
            player=player,
            round=row["id"],
        )
