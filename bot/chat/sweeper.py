"""Removes a player's last unfinished board when they get a new one, so channels do not fill up."""

import logging
import time
from collections import OrderedDict
from typing import NamedTuple

import discord
from discord.webhook.async_ import async_context

from bot.chat.reply import UNDELIVERED, Posted
from bot.games.errors import StorageError
from bot.games.profiles import Profiles

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14.5 * 60
_MOST_TOKENS = 5_000
"""More players than one process serves at once. Past it, a private board is left standing."""


class _Handle(NamedTuple):
    """A private board, or one under a user install, can be reached only with its token."""

    posted: Posted
    token: str
    drawn_at: float


class Sweeper:
    def __init__(self, profiles: Profiles) -> None:
        self._profiles = profiles
        self._handles: OrderedDict[tuple[int, int], _Handle] = OrderedDict()

    def refresh(self, interaction: discord.Interaction, posted: Posted) -> None:
        """A tap on the board gives a newer token for it."""
        key = (interaction.user.id, interaction.channel_id or 0)
        if key not in self._handles or self._handles[key].posted.id == posted.id:
            self._keep(key, _Handle(posted, interaction.token, time.monotonic()))

    async def replace(
        self, interaction: discord.Interaction, posted: Posted, drawn_at: float, *, stays: bool
    ) -> None:
        """Remove the board before this one. One that `stays` is never removed in its turn."""
        key = (interaction.user.id, interaction.channel_id or 0)
        new, old = _Handle(posted, interaction.token, drawn_at), self._handles.get(key)
        if old and old.drawn_at > drawn_at and old.posted.id != posted.id and not stays:
            await _delete_with_token(interaction, new)  # its upload was overtaken
            return
        self._handles.pop(key, None)
        if not stays:
            self._keep(key, new)
        try:
            lasting = None if stays or posted.private else posted.id
            stored = await self._profiles.swap_board(*key, lasting)
        except StorageError as error:
            log.warning("%s", error)
            stored = None
        done = {None, posted.id}
        if old and old.posted.id not in done and await _delete_with_token(interaction, old):
            done.add(old.posted.id)
        # Ids grow with time. A later action may have noted its board first, and that one stays.
        if stored and stored not in done and stored < interaction.id and bot_is_here(interaction):
            channel = interaction.client.get_partial_messageable(key[1])
            try:
                await channel.get_partial_message(stored).delete()
            except UNDELIVERED as error:
                log.debug("An old board stays: %s", error)

    def forget(self, player: int) -> None:
        for key in [key for key in self._handles if key[0] == player]:
            del self._handles[key]

    def _keep(self, key: tuple[int, int], handle: _Handle) -> None:
        handles = self._handles
        handles[key] = handle
        handles.move_to_end(key)
        while handles and (len(handles) > _MOST_TOKENS or _expired(next(iter(handles.values())))):
            handles.popitem(last=False)


def in_bot_dm(interaction: discord.Interaction) -> bool:
    return interaction.context.dm_channel


def bot_is_here(interaction: discord.Interaction) -> bool:
    """False where only a player's own install of the app brought it."""
    only_user = interaction.is_user_integration() and not interaction.is_guild_integration()
    return in_bot_dm(interaction) or not only_user


def _expired(handle: _Handle) -> bool:
    return time.monotonic() - handle.drawn_at > _TOKEN_SECONDS


async def _delete_with_token(interaction: discord.Interaction, handle: _Handle) -> bool:
    if _expired(handle):
        return False
    # The public calls for these need the old Interaction, which is too large to keep for all.
    adapter, app, session = (
        async_context.get(),
        interaction.application_id,
        interaction.followup.session,
    )
    try:
        if handle.posted.original:
            await adapter.delete_original_interaction_response(app, handle.token, session=session)
        else:
            await adapter.delete_webhook_message(
                app, handle.token, handle.posted.id, session=session
            )
    except UNDELIVERED as error:
        log.debug("An old board's token did not remove it: %s", error)
        return False
    return True
