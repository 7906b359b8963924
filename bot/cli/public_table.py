"""The table in a browser, served beside the bot."""

import contextlib
from collections.abc import AsyncIterator

from bot.games.service import Games
from bot.host.logs import Console
from bot.host.metrics import Metrics
from bot.host.settings import Settings, SettingsError
from bot.web.access import Access
from bot.web.server import serving


@contextlib.asynccontextmanager
async def public_table(
    address: str, settings: Settings, games: Games, metrics: Metrics, console: Console
) -> AsyncIterator[None]:
    host, port = settings.web_host, settings.web_port
    async with contextlib.AsyncExitStack() as parts:
        try:
            await parts.enter_async_context(
                serving(games, metrics, Access.public(address), host, port)
            )
        except (OSError, UnicodeError) as error:
            raise SettingsError(
                f"The table cannot listen on {host}, port {port} ({error}). "
                "Change WEB_PORT or WEB_HOST."
            ) from error
        games.browsing.address = address
        console.say(f"Table: {address}, listening on {host}, port {port}")
        yield
