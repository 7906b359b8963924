"""Reaching a player when their interaction's token no longer does."""

from dataclasses import replace
from typing import NamedTuple

import discord

from bot.chat.message import Message
from bot.chat.replies.rejections import DELETED, EDITED_TOO_OFTEN, UPLOAD_REFUSED
from bot.words import delivery

_LONGEST_TEXT = 2000


class Posted(NamedTuple):
    id: int
    private: bool
    """As Discord made it, which may not be as was asked."""
    original: bool
    """Whether the interaction's token knows it as `@original`."""
    here: bool = True
    """False if it went to the player's direct messages instead."""


def in_bot_dm(interaction: discord.Interaction) -> bool:
    return interaction.context.dm_channel


def bot_is_here(interaction: discord.Interaction) -> bool:
    """False where only a player's own install of the app brought it."""
    only_user = interaction.is_user_integration() and not interaction.is_guild_integration()
    return in_bot_dm(interaction) or not only_user


async def through_channel(
    interaction: discord.Interaction, message: Message, target: Posted | None
) -> Posted:
    """In the place of `target` if that can be edited, else as a new message of the bot's own."""
    try:
        if target:
            try:
                await edit_in_channel(interaction, message, target)
            except discord.HTTPException as error:
                if error.code not in (DELETED, EDITED_TOO_OFTEN):
                    raise
            else:
                return target
        sent = await _channel(interaction).send(**message.to_send())
    except discord.HTTPException as error:
        if not message.upload or error.code not in UPLOAD_REFUSED:
            raise
        return await through_channel(interaction, message.as_text(), target)
    return Posted(sent.id, private=False, original=False)


async def edit_in_channel(
    interaction: discord.Interaction, message: Message, target: Posted
) -> None:
    await _channel(interaction).get_partial_message(target.id).edit(**message.to_edit())


async def directly(interaction: discord.Interaction, message: Message) -> Posted:
    here = in_bot_dm(interaction)
    if not here:
        why = delivery.SENT_DIRECTLY(channel=f"<#{interaction.channel_id}>")
        text = f"{message.text}\n-# {why}"
        message = replace(message, text=text) if len(text) <= _LONGEST_TEXT else message
    sent = await interaction.user.send(**message.to_send())
    return Posted(sent.id, private=not here, original=False, here=here)


def _channel(interaction: discord.Interaction) -> discord.PartialMessageable:
    return interaction.client.get_partial_messageable(interaction.channel_id or 0)
