"""The controls that move cards: a button for each column, and a menu of the other moves."""

from collections.abc import Sequence

from bot.chat.message import ActionRow, in_fives
from bot.games.round.table import Table
from bot.screens.controls import Control, Verb, on
from bot.screens.screen import (
    MENU_OPTIONS,
    Button,
    Menu,
    Option,
    Style,
)
from bot.words import board as words
from bot.words.moves import describe, describe_pile
from bot.words.reasons import say
from engine.hints import achievement
from engine.moves import DRAW, Move
from engine.piles import PileMove, pile_moves
from engine.ranking import Choice, buttons, choices, effect
from engine.telling import tell
from engine.view import COLUMNS, View


def offered(table: Table) -> Sequence[Choice]:
    """Best first, which a hint always is."""
    found = choices(table.view)
    if hinted := _hinted(table):
        return [Choice(hinted, green=False), *(c for c in found if c.play != hinted)]
    return found


def column_rows(table: Table, order: Sequence[Choice], page: int) -> list[ActionRow]:
    best = buttons(tuple(order))
    two_taps = table.preferences.two_taps

    def column(index: int) -> Button:
        choice = best.get(index)
        if choice is None:
            return Button(str(index + 1), on(table, Verb.PICK, index), on=False)
        if two_taps:
            label = _number(table, index)
            return Button(label, on(table, Verb.PICK, index), _style(table, choice))
        return Button(
            _label(table, choice.play), playing(table, choice.play), _style(table, choice)
        )

    others = order if two_taps else [c for c in order if best[c.play.source] is not c]
    return [*in_fives([column(i) for i in range(COLUMNS)]), moves_menu(table, others, page)]


def picked(table: Table, source: int) -> list[ActionRow]:
    """Two-tap play, with the source chosen."""
    order = _from(table, source)

    def column(index: int) -> Button:
        ways = [choice for choice in order if choice.play.target == index]
        if index == source:
            return Button(str(index + 1), on(table, Verb.BACK, index), Style.BLUE)
        if not ways:
            return Button(str(index + 1), on(table, Verb.BACK, index), on=False)
        control = on(table, Verb.COUNT, source, index) if ways[1:] else playing(table, ways[0].play)
        return Button(_number(table, index), control, _style(table, ways[0]))

    where = Menu(words.WHERE(column=source + 1), on(table, Verb.MENU), [])
    return [*in_fives([column(index) for index in range(COLUMNS)]), where, [_cancel(table)]]


def how_many(table: Table, source: int, target: int) -> list[ActionRow]:
    ways = [choice for choice in _from(table, source) if choice.play.target == target]
    cards = table.view.columns[source]
    sizes = [
        Button(
            f"{way.play.size} ({cards[-way.play.size]})",
            playing(table, way.play),
            _style(table, way),
        )
        for way in sorted(ways, key=lambda way: -way.play.size)
    ]
    return [*in_fives(sizes), [_cancel(table)]]


def moves_menu(table: Table, order: Sequence[Choice], page: int) -> Menu:
    """With more moves than a menu holds, its last option turns the page."""
    size = MENU_OPTIONS if len(order) <= MENU_OPTIONS else MENU_OPTIONS - 1
    pages = max(1, -(-len(order) // size))
    page %= pages
    options = [_option(table.view, c.play) for c in order[page * size : (page + 1) * size]]
    title = words.OTHER_MOVES(moves=len(order)) if order else words.NO_OTHER_MOVES()
    if pages > 1:
        title = words.OTHER_MOVES_PAGED(moves=len(order), page=page + 1, pages=pages)
        following = (page + 1) % pages
        where = words.PAGE(page=following + 1, pages=pages)
        options.append(Option(words.MORE_MOVES(), [following], where))
    return Menu(title, on(table, Verb.MENU), options)


def draw_style(table: Table, order: Sequence[Choice]) -> Style:
    """Blue when a draw is the hint or, with no hint, when no move is green."""
    greens = any(choice.green for choice in order)
    advised = table.hint.play is DRAW if table.hint else table.view.can_draw and not greens
    return Style.BLUE if advised else Style.GREY


def playing(table: Table, play: Move | PileMove) -> Control:
    return on(table, Verb.PILE if isinstance(play, PileMove) else Verb.MOVE, *play[:3])


def _from(table: Table, source: int) -> list[Choice]:
    """The menu offers a pile to one empty column alone, but a second tap may name any."""
    order = [choice for choice in offered(table) if choice.play.source == source]
    listed = {choice.play for choice in order}
    rest = [pile for pile in pile_moves(table.view) if pile.source == source and pile not in listed]
    return [*order, *(Choice(pile, green=False) for pile in rest)]


def _option(view: View, play: Move | PileMove) -> Option:
    if isinstance(play, PileMove):
        return Option(describe_pile(view, play), (*play[:3], True))
    told = tell(view, play)
    aim = achievement(play, told.cards[-1].suit, effect(view, play))
    return Option(describe(told), play[:3], say(aim) if aim else "")


def _label(table: Table, play: Move | PileMove) -> str:
    """With no picture to look at, a card says more than its column's number."""
    arrow = "⇒" if isinstance(play, PileMove) else "→"
    if table.preferences.text_board:
        return f"{table.view.columns[play.source][-play.size]}{arrow}{play.target + 1}"
    return f"{play.source + 1}{arrow}{play.target + 1}"


def _number(table: Table, column: int) -> str:
    pile = table.view.columns[column]
    return f"{column + 1} {pile[-1]}" if pile and table.preferences.text_board else str(column + 1)


def _hinted(table: Table) -> Move | None:
    return table.hint.play if table.hint and isinstance(table.hint.play, Move) else None


def _style(table: Table, choice: Choice) -> Style:
    if choice.play == _hinted(table):
        return Style.BLUE
    return Style.GREEN if choice.green else Style.GREY


def _cancel(table: Table) -> Button:
    return Button(words.CANCEL(), on(table, Verb.BACK))
