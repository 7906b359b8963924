"""What `backup`, `restore`, `copy-db`, `status` and `forget` do, and what they say."""

import argparse
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

from bot.host.settings import Settings, program
from bot.storage.backups import automatic, backup_files, health
from bot.storage.backups import backup as backups
from bot.storage.backups import restore as restoring
from bot.storage.backups.copying import copy_database, reopen
from bot.storage.database import open_database
from bot.storage.errors import StorageError
from bot.storage.locations import Location, describe, is_new, locate, name_of, open_bulk
from bot.storage.migrations.migrate import stored_version
from bot.storage.queries import forgetting
from bot.storage.queries.counts import Contents, Counts, contents, counted, why_closed


async def _named(location: Location) -> str:
    return f"{name_of(location)} ({await contents(location)})"


async def backup(args: argparse.Namespace, settings: Settings) -> int:
    file = Path(args.file) if args.file else None
    folder = (args.file or "").endswith(("/", os.sep, f"{os.sep}."))
    path = await backups.back_up(settings.database_url, file, folder=folder)
    name = describe(settings.database_url)
    print(f"Saved the database {name} ({await contents(path)}) as {path}")
    return 0


async def restore(args: argparse.Namespace, settings: Settings) -> int:
    restored = await restoring.restore(settings.database_url, args.file)
    print(f"Restored {restored.rows:,} rows to {await _named(locate(settings.database_url))}")
    if restored.kept is None:
        print("That is a new database: there was none in its place.")
    elif restored.was_corrupt:
        print(f"The database that was there is damaged, and is saved as {restored.kept}")
    else:
        held = await contents(restored.kept)
        print(f"The database that was there ({held}) is saved as {restored.kept}")
    if deleted := restored.carried.deletions:
        print(f"Repeated {counted(deleted, 'deletion')} of a player's or a server's data.")
    if not restored.carried.whole:
        print("The damage may hide later deletions and removals: repeat any that you know of.")
    print("Every browser is signed out.")
    return 0


async def copy(args: argparse.Namespace, settings: Settings) -> int:
    if args.target is None and settings.uses_sqlite and not args.undo:
        raise StorageError(f"Say where to copy to: {program()} copy-db postgresql://user@host/name")
    target = args.target or settings.database_url
    source = args.source or (settings if settings.uses_sqlite else Settings()).database_url
    if "://" not in source:
        source = f"sqlite:///{source}"
    if args.undo:
        was_closed = await reopen(source)
        print(f"{describe(source)} {'takes moves again' if was_closed else 'was not closed'}.")
        if was_closed:
            print("It lacks what was played on PostgreSQL: backup and restore can bring that over.")
        return 0

    rows = await copy_database(source, target)
    origin = await _named(locate(source))
    print(f"Copied and checked {rows:,} rows, from {origin} to {describe(target)}")
    print(
        "The SQLite file takes no more moves. Remove it and its backups when you need them no more."
    )
    if target != settings.database_url:
        print("Set DATABASE_URL to the new database, and start the bot.")
    return 0


def _when(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


async def status(args: argparse.Namespace, settings: Settings) -> int:
    location = locate(settings.database_url)
    lines = {"Database": name_of(location)}
    if isinstance(location, Path) and is_new(location):
        lines["Database"] += " (there is none there yet)"
        held = Contents(Counts(), 0)
    elif isinstance(location, Path) and not await health.check(location):
        print(f"Database:    {location}\nProblem:     {health.damage(location)}")
        return 1
    else:
        held = await contents(location)
    counts, saved = held.counts, backup_files.latest(location)
    running = "running" if automatic.is_running(location) else "not running"
    lines |= {
        "Bot": running if isinstance(location, Path) else f"{running} on this machine",
        "Players": f"{counts.players_today:,} today, {counts.players:,} in all",
        "Rounds": f"{counts.rounds_today:,} today, {counts.rounds:,} in all",
        "Servers": f"{counts.servers_today:,} today, {counts.servers:,} in all",
        "Last play": _when(held.last_play) if held.last_play else "none",
        "Last backup": f"{_when(saved[0])}, {saved[1]}" if saved else "none found",
    }
    if closed := await why_closed(location):
        lines["Closed"] = closed
    if why := automatic.why_no_backups(location) if settings.backups else "AUTO_BACKUP is off.":
        lines["Backups"] = why
    if problems := health.problems(location, backups=not why):
        lines["Problem"] = " ".join(problems)
    for label, text in lines.items():
        print(f"{label + ':':<13}{text}")
    return 1 if problems else 0


def _agreed(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        raise StorageError("Nothing was deleted: it cannot be undone, so add --yes to go ahead.")
    try:
        return input(f"{question} It cannot be undone. [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


async def forget(args: argparse.Namespace, settings: Settings) -> int:
    location = locate(settings.database_url)
    async with open_bulk(location) as bulk:
        if await stored_version(bulk) == 0:
            raise StorageError(f"The database {bulk.name} is empty: check DATABASE_URL.")
    print(f"Database: {await _named(location)}")
    column, number = ("player", args.player) if args.player else ("guild", args.server)
    whom = f"{'player' if args.player else 'server'} {number}"

    database = await open_database(settings.database_url, backups=settings.backups)
    try:
        held = await forgetting.held_on(database, column, number)
        if not held and not args.yes:
            print(f"Nothing is stored about {whom}. With --yes, no restore brings any back either.")
            return 0
        rounds = counted(held.get("rounds", 0), "round")
        if not (args.yes or _agreed(f"Forget {whom}, with {rounds}?")):
            print("Nothing was deleted.")
            return 1
        if args.player:
            await forgetting.forget_player(database, number)
            print(f"Forgot {whom}, with {rounds}.")
        else:
            await forgetting.forget_server(database, number)
            print(f"Forgot {whom}. Its players keep their rounds ({rounds}), which name no server.")
        if await forgetting.held_on(database, column, number):
            print("The id stays on a moderator's removal or an open contest: see docs/privacy.md.")
    finally:
        await database.close()
    automatic.note_deletion(location)
    print("Backups made before now still hold the data, but restoring one does not bring it back.")
    return 0
