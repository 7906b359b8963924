"""
A shared table's lines and controls.

It has no panels: whatever one player opened would take the controls away from all the others.
"""

from itertools import accumulate

from bot.chat.board import columns
from bot.chat.message import ActionRow
from bot.games.round.table import Table
from bot.model.together import Company
from bot.screens.controls import Control, Verb, on
from bot.screens.screen import (
    Button,
    Menu,
    Option,
    Style,
    bold,
)
from bot.words import board, records
from bot.words import together as words
from engine.cards import MODES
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
    order, view = columns.offered(table), table.view
    draw = board.DRAW(draws=view.draws)
    actions = [
        Button(draw, on(table, Verb.DRAW), columns.draw_style(table, order), on=view.draws > 0),
        Button(board.UNDO(), on(table, Verb.UNDO), on=table.can_undo),
        Button(board.HINT(), on(table, Verb.HINT)),
        Button(board.REDO(), on(table, Verb.REDO), on=table.can_redo),
    ]
    if company.motion:
        actions.append(Button(words.AGREE(), on(table, Verb.AGREE), Style.RED))
    elif table.finish:
        actions.append(
            Button(board.FINISH(moves=table.finish), on(table, Verb.FINISH), Style.GREEN)
        )
    elif table.news.rewind:
        actions.append(
            Button(board.REWIND(table.news.rewind), on(table, Verb.REWIND, table.news.rewind))
        )
    options = [Option(label(), [index]) for index, label in enumerate(MENU)]
    more = Menu(words.TABLE_MENU(), on(table, Verb.TABLE_MENU), options)
    return [*columns.column_rows(table, order, page), actions, more]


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
