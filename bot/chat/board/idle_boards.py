"""Where moderators ask for it, an idle public board shrinks to one line."""

import asyncio
import logging

import discord

from bot.chat.message import Message
from bot.chat.replies.rejections import UNDELIVERED

log = logging.getLogger(__name__)

IDLE_SECONDS = 10 * 60
"""Inside the 15 minutes for which the board's token lasts, so it needs no permission."""


class IdleBoards:
    """Tokens are kept in memory only, so a board that is idle across a restart stays as it is."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[int, int], asyncio.TimerHandle] = {}
        self._editing: set[asyncio.Task[None]] = set()

    def call_off(self, interaction: discord.Interaction, owner: int) -> None:
        """An edit that has begun is left to finish: see `link.time_limits`."""
        if waiting := self._waiting.pop((owner, interaction.channel_id or 0), None):
            waiting.cancel()

    def watch(
        self, interaction: discord.Interaction, owner: int, board: int, line: Message
    ) -> None:
        self.call_off(interaction, owner)
        key = owner, interaction.channel_id or 0
        app, client = interaction.application_id, interaction.client
        webhook = discord.Webhook.partial(app, interaction.token, client=client)

        def begin() -> None:
            del self._waiting[key]
            editing = asyncio.create_task(_shrink(webhook, board, line))
            self._editing.add(editing)
            editing.add_done_callback(self._editing.discard)

        self._waiting[key] = asyncio.get_running_loop().call_later(IDLE_SECONDS, begin)

    def close(self) -> None:
        for waiting in self._waiting.values():
            waiting.cancel()
        self._waiting.clear()
        for editing in self._editing:
            editing.cancel()


async def _shrink(webhook: discord.Webhook, board: int, line: Message) -> None:
    try:
        await webhook.edit_message(board, **line.to_edit())
    except UNDELIVERED as error:
        log.debug("An idle board stays as it is: %s", error)
