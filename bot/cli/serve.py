"""`spiderbot run`: from the settings to a running bot."""

import argparse
import platform
import sys
from pathlib import Path

from bot import __version__
from bot.host import tokens
from bot.host.disks import why_lost
from bot.host.settings import Settings, SettingsError, load_settings


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "run",
        help="start the Discord bot (the default)",
        description="Start the Discord bot. With no token, on a terminal, it asks for one.",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    # Every command imports this module, so what only this one needs is imported here.
    from bot.cli import onboarding

    settings = load_settings()
    if settings.token is None:
        for warning in settings.warnings:
            print(warning, file=sys.stderr)
        if not onboarding.on_terminal():
            print(onboarding.instructions(), file=sys.stderr)
            return 2
        try:
            saved = onboarding.ask_for_token()
        except (EOFError, KeyboardInterrupt):
            print()
            return 130
        if not saved:
            from bot.cli.play import play

            return play()
        settings = load_settings()
    return _start(settings)


def hosting_warnings(settings: Settings) -> list[str]:
    """What is allowed, but probably not meant."""
    warnings = list(settings.warnings)
    file = Path(settings.database_url.partition(":///")[2]).absolute()
    if settings.uses_sqlite and (warning := why_lost(file)):
        warnings.append(warning)
    return warnings


def _start(settings: Settings) -> int:
    if problem := tokens.mistake(settings.token or ""):
        raise SettingsError(f"DISCORD_TOKEN in {settings.token_source} cannot be right. {problem}")

    import asyncio
    import logging

    from bot.chat.login import ConnectionFailedError, TokenRejectedError
    from bot.cli.lifetime import serve_until_signalled
    from bot.host.logs import start_logging
    from bot.host.loops import new_loop

    log = logging.getLogger(__name__)
    console = start_logging(settings)
    console.say(f"Spiderbot {__version__}, on Python {platform.python_version()}")
    for warning in hosting_warnings(settings):
        log.warning("%s", warning)
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(serve_until_signalled(settings, console))
    except TokenRejectedError as error:
        raise SettingsError(tokens.rejection(settings.token_source)) from error
    except ConnectionFailedError as error:
        log.error("%s", error)
        return 1
    finally:
        console.flush()
    return 0
