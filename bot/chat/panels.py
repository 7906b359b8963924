"""The controls under a board. Each function gives all the rows for one state of it."""

from bot.chat import columns, shared
from bot.chat.controls import (
    ANYONE,
    ActionRow,
    Component,
    Control,
    Style,
    Verb,
    button,
    language_number,
    menu,
    on,
    option,
)
from bot.games.dealing import Order
from bot.games.table import Table
from bot.model.rounds import Kind
from bot.words import board as words
from bot.words import captions, review, web
from engine.cards import MODES
from engine.grades import Grade
from engine.outlook import Outlook
from engine.position import FULL_STOCK
from engine.view import COLUMNS
from render.language import Sense
from render.naming import MODE

PRIVACY = (None, True, False)
"""An order's `private`, by its number in a control."""
GRADES = (None, *Grade)
"""And its `grade`."""


def usual(table: Table, page: int = 0) -> list[ActionRow]:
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


def more(table: Table, *, browser: bool = False) -> list[ActionRow]:
    typing = on(table, Verb.TYPE, language_number(table.preferences.language))
    return [
        [_new_deal(table), _restart(table), button(words.TYPE_MOVES(), typing)],
        [_undo_draw(table), *_solve(table)],
        [button(words.BRING(), on(table, Verb.BRING)), button(words.IN_DMS(), on(table, Verb.DM))],
        [*([button(web.OPEN(), on(table, Verb.BROWSER))] if browser else []), *_reveal(table)],
        [
            button(words.SETTINGS(), Control(Verb.SETTINGS, table.owner)),
            button(words.HELP(), Control(Verb.HELP, table.owner)),
            button(words.BACK(), on(table, Verb.BACK), Style.BLUE),
        ],
    ]


def points(table: Table) -> list[ActionRow]:
    options = [
        option(captions.point_name(point), [point.at], captions.point_distance(point))
        for point in table.points
    ]
    title = words.POINTS() if options else words.NO_POINTS()
    return [
        [menu(title, on(table, Verb.GO_TO), options)],
        [
            button(words.SET_MARK(), on(table, Verb.MARK), on=not table.at_mark),
            button(words.BACK(), on(table, Verb.BACK), Style.BLUE),
        ],
    ]


def confirm(table: Table, keep: Sense, label: str, control: Control) -> list[ActionRow]:
    """The harmless answer comes first. It is grey, since green says "go ahead"."""
    return [[button(keep(), on(table, Verb.BACK)), button(label, control, Style.RED)]]


def deal_args(order: Order, suits: int) -> tuple[int, ...]:
    args = (suits, order.number or 0, PRIVACY.index(order.private), order.winnable)
    return (*args, GRADES.index(order.grade)) if order.grade else args


def modes(control: Control, private: bool | None = None) -> ActionRow:
    """A button for each mode, to deal it."""
    order = Order(private=private)
    return [
        button(MODE(suits), control._replace(args=deal_args(order, suits)), Style.BLUE)
        for suits in MODES
    ]


def _actions(table: Table, draw_style: Style) -> ActionRow:
    view, hint, helps = table.view, table.hint, not table.in_contest
    draw = words.DRAW(draws=view.draws)
    following = Style.BLUE if hint and hint.winning else Style.GREY
    return [
        button(draw, on(table, Verb.DRAW), draw_style, on=view.draws > 0),
        _undo(table),
        button(words.HINT(), on(table, Verb.HINT), on=helps),
        button(words.AUTO(), on(table, Verb.AUTO), following, on=helps),
        button(words.MORE(), on(table, Verb.MORE)),
    ]


def _lines(table: Table) -> ActionRow:
    """This row is always there: one that came and went would move the others under a thumb."""
    return [
        _redo(table),
        _go_to(table),
        *(_shortcut(table) or _stalled(table)),
        *_contest(table),
        *_practice(table),
    ]


def _shortcut(table: Table) -> list[Component]:
    """At most one button that plays many moves."""
    if table.rewind:
        return [
            button(words.REWIND(table.rewind), on(table, Verb.REWIND, table.rewind), Style.GREEN)
        ]
    if table.finish:
        return [button(words.FINISH(moves=table.finish), on(table, Verb.FINISH), Style.GREEN)]
    if (hint := table.hint) and hint.useful and hint.length > 1:
        label = (words.PLAY_LINE if hint.winning else words.PLAY_PLAN)(moves=hint.length)
        return [button(label, on(table, Verb.AUTO, False, True), Style.BLUE)]
    return []


def _stuck(table: Table, page: int) -> list[ActionRow]:
    order = columns.offered(table)
    rows: list[ActionRow] = [[columns.moves_menu(table, order, page)]] if order else []
    rows.append([_undo(table, Style.BLUE), _undo_draw(table)])
    rows.append([_restart(table), _new_deal(table), *_solve(table), *_review(table)])
    rows.append(_lines(table))
    return rows


def _over(table: Table) -> ActionRow:
    row = [_new_deal(table, Style.GREEN)]
    if table.number is not None:
        args = deal_args(Order(number=table.number), table.suits)
        row.append(button(words.PLAY_THIS_DEAL(), Control(Verb.DEAL, ANYONE, args=args)))
    row += _review(table)
    if table.kind is Kind.PRACTICE:
        row += _practice(table)
    elif table.replaced:
        row.append(button(words.MY_ROUND(), on(table, Verb.CURRENT), Style.BLUE))
    return row


def _contest(table: Table) -> list[Component]:
    if table.contest is None:
        return []
    return [
        button(words.STANDINGS(), Control(Verb.STANDINGS, table.owner, table.contest)),
        button(words.SHARE(), on(table, Verb.SHARE), on=table.has_result),
    ]


def _review(table: Table) -> list[Component]:
    if table.in_contest or not table.can_undo:
        return []
    return [button(review.REVIEW(), on(table, Verb.REVIEW))]


def _stalled(table: Table) -> list[Component]:
    """Many rounds end with no useful move found, and no proof that there is none."""
    return _review(table) if table.outlook is Outlook.UNKNOWN and not table.stuck else []


def _practice(table: Table) -> list[Component]:
    if table.kind is not Kind.PRACTICE:
        return []
    return [button(review.END_PRACTICE(), on(table, Verb.END_PRACTICE))]


def _undo(table: Table, style: Style = Style.GREY) -> Component:
    return button(words.UNDO(), on(table, Verb.UNDO), style, on=table.can_undo)


def _redo(table: Table) -> Component:
    return button(words.REDO(), on(table, Verb.REDO), on=table.can_redo)


def _go_to(table: Table) -> Component:
    return button(words.GO_TO(), on(table, Verb.POINTS))


def _undo_draw(table: Table) -> Component:
    drawn = table.view.draws < FULL_STOCK // COLUMNS
    return button(words.UNDO_DRAW(), on(table, Verb.UNDO_DRAW), on=drawn)


def _restart(table: Table) -> Component:
    return button(words.RESTART(), on(table, Verb.ASK_RESTART), on=table.can_undo)


def _new_deal(table: Table, style: Style = Style.GREY) -> Component:
    return button(words.NEW_DEAL(), on(table, Verb.ASK_DEAL), style)


def _reveal(table: Table) -> list[Component]:
    secret = table.number is None and not table.in_contest
    return [button(words.SHOW_NUMBER(), on(table, Verb.REVEAL))] if secret else []


def _solve(table: Table) -> list[Component]:
    return [] if table.in_contest else [button(words.SOLVE(), on(table, Verb.SOLVE))]
