"""Bringing a board back, here or in direct messages, and the More panel."""

import logging
from dataclasses import replace

import discord

from bot.chat import panels
from bot.chat.board import board
from bot.chat.controls import ID, MENU_OPTIONS, Control, Verb, menu, option
from bot.chat.feature import Feature
from bot.chat.message import Message, plain
from bot.chat.reply import in_bot_dm
from bot.chat.visit import Visit
from bot.games.browsing import LINK_MINUTES
from bot.model.rounds import Summary
from bot.words import board as words
from bot.words import captions, commands, web
from render.naming import MOVES

log = logging.getLogger(__name__)
feature = Feature()


@feature.command("board", commands.BOARD)
async def show_board(visit: Visit) -> None:
    rounds = await visit.games.records.open_rounds(visit.actor)
    if len(rounds) > 1:
        options = [option(_label(one), [one.id]) for one in rounds[:MENU_OPTIONS]]
        choice = menu(words.CHOOSE_ROUND(), Control(Verb.BRING, visit.actor.id), options)
        await visit.tell(words.WHICH_ROUND(len(rounds)), [[choice]])
    else:
        await visit.show(await visit.games.look(visit.actor, rounds[0].id if rounds else None))


@feature.tap(Verb.BRING)
async def tap_bring(visit: Visit, control: Control) -> None:
    table = await visit.games.look(visit.actor, control.arg(0, ID, control.subject) or None)
    await visit.show(table, in_place=False)


@feature.tap(Verb.CURRENT)
async def tap_current(visit: Visit, control: Control) -> None:
    await visit.show(await visit.games.look(visit.actor), takes_over=True)


@feature.tap(Verb.MORE, Verb.BACK)
async def tap_more(visit: Visit, control: Control) -> None:
    table = await visit.games.look(visit.actor, control.subject)
    opens = control.verb is Verb.MORE and not table.over
    browser = visit.games.browsing.address is not None
    await visit.show(table, panels.more(table, browser=browser) if opens else None)


@feature.tap(Verb.BROWSER)
async def tap_browser(visit: Visit, control: Control) -> None:
    browsing = visit.games.browsing
    # The browser shows the round that commands act on, and looking makes it this one.
    await visit.games.look(visit.actor, control.subject)
    if browsing.address is None:
        await visit.tell(web.NOT_SERVED())
    else:
        await visit.tell(f"{web.LINK(LINK_MINUTES)}\n<{await browsing.link(visit.actor)}>")


@feature.tap(Verb.DM)
async def tap_direct_message(visit: Visit, control: Control) -> None:
    table, name = await visit.games.look(visit.actor, control.subject), visit.actor.name
    if in_bot_dm(visit.interaction):
        await visit.show(table, note=words.ALREADY_IN_DMS())
        return
    try:
        sent = await visit.interaction.user.send(
            **board(table, name, panels.usual(table)).to_send()
        )
    except discord.HTTPException as error:
        log.info("A direct message was refused (%s), so the board is private.", error.code)
        note = words.DMS_CLOSED()
        await visit.show(replace(table, private=True), note=note)
        return
    await visit.put(Message(words.PLAYS_IN_DMS(name=f"**{plain(name)}**")))
    await visit.games.profiles.swap_board(visit.actor.id, sent.channel.id, sent.id)


def _label(summary: Summary) -> str:
    deal = "" if summary.number is None else f" · {captions.DEAL_NUMBER(number=summary.number)}"
    moves = MOVES(summary.moves)
    return f"{captions.title(summary.kind, summary.suits)}{deal} · {moves}"
