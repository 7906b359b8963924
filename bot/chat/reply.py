"""Answering one interaction inside Discord's three seconds, whatever Discord does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import NamedTuple, TypeVar

import aiohttp
import discord

from bot.chat.message import Message

log = logging.getLogger(__name__)
T = TypeVar("T")

DEFER_AFTER = 1.5
GIVE_UP_AFTER = 2.1
"""A first answer still under way by then, in a slow upload or a retry, makes way for a deferral."""

RETRIES_AFTER = 1.0

ALREADY_ANSWERED = 40060
EXPIRED = (10062, 10015, 50027, 40094)
UNREACHABLE = (aiohttp.ClientError, OSError)
_UPLOAD_REFUSED = (50013, 400001, 40005)
_NOT_IN_PUBLIC = (50001, 50013, 50083, 200000)
_NOT_EDITABLE = (10008, 30046, *_NOT_IN_PUBLIC)


class Posted(NamedTuple):
    id: int
    private: bool
    original: bool
    """Whether the interaction's token knows it as `@original`."""


class _State(Enum):
    WAITING = auto()
    THINKING_IN_PRIVATE = auto()
    THINKING_IN_PUBLIC = auto()
    ANSWERED = auto()


class Reply:
    def __init__(self, interaction: discord.Interaction, *, hurry: bool = False) -> None:
        self._interaction = interaction
        self._state = _State.WAITING
        self._deferring: asyncio.Task[None] | None = None
        loop = asyncio.get_running_loop()
        self._deadline = loop.time() + GIVE_UP_AFTER
        self._timer = loop.call_later(0 if hurry else DEFER_AFTER, self._defer_meanwhile)
        tapped = interaction.message
        self.target = tapped and Posted(tapped.id, tapped.flags.ephemeral, original=True)
        """The message that `update` changes: the tapped one, or the last one posted."""

    async def post(self, message: Message, *, private: bool) -> Posted:
        """Send a new message: in private if it may not be public here."""
        try:
            self.target = await _or_text(message, lambda form: self._post(form, private))
        except discord.HTTPException as error:
            if private or error.code not in _NOT_IN_PUBLIC:
                raise
            log.info("A public reply was refused (%s), so it is private.", error.code)
            return await self.post(message, private=True)
        return self.target

    async def update(self, message: Message) -> bool:
        """Change the target. False if it is gone or can no longer be edited."""
        try:
            await _or_text(message, self._update)
        except discord.HTTPException as error:
            if error.code not in _NOT_EDITABLE:
                raise
            log.info("A message cannot be edited (%s), so a new one follows.", error.code)
            return False
        return True

    async def open(self, modal: discord.ui.Modal) -> None:
        """A modal can only be the first answer, so call this before waiting on anything."""
        await self.settle()
        modal.stop()  # so that discord.py does not keep it
        await self._interaction.response.send_modal(modal)
        self._state = _State.ANSWERED

    async def settle(self) -> None:
        """Call off the deferral, or let it finish if it has begun."""
        self._timer.cancel()
        deferring, self._deferring = self._deferring, None
        if deferring:
            await deferring

    def _defer_meanwhile(self) -> None:
        # Deferring a command fixes who sees its answer, which is not known yet.
        private = None if self._interaction.message else True
        self._deferring = asyncio.create_task(self._defer(private))

    async def _defer(self, private: bool | None, *, racing: bool = False) -> None:
        """Promise a new message or, with `private` None, a change to the tapped one."""
        try:
            await self._interaction.response.defer(
                thinking=private is not None, ephemeral=bool(private)
            )
        except discord.HTTPException as error:
            if not racing or error.code != ALREADY_ANSWERED:
                raise
        if private is None:
            self._state = _State.ANSWERED
        else:
            self._state = _State.THINKING_IN_PRIVATE if private else _State.THINKING_IN_PUBLIC

    async def _first(self, answer: Awaitable[T], private: bool | None) -> T | None:
        """Give the first answer, or defer and return None if it does not get through in time."""
        try:
            async with asyncio.timeout_at(
                max(self._deadline, asyncio.get_running_loop().time() + 0.5)
            ):
                result = await answer
        except (discord.DiscordServerError, *UNREACHABLE) as error:
            log.warning("An answer is slow to reach Discord (%s); deferring.", type(error).__name__)
            await self._defer(private, racing=True)
            return None
        self._state = _State.ANSWERED
        return result

    async def _post(self, message: Message, private: bool) -> Posted:
        interaction = self._interaction
        await self.settle()
        if self._state is _State.WAITING:
            answer = interaction.response.send_message(**message.to_send(), ephemeral=private)
            if sent := await self._first(answer, private):
                return Posted(sent.message_id or 0, private or sent.is_ephemeral(), original=True)
        if self._state is (_State.THINKING_IN_PRIVATE if private else _State.THINKING_IN_PUBLIC):
            filled = await interaction.edit_original_response(**message.to_edit())
            self._state = _State.ANSWERED
            return Posted(filled.id, private or filled.flags.ephemeral, original=True)
        if self._state is not _State.ANSWERED:
            # Until the placeholder is filled, a follow-up would take its place and its privacy.
            await interaction.edit_original_response(content="One moment…")
            await interaction.delete_original_response()
            self._state = _State.ANSWERED
        later = await interaction.followup.send(**message.to_send(), ephemeral=private, wait=True)
        return Posted(later.id, private or later.flags.ephemeral, original=False)

    async def _update(self, message: Message) -> None:
        interaction = self._interaction
        await self.settle()
        if self._state is _State.WAITING:
            answer = interaction.response.edit_message(**message.to_edit())
            if await self._first(answer, None) is not None:
                return
        if self.target and not self.target.original:
            await interaction.followup.edit_message(self.target.id, **message.to_edit())
        else:
            await interaction.edit_original_response(**message.to_edit())


async def _or_text(message: Message, send: Callable[[Message], Awaitable[T]]) -> T:
    """Try the picture first: `app_permissions` does not tell whether it will be taken."""
    try:
        return await send(message)
    except discord.HTTPException as error:
        if not (message.upload and message.in_words) or error.code not in _UPLOAD_REFUSED:
            raise
        log.info("An upload was refused (%s), so it goes as text.", error.code)
        return await send(message.as_text())
