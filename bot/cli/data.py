"""The arguments of the commands that look after the database. `chores` does their work."""

import argparse
import re
import sys
from functools import partial
from pathlib import Path


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    backup = commands.add_parser(
        "backup",
        help="save the database to a file",
        description="Save the database to a file. The bot can keep running.",
    )
    backup.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a new file, or a folder/ to put one in (default: the backups folder)",
    )
    backup.set_defaults(run=partial(_run, "backup"))

    restore = commands.add_parser(
        "restore",
        help="put a backup in place of the database",
        description="Put a backup in place of the database, and keep a copy of what it replaces.",
    )
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup")
    restore.set_defaults(run=partial(_run, "restore"))

    copy = commands.add_parser(
        "copy-db",
        help="copy an SQLite database to PostgreSQL",
        description="Copy an SQLite database to an empty PostgreSQL one, and check the copy. "
        "Stop the bot first. Afterwards the SQLite file takes no more moves.",
    )
    copy.add_argument(
        "target", nargs="?", metavar="URL", help="postgresql://... (default: DATABASE_URL)"
    )
    copy.add_argument(
        "--from",
        dest="source",
        metavar="FILE",
        help="the SQLite file or URL (default: DATABASE_URL if it is one, else the usual file)",
    )
    copy.add_argument(
        "--undo", action="store_true", help="let the SQLite file take moves again, and copy nothing"
    )
    copy.set_defaults(run=partial(_run, "copy"))

    status = commands.add_parser(
        "status",
        help="show players, rounds, the last backup and whether the bot runs",
        description="Show the players, rounds and servers, today (by UTC) and in all, the last "
        "backup, and whether a bot is running. Exits with 1 if the database is damaged or its "
        "daily backup fails.",
    )
    status.set_defaults(run=partial(_run, "status"))

    forget = commands.add_parser(
        "forget",
        help="delete one player's or one server's data",
        description="Delete one player's or one server's data. The bot can keep running.",
    )
    whose = forget.add_mutually_exclusive_group(required=True)
    whose.add_argument("--player", type=_discord_id, metavar="ID", help="as /mydata would")
    whose.add_argument(
        "--server", type=_discord_id, metavar="ID", help="its players keep their own rounds"
    )
    forget.add_argument("--yes", action="store_true", help="do not ask first")
    forget.set_defaults(run=partial(_run, "forget"))


def _discord_id(text: str) -> int:
    found = re.fullmatch(r"<@!?([0-9]{1,19})>|([0-9]{1,19})", text.strip())
    if not found or not 0 < int(found[1] or found[2]) < 2**63:
        raise argparse.ArgumentTypeError(
            "it must be the number that Copy ID gives, with Discord's Developer Mode on"
        )
    return int(found[1] or found[2])


def _run(name: str, args: argparse.Namespace) -> int:
    # Every command imports this module, so what only these need is imported here.
    from bot.cli import data_commands
    from bot.host import loops
    from bot.host.settings import load_settings
    from bot.storage.locations import cautions

    settings = load_settings()
    url = getattr(args, "target", None) or settings.database_url
    for warning in (*settings.warnings, *cautions(url)):
        print(warning, file=sys.stderr)
    code: int = loops.run(getattr(data_commands, name)(args, settings))
    return code
