"""How slash commands are declared."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from discord import app_commands

from bot.games.service import Games
from bot.model.players import Actor
from engine.cards import MODES
from render.language import Phrase
from render.naming import MODE

Command = TypeVar("Command", bound=Callable[..., Awaitable[None]])
"""Takes a `ChatContext`, then the command's options as discord.py declares them."""
Completer = Callable[[Games, Actor, str], Awaitable[list[tuple[str, str]]]]
"""Gives labels and values for what has been typed so far."""

_Value = TypeVar("_Value", str, int)


def choice(say: Callable[[], str], value: _Value) -> app_commands.Choice[_Value]:
    """A choice of an option, which Discord is given in every language."""
    return app_commands.Choice(name=app_commands.locale_str(say(), say=say), value=value)


SUITS = [choice(partial(MODE, suits), suits) for suits in MODES]


def describe(**options: Phrase) -> Callable[[Command], Command]:
    return app_commands.describe(**{name: phrase.english for name, phrase in options.items()})


class Slash(NamedTuple):
    name: str
    description: str
    handler: Callable[..., Awaitable[None]]
    complete: Mapping[str, Completer]


class Commands:
    def __init__(self, moderators: str | None = None) -> None:
        """With `moderators`, the commands are grouped under that name, for Manage Server only."""
        self.moderators = moderators
        self.slashes: list[Slash] = []

    def add(
        self, name: str, description: Phrase, **complete: Completer
    ) -> Callable[[Command], Command]:
        def declare(handler: Command) -> Command:
            self.slashes.append(Slash(name, description.english, handler, complete))
            return handler

        return declare
