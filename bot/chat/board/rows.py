"""The rows of controls under a board, as they fit the state of its round."""

from bot.chat.board import columns, shared
from bot.chat.message import ActionRow
from bot.games.round.dealing import Order
from bot.games.round.table import Table
from bot.model.rounds import Kind
from bot.screens import steps
from bot.screens.advice import solve_buttons
from bot.screens.controls import ANYONE, Control, Verb, on
from bot.screens.deals import deal_args, new_deal_button
from bot.screens.review import practice_buttons, review_buttons
from bot.screens.screen import Button, Buttons, Style
from bot.words import board as words
from engine.outlook import Outlook


def usual_rows(table: Table, page: int = 0) -> list[ActionRow]:
    """What fits the state of the round."""
    if table.company:
        return shared.rows(table, table.company, page)
    if table.over:
        return [_over(table), _contest(table)] if table.contest else [_over(table)]
    if table.stuck:
        return _stuck(table, page)
    order = columns.offered(table)
    return [
        *columns.column_rows(table, order, page),
        _actions(table, columns.draw_style(table, order)),
        _lines(table),
    ]


def _actions(table: Table, draw_style: Style) -> ActionRow:
    view, hint, helps = table.view, table.hint, not table.in_contest
    draw = words.DRAW(draws=view.draws)
    following = Style.BLUE if hint and hint.winning else Style.GREY
    return [
        Button(draw, on(table, Verb.DRAW), draw_style, on=view.draws > 0),
        _undo(table),
        Button(words.HINT(), on(table, Verb.HINT), on=helps),
        Button(words.AUTO(), on(table, Verb.AUTO), following, on=helps),
        Button(words.MORE(), on(table, Verb.MORE)),
    ]


def _lines(table: Table) -> ActionRow:
    """This row is always there: one that came and went would move the others under a thumb."""
    return [
        _redo(table),
        steps.go_to_button(table),
        *(steps.shortcut_buttons(table) or _stalled(table)),
        *_contest(table),
        *practice_buttons(table),
    ]


def _stuck(table: Table, page: int) -> list[ActionRow]:
    order = columns.offered(table)
    rows: list[ActionRow] = [columns.moves_menu(table, order, page)] if order else []
    rows.append([_undo(table, Style.BLUE), steps.undo_draw_button(table)])
    rows.append(
        [
            steps.restart_button(table),
            new_deal_button(table),
            *solve_buttons(table),
            *review_buttons(table),
        ]
    )
    rows.append(_lines(table))
    return rows


def _over(table: Table) -> ActionRow:
    row = [new_deal_button(table, Style.GREEN)]
    if table.number is not None:
        args = deal_args(Order(number=table.number), table.suits)
        row.append(Button(words.PLAY_THIS_DEAL(), Control(Verb.DEAL, ANYONE, args=args)))
    row += review_buttons(table)
    if table.kind is Kind.PRACTICE:
        row += practice_buttons(table)
    elif table.replaced:
        row.append(Button(words.MY_ROUND(), on(table, Verb.CURRENT), Style.BLUE))
    return row


def _contest(table: Table) -> Buttons:
    if table.contest is None:
        return []
    return [
        Button(words.STANDINGS(), Control(Verb.STANDINGS, table.owner, table.contest.id)),
        Button(words.SHARE(), on(table, Verb.SHARE), on=table.contest.has_result),
    ]


def _stalled(table: Table) -> Buttons:
    """Many rounds end with no useful move found, and no proof that there is none."""
    return review_buttons(table) if table.outlook is Outlook.UNKNOWN and not table.stuck else []


def _undo(table: Table, style: Style = Style.GREY) -> Button:
    return Button(words.UNDO(), on(table, Verb.UNDO), style, on=table.can_undo)


def _redo(table: Table) -> Button:
    return Button(words.REDO(), on(table, Verb.REDO), on=table.can_redo)
