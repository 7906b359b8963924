"""One interaction, as a feature's handler sees it: who is asking, and the ways to answer."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import panels
from bot.chat.board import board, shrunk
from bot.chat.controls import ActionRow
from bot.chat.message import Message
from bot.chat.refusing import refused_step
from bot.chat.reply import Reply
from bot.chat.shrinker import Shrinker
from bot.chat.sweeper import Shown, Sweeper
from bot.games.actions import Action, Target
from bot.games.errors import StorageError
from bot.games.service import Games
from bot.games.table import Table
from bot.model.players import Actor
from bot.words import together
from bot.words.languages import find, in_language
from render.language import speak

_LANGUAGE_SECONDS = 1.0


def actor_of(interaction: discord.Interaction) -> Actor:
    parent = getattr(interaction.channel, "parent_id", None)
    channels = tuple(channel for channel in (interaction.channel_id, parent) if channel)
    user = interaction.user
    granted = interaction.permissions
    moderator = interaction.guild_id is not None and (granted.manage_guild or granted.administrator)
    return Actor(
        user.id,
        user.display_name,
        interaction.guild_id,
        channels,
        interaction.id,
        moderator=moderator,
    )


async def chosen_language(games: Games, player: int) -> str:
    """Empty if the database is in trouble: whatever needs it will say what is wrong."""
    with suppress(StorageError, TimeoutError):
        async with asyncio.timeout(_LANGUAGE_SECONDS):
            return await games.profiles.language(player)
    return ""


class Visit:
    def __init__(
        self, interaction: discord.Interaction, games: Games, sweeper: Sweeper, shrinker: Shrinker
    ) -> None:
        self.shrinker = shrinker
        self.interaction, self.games, self.sweeper = interaction, games, sweeper
        self.actor = actor_of(interaction)
        self.reply = Reply(interaction, hurry=games.pace.far_behind)

    def speak(self, chosen: str) -> None:
        """From here on, use the player's chosen language or, with none, their Discord locale."""
        speak(find(chosen, self.interaction.locale.value).catalogue)

    async def learn_language(self) -> None:
        self.speak(await chosen_language(self.games, self.actor.id))

    async def tell(self, text: str, rows: Sequence[ActionRow] = ()) -> None:
        """Say something to the player alone."""
        await self.reply.post(Message(text, rows), private=True)

    async def put(self, message: Message, *, private: bool = True, in_place: bool = True) -> None:
        """Put a message in the place of the tapped one, or post it if there is none."""
        if not (in_place and self.reply.target and await self.reply.update(message)):
            await self.reply.post(message, private=private)

    async def play(self, action: Action, target: Target = None) -> None:
        """Take an action, and show the board that it leads to."""
        await self.show(await self.games.act(self.actor, action, target))

    async def show(
        self,
        table: Table,
        rows: Sequence[ActionRow] | None = None,
        note: str = "",
        *,
        selected: int | None = None,
        in_place: bool = True,
        takes_over: bool = False,
    ) -> None:
        """
        Show a board: in the place of the tapped one where it may be, else as a new message.

        `takes_over` says that the tapped message was not this round's board until now.
        """
        if table.company:
            rows, note, selected = None, "", None
            if table.stale and not table.over:
                if not table.company.just_acted:
                    await self.show(replace(table, stale=False))
                await self.tell(together.TOO_LATE())
                return
        self.shrinker.call_off(self.interaction, table.owner)
        # A shared table must read the same whoever tapped it last.
        locale = self.interaction.guild_locale if table.company else self.interaction.locale
        with in_language(table.preferences.language, locale.value if locale else None):
            message = board(table, self.actor.name, rows or panels.usual(table), note, selected)
            await self._post_board(table, message, in_place, takes_over)
        if table.refusal:
            await self.reply.post(refused_step(table, table.refusal, part_way=True), private=True)

    async def _post_board(
        self, table: Table, message: Message, in_place: bool, takes_over: bool
    ) -> None:
        tapped, over = self.reply.target, table.over
        async with self.sweeper.turn(self.interaction, table.owner) as drawn_at:
            posted = await self.reply.show(message, private=table.private, in_place=in_place)
            shown = Shown(posted, table.id, drawn_at, stays=over, owner=table.owner)
            if posted is not tapped or takes_over or (over and not table.stale):
                await self.sweeper.replace(self.interaction, shown)
            elif not over:
                self.sweeper.refresh(self.interaction, shown)
        if table.shrinks and posted.here and not (over or posted.private):
            self.shrinker.watch(
                self.interaction, table.owner, posted.id, shrunk(table, self.actor.name)
            )
