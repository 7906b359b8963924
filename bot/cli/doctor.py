"""`spiderbot doctor`: check what the bot needs, and say what to do about each problem."""

import argparse

from bot.host import service
from bot.host.settings import SettingsError, load_settings


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "doctor",
        help="check that the bot can run and /deal works",
        description="Check the settings, token, database, commands and solver, and play a move "
        "that is not kept. Exits with 1 on a problem.",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    try:
        if adopted := service.adopt():
            service.become(adopted)
        settings = load_settings()
    except SettingsError as error:
        _show("PROBLEM", "Settings", f"{error} The other checks wait for this.")
        return 1

    # Every command imports this module, so what only this one needs is imported here.
    from bot.cli.doctor_checks import Checkup
    from bot.host import loops

    async def count_problems() -> int:
        problems = 0
        async for subject, (grade, text) in Checkup(settings, adopted).findings():
            _show(grade, subject, text)
            problems += grade == "PROBLEM"
        return problems

    problems = loops.run(count_problems())
    print(f"Problems to fix: {problems}." if problems else "No problems found.")
    return 1 if problems else 0


def _show(grade: str, subject: str, text: str) -> None:
    print(f"{grade:<8}{subject}: {text}", flush=True)
