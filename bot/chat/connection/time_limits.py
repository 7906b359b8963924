"""How long a request to Discord may take.

Never cancel a call to discord.py, or put a time-out around one, unless the client is closing. A
request that is cancelled while it waits out a rate limit leaves that limit shut for good. So the
time limits are here, underneath discord.py, where they reach it as ordinary errors.
"""

import asyncio
import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass

import aiohttp
import discord
from aiohttp.connector import Connection

from bot.chat.replies.rejections import EDITED_TOO_OFTEN

ANSWER_SECONDS = 30.0
RETRIES_AFTER = 1.0
"""discord.py waits this long after a first 5xx, and three times as long after a second."""


@dataclass
class _Deadline:
    at: float
    next_retry_after: float = RETRIES_AFTER

    def allows(self, pause: float) -> bool:
        return asyncio.get_running_loop().time() + pause < self.at


_deadline: ContextVar[_Deadline | None] = ContextVar("deadline", default=None)


@contextlib.contextmanager
def answered_by(loop_time: float) -> Iterator[None]:
    """An interaction's request in this block fails, rather than wait beyond that time."""
    token = _deadline.set(_Deadline(loop_time))
    try:
        yield
    finally:
        _deadline.reset(token)


def time_limit(seconds: float) -> asyncio.Timeout:
    """For one wait on the network: until the deadline if there is one, or else for so long."""
    deadline = _deadline.get()
    return asyncio.timeout_at(deadline.at) if deadline else asyncio.timeout(seconds)


class PromptResponse(aiohttp.ClientResponse):
    """Raises an error where discord.py would wait for longer than a player can."""

    async def start(self, connection: Connection) -> aiohttp.ClientResponse:
        async with time_limit(ANSWER_SECONDS):
            await super().start(connection)
            # With the bot's own token, no player is waiting.
            if "Authorization" not in self.request_info.headers:
                await self._refuse_a_long_pause()
        return self

    async def _refuse_a_long_pause(self) -> None:
        deadline = _deadline.get()
        if self.status >= 500 and deadline:
            if not deadline.allows(deadline.next_retry_after):
                raise discord.DiscordServerError(self, await self.text())
            deadline.next_retry_after += 2 * RETRIES_AFTER
        elif self.status == 429:
            with contextlib.suppress(ValueError, aiohttp.ContentTypeError):
                body = await self.json()
                if not isinstance(body, dict):
                    return
                # discord.py takes 30046 for a rate limit, and would sleep on it.
                if body.get("code") == EDITED_TOO_OFTEN:
                    raise discord.HTTPException(self, body)
                pause = body.get("retry_after", 0)
                if deadline and not deadline.allows(pause):
                    # The deadline cuts this short. A deferral sent at once would meet the limit.
                    await asyncio.sleep(pause)
