"""
Interactions' tokens, with which the bot can post where it is not a member.

They last 15 minutes and are kept in memory only. After a restart, the next interactions bring more.
"""

import time
from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import discord

from bot.chat.message import Message

_SECONDS = 15 * 60 - 10


class PostToken(NamedTuple):
    """It can edit one message."""

    followup: discord.Webhook
    message: int
    made_by: discord.Interaction | None = None
    """Set if the token knows the message only as `@original`."""

    async def edit(self, message: Message) -> None:
        if self.made_by:
            await self.made_by.edit_original_response(**message.to_edit())
        else:
            await self.followup.edit_message(self.message, **message.to_edit())


class Tokens:
    def __init__(self) -> None:
        self.posts: dict[int, PostToken] = {}
        """By contest. Whoever edits the posts drops those that have ended or expired."""
        self.noted = 0
        """Grows with each interaction."""
        self._latest: OrderedDict[tuple[int | None, int], tuple[float, discord.Webhook]]
        self._latest = OrderedDict()

    def note(self, interaction: discord.Interaction) -> None:
        """Once it has been answered, its token can send follow-ups in its channel."""
        now, latest = time.monotonic(), self._latest
        while latest and next(iter(latest.values()))[0] <= now:
            latest.popitem(last=False)
        key = interaction.channel_id, interaction.user.id
        latest[key] = now + _SECONDS, interaction.followup
        latest.move_to_end(key)
        self.noted += 1

    def followups(self, channel: int | None, players: Iterable[int]) -> list[discord.Webhook]:
        """Each player's latest in the channel, the newest first."""
        held = [self._latest[key] for one in players if (key := (channel, one)) in self._latest]
        held.sort(key=lambda one: one[0], reverse=True)
        return [followup for until, followup in held if until > time.monotonic()]

    def drop(self, followup: discord.Webhook) -> None:
        """Discord has refused it."""
        for key in [key for key, (_, held) in self._latest.items() if held is followup]:
            del self._latest[key]


_BY_CLIENT: WeakKeyDictionary[discord.Client, Tokens] = WeakKeyDictionary()


def tokens_of(client: discord.Client) -> Tokens:
    return _BY_CLIENT.get(client) or _BY_CLIENT.setdefault(client, Tokens())
