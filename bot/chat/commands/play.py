"""Playing a round in chat: its commands, moves that are tapped or typed, and moving its board."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import discord
from discord import app_commands

from bot.chat.board.message import board
from bot.chat.board.rows import second_tap_rows, usual_rows
from bot.chat.commands import together
from bot.chat.commands.slash import SUITS, Commands, choice, describe
from bot.chat.context import ChatContext
from bot.chat.message import Link, Message
from bot.chat.replies.fallbacks import in_bot_dm
from bot.chat.replies.refusals import refused_step
from bot.games.limits import LINE_LENGTH, STEPS_IN_A_ROUND
from bot.games.players.browser_access import LINK_MINUTES
from bot.games.round.actions import (
    RESTART,
    AskHint,
    AskSolver,
    PlayHint,
    PlayPile,
    PlaySteps,
    Redo,
    Target,
    Undo,
)
from bot.games.round.dealing import Order
from bot.games.round.table import Table
from bot.games.service import Games
from bot.model.players import Actor
from bot.screens import advice, deals, puzzles, second_try
from bot.screens.context import Taps
from bot.screens.controls import ID, PAGE, Control, Verb, language_code
from bot.screens.screen import (
    MENU_OPTIONS,
    bold,
)
from bot.screens.statistics import show_open_round
from bot.screens.steps import ask_restart
from bot.words import board as words
from bot.words import commands as about
from bot.words import moves as moves_words
from bot.words import web
from bot.words.review import DIFFICULTY, GRADES
from bot.words.typed import begins_draw, read_typed
from engine.cards import KING
from engine.deals import read_deal_number
from engine.errors import IllegalError, SpiderError
from engine.grades import Grade
from engine.moves import DRAW, Move, Play, Retrace
from engine.ranking import by_column, different
from engine.requests import resolve
from engine.telling import tell
from engine.view import COLUMNS

log = logging.getLogger(__name__)
commands = Commands()
taps: Taps[ChatContext] = Taps()
_DIFFICULTIES = [choice(GRADES[grade], grade.value) for grade in Grade]
_COLUMN = range(COLUMNS)
_LONGEST_CHOICE = 100
_STUDIES = {Verb.ATTEMPT: puzzles, Verb.SECOND_TRY: second_try}


async def _legal_moves(games: Games, actor: Actor, text: str) -> list[tuple[str, str]]:
    """Enter sends the first choice, so whatever has been typed must come first or not at all."""
    view = await games.playing.view(actor)
    # In column order, since a contest must not be told which move is best.
    order = different(by_column(view))
    plays: list[Play] = [one.play for one in order if isinstance(one.play, Move)]
    if view.can_draw:
        plays.append(DRAW)

    def suggest(play: Play) -> tuple[str, str]:
        return moves_words.as_typed(tell(view, play)), str(play)

    text = text.strip()
    start = re.sub(r"\s+", "-", text.lower())
    found = [
        suggest(play)
        for play in plays
        if str(play).startswith(start) or (play is DRAW and begins_draw(text))
    ]
    with suppress(SpiderError):
        if len(text) <= _LONGEST_CHOICE:
            request, *more = read_typed(text).requests
            first = (text, text)
            with suppress(SpiderError):
                if not more and not isinstance(request, Retrace):
                    first = suggest(resolve(view, request))
            found = [first, *(one for one in found if one != first)]
    return found[:MENU_OPTIONS]


@commands.add("deal", about.DEAL)
@describe(
    suits=about.DEAL_SUITS,
    number=about.DEAL_NUMBER,
    private=about.DEAL_PRIVATE,
    winnable=about.DEAL_WINNABLE,
    difficulty=DIFFICULTY,
)
@app_commands.choices(suits=SUITS)
@app_commands.choices(difficulty=_DIFFICULTIES)
async def deal(
    context: ChatContext,
    suits: int | None = None,
    number: str | None = None,
    private: bool | None = None,
    winnable: bool = False,
    difficulty: str | None = None,
) -> None:
    chosen = None if number is None else read_deal_number(number)
    grade = Grade(difficulty) if difficulty else None
    await deals.deal(context, Order(suits, chosen, private, winnable, grade), None)


@commands.add("move", about.MOVE, moves=_legal_moves)
@describe(moves=about.MOVE_MOVES)
async def move(context: ChatContext, moves: str) -> None:
    if again := await context.puzzle_in_sight():
        await _STUDIES[again.verb].play_typed(context, again, moves)
    else:
        await _play_line(context, moves, None)


@commands.add("draw", about.DRAW)
async def draw(context: ChatContext) -> None:
    if again := await context.puzzle_in_sight():
        await _STUDIES[again.verb].play_typed(context, again, DRAW)
    else:
        await context.play(PlaySteps((DRAW,)))


@commands.add("undo", about.UNDO)
@describe(steps=about.UNDO_STEPS)
async def undo(
    context: ChatContext, steps: app_commands.Range[int, 1, STEPS_IN_A_ROUND] = 1
) -> None:
    if again := await context.puzzle_in_sight():
        await _STUDIES[again.verb].undo(context, again, steps)
    else:
        await context.play(Undo(steps))


@commands.add("redo", about.REDO)
@describe(steps=about.REDO_STEPS)
async def redo(
    context: ChatContext, steps: app_commands.Range[int, 1, STEPS_IN_A_ROUND] = 1
) -> None:
    await context.play(Redo(steps))


@commands.add("restart", about.RESTART)
async def restart(context: ChatContext) -> None:
    if again := await context.puzzle_in_sight():
        await _STUDIES[again.verb].undo(context, again, STEPS_IN_A_ROUND)
        return
    table = await context.games.look(context.actor)
    if table.company:  # its board has no room for a question, and has rules of its own for this
        await context.play(RESTART, table.seen)
    else:
        await ask_restart(context, table.id)


@commands.add("hint", about.HINT)
async def hint(context: ChatContext) -> None:
    await advice.hint(context, AskHint(), None)


@commands.add("auto", about.AUTO)
async def auto(context: ChatContext) -> None:
    await advice.auto(context, PlayHint(), None)


@commands.add("solve", about.SOLVE)
async def solve(context: ChatContext) -> None:
    await advice.ask_solver(context, AskSolver(), None)


@commands.add("board", about.BOARD)
async def show_board(context: ChatContext) -> None:
    await show_open_round(context)


@taps.on(Verb.MOVE)
async def tap_move(context: ChatContext, control: Control) -> None:
    await context.play(PlaySteps((Move(*_cards(control)),)), control.seen)


@taps.on(Verb.PILE)
async def tap_pile(context: ChatContext, control: Control) -> None:
    table = await context.games.act(context.actor, PlayPile(*_cards(control)), control.seen)
    await context.show_board(table, in_place=not control.flag(3))


@taps.on(Verb.MENU)
async def tap_menu(context: ChatContext, control: Control) -> None:
    if len(control.args) == 1:
        table = await _look(context, control)
        page = 0 if table.news.stale else control.arg(0, PAGE)
        await context.show_board(table, usual_rows(table, page, served=_served(context)))
    elif len(control.args) == 2:
        await together.tap_menu(context, control)
    elif control.flag(3):
        await context.play(PlayPile(*_cards(control)), control.seen)
    else:
        await tap_move(context, control)


@taps.on(Verb.PICK, Verb.COUNT)
async def tap_column(context: ChatContext, control: Control) -> None:
    table, source = await _look(context, control), control.arg(0, _COLUMN)
    if table.news.stale or table.over:
        await context.show_board(table)
        return
    target = control.arg(1, _COLUMN) if control.verb is Verb.COUNT else None
    question = "" if target is None else words.HOW_MANY(target=target + 1)
    rows = second_tap_rows(table, source, target, served=_served(context))
    await context.show_board(table, rows, question, selected=source)


@taps.on(Verb.TYPE)
async def tap_type(context: ChatContext, control: Control) -> None:
    context.speak(language_code(control.arg(0, ID, 0)))
    custom_id = str(control._replace(verb=Verb.LINE))
    modal = discord.ui.Modal(title=words.TYPE_MOVES(), custom_id=custom_id)
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="moves", placeholder="3-7 1-4 d", max_length=LINE_LENGTH
    )
    modal.add_item(
        discord.ui.Label(text=words.TYPED_MOVES(), description=words.HOW_TO_TYPE(), component=field)
    )
    await context.reply.open(modal)


@taps.on(Verb.LINE)
async def submit_line(context: ChatContext, control: Control) -> None:
    await _play_line(context, " ".join(_typed_into(context.interaction.data)), control.seen)


@taps.on(Verb.BROWSER)
async def tap_browser(context: ChatContext, control: Control) -> None:
    browsing = context.games.browsing
    # The browser shows the round that commands act on, and looking makes it this one.
    await context.show_board(await context.games.look(context.actor, control.subject))
    if browsing.address is None:
        await context.tell(web.NOT_SERVED())
        return
    guild = context.interaction.guild
    url = await browsing.link(context.actor, guild.name if guild else "")
    # Discord may refuse a whole message for a button whose host has no dot, such as localhost.
    rows = [Link(web.OPEN(), url)] if "." in (urlsplit(url).hostname or "") else []
    await context.reply.post(Message(f"{web.LINK(LINK_MINUTES)}\n<{url}>", rows), private=True)


@taps.on(Verb.DM)
async def tap_direct_message(context: ChatContext, control: Control) -> None:
    table, name = await context.games.look(context.actor, control.subject), context.actor.name
    if in_bot_dm(context.interaction):
        await context.show_board(table, note=words.ALREADY_IN_DMS())
        return
    try:
        sent = await context.interaction.user.send(
            **board(table, name, usual_rows(table, served=_served(context))).to_send()
        )
    except discord.HTTPException as error:
        log.info("A direct message was refused (%s), so the board is private.", error.code)
        note = words.DMS_CLOSED()
        await context.show_board(replace(table, private=True), note=note)
        return
    await context.put(Message(words.PLAYS_IN_DMS(name=bold(name))))
    await context.games.profiles.swap_board(context.actor.id, sent.channel.id, sent.id)
    there = replace(context.actor, guild=None, channels=(sent.channel.id,))
    await context.games.look(there, table.id)  # commands act on the table last seen in a channel


async def _play_line(context: ChatContext, line: str, target: Target) -> None:
    try:
        await context.play(read_typed(line), target)
    except IllegalError as error:
        table = await context.games.look(context.actor, target and target.round)
        await context.reply.post(refused_step(table, error.reason, part_way=False), private=True)


def _served(context: ChatContext) -> bool:
    return context.games.browsing.address is not None


def _cards(control: Control) -> tuple[int, int, int]:
    return control.arg(0, _COLUMN), control.arg(1, _COLUMN), control.arg(2, range(1, KING + 1))


async def _look(context: ChatContext, control: Control) -> Table:
    table = await context.games.look(context.actor, control.subject)
    return table.with_news(stale=table.seen != control.seen)


def _typed_into(part: Any) -> Iterator[str]:
    """The text in a submitted modal, whether its fields come in labels or in rows."""
    if "value" in part:
        yield part["value"] or ""
    for child in [*part.get("components", ()), *filter(None, [part.get("component")])]:
        yield from _typed_into(child)
