"""Takes every interaction to its handler, and every failure to one answer and one log line."""

import asyncio
import functools
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands

from bot.chat.board.idle_boards import IdleBoards
from bot.chat.board.old_boards import OldBoards
from bot.chat.commands import COMMANDS, TAPS
from bot.chat.commands.moderation import tell_fault
from bot.chat.commands.slash import Commands, Completer, Slash
from bot.chat.context import ChatContext, actor_of, chosen_language
from bot.chat.posts.tokens import tokens_of
from bot.chat.replies.rejections import ALREADY_ANSWERED, UNDELIVERED
from bot.games.codes import Refusal
from bot.games.errors import BusyError, StorageError, refused
from bot.games.service import Games
from bot.host.metrics import Metrics
from bot.model.players import Actor
from bot.screens.controls import Control, Verb
from bot.words import commands, refusals
from bot.words.languages import in_language
from engine.errors import SpiderError
from render.text import fitted

log = logging.getLogger(__name__)

_COMPLETE_SECONDS = 2.0


class Router:
    def __init__(self, games: Games, metrics: Metrics) -> None:
        self._games, self._metrics = games, metrics
        self._old_boards = OldBoards(games.profiles)
        self.idle_boards = IdleBoards()
        self._running: set[asyncio.Task[Any] | None] = set()

    def register(self, tree: app_commands.CommandTree[Any]) -> None:
        groups: dict[str, app_commands.Group] = {}
        for group in COMMANDS:
            made = [self._command(group, slash) for slash in group.slashes]
            parent: app_commands.CommandTree[Any] | app_commands.Group = tree
            if group.moderators in groups:
                parent = groups[group.moderators]
            elif group.moderators:
                parent = groups[group.moderators] = app_commands.Group(
                    name=group.moderators,
                    description=commands.MODERATE.english,
                    # Whatever is left unset here, discord.py takes from the tree.
                    allowed_contexts=app_commands.AppCommandContext(
                        guild=True, dm_channel=False, private_channel=False
                    ),
                    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
                    default_permissions=discord.Permissions(manage_guild=True),
                )
                tree.add_command(parent)
            for command in made:
                parent.add_command(command)
        tree.error(self._on_command_error)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons, menus and modals. Slash commands come through the command tree."""
        data = cast("dict[str, Any]", interaction.data or {})
        if "custom_id" not in data:
            return
        verb = data["custom_id"].partition(":")[0]

        async def tap(context: ChatContext) -> None:
            await TAPS.answer(context, Control.parse(data["custom_id"], data.get("values", ())))

        await self._serve(interaction, f"tap {verb}" if verb in TAPS else "tap", tap)

    async def drain(self, seconds: float) -> None:
        """Wait for the actions in flight."""
        await asyncio.sleep(0)  # those just dispatched have yet to start
        if running := [task for task in self._running if task]:
            await asyncio.wait(running, timeout=seconds)

    def _command(self, group: Commands, slash: Slash) -> app_commands.Command[Any, ..., None]:
        # discord.py reads the options from the handler's signature, which `wraps` passes on.
        @functools.wraps(slash.handler)
        async def callback(interaction: discord.Interaction, **options: Any) -> None:
            async def run(context: ChatContext) -> None:
                if group.moderators:
                    context.check_moderator()
                await slash.handler(context, **options)
                if context.actor.moderator:
                    await tell_fault(context)

            await self._serve(interaction, f"/{slash.name}", run)

        command: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=slash.name, description=slash.description, callback=callback
        )
        for option, completer in slash.complete.items():
            command.autocomplete(option)(self._completion(group, completer))
        return command

    def _completion(self, group: Commands, completer: Completer) -> Any:
        async def complete(
            interaction: discord.Interaction, typed: str
        ) -> list[app_commands.Choice[str]]:
            async def suggest() -> Sequence[tuple[str, str]]:
                if group.moderators and not actor_of(interaction).moderator:
                    return []
                await self._greet(actor_of(interaction))
                chosen = await chosen_language(self._games, interaction.user.id)
                with in_language(chosen, interaction.locale.value):
                    return await completer(self._games, actor_of(interaction), typed)

            try:
                async with asyncio.timeout(_COMPLETE_SECONDS):
                    found = await self._games.pace.run(interaction.user.id, suggest)
            except (SpiderError, StorageError, TimeoutError):
                found = []  # the command itself will say why
            choices = [app_commands.Choice(name=fitted(name, 100), value=to) for name, to in found]
            try:
                await interaction.response.autocomplete(choices)
            except UNDELIVERED as error:
                log.info("Suggestions did not reach Discord: %s", _one_line(error))
                # On any other way out, discord.py sends them again and logs a traceback.
                raise asyncio.CancelledError from None
            return choices

        return complete

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """A command that never reached its handler, as when a client's list is out of date."""
        log.warning("A slash command could not be read: %s", type(error).__name__)

        async def refuse(context: ChatContext) -> None:
            raise refused(Refusal.COMMAND_CHANGED)

        if interaction.type is discord.InteractionType.application_command:
            await self._serve(interaction, "/unknown", refuse)

    async def _serve(
        self,
        interaction: discord.Interaction,
        kind: str,
        handle: Callable[[ChatContext], Awaitable[None]],
    ) -> None:
        started, task = time.monotonic(), asyncio.current_task()
        self._running.add(task)
        context = ChatContext(interaction, self._games, self._old_boards, self.idle_boards)
        try:
            with in_language(interaction.locale.value):
                await self._answer(context, kind, handle)
        finally:
            self._running.discard(task)
            if interaction.response.is_done():
                tokens_of(interaction.client).note(interaction)
            self._metrics.answered(kind, time.monotonic() - started)

    async def _answer(
        self, context: ChatContext, kind: str, handle: Callable[[ChatContext], Awaitable[None]]
    ) -> None:
        # A modal must be the first answer, so it can wait neither its turn nor for the database.
        modal = kind == f"tap {Verb.TYPE}"

        async def act() -> None:
            if not modal:
                await self._greet(context.actor)
                await context.learn_language()
            await handle(context)

        try:
            try:
                await self._games.pace.run(context.actor.id, act, at_once=modal)
            except SpiderError as error:
                await context.learn_language()  # the refusal may have come before that
                await context.refuse(error)
        except Exception as error:
            await self._apologise(context, kind, error)

    async def _greet(self, actor: Actor) -> None:
        with suppress(StorageError):  # whatever needs the database will say what is wrong
            await self._games.profiles.greet(actor)

    async def _apologise(self, context: ChatContext, kind: str, error: Exception) -> None:
        if isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED:
            log.info("%s was answered already, as by a second process.", kind)
            return
        self._metrics.failed(kind)
        if isinstance(error, StorageError):
            log.error("%s failed. %s", kind, error)
            text = refusals.BUSY() if isinstance(error, BusyError) else refusals.NO_STORAGE()
        elif isinstance(error, UNDELIVERED):
            log.warning("The answer to %s did not reach Discord: %s", kind, _one_line(error))
            text = refusals.NOT_SHOWN()
        else:
            log.error("%s failed.", kind, exc_info=error)
            text = refusals.BROKEN()
        try:
            await context.tell(text)
        except (discord.DiscordException, *UNDELIVERED) as again:
            log.debug("Nor could the player be told: %s", _one_line(again))


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split()) or type(error).__name__
