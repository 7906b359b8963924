"""What the bot says about a kept database, as JSON. Asking changes nothing in it."""

import json
from dataclasses import asdict, is_dataclass
from itertools import product

from bot.model.players import Actor
from bot.model.records import Measure
from engine.cards import MODES
from tests.games.records.club import AWAY, DM, HOME
from tests.samples import exported

PLACES = {"home": HOME, "away": AWAY, "dm": DM}


def plain(value):
    def fields(value):
        if is_dataclass(value):
            value = asdict(value)
        elif hasattr(value, "_asdict"):
            value = value._asdict()
        if isinstance(value, dict):
            return {key: fields(part) for key, part in value.items()}
        return [fields(part) for part in value] if isinstance(value, list | tuple) else value

    return json.loads(json.dumps(fields(value)))


def as_far_as(recorded, value):
    """`value` without the fields that were added after `recorded` was written."""
    if isinstance(recorded, dict) and isinstance(value, dict):
        return {key: as_far_as(recorded[key], value[key]) for key in recorded if key in value}
    if isinstance(recorded, list) and isinstance(value, list) and len(recorded) == len(value):
        return list(map(as_far_as, recorded, value))
    return value


def board(table, saved):
    """All that a player can learn from a round's board, and its hidden cards."""
    hint = table.hint and saved.help.advice.hint
    return plain(
        {
            "position": str(saved.position),
            "moves": saved.moves,
            "active_ms": saved.active_ms,
            "outcome": saved.outcome,
            "outlook": saved.outlook,
            "over": saved.over,
            "clean": saved.clean,
            "last_step": saved.last_step and str(saved.last_step.play),
            "best": saved.entry and saved.entry.best,
            "number": table.number,
            "private": table.private,
            "ranks": table.ranks,
            "helps_left": table.helps_left,
            "hint": hint and " ".join(map(str, hint.plan)),
        }
    )


async def answers(games, players, contests):
    """`players` and `contests` give ids by name."""
    found = {}
    for name, player in players.items():
        actor = Actor(player, name, AWAY)
        found[f"{name}: statistics"] = await games.records.stats(actor)
        found[f"{name}: history"] = await games.records.history(actor, 100)
        found[f"{name}: daily streak"] = await games.contests.streak(player)
        found[f"{name}: profile"] = await games.profiles.get(actor)
        found[f"{name}: reviews"] = await games.records.reviewed(player)
        found[f"{name}: puzzles"] = await games.puzzling.record(player)
        found[f"{name}: races"] = await games.races.tally(player)
        export = await exported(games, player)
        for table, rows in export.items():
            # Most tables are exported in no set order.
            found[f"{name}: exported {table}"] = sorted(rows, key=_identity)
    for place, guild in PLACES.items():
        asker = Actor(players["Ann"], "Ann", guild)
        for name, contest in contests.items():
            found[f"{place}: {name}"] = await games.contests.standings(asker, contest)
        for suits, measure, month in product(MODES if guild else (), Measure, (False, True)):
            ranking = await games.records.leaderboard(asker, suits, measure, month=month)
            found[f"{place}: {measure}, {suits}, {'month' if month else 'all time'}"] = ranking
    return plain(found)


def _identity(row):
    return [str(row.get(column)) for column in ("id", "guild", "channel", "contest", "role")]
