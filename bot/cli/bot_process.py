"""The bot's process: its parts opened in order, and closed within five seconds of a signal."""

import asyncio
import contextlib
import logging
import os
import signal
import sys
import threading
from functools import partial

from bot.chat.client import SpiderClient
from bot.chat.connection.login import invitations, plain_errors, portal_problems
from bot.chat.posts.sending import posting
from bot.cli.solver_note import why_off
from bot.games.service import Games
from bot.host.logs import Console
from bot.host.metrics import Metrics
from bot.host.settings import Settings
from bot.storage.backups import health
from bot.storage.backups.automatic import looking_after
from bot.storage.database import open_database
from bot.storage.interface import Database
from bot.storage.locations import describe, locate
from render.picture import warm
from solver.client import Solver

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Some hosts kill a process five seconds after asking it to stop. These share that time out.
_HANG_UP_SECONDS = 0.3
_SEARCH_SECONDS = 1.5
_ANSWER_SECONDS = 1.7
_EXIT_SECONDS = 4.4


async def serve_until_signalled(settings: Settings, console: Console) -> None:
    serving = asyncio.create_task(_serve(settings, console))

    def stop() -> None:
        # A second signal must not cut the clean-up short. Ctrl+C can arrive twice: from the
        # terminal, and again from a wrapper that passes it on.
        if serving.cancelling():
            return
        log.info("Stopping.")
        serving.cancel()
        deadline = threading.Timer(_EXIT_SECONDS, _exit_now, [console])
        deadline.daemon = True
        deadline.start()

    loop = asyncio.get_running_loop()
    if sys.platform == "win32":
        for number in (*_STOP_SIGNALS, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))
    else:
        for number in _STOP_SIGNALS:
            loop.add_signal_handler(number, stop)
    try:
        await serving
    except asyncio.CancelledError:
        # The loop's handlers go when it closes, and a late signal would spoil a clean exit.
        for number in _STOP_SIGNALS:
            if sys.platform != "win32":
                loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_IGN)


def _exit_now(console: Console) -> None:
    """Safe at any moment, because a move is saved before it is shown."""
    log.warning("Closing took too long, so the process ends without waiting.")
    console.flush()
    os._exit(0)


async def _serve(settings: Settings, console: Console) -> None:
    async with contextlib.AsyncExitStack() as parts:
        url = settings.database_url
        database = await open_database(url, backups=settings.backups, say=console.say)
        parts.push_async_callback(database.close)
        console.say(f"Data: {describe(url)}")
        care = looking_after(database, url, backups=settings.backups, say=console.say)
        await parts.enter_async_context(care)

        solver = Solver(settings.solver_workers)
        parts.push_async_callback(solver.close)
        if solver.off and settings.solver_workers != 0:
            console.say(why_off(solver.off))
        games = Games(database, solver)
        metrics = Metrics()
        metrics.watch_solver_queue(lambda: solver.queued)
        client = await parts.enter_async_context(SpiderClient(settings, games, metrics))
        await parts.enter_async_context(_monitoring(settings, metrics, client, database))
        if settings.web_url:
            from bot.cli.public_table import public_table  # as with monitoring, only on request

            table = public_table(settings.web_url, settings, games, metrics, console)
            await parts.enter_async_context(table)

        await _log_in(client, settings.token or "", console)
        warm()
        games.start()
        parts.push_async_callback(_finish_actions, client, games, solver)
        await parts.enter_async_context(posting(client, games))
        with plain_errors():
            await client.connect()


async def _log_in(client: SpiderClient, token: str, console: Console) -> None:
    with plain_errors():
        await client.login(token)
        application = client.application or await client.application_info()
    for line in invitations(application):
        console.say(line)
    for problem in portal_problems(application):
        log.warning("%s", problem)


async def _finish_actions(client: SpiderClient, games: Games, solver: Solver) -> None:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(client.stop_listening(), _HANG_UP_SECONDS)
    await games.close()  # only its chores, which would otherwise complain that the solver is gone
    await client.router.drain(_SEARCH_SECONDS)
    # An action that still waits for a search is better answered without it than not at all.
    await solver.close()
    await client.router.drain(_ANSWER_SECONDS)


def _monitoring(
    settings: Settings, metrics: Metrics, client: SpiderClient, database: Database
) -> contextlib.AbstractAsyncContextManager[None]:
    if settings.monitor_port is None:
        return contextlib.nullcontext()
    from bot.cli.health_checks import watching

    address = settings.monitor_host, settings.monitor_port
    problems = partial(health.problems, locate(settings.database_url), backups=settings.backups)
    return watching(*address, metrics, database, lambda: client.connected, problems)
