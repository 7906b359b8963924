"""Moving and drawing: typed, tapped or chosen from the menu."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.chat import columns, panels
from bot.chat.controls import ID, MENU_OPTIONS, PAGE, Control, Verb, language_code
from bot.chat.feature import Feature, describe
from bot.chat.refusing import refused_step
from bot.chat.visit import Visit
from bot.games.actions import PlayFinish, PlayPile, PlaySteps, Target
from bot.games.limits import LINE_LENGTH
from bot.games.service import Games
from bot.games.table import Table
from bot.model.players import Actor
from bot.words import board as words
from bot.words import commands
from bot.words import moves as moves_words
from bot.words.typed import begins_draw, read_typed
from engine.cards import KING
from engine.errors import IllegalError, SpiderError
from engine.moves import DRAW, Move, Play, Retrace
from engine.ranking import choices
from engine.requests import resolve
from engine.telling import tell
from engine.view import COLUMNS

feature = Feature()
_COLUMN = range(COLUMNS)
_LONGEST_CHOICE = 100


async def _legal_moves(games: Games, actor: Actor, text: str) -> list[tuple[str, str]]:
    """Enter sends the first choice, so whatever has been typed must come first or not at all."""
    view = await games.playing.view(actor)
    singles = [choice for choice in choices(view) if isinstance(choice.play, Move)]
    plays: list[Play] = [choice.play for choice in singles if isinstance(choice.play, Move)]
    if view.can_draw:
        plays.insert(sum(choice.green for choice in singles), DRAW)

    def suggest(play: Play) -> tuple[str, str]:
        return moves_words.describe(tell(view, play)), str(play)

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


@feature.command("move", commands.MOVE, moves=_legal_moves)
@describe(moves=commands.MOVE_MOVES)
async def move(visit: Visit, moves: str) -> None:
    await _play_line(visit, moves, None)


@feature.command("draw", commands.DRAW)
async def draw(visit: Visit) -> None:
    await visit.play(PlaySteps((DRAW,)))


@feature.tap(Verb.MOVE)
async def tap_move(visit: Visit, control: Control) -> None:
    await visit.play(PlaySteps((Move(*_cards(control)),)), control.seen)


@feature.tap(Verb.PILE)
async def tap_pile(visit: Visit, control: Control) -> None:
    table = await visit.games.act(visit.actor, PlayPile(*_cards(control)), control.seen)
    await visit.show(table, in_place=not control.flag(3))


@feature.tap(Verb.MENU)
async def tap_menu(visit: Visit, control: Control) -> None:
    if len(control.args) == 1:
        table = await _look(visit, control)
        await visit.show(table, panels.usual(table, 0 if table.stale else control.arg(0, PAGE)))
    elif control.flag(3):
        await visit.play(PlayPile(*_cards(control)), control.seen)
    else:
        await tap_move(visit, control)


@feature.tap(Verb.PICK, Verb.COUNT)
async def tap_column(visit: Visit, control: Control) -> None:
    table, source = await _look(visit, control), control.arg(0, _COLUMN)
    if table.stale or table.over:
        await visit.show(table)
    elif control.verb is Verb.PICK:
        await visit.show(table, columns.picked(table, source), selected=source)
    else:
        target = control.arg(1, _COLUMN)
        question = words.HOW_MANY(source=source + 1, target=target + 1)
        await visit.show(table, columns.how_many(table, source, target), question, selected=source)


@feature.tap(Verb.DRAW)
async def tap_draw(visit: Visit, control: Control) -> None:
    await visit.play(PlaySteps((DRAW,)), control.seen)


@feature.tap(Verb.FINISH)
async def tap_finish(visit: Visit, control: Control) -> None:
    await visit.play(PlayFinish(), control.seen)


@feature.tap(Verb.TYPE)
async def tap_type(visit: Visit, control: Control) -> None:
    visit.speak(language_code(control.arg(0, ID, 0)))
    custom_id = str(control._replace(verb=Verb.LINE))
    modal = discord.ui.Modal(title=words.TYPE_MOVES(), custom_id=custom_id)
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="moves", placeholder="3-7 1-4 d", max_length=LINE_LENGTH
    )
    modal.add_item(
        discord.ui.Label(text=words.TYPED_MOVES(), description=words.HOW_TO_TYPE(), component=field)
    )
    await visit.reply.open(modal)


@feature.tap(Verb.LINE)
async def submit_line(visit: Visit, control: Control) -> None:
    await _play_line(visit, " ".join(_typed_into(visit.interaction.data)), control.seen)


async def _play_line(visit: Visit, line: str, target: Target) -> None:
    try:
        await visit.play(read_typed(line), target)
    except IllegalError as error:
        table = await visit.games.look(visit.actor, target and target.round)
        await visit.reply.post(refused_step(table, error.reason, part_way=False), private=True)


def _cards(control: Control) -> tuple[int, int, int]:
    return control.arg(0, _COLUMN), control.arg(1, _COLUMN), control.arg(2, range(1, KING + 1))


async def _look(visit: Visit, control: Control) -> Table:
    table = await visit.games.look(visit.actor, control.subject)
    return replace(table, stale=table.seen != control.seen)


def _typed_into(part: Any) -> Iterator[str]:
    """The text in a submitted modal, whether its fields come in labels or in rows."""
    if "value" in part:
        yield part["value"] or ""
    for child in [*part.get("components", ()), *filter(None, [part.get("component")])]:
        yield from _typed_into(child)
