"""One request, as the code that answers it sees it, and how that code says what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.games.round.actions import Action, Target
from bot.games.round.table import Table
from bot.games.service import Games
from bot.model.players import Actor
from bot.screens.controls import ANYONE, Control, Verb
from bot.screens.screen import Screen
from bot.words.languages import find
from render.language import speak


class Context(ABC):
    """Who is asking, and the ways to answer. Each front end has its own kind."""

    games: Games
    actor: Actor
    locale: str
    """The language of the player's Discord or browser."""
    fields: Mapping[str, str] = {}
    """What was in each `Field` of the screen."""
    on_own_machine = False
    """The table is for this machine's one player, who has no server, rivals or ranking."""

    @abstractmethod
    async def show(self, screen: Screen, *, in_place: bool = True, private: bool = True) -> None:
        """In chat it takes the tapped message's place if there is one, or else is a new one."""

    @abstractmethod
    async def show_table(
        self,
        table: Table,
        question: Screen | None = None,
        *,
        in_place: bool = True,
        takes_over: bool = False,
    ) -> None:
        """
        In chat, the question takes the place of the board's controls.

        `takes_over` says that the tapped message was not this round's board until now.
        """

    @abstractmethod
    async def show_waiting(self, table: Table) -> None:
        """Show the table's notice while a search runs. The next answer takes its place."""

    async def tell(self, text: str) -> None:
        """Say something to the player alone."""
        await self.show(Screen("", [text]), in_place=False)

    async def play(self, action: Action, target: Target = None) -> None:
        """Take an action, and show the table that it leads to."""
        await self.show_table(await self.games.act(self.actor, action, target))

    async def erase(self) -> None:
        """Delete the player's data, with whatever the front end remembers of them."""
        await self.games.profiles.erase(self.actor.id)

    def speak(self, chosen: str) -> None:
        """From here on, use the player's chosen language or, with none, their locale."""
        speak(find(chosen, self.locale).catalogue)

    def check_moderator(self) -> None:
        """A server can open a command to anyone, and a button outlasts a role: check each time."""
        if not self.actor.moderator:
            raise refused(Refusal.NOT_MODERATOR)


_Context = TypeVar("_Context", bound=Context)
Handler = Callable[[_Context, Control], Awaitable[None]]


class _Route(NamedTuple):
    handler: Handler[Any]
    anyone: bool
    moderators: bool


class Taps(Generic[_Context]):
    """Which function answers each verb."""

    def __init__(self, *others: "Taps[Any]", moderators: bool = False) -> None:
        """It starts with the verbs of `others`. With `moderators`, its own need Manage Server."""
        self._moderators = moderators
        self._routes: dict[str, _Route] = {}
        for other in others:
            self._add(other._routes)

    def __contains__(self, verb: object) -> bool:
        return verb in self._routes

    def on(
        self, *verbs: Verb, anyone: bool = False
    ) -> Callable[[Handler[_Context]], Handler[_Context]]:
        """With `anyone`, players other than the control's owner may use it."""

        def add(handler: Handler[_Context]) -> Handler[_Context]:
            self._add(dict.fromkeys(verbs, _Route(handler, anyone, self._moderators)))
            return handler

        return add

    def overridden_by(self, *others: "Taps[_Context]") -> "Taps[_Context]":
        """These verbs and those of `others`, whose function answers a verb that both have."""
        both: Taps[_Context] = Taps(*others)
        both._routes = self._routes | both._routes
        return both

    async def answer(self, context: _Context, control: Control) -> None:
        route = self._routes.get(control.verb)
        if route is None:  # it is another front end's
            raise refused(Refusal.UNKNOWN_CONTROL)
        if route.moderators:
            context.check_moderator()
        if not route.anyone and control.owner not in (ANYONE, context.actor.id):
            raise refused(Refusal.NOT_YOURS)
        await route.handler(context, control)

    def _add(self, routes: Mapping[str, _Route]) -> None:
        if twice := routes.keys() & self._routes.keys():
            raise ValueError(f"Two functions answer {twice}.")
        self._routes |= routes
