"""What `doctor` tries. Each check uses the parts that the running bot would."""

import asyncio
import errno
import os
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Literal

from bot.cli.serve import hosting_problems, hosting_warnings
from bot.cli.solver_note import why_off
from bot.games.round.actions import typed
from bot.games.round.dealing import Order
from bot.games.service import Games
from bot.host import tokens
from bot.host.service import SystemdService
from bot.host.settings import Settings, environment_name, program
from bot.model.players import Actor
from bot.storage.backups.automatic import is_running
from bot.storage.database import examine
from bot.storage.dry_run import dry_run
from bot.storage.errors import StorageError
from bot.storage.locations import cautions, locate
from engine.deals import deal
from solver.client import Solver, UnavailableError

Finding = tuple[Literal["ok", "note", "PROBLEM"], str]
_SEARCH_SECONDS = 10
_COMPILE_SECONDS = 180
# Discord has no account or server with so small an id.
_STRANGER = Actor(1, "Doctor", guild=1)


class Checkup:
    """The checks run in order, and one is left out when what it builds on has failed."""

    def __init__(self, settings: Settings, service: SystemdService | None = None) -> None:
        self._settings, self._service = settings, service
        self._token_works = self._database_works = False
        self._games: Games | None = None

    async def findings(self) -> AsyncIterator[tuple[str, Finding]]:
        checks = {
            "Settings": self._sources,
            "Ports": self._ports,
            "Token": self._token,
            "Database": self._database,
            "Play": self._play,
            "Commands": self._commands,
            "Solver": self._solver,
        }
        for subject, check in checks.items():
            try:
                async for finding in check():
                    yield subject, finding
            except StorageError as error:
                yield subject, ("PROBLEM", str(error))
            except Exception as error:  # such as a missing font or library: the rest still runs
                cause = f"{type(error).__name__}: {error}"
                yield subject, ("PROBLEM", f"It failed with {cause}. Try installing afresh.")

    async def _sources(self) -> AsyncIterator[Finding]:
        settings = self._settings
        files = [str(path) for path in settings.files]
        yield "ok", f"Read from {', then '.join([environment_name(), *files])}."
        for problem in hosting_problems(settings):
            yield "PROBLEM", problem
        for warning in hosting_warnings(settings):
            yield "note", warning
        source = settings.token_source
        if sys.platform != "win32" and source in files and os.stat(source).st_mode & 0o044:  # noqa: PTH116
            yield "note", f"Other users may be able to read the token. Run: chmod 600 {source}"

    async def _ports(self) -> AsyncIterator[Finding]:
        settings = self._settings
        for name, host, port in [
            ("MONITOR", settings.monitor_host, settings.monitor_port),
            ("WEB", settings.web_host, settings.web_port if settings.web_url else None),
        ]:
            if port is None:
                continue
            try:
                (
                    await asyncio.get_running_loop().create_server(asyncio.Protocol, host, port)
                ).close()
            except (OSError, UnicodeError) as error:
                taken = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
                if not (taken and self._bot_is_running()):
                    problem = f"The bot cannot listen on {host}, port {port} ({error})."
                    yield "PROBLEM", f"{problem} Change {name}_PORT or {name}_HOST."

    async def _token(self) -> AsyncIterator[Finding]:
        token, source = self._settings.token, self._settings.token_source
        if token is None and self._service:
            yield "PROBLEM", f"None is set. Put it in {source}, as DISCORD_TOKEN."
            return
        if token is None:
            yield "PROBLEM", f"None is set. Run `{program()}` in a terminal, or set DISCORD_TOKEN."
            return
        if problem := tokens.mistake(token):
            yield "PROBLEM", f"DISCORD_TOKEN in {source} cannot be right. {problem}"
            return

        from bot.chat.connection import login

        try:
            application = await login.check_token(token)
        except login.TokenRejectedError:
            yield "PROBLEM", tokens.rejection(source)
        except login.ConnectionFailedError as error:
            yield "PROBLEM", str(error)
        else:
            self._token_works = True
            yield "ok", f"Discord accepts it. {login.invitations(application)[0]}"
            for problem in login.portal_problems(application):
                yield "PROBLEM", problem
            if not login.allows_user_install(application):
                advice = "turn on User Install under Installation in the developer portal"
                yield "note", f"To let players add the bot to their own accounts, {advice}."

    async def _database(self) -> AsyncIterator[Finding]:
        url = self._settings.database_url
        for caution in cautions(url):
            yield "note", caution
        file = locate(url)
        if self._service and isinstance(file, Path) and not self._service.may_write(file):
            advice = f"Run `systemctl edit spiderbot`, and add ReadWritePaths={file.parent}"
            yield "PROBLEM", f"systemd does not let the service write {file}. {advice}"
            return
        yield "ok", await examine(url)
        self._database_works = True

    async def _play(self) -> AsyncIterator[Finding]:
        if not self._database_works:
            return
        async with dry_run(self._settings.database_url) as database:
            games = Games(database, Solver(0))
            await games.dealing.deal(_STRANGER, Order(suits=4))
            await games.act(_STRANGER, typed("d"))
            table = await games.look(_STRANGER)
        self._games = games
        if table.moves != 1:
            yield "PROBLEM", "A move was played, but the database did not keep it."
            return

        # Imported here, as Pillow may lack a library of the system's.
        from bot.words import scenes
        from render.picture import picture

        size = len(picture(scenes.scene(table), scenes.look(table))) // 1000
        yield "ok", f"Dealt, moved and drew a picture of {size} KB. None of it was kept."

    async def _commands(self) -> AsyncIterator[Finding]:
        if not self._token_works or self._games is None:
            return
        from bot.chat.client import compare_commands
        from bot.chat.connection.login import ConnectionFailedError

        try:
            found = await compare_commands(self._settings, self._games)
        except ConnectionFailedError as error:
            yield "PROBLEM", str(error)
            return
        has_none = "deal" in found.missing and not found.changed and not found.extra
        if not found:
            yield "ok", "Discord has the same ones as this bot."
        elif has_none and not self._bot_is_running():
            yield "note", "Discord lacks them. The bot registers them when it starts."
        else:
            yield "PROBLEM", f"Discord's differ ({found}). Start or restart the bot to mend that."

    async def _solver(self) -> AsyncIterator[Finding]:
        solver = Solver(self._settings.solver_workers)
        remedy = "Reinstall the packages, free some memory, or set SOLVER_WORKERS=0."
        try:
            if solver.off:
                yield "note", why_off(solver.off)
                return
            yield "note", "Trying a deal. The first time, compiling takes up to a minute."
            result = await solver.solve(
                deal(1, 1), seconds=_SEARCH_SECONDS, player=0, wait=_COMPILE_SECONDS
            )
        except UnavailableError as error:
            yield "PROBLEM", f"It does not run ({error}). {remedy}"
        else:
            if result.verdict == "won":
                yield "ok", f"It won the deal. Workers: up to {solver.workers}."
            else:
                yield "PROBLEM", "It did not win an easy deal in time. Is the machine overloaded?"
        finally:
            await solver.close()

    def _bot_is_running(self) -> bool:
        try:
            return is_running(locate(self._settings.database_url))
        except StorageError:  # the check of the database says why
            return False
