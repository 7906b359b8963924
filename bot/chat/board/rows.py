"""
The rows of controls under a board, as they fit the state of its round.

While a round is played there are always four, since a row that came and went would move the
others under a thumb. What is only sometimes of use borrows a place in the last row.
"""

from collections.abc import Sequence

from bot.chat.board import columns, shared
from bot.chat.message import ActionRow, in_fives
from bot.games.codes import Notice
from bot.games.round.dealing import Order
from bot.games.round.table import Table
from bot.model.rounds import Kind
from bot.screens import races, steps
from bot.screens.advice import solve_buttons
from bot.screens.controls import ANYONE, Control, Verb, on
from bot.screens.deals import deal_args, new_deal_button
from bot.screens.more import share_buttons
from bot.screens.review import practice_buttons, review_buttons
from bot.screens.screen import Button, Buttons, Style
from bot.words import board as words
from engine.outlook import Outlook
from engine.ranking import Choice


def usual_rows(table: Table, page: int = 0, *, served: bool = False) -> list[ActionRow]:
    """`served` says that the host serves a table for browsers."""
    if table.company:
        return shared.rows(table, table.company, page)
    if table.over:
        contest = [*_standings(table), *share_buttons(table)]
        return [_over(table), contest] if contest else [_over(table)]
    if table.stuck:
        return _stuck(table, page)
    order = columns.offered(table)
    return [
        *in_fives(columns.column_buttons(table, order)),
        columns.other_moves(table, order, page),
        _actions(table, order, served),
    ]


def second_tap_rows(
    table: Table, source: int, target: int | None = None, *, served: bool = False
) -> list[ActionRow]:
    """Where a picked column goes or, with a `target`, how much of it."""
    if not any(target in (None, one.play.target) for one in columns.moves_from(table, source)):
        return usual_rows(table, served=served)
    actions = _actions(table, columns.offered(table), served)
    if target is None:
        return [*columns.picked(table, source), actions]
    return [*columns.how_many(table, source, target), actions]


def _actions(table: Table, order: Sequence[Choice], served: bool) -> Buttons:
    first = steps.finish_buttons(table) or _stalled(table) or [columns.draw_button(table, order)]
    return [*first, steps.undo_button(table), _third(table), _fourth(table, served), _more(table)]


def _third(table: Table) -> Button:
    """Auto steps through a winning line, so the button that plays all of it takes Hint's place."""
    if table.in_contest or table.race:
        return _standings(table)[0]
    if table.hint and table.hint.winning and (line := steps.plan_buttons(table)):
        return line[0]
    return Button(words.HINT(), on(table, Verb.HINT))


def _fourth(table: Table, served: bool) -> Button:
    auto = on(table, Verb.AUTO)
    if rewind := steps.rewind_buttons(table):
        return rewind[0]
    if table.hint and table.hint.winning:
        return Button(words.AUTO(), auto, Style.BLUE)
    if table.hint and table.hint.useful:  # its first move is on a blue button already
        return (steps.plan_buttons(table) or [Button(words.AUTO(), auto)])[0]
    # Redo outlasts its last use by one board, so that a tap too many does not land on Auto.
    redid = any(one.code in (Notice.REDID, Notice.REDID_MANY) for one in table.news.notices)
    if table.can_redo or redid:
        return steps.redo_button(table)
    if served and table.used_browser:
        return Button(words.BROWSER(), on(table, Verb.BROWSER))
    return steps.go_to_button(table) if table.in_contest else Button(words.AUTO(), auto)


def _stuck(table: Table, page: int) -> list[ActionRow]:
    """The ways on take the columns' rows. Each of them asks or shows before it changes anything."""
    order, go_to = columns.offered(table), steps.go_to_button(table)
    afresh = [steps.restart_button(table), new_deal_button(table)]
    looking = [*solve_buttons(table), *review_buttons(table), *_standings(table)]
    looking += practice_buttons(table)
    last = [
        columns.draw_button(table, order),
        steps.undo_button(table, Style.GREY if table.in_contest else Style.BLUE),
        *(steps.rewind_buttons(table) or ([steps.redo_button(table)] if table.can_redo else [])),
        _more(table),
    ]
    if not order:
        return [afresh, looking, [go_to], last]
    moves = columns.moves_menu(table, order, words.ALL_MOVES(moves=len(order)), page)
    return [[*afresh, go_to], looking, moves, last]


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


def _standings(table: Table) -> Buttons:
    if table.race:
        return races.buttons(table)
    if table.contest is None:
        return []
    return [Button(words.STANDINGS(), Control(Verb.STANDINGS, table.owner, table.contest.id))]


def _stalled(table: Table) -> Buttons:
    """With the stock empty, many rounds end with no useful move found, and no proof of that."""
    return review_buttons(table) if table.outlook is Outlook.UNKNOWN else []


def _more(table: Table) -> Button:
    return Button(words.MORE(), on(table, Verb.MORE))
