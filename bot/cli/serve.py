"""`spiderbot run`: from the settings to a running bot."""

import argparse
import os
import platform
import sys
from pathlib import Path

from bot import __version__
from bot.host import disks, tokens
from bot.host.settings import Settings, SettingsError, load_settings

_NOT_A_WEB_DYNO = (
    "WEB_URL is set, but browsers are not sent to a worker. In the Procfile change `worker:` to "
    "`web:`, push that, and run `heroku ps:scale web=1`. Or unset WEB_URL."
)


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
    if problems := hosting_problems(settings):
        raise SettingsError(" ".join(problems))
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


def hosting_problems(settings: Settings) -> list[str]:
    """Why the bot must not start on this machine."""
    problems = [None if settings.database_chosen else _why_lost(settings), _why_unreached(settings)]
    return [problem for problem in problems if problem]


def hosting_warnings(settings: Settings) -> list[str]:
    """What is allowed, but probably not meant."""
    warnings = list(settings.warnings)
    if settings.database_chosen and (lost := _why_lost(settings)):
        warnings.append(lost)
    # In our image this may be Dokku, whose host can route to a worker by hand.
    if settings.web_url and _is_worker() and not disks.on_heroku():
        warnings.append(_NOT_A_WEB_DYNO)
    return warnings


def _is_worker() -> bool:
    return os.environ.get("DYNO", "").startswith("worker")


def _why_lost(settings: Settings) -> str | None:
    if not settings.uses_sqlite:
        return None
    return disks.why_lost(Path(settings.database_url.partition(":///")[2]).absolute())


def _why_unreached(settings: Settings) -> str | None:
    """Heroku passes requests only to a web dyno, and there only to PORT."""
    if not settings.web_url or not disks.on_heroku():
        return None
    if _is_worker():
        return _NOT_A_WEB_DYNO
    port = os.environ.get("PORT")
    if str(settings.web_port) != port or settings.web_host not in ("0.0.0.0", "::"):  # noqa: S104
        return (
            f"WEB_URL is set, but Heroku sends browsers only to PORT ({port or 'not set'}). "
            "Unset WEB_PORT and WEB_HOST, and the bot listens there."
        )
    return None


def _start(settings: Settings) -> int:
    if problem := tokens.mistake(settings.token or ""):
        raise SettingsError(f"DISCORD_TOKEN in {settings.token_source} cannot be right. {problem}")

    import asyncio
    import logging

    from bot.chat.connection.login import ConnectionFailedError, TokenRejectedError
    from bot.cli.bot_process import serve_until_signalled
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
