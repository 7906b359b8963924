"""The connection to Discord: shards in, interactions out to the router."""

import asyncio
import logging

import discord
from discord import app_commands

from bot.chat.connection import login_pacing, outage, registering
from bot.chat.connection.connector import Connector
from bot.chat.connection.login import CHECK_SECONDS, plain_errors
from bot.chat.connection.registering import CommandTranslator
from bot.chat.router import Router
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.host.settings import Settings

log = logging.getLogger(__name__)
logging.getLogger("discord.shard").addFilter(outage.in_one_line)
outage.reconnect_promptly()

_SYNC_PATIENCE = 2
_NOT_UPDATED = "Slash commands were not updated. "


class SpiderClient(discord.AutoShardedClient):
    def __init__(
        self, settings: Settings, games: Games, metrics: Metrics, *, only_looking: bool = False
    ) -> None:
        """A client that is `only_looking` changes nothing at Discord, and waits out no outage."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # An interaction carries all that is needed to answer it, so nothing is kept or
            # waited for.
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            guild_ready_timeout=0.1,
            shard_count=settings.shard_count or 1,
            max_ratelimit_timeout=CHECK_SECONDS if only_looking else None,
        )
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        self.tree = app_commands.CommandTree(self)
        registering.offer(self.tree, to_users=True)
        self.router = Router(games, metrics)
        self.router.register(self.tree)
        self._settings = settings
        self._games = games
        self._only_looking = only_looking
        self._logins_at_once = 1
        self._syncing: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def login(self, token: str) -> None:
        if self._only_looking:
            await self._log_in_once(token)
        else:
            await outage.patiently(lambda: self._log_in_once(token))

    async def setup_hook(self) -> None:
        if self.tree.translator is None:
            await self.tree.set_translator(CommandTranslator())
        if self._only_looking or self._syncing:
            return
        # A rate-limited sync can take hours. It goes on behind, while the old commands work.
        self._syncing = asyncio.create_task(self._sync_commands())
        await asyncio.wait([self._syncing], timeout=_SYNC_PATIENCE)

    async def connect(self, *, reconnect: bool = True) -> None:
        recommended, _, limits = await outage.patiently(self.http.get_bot_gateway)
        self.shard_count = self._settings.shard_count or recommended
        self._logins_at_once = limits["max_concurrency"]
        shards = self.shard_ids or range(self.shard_count)
        gap = login_pacing.login_gap(discord.SessionStartLimits(**limits), len(shards))
        await login_pacing.keep_gap(self._games, f"login:{self.application_id}:{shards[0]}", gap)
        await super().connect(reconnect=reconnect)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self._settings.shard_ids:  # other processes have the other shards
            group = (shard_id or 0) % self._logins_at_once
            await login_pacing.take_turn(self._games, f"identify:{self.application_id}:{group}")
        else:
            await super().before_identify_hook(shard_id, initial=initial)

    async def on_ready(self) -> None:
        log.info("Ready as %s. Servers: %d.", self.user, len(self.guilds))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %d, %r. Servers: %d.", guild.id, guild.name, len(self.guilds))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Left server %d, %r. Servers: %d.", guild.id, guild.name, len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.on_interaction(interaction)

    async def stop_listening(self) -> None:
        """Take no more interactions. Those already taken can still be answered."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))

    async def close(self) -> None:
        if self._syncing:
            self._syncing.cancel()
        self.router.idle_boards.close()
        await super().close()

    async def _log_in_once(self, token: str) -> None:
        # Each try opens a session, and closing the one before closes its connector too.
        await self.http.close()
        self.http.connector = Connector()
        await super().login(token)

    async def _sync_commands(self) -> None:
        try:
            await outage.patiently(lambda: registering.sync(self.tree), _NOT_UPDATED)
        except (discord.DiscordException, *outage.FAILURES) as error:
            log.error(
                "%sThe next start tries again. %s", _NOT_UPDATED, " ".join(str(error).split())
            )


async def compare_commands(settings: Settings, games: Games) -> registering.CommandDifferences:
    """How Discord's commands differ from the bot's. It changes nothing, and spends no login."""
    with plain_errors():
        async with SpiderClient(settings, games, Metrics(), only_looking=True) as client:
            await client.login(settings.token or "")
            return await registering.compare(client.tree)
