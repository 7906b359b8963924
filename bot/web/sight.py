"""What one open table shows: enough to answer a move on it, and to tell what is news to it."""

import secrets
from contextlib import suppress
from dataclasses import replace

from bot.games.errors import NoRoundError
from bot.games.round.table import Table
from bot.model.players import Preferences
from bot.model.rounds import Seen
from bot.screens.screen import Board, Screen
from bot.web.context import WebContext
from bot.web.drawing import sheet
from bot.web.requests import STUDY, Json
from bot.web.table import shown, studied, who
from bot.web.vocabulary import vocabulary
from bot.words.languages import Language, find
from render.language import speaking


class Sight:
    def __init__(self, browsers_language: Language) -> None:
        self.language = self.browsers_language = browsers_language
        self.subject = ""
        """The page's name for the table. Empty while it has none."""
        self.seen: Seen | None = None
        self.board: Board | None = None
        """A puzzle's or a review's, in the place of a round."""
        self.shared = False
        self.over = self.paused = self.can_pause = False
        self.left: Seen | None = None
        """The round that was left to look at one that is over. Commands still act on it."""
        self.followed: int | None = None
        """A round or a contest in which other players' moves change this table."""
        self.changes_at: int | None = None
        """When a race next changes though nobody moves."""
        self._state: tuple[object, ...] = ()
        self._preferences: Preferences | None = None
        # A page that comes back must not take this connection's count for the last one's.
        self._mark, self._studied = secrets.token_hex(4), 0

    @property
    def follows_chat(self) -> bool:
        """Whether it shows whichever round the player's commands act on."""
        return not (self.shared or self.board)

    async def look_again(self, context: WebContext) -> None:
        """For an answer with no table in it: a screen may have changed how this one looks."""
        if self.board:
            chosen = await _preferences(context)
            if chosen != self._preferences:
                screen = context.screen
                context.speak(chosen.language)
                await context.tap(self.board.again)
                context.screen = screen
        elif self.seen:
            with suppress(NoRoundError):
                context.table = await context.games.look(context.actor, self.seen.round)

    async def message(self, context: WebContext, *, only_news: bool = False) -> Json:
        """The answer that a context has gathered. From here on, the page is taken to show it."""
        message: Json = {"sheet": sheet(context.screen)} if context.screen else {}
        table, study = context.table, context.study
        if context.bare:
            message |= self._adopt(await _preferences(context))
            message["reset"] = bool(self.subject)
            self.subject, self.seen, self.board, self.followed = "", None, None, None
            self.shared, self._state = False, ()
        elif study and study.board:
            message |= await self._study(context, study, study.board)
        elif table and (_state(table) != self._state or not (only_news or context.screen)):
            message |= await self._round(context, table)
        if "table" in message:
            message["table"]["who"] = self._who(context)
        return message

    async def _round(self, context: WebContext, table: Table) -> Json:
        if not table.over:
            self.left = None
        elif self.seen and self.seen.round != table.id and not self.over:
            self.left = self.seen
        self.over, self.can_pause = table.over, table.can_pause
        self.subject, self.seen, self.board = str(table.id), table.seen, None
        self.shared, self.paused = table.company is not None, table.paused
        self.followed = table.id if table.company and not table.over else None
        if table.race and not table.race.over:
            self.followed, self.changes_at = table.race.contest, table.race.changes_at
        self._state = _state(table)
        # A shared table is the same for everyone in chat. Here each player has their own page.
        if table.company:
            table = replace(table, preferences=await _preferences(context))
        message = self._adopt(table.preferences)
        with speaking(self.language.catalogue):
            return message | {"table": await shown(context, table), "stale": table.news.stale}

    async def _study(self, context: WebContext, study: Screen, board: Board) -> Json:
        message = self._adopt(await _preferences(context))
        self.subject, self.seen, self.board = f"{STUDY}{self._mark} {board.subject}", None, board
        self.shared, self.paused, self.followed, self._state = False, False, None, ()
        self._studied += 1
        with speaking(self.language.catalogue):
            return message | {"table": studied(study, board, self.subject, self._studied)}

    def _adopt(self, preferences: Preferences) -> Json:
        self._preferences = preferences
        language = find(preferences.language, self.browsers_language.code)
        if language is self.language:
            return {}
        self.language = language
        return {"words": vocabulary(language)}

    def _who(self, context: WebContext) -> str:
        with speaking(self.language.catalogue):
            return "" if context.on_own_machine else who(context.holder)


async def _preferences(context: WebContext) -> Preferences:
    return (await context.games.profiles.get(context.actor)).preferences


def _state(table: Table) -> tuple[object, ...]:
    # A shared table does not carry its onlooker's settings, so it is always sent.
    return table.seen, table.paused, table.race, object() if table.company else table.preferences
