"""The table for this machine's own player, served until Ctrl+C."""

import asyncio
import os
import signal
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path

from bot.cli.terminal import YOU
from bot.games.service import Games
from bot.host import loops
from bot.host.metrics import Metrics
from bot.host.settings import Settings, SettingsError, load_settings
from bot.storage.database import open_database
from bot.web.access import Access
from bot.web.server import serving
from solver.client import Solver

_HERE = "127.0.0.1"
_BROWSER_START_SECONDS = 60


def serve_own_table(ports: Sequence[int], *, open_browser: bool) -> None:
    """On the first of `ports` that is free."""
    settings = load_settings()
    for warning in settings.warnings:
        print(warning, file=sys.stderr)
    with suppress(KeyboardInterrupt):
        loops.run(_serve(settings, ports, open_browser))
    print("Your round is saved.")


async def _serve(settings: Settings, ports: Sequence[int], open_browser: bool) -> None:
    stop = asyncio.Event()
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with AsyncExitStack() as parts:
        database = await open_database(settings.database_url, backups=settings.backups)
        parts.push_async_callback(database.close)
        solver = Solver(0 if settings.solver_workers == 0 else 1)
        parts.push_async_callback(solver.close)
        solver.prepare()
        access = Access(resident=replace(YOU, in_browser=True))
        port = await _listen(parts, Games(database, solver), access, ports)
        link = f"http://{_HERE}:{port}/#{access.key}"
        print(f"This link opens your table, on this machine alone. Ctrl+C closes it.\n{link}")
        sys.stdout.flush()
        if open_browser and _has_screen():
            with suppress(OSError):  # the link has been printed
                _open_in_browser(parts, link)
        await stop.wait()


async def _listen(parts: AsyncExitStack, games: Games, access: Access, ports: Sequence[int]) -> int:
    for port in ports:
        try:
            return await parts.enter_async_context(serving(games, Metrics(), access, _HERE, port))
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
    raise SettingsError(f"Port {port} cannot be used ({cause}). Choose another with --port.")


def _open_in_browser(parts: AsyncExitStack, link: str) -> None:
    """By way of a file that only its owner can read, since anyone can list a browser's arguments.

    It is in the home folder, as a browser from a snap sees neither /tmp nor hidden folders.
    """
    handle, name = tempfile.mkstemp(".html", "spiderbot-", Path.home())
    page = Path(name)
    parts.callback(page.unlink, missing_ok=True)
    asyncio.get_running_loop().call_later(_BROWSER_START_SECONDS, page.unlink, True)
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(f'<!doctype html><meta http-equiv="refresh" content="0; url={link}">')
    # Some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


def _has_screen() -> bool:
    """With none, Python would start a text browser in this terminal, and that cannot play."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")
    return sys.platform != "linux" or any(os.environ.get(name) for name in hints)
