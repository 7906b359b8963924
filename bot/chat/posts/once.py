"""Sending a message to a channel once, though the process that began to send it may have died."""

import logging
from datetime import timedelta

import discord

from bot.chat.message import Message
from bot.chat.replies.rejections import passing
from bot.games.service import Games
from bot.screens.controls import Control
from bot.screens.races import own_review

log = logging.getLogger(__name__)

_LONGER_THAN_ANY_DAY = timedelta(days=2)


async def announce(
    client: discord.Client, games: Games, contest: int, channel: int, post: int, closing: Message
) -> bool:
    """Send a contest's closing message, unless that was done. False if the bot may not."""
    place = client.get_partial_messageable(channel)
    first = await games.challenges.begin_announcing(contest)
    try:
        if first or await surely_unsent(client, place, own_review(contest).control, post):
            await place.send(**closing.to_send(), nonce=f"close-{contest:x}")
    except discord.HTTPException as error:
        if passing(error):
            raise
        log.info("A contest's close cannot be posted in its channel (%s).", error.code)
        if first:
            await games.challenges.not_announced(contest)
        return False
    return True


async def surely_unsent(
    client: discord.Client, channel: discord.PartialMessageable, marker: Control, anchor: int
) -> bool:
    """A nonce lasts only minutes, so the channel is read back to `anchor` for the marker."""
    newest = None
    async for message in channel.history(limit=None):
        newest = newest or message
        too_old = newest.created_at - message.created_at > _LONGER_THAN_ANY_DAY
        if message.id <= anchor or too_old:
            return True
        if message.author == client.user and str(marker) in _custom_ids(message):
            return False
    if newest or await _nothing_since(client, channel, anchor):
        return True
    log.warning("Channel %d may have had a post already, so it gets none.", channel.id)
    return False


async def _nothing_since(
    client: discord.Client, channel: discord.PartialMessageable, anchor: int
) -> bool:
    """Without leave to read a channel's history, the bot is told that it has none."""
    last = getattr(await client.fetch_channel(channel.id), "last_message_id", None)
    if last is None or last <= anchor:
        return True
    try:
        await channel.fetch_message(last)
    except discord.NotFound:
        return True  # the bot may read, and the channel has been emptied
    except discord.Forbidden:
        pass
    return False


def _custom_ids(message: discord.Message) -> list[str | None]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [part.custom_id for row in rows for part in row.children]
