"""Answering one interaction inside Discord's three seconds, whatever Discord does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import TypeVar

import discord

from bot.chat.connection.time_limits import RETRIES_AFTER, answered_by
from bot.chat.message import Message
from bot.chat.replies import fallbacks, rejections
from bot.chat.replies.fallbacks import Posted, bot_is_here, in_bot_dm
from bot.chat.replies.rejections import ALREADY_ANSWERED, EXPIRED, UNDELIVERED, UploadBan, passing
from bot.words import delivery

log = logging.getLogger(__name__)
T = TypeVar("T")

DEFER_AFTER = 1.5
GIVE_UP_AFTER = 2.1
"""A first answer still under way by then, in a slow upload or a retry, makes way for a deferral."""


class _State(Enum):
    WAITING = auto()
    THINKING_IN_PRIVATE = auto()
    THINKING_IN_PUBLIC = auto()
    ANSWERED = auto()


_THINKING = {True: _State.THINKING_IN_PRIVATE, False: _State.THINKING_IN_PUBLIC}


class Reply:
    def __init__(self, interaction: discord.Interaction, *, hurry: bool = False) -> None:
        self._interaction = interaction
        self._state = _State.WAITING
        self._deferring: asyncio.Task[None] | None = None
        # Once a request has failed in passing, there is no telling whether it took effect.
        self._troubled = False
        # A first answer that Discord refuses may use up the only one that it allows.
        self._refused = self._used_up = False
        loop = asyncio.get_running_loop()
        self._now = loop.time
        self._deadline = loop.time() + GIVE_UP_AFTER
        self._timer = loop.call_later(0 if hurry else DEFER_AFTER, self._defer_meanwhile)
        tapped = interaction.message
        self.target = Posted(tapped.id, tapped.flags.ephemeral, original=True) if tapped else None
        """The message that `update` changes: the tapped one, or the last one posted."""

    async def post(self, message: Message, *, private: bool) -> Posted:
        """Send a new message: in private if it may not be public here."""
        try:
            self.target = await self._or_text(
                message, private, lambda form: self._post_anywhere(form, private)
            )
        except discord.HTTPException as error:
            no_room = error.code == rejections.NO_MORE_FOLLOW_UPS and self._state is _THINKING[True]
            if private or not (no_room or error.code in rejections.NOT_IN_PUBLIC):
                raise
            log.info("A public reply was refused (%s), so it is private.", error.code)
            return await self.post(message, private=True)
        return self.target

    async def update(self, message: Message) -> bool:
        """Change the target. False if it is gone or can no longer be edited."""
        target = self.target
        try:
            await self._or_text(message, bool(target and target.private), self._update)
        except discord.HTTPException as error:
            if self._used_up and error.code in EXPIRED:
                return False
            if error.code not in rejections.NOT_EDITABLE:
                raise
            log.info("A message cannot be edited (%s), so a new one follows.", error.code)
            return False
        return True

    async def show(self, board: Message, *, private: bool, in_place: bool) -> Posted:
        """Put a board in the target's place where it may be, else in a new message."""
        interaction = self._interaction
        target = self.target if in_place else None
        if target and private and not (target.private or in_bot_dm(interaction)):
            target = None
        try:
            if target and await self.update(board):
                return target
            # A board that was for one player's eyes does not go to the channel.
            hidden = self._used_up and bool(target and target.private)
            return await self.post(board, private=private or hidden)
        except discord.HTTPException as error:
            private = private or bool(target and target.private)
            if error.code not in EXPIRED or private or not bot_is_here(interaction):
                raise
            log.warning("An interaction expired (%s); its board goes to the channel.", error.code)
        return await fallbacks.through_channel(interaction, board, target)

    async def open(self, modal: discord.ui.Modal) -> None:
        """A modal can only be the first answer, so call this before waiting on anything."""
        await self._settle()
        modal.stop()  # so that discord.py does not keep it
        await self._interaction.response.send_modal(modal)
        self._state = _State.ANSWERED

    async def _or_text(
        self, message: Message, private: bool, send: Callable[[Message], Awaitable[T]]
    ) -> T:
        """Try the picture first: `app_permissions` does not tell whether it will be taken."""
        if not message.upload:
            return await send(message)
        ban = UploadBan(self._interaction, private=private)
        if not ban.holds():
            try:
                return await send(message)
            except discord.HTTPException as error:
                if error.code not in rejections.UPLOAD_REFUSED:
                    raise
                log.info("An upload was refused (%s), so it goes as text.", error.code)
                if error.code != rejections.TOO_LARGE:
                    ban.note()
        try:
            return await send(message.as_text())
        except discord.HTTPException as error:
            if error.code in rejections.UPLOAD_REFUSED and not self._used_up:
                ban.lift()  # it was not the picture
            raise

    async def _post_anywhere(self, message: Message, private: bool) -> Posted:
        interaction = self._interaction
        try:
            return await self._post(message, private)
        except discord.HTTPException as error:
            if not (self._used_up and error.code in EXPIRED):
                raise
        if private or not bot_is_here(interaction):
            return await fallbacks.directly(interaction, message)
        return await fallbacks.through_channel(interaction, message, None)

    async def _post(self, message: Message, private: bool) -> Posted:
        interaction = self._interaction
        await self._settle()
        if self._state is _State.WAITING:
            answer = interaction.response.send_message(**message.to_send(), ephemeral=private)
            if sent := await self._first(answer, private):
                made = sent.resource
                forced = isinstance(made, discord.Message) and made.flags.ephemeral
                private = private or forced or sent.is_ephemeral()
                return Posted(sent.message_id or 0, private, original=True)
        if self._state is _THINKING[private]:
            filled = await self._fill(message)
            self._state = _State.ANSWERED
            if filled:
                return Posted(filled.id, private or filled.flags.ephemeral, original=True)
        # Until the placeholder is filled, a follow-up would take its place and its privacy.
        placeholder = self._state is not _State.ANSWERED and await self._fill(
            Message(delivery.ONE_MOMENT())
        )
        later = await self._insist(
            lambda: interaction.followup.send(**message.to_send(), ephemeral=private, wait=True)
        )
        self._state = _State.ANSWERED
        if placeholder:
            with suppress(*UNDELIVERED):
                await self._insist(interaction.delete_original_response)
        return Posted(later.id, private or later.flags.ephemeral, original=False)

    async def _update(self, message: Message) -> None:
        interaction = self._interaction
        await self._settle()
        if self._state is _State.WAITING:
            answer = interaction.response.edit_message(**message.to_edit())
            if await self._first(answer, None):
                return
        target = self.target
        try:
            if target and not target.original:
                edit = interaction.followup.edit_message
                await self._insist(lambda: edit(target.id, **message.to_edit()))
            else:
                await self._edit_original(message)
        except discord.HTTPException as error:
            reachable = target and not target.private and bot_is_here(interaction)
            if not (self._used_up and error.code in EXPIRED and target and reachable):
                raise
            await fallbacks.edit_in_channel(interaction, message, target)

    async def _edit_original(self, message: Message) -> discord.Message:
        edit = self._interaction.edit_original_response
        return await self._insist(lambda: edit(**message.to_edit()))

    async def _fill(self, message: Message) -> discord.Message | None:
        """Put a message in the place of "thinking…". None if the player has dismissed that."""
        try:
            return await self._edit_original(message)
        except discord.HTTPException as error:
            if error.code != rejections.DELETED:
                raise
            return None

    async def _first(self, answer: Awaitable[T], private: bool | None) -> T | None:
        """Give the first answer, or defer and return None if it does not get through in time."""
        started = self._now()
        try:
            with answered_by(max(self._deadline, started + 0.5)):
                result = await answer
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if self._refused and code in (ALREADY_ANSWERED, rejections.UNKNOWN_INTERACTION):
                log.info("The refused answer was the only one allowed (%s); going round.", code)
                self._state, self._used_up = _State.ANSWERED, True
                return None
            if not (passing(error) or self._own_answer(error, started)):
                self._refused = code not in (ALREADY_ANSWERED, rejections.UNKNOWN_INTERACTION)
                raise
            self._note_trouble(error, "deferring")
            await self._defer(private)
            return None
        self._state = _State.ANSWERED
        return result

    def _defer_meanwhile(self) -> None:
        # Deferring a command fixes who sees its answer, which is not known yet.
        private = None if self._interaction.message else True
        self._deferring = asyncio.create_task(self._defer(private))

    async def _settle(self) -> None:
        """Call off the deferral, or let it finish if it has begun."""
        self._timer.cancel()
        deferring, self._deferring = self._deferring, None
        if deferring:
            await deferring

    async def _defer(self, private: bool | None) -> None:
        """Promise a new message or, with `private` None, a change to the tapped one."""
        started, defer = self._now(), self._interaction.response.defer
        try:
            await self._insist(lambda: defer(thinking=private is not None, ephemeral=bool(private)))
        except discord.HTTPException as error:
            if not self._own_answer(error, started):
                raise
        self._state = _State.ANSWERED if private is None else _THINKING[private]

    async def _insist(self, send: Callable[[], Awaitable[T]]) -> T:
        """Try up to three times: the second at once, as a dropped connection needs no pause."""
        for pause in (0, RETRIES_AFTER):
            try:
                return await send()
            except UNDELIVERED as error:
                if not passing(error):
                    raise
                self._note_trouble(error, "trying again")
            await asyncio.sleep(pause)
        return await send()

    def _own_answer(self, error: Exception, started: float) -> bool:
        """Whether "already answered" can mean an earlier try of ours, not a second process."""
        repeated = self._troubled or self._refused or self._now() - started >= RETRIES_AFTER
        return repeated and getattr(error, "code", None) == ALREADY_ANSWERED

    def _note_trouble(self, error: Exception, remedy: str) -> None:
        if not self._troubled:
            cause = getattr(error, "status", None) or type(error).__name__
            log.warning("An answer is slow to reach Discord (%s); %s.", cause, remedy)
        self._troubled = True
