"""One interaction, as the code that answers it sees it: who is asking, and the ways to answer."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.board.idle_boards import IdleBoards
from bot.chat.board.message import board, shrunk
from bot.chat.board.old_boards import OldBoards, Shown
from bot.chat.board.rows import usual_rows
from bot.chat.message import ActionRow, Message, drawn
from bot.chat.replies.refusals import refusal, refused_step
from bot.chat.replies.rejections import UNDELIVERED
from bot.chat.replies.reply import Reply
from bot.games.errors import StorageError
from bot.games.round.table import Table
from bot.games.service import Games
from bot.model.players import Actor
from bot.screens.context import Context
from bot.screens.controls import Control, Verb
from bot.screens.screen import Figures, Picture, Screen
from bot.words import together
from bot.words.languages import in_language
from bot.words.reasons import say
from engine.errors import SpiderError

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


class ChatContext(Context):
    def __init__(
        self,
        interaction: discord.Interaction,
        games: Games,
        old_boards: OldBoards,
        idle_boards: IdleBoards,
    ) -> None:
        self.idle_boards = idle_boards
        self.interaction, self.games, self.old_boards = interaction, games, old_boards
        self.actor = actor_of(interaction)
        self.reply = Reply(interaction, hurry=games.pace.far_behind)
        self.locale = interaction.locale.value
        self._waiting_at: Table | None = None

    async def learn_language(self) -> None:
        self.speak(await chosen_language(self.games, self.actor.id))

    async def erase(self) -> None:
        await super().erase()
        self.old_boards.forget(self.actor.id)

    async def show(self, screen: Screen, *, in_place: bool = True, private: bool = True) -> None:
        pictured = any(isinstance(part, Picture | Figures) for part in screen.parts)
        text_only = pictured and (await self.games.profiles.get(self.actor)).preferences.text_board
        in_place |= await self.stop_waiting()
        if screen.board and screen.board.again.verb in (Verb.ATTEMPT, Verb.SECOND_TRY):
            await self.games.playing.note_puzzle(self.actor, str(screen.board.again))
        await self.put(drawn(screen, text_only=text_only), private=private, in_place=in_place)

    async def puzzle_in_sight(self) -> Control | None:
        """What shows the puzzle or second try again, if that is what the player last saw here."""
        again = await self.games.playing.puzzle_in_sight(self.actor)
        return None if again is None else Control.parse(again, ())

    async def put(self, message: Message, *, private: bool = True, in_place: bool = True) -> None:
        """Put a message in the place of the tapped one, or post it if there is none."""
        if not (in_place and self.reply.target and await self.reply.update(message)):
            await self.reply.post(message, private=private)

    async def refuse(self, error: SpiderError) -> None:
        await self.put(refusal(error, self.actor.id), in_place=await self.stop_waiting())

    async def show_waiting(self, table: Table) -> None:
        """A finished round's board stays as it is, so its notice is a message of its own."""
        if table.over:
            await self.tell(" ".join(map(say, table.news.notices)))
        else:
            await self.show_table(table, takes_over=True)
        self._waiting_at = table

    async def stop_waiting(self) -> bool:
        """
        However a search ended, no board may go on saying that it runs.

        Returns whether the last message is a notice, whose place the answer should take.
        """
        waiting, self._waiting_at = self._waiting_at, None
        if waiting is None or waiting.over:
            return waiting is not None
        table = waiting.with_news(notices=())
        with suppress(SpiderError, StorageError):
            table = await self.games.look(self.actor, waiting.id)
        with suppress(*UNDELIVERED):
            await self.show_table(table)
        return False

    async def show_table(
        self,
        table: Table,
        question: Screen | None = None,
        *,
        in_place: bool = True,
        takes_over: bool = False,
    ) -> None:
        asked = drawn(replace(question, title="")) if question else Message("")
        await self.show_board(
            table, asked.rows, asked.text, in_place=in_place, takes_over=takes_over
        )

    async def show_board(
        self,
        table: Table,
        rows: Sequence[ActionRow] | None = None,
        note: str = "",
        *,
        selected: int | None = None,
        in_place: bool = True,
        takes_over: bool = False,
    ) -> None:
        """In the place of the tapped board where it may be, else as a new message."""
        self._waiting_at = None
        if table.company:
            rows, note, selected = None, "", None
            if table.news.stale and not table.over:
                if not table.company.just_acted:
                    await self.show_board(table.with_news(stale=False))
                await self.tell(together.TOO_LATE())
                return
        self.idle_boards.call_off(self.interaction, table.owner)
        # A shared table must read the same whoever tapped it last.
        locale = self.interaction.guild_locale if table.company else self.interaction.locale
        with in_language(table.preferences.language, locale.value if locale else None):
            rows = rows or usual_rows(table, served=self.games.browsing.address is not None)
            message = board(table, self.actor.name, rows, note, selected)
            await self._post_board(table, message, in_place, takes_over)
        if table.news.refusal:
            await self.reply.post(
                refused_step(table, table.news.refusal, part_way=True), private=True
            )

    async def _post_board(
        self, table: Table, message: Message, in_place: bool, takes_over: bool
    ) -> None:
        tapped, over = self.reply.target, table.over
        async with self.old_boards.turn(self.interaction, table.owner) as drawn_at:
            posted = await self.reply.show(message, private=table.private, in_place=in_place)
            shown = Shown(posted, table.id, drawn_at, stays=over, owner=table.owner)
            if posted is not tapped or takes_over or (over and not table.news.stale):
                await self.old_boards.replace(self.interaction, shown)
            elif not over:
                self.old_boards.refresh(self.interaction, shown)
        if table.shrinks and posted.here and not (over or posted.private):
            self.idle_boards.watch(
                self.interaction, table.owner, posted.id, shrunk(table, self.actor.name)
            )
