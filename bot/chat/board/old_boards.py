"""Keeps one unfinished board for a player in a channel: the one that was drawn last."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import discord

from bot.chat.replies.fallbacks import Posted, bot_is_here
from bot.chat.replies.rejections import UNDELIVERED
from bot.games.errors import StorageError
from bot.games.players.profiles import Profiles

log = logging.getLogger(__name__)

TURN_SECONDS = 3.0
"""How long a board waits for the one before it. An upload that hangs must not hold up /board."""

_TOKEN_SECONDS = 14.5 * 60
_MOST_TOKENS = 5_000
"""More players than one process serves at once. Past it, a private board is left standing."""


class Shown(NamedTuple):
    posted: Posted
    round: int
    drawn_at: float
    stays: bool
    """The board of a round that is over is never removed."""
    owner: int
    """0 for the channel's shared table."""


class _Handle(NamedTuple):
    """A private board, or one under a user install, can be reached only with its token."""

    shown: Shown
    token: str


class OldBoards:
    def __init__(self, profiles: Profiles) -> None:
        self._profiles = profiles
        self._handles: OrderedDict[tuple[int, int], _Handle] = OrderedDict()
        self._last_in_line: dict[tuple[int, int], asyncio.Event] = {}

    @asynccontextmanager
    async def turn(self, interaction: discord.Interaction, owner: int) -> AsyncIterator[float]:
        """Send a player's boards in the order they were drawn. Gives this one's `drawn_at`."""
        key, drawn_at = _key(interaction, owner), time.monotonic()
        before = self._last_in_line.get(key)
        sent = self._last_in_line[key] = asyncio.Event()
        try:
            if before:
                with suppress(TimeoutError):
                    await asyncio.wait_for(before.wait(), TURN_SECONDS)
            yield drawn_at
        finally:
            sent.set()
            if self._last_in_line.get(key) is sent:
                del self._last_in_line[key]

    def refresh(self, interaction: discord.Interaction, new: Shown) -> None:
        """A tap on the board gives a newer token for it."""
        old = self._handles.get(_key(interaction, new.owner))
        if old and old.shown.drawn_at > new.drawn_at:
            return
        if not old or old.shown.stays or old.shown.posted.id == new.posted.id:
            self._keep(interaction, new)

    async def replace(self, interaction: discord.Interaction, new: Shown) -> None:
        """Remove the board before this one."""
        if not new.posted.here:
            return
        old = self._handles.get(_key(interaction, new.owner))
        if old and old.shown.posted.id == new.posted.id:
            old = None
        if old and old.shown.drawn_at > new.drawn_at:  # its upload was overtaken
            if not new.stays:
                await _delete_with_token(interaction, _Handle(new, interaction.token))
            return
        if old and old.shown.stays:
            old = None
        if old and new.stays and old.shown.round != new.round:
            return  # the player has gone on to another round
        self._keep(interaction, new)
        stored = await self._swap_stored(interaction, new)
        if old and await _delete_with_token(interaction, old) and stored == old.shown.posted.id:
            return
        if stored and bot_is_here(interaction):
            channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
            try:
                await channel.get_partial_message(stored).delete()
            except UNDELIVERED as error:
                log.debug("An old board stays: %s", error)

    def forget(self, player: int) -> None:
        for key in [key for key in self._handles if key[0] == player]:
            del self._handles[key]

    async def _swap_stored(self, interaction: discord.Interaction, new: Shown) -> int | None:
        """Note the new board for after a restart. Returns a noted one that should now go."""
        if new.owner != interaction.user.id:
            return None
        key = _key(interaction, new.owner)
        lasting = None if new.stays or new.posted.private else new.posted.id
        try:
            stored = await self._profiles.swap_board(*key, lasting)
        except StorageError as error:
            log.warning("%s", error)
            return None
        if stored is None or stored == new.posted.id:
            return None
        # A later board may have been noted first, and that one stays. Ids grow with time.
        latest = self._handles.get(key)
        overtaken = latest and stored == latest.shown.posted.id
        return None if overtaken or stored > max(interaction.id, new.posted.id) else stored

    def _keep(self, interaction: discord.Interaction, shown: Shown) -> None:
        handles, key = self._handles, _key(interaction, shown.owner)
        handles[key] = _Handle(shown, interaction.token)
        handles.move_to_end(key)
        while handles and (len(handles) > _MOST_TOKENS or _expired(next(iter(handles.values())))):
            handles.popitem(last=False)


def _key(interaction: discord.Interaction, owner: int) -> tuple[int, int]:
    return owner, interaction.channel_id or 0


def _expired(handle: _Handle) -> bool:
    return time.monotonic() - handle.shown.drawn_at > _TOKEN_SECONDS


async def _delete_with_token(interaction: discord.Interaction, handle: _Handle) -> bool:
    if _expired(handle):
        return False
    app, client = interaction.application_id, interaction.client
    webhook = discord.Webhook.partial(app, handle.token, client=client)
    try:
        await webhook.delete_message(handle.shown.posted.id)
    except UNDELIVERED as error:
        log.debug("An old board's token did not remove it: %s", error)
        return False
    return True
