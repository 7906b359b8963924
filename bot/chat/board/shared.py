"""
A shared table's lines and controls.

It has no panels: whatever one player opened would take the controls away from all the others.
"""

from itertools import accumulate

from bot.chat.board import columns
from bot.chat.message import ActionRow, in_fives
from bot.games.round.table import Table
from bot.model.together import Company
from bot.screens import steps
from bot.screens.controls import Control, Verb, on
from bot.screens.screen import Button, Option, Style, bold
from bot.words import board, records
from bot.words import together as words
from engine.cards import MODES
from engine.position import FULL_STOCK
from engine.view import COLUMNS
from render.naming import MODE

MENU = (board.UNDO_DRAW, board.RESTART, board.SOLVE, board.NEW_DEAL)
"""Posted menus hold an option as its place here, so add new ones at the end."""
_ROOM = 1400
"""The characters that a message can spare for its winners."""


def rules_line(company: Company) -> str:
    return words.TAKE_TURNS() if company.take_turns else words.ANYONE_MOVES()


def lines(table: Table, company: Company) -> list[str]:
    said = []
    if company.shares:
        said.append(_winners(company))
    elif company.last_mover is not None and not table.over:
        acted = words.MOVED if table.last_step else words.WENT_BACK
        said.append(acted(name=_bold(company.last_mover)))
    if company.motion:
        proposed = words.PROPOSED[company.motion](name=_bold(company.proposer))
        said.append(f"{proposed} {words.WHO_AGREES()}")
    if table.over:
        said.append(words.AGAIN())
    return said


def rows(table: Table, company: Company, page: int) -> list[ActionRow]:
    if table.over:
        again = Control(Verb.TOGETHER)
        return [
            [Button(MODE(n), again.with_args(n, company.take_turns), Style.BLUE) for n in MODES]
        ]
    order = columns.offered(table)
    actions = [
        *(steps.finish_buttons(table) or [columns.draw_button(table, order)]),
        steps.undo_button(table),
        Button(board.HINT(), on(table, Verb.HINT)),
    ]
    if table.can_redo:
        actions.append(steps.redo_button(table))
    if company.motion:
        actions.append(Button(words.AGREE(), on(table, Verb.AGREE), Style.RED))
    else:
        actions += steps.rewind_buttons(table)
    drawn = table.view.draws < FULL_STOCK // COLUMNS
    of_use = {board.UNDO_DRAW: drawn, board.RESTART: table.can_undo}
    # Two numbers, since one is a page and three are a move.
    extras = [Option(one(), (at, 0)) for at, one in enumerate(MENU) if of_use.get(one, True)]
    return [
        *in_fives(columns.column_buttons(table, order)),
        columns.other_moves(table, order, page, extras),
        actions,
    ]


def _winners(company: Company) -> str:
    total = sum(share.moves for share in company.shares)
    named = [
        f"{_bold(name)} {max(1, round(100 * moves / total))}%" for name, moves in company.shares
    ]
    fit = sum(length <= _ROOM for length in accumulate(len(one) + 2 for one in named))
    if fit < len(named):
        named[fit:] = [words.OTHERS(len(named) - fit)]
    return words.WON_BY(shares=", ".join(named))


def _bold(name: str) -> str:
    return bold(name or records.UNNAMED())
