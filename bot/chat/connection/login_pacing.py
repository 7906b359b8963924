"""Spacing out logins to the gateway, across restarts and across processes."""

import asyncio
import contextlib
import logging
import secrets
import time

import discord

from bot.games.errors import StorageError
from bot.games.service import Games

log = logging.getLogger(__name__)

SECONDS_A_LOGIN = 5.0
"""Discord takes one login in this time from each of `max_concurrency` groups of shards."""

_MARGIN, _RECENT = 0.5, 30  # seconds
_DAY = 86_400


def login_gap(limits: discord.SessionStartLimits, shards: int) -> float:
    """The seconds to leave between two starts, each of which spends a login for each shard.

    Discord resets the token of a bot that spends all of a day's logins, as a crash loop would.
    Its own count is used, since that covers every process and survives a wiped disk. The first
    quarter is free; the rest, less a reserve, is spread over the time until the count resets.
    """
    if limits.remaining - shards >= limits.total * 3 / 4:
        return 0
    spare = limits.remaining - limits.total / 20
    starts_left = max(1, spare // shards)
    return max(limits.reset_after / 1000 / starts_left, _DAY * shards / limits.total)


async def keep_gap(games: Games, key: str, gap: float) -> None:
    """Wait until `gap` seconds have passed since the last start, and note this one."""
    last = None
    with contextlib.suppress(StorageError):
        last = await games.recall(key) if gap else None
    wait = gap - max(0, time.time() - float(last)) if last else gap
    if wait > 0:
        log.warning(
            "The bot has started very often today, and Discord limits logins. "
            "Waiting %.0f s before connecting.",
            wait,
        )
        await asyncio.sleep(wait)
    with contextlib.suppress(StorageError):
        await games.remember(key, str(time.time()))


async def take_turn(games: Games, key: str) -> None:
    """Wait until no process on this database has logged in under `key` for five seconds.

    Of those that wait for the same claim, only one can replace it with its own.
    """
    try:
        while True:
            last = await games.recall(key)
            # A claim may be saved long after its time, so a recent one gets a whole turn from now.
            if last and abs(time.time() - float(last.split()[0])) < _RECENT:
                await asyncio.sleep(SECONDS_A_LOGIN + _MARGIN)
            if await games.revise(key, last, f"{time.time()} {secrets.token_hex(4)}"):
                return
    except StorageError:
        await asyncio.sleep(SECONDS_A_LOGIN)
