"""/together. A shared table's moves come through the same controls as a player's own."""

from discord import app_commands

from bot.chat.board import shared
from bot.chat.commands.slash import SUITS, Commands, describe
from bot.chat.context import ChatContext
from bot.games.round.actions import RESTART, Action, Agree, AskSolver, GiveUp, UndoDraw
from bot.screens.advice import ask_solver
from bot.screens.context import Taps
from bot.screens.controls import Control, Verb
from bot.words import commands as about
from bot.words import together as words
from engine.cards import MODES

commands = Commands()
taps: Taps[ChatContext] = Taps()

_MENU: tuple[Action, ...] = (UndoDraw(), RESTART, AskSolver(), GiveUp())


@commands.add("together", words.COMMAND)
@describe(suits=about.AS_LAST_TIME, take_turns=words.COMMAND_TURNS)
@app_commands.choices(suits=SUITS)
async def together(
    context: ChatContext, suits: int | None = None, take_turns: bool = False
) -> None:
    table = await context.games.together.sit_down(context.actor, suits, take_turns=take_turns)
    await context.show_table(table, in_place=False)
    turns = bool(table.company and table.company.take_turns)
    if suits not in (None, table.suits) or take_turns > turns:
        await context.tell(words.ALREADY_PLAYING())


@taps.on(Verb.TOGETHER)
async def tap_again(context: ChatContext, control: Control) -> None:
    await together(context, control.arg(0, MODES), control.flag(1))


@taps.on(Verb.TABLE_MENU)
async def tap_menu(context: ChatContext, control: Control) -> None:
    await _act(context, _MENU[control.arg(0, range(len(shared.MENU)))], control)


@taps.on(Verb.AGREE)
async def tap_agree(context: ChatContext, control: Control) -> None:
    await _act(context, Agree(), control)


async def _act(context: ChatContext, action: Action, control: Control) -> None:
    """Any of these may set the solver going."""
    await ask_solver(context, action, control.seen)
