"""A refusal as a message, with the way forward where there is one."""

from bot.chat.message import ActionRow, Message
from bot.games.errors import NoRoundError
from bot.games.round.table import Table
from bot.screens.controls import Control, Verb, on
from bot.screens.deals import mode_buttons
from bot.screens.screen import (
    Button,
    Style,
)
from bot.words import board, refusals
from bot.words.moves import describe_pile
from bot.words.reasons import say
from engine.errors import SpiderError
from engine.reasons import Reason
from engine.requests import offered_pile


def refusal(error: SpiderError, player: int) -> Message:
    text = say(error.reason)
    if channels := error.reason.facts.get("channels"):
        text += " " + refusals.TRY_CHANNELS(channels=", ".join(f"<#{c}>" for c in channels))
    no_round = isinstance(error, NoRoundError)
    return Message(text, [mode_buttons(Control(Verb.DEAL, player))] if no_round else [])


def refused_step(table: Table, reason: Reason, *, part_way: bool) -> Message:
    """`table` is the position in which the step was refused."""
    text = refusals.STEPS_STAND(refusal=say(reason)) if part_way else say(reason)
    rows: list[ActionRow] = []
    if pile := offered_pile(table.view, reason):
        text += " " + refusals.AS_A_PILE(pile=describe_pile(table.view, pile))
        style = Style.GREEN if table.suggests else Style.GREY
        rows.append([Button(board.PLAY_PILE(), on(table, Verb.PILE, *pile[:3], True), style)])
    return Message(text, rows)
