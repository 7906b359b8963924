"""/together. A shared table's moves come through the same controls as a player's own."""

from discord import app_commands

from bot.chat.board import shared
from bot.chat.commands.slash import SUITS, Commands, describe
from bot.chat.visit import ChatVisit
from bot.games.actions import RESTART, Action, Agree, AskSolver, GiveUp, UndoDraw
from bot.screens.advice import ask_solver
from bot.screens.controls import Control, Verb
from bot.screens.visit import Taps
from bot.words import commands as about
from bot.words import together as words
from engine.cards import MODES

commands = Commands()
taps: Taps[ChatVisit] = Taps()

_MENU: tuple[Action, ...] = (UndoDraw(), RESTART, AskSolver(), GiveUp())


@commands.add("together", words.COMMAND)
@describe(suits=about.AS_LAST_TIME, take_turns=words.COMMAND_TURNS)
@app_commands.choices(suits=SUITS)
async def together(visit: ChatVisit, suits: int | None = None, take_turns: bool = False) -> None:
    table = await visit.games.together.sit_down(visit.actor, suits, take_turns=take_turns)
    await visit.show_table(table, in_place=False)
    turns = bool(table.company and table.company.take_turns)
    if suits not in (None, table.suits) or take_turns > turns:
        await visit.tell(words.ALREADY_PLAYING())


@taps.on(Verb.TOGETHER)
async def tap_again(visit: ChatVisit, control: Control) -> None:
    await together(visit, control.arg(0, MODES), control.flag(1))


@taps.on(Verb.TABLE_MENU)
async def tap_menu(visit: ChatVisit, control: Control) -> None:
    await _act(visit, _MENU[control.arg(0, range(len(shared.MENU)))], control)


@taps.on(Verb.AGREE)
async def tap_agree(visit: ChatVisit, control: Control) -> None:
    await _act(visit, Agree(), control)


async def _act(visit: ChatVisit, action: Action, control: Control) -> None:
    """Any of these may set the solver going."""
    await ask_solver(visit, action, control.seen)
