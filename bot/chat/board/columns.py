"""The controls that move cards: a button for each column, and a menu of the other moves."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.message import ActionRow, in_fives
from bot.games.round.table import Table
from bot.screens.controls import Control, Verb, on
from bot.screens.screen import MENU_OPTIONS, Button, Menu, Option, Style
from bot.words import board as words
from bot.words.moves import column_label, describe, on_button, route, to_choose
from bot.words.reasons import say
from engine.hints import achievement
from engine.moves import DRAW, Draw, Move
from engine.piles import PileMove, pile_moves
from engine.ranking import Choice, buttons, by_column, choices, different, effect
from engine.telling import tell
from engine.view import COLUMNS

_MOST_SIZES = 9
"""Two rows of buttons, with Cancel. The menu has them all."""


def offered(table: Table) -> list[Choice]:
    """Each different move once: a hint first, then best first or, with no advice, by column."""
    found = choices(table.view) if table.suggests else by_column(table.view)
    hinted = _hinted(table)
    return different([Choice(hinted, green=False), *found] if hinted else found)


def column_buttons(table: Table, order: Sequence[Choice]) -> list[Button]:
    view, first, direct = table.view, buttons(tuple(order)), _direct(table, order)
    found = []
    for column in range(COLUMNS):
        choice, pick = first.get(column), on(table, Verb.PICK, column)
        if choice is None:
            button = Button(column_label(column), pick, on=False)
        elif choice in direct:
            label = on_button(view, choice.play)
            button = Button(label, playing(table, choice.play), _style(table, choice))
        elif table.preferences.two_taps:
            button = Button(column_label(column), pick, _style(table, choice))
        else:
            button = Button(to_choose(view, column), pick)
        # With no picture to count along, cards come with their column. Otherwise a row must
        # stay short enough not to wrap on a phone.
        if table.preferences.text_board and button.label != column_label(column):
            button = replace(button, label=f"{column + 1}: {button.label}")
        found.append(button)
    return found


def other_moves(
    table: Table, order: Sequence[Choice], page: int, extras: Sequence[Option] = ()
) -> Menu:
    """It is never empty: with no other move it has the buttons' moves, or else the draw."""
    direct = _direct(table, order)
    others = [choice for choice in order if choice not in direct]
    if extras:
        return moves_menu(table, others, words.MOVES_AND_MORE(moves=len(others)), page, extras)
    if not order:  # its argument only sets it apart from the Draw button
        return Menu(words.NO_MOVES(), on(table, Verb.DRAW, 1), [Option(words.DRAW_TEN(), [0])])
    if direct and others:
        return moves_menu(table, others, words.OTHER_MOVES(moves=len(others)), page)
    return moves_menu(table, order, words.ALL_MOVES(moves=len(order)), page)


def picked(table: Table, source: int) -> list[ActionRow]:
    """Three rows for a second tap, with the source chosen."""
    order = moves_from(table, source)

    def column(index: int) -> Button:
        ways, label = [one for one in order if one.play.target == index], column_label(index)
        if index == source:
            return _cancel(table)
        if not ways:
            return Button(label, on(table, Verb.BACK, index), on=False)
        control = on(table, Verb.COUNT, source, index) if ways[1:] else playing(table, ways[0].play)
        return Button(label, control, _style(table, ways[0]))

    where = moves_menu(table, different(order)[:MENU_OPTIONS], words.WHERE(column=source + 1))
    return [*in_fives([column(index) for index in range(COLUMNS)]), where]


def how_many(table: Table, source: int, target: int) -> list[ActionRow]:
    """Three rows for the choice of how much of a run goes to an empty column."""
    ways = [choice for choice in moves_from(table, source) if choice.play.target == target]
    ways.sort(key=lambda way: -way.play.size)
    sizes = [
        Button(on_button(table.view, way.play), playing(table, way.play), _style(table, way))
        for way in ways[:_MOST_SIZES]
    ]
    sizes.append(_cancel(table))
    half = (len(sizes) + 1) // 2
    return [sizes[:half], sizes[half:], moves_menu(table, ways, words.ALL_MOVES(moves=len(ways)))]


def moves_from(table: Table, source: int) -> list[Choice]:
    """The board offers one empty column alone, but a second tap may name any."""
    order = [choice for choice in offered(table) if choice.play.source == source]
    listed = {choice.play for choice in order}
    plays: list[Move | PileMove] = [*table.view.card_moves, *pile_moves(table.view)]
    rest = [play for play in plays if play.source == source and play not in listed]
    return [*order, *(Choice(play, green=False) for play in rest)]


def moves_menu(
    table: Table, order: Sequence[Choice], title: str, page: int = 0, extras: Sequence[Option] = ()
) -> Menu:
    """With more moves than a menu holds, an option turns the page. `extras` end every page."""
    room = MENU_OPTIONS - len(extras)
    size = room if len(order) <= room else room - 1
    pages = max(1, -(-len(order) // size))
    page %= pages
    options = [_option(table, choice.play) for choice in order[page * size : (page + 1) * size]]
    if pages > 1:
        title += f" · {words.PAGE(page=page + 1, pages=pages)}"
        following = (page + 1) % pages
        where = words.PAGE(page=following + 1, pages=pages)
        options.append(Option(words.MORE_MOVES(), [following], where))
    return Menu(title, on(table, Verb.MENU), [*options, *extras])


def draw_button(table: Table, order: Sequence[Choice]) -> Button:
    """Blue when a draw is the hint or, with no hint, when it is suggested: no move is green."""
    view = table.view
    suggested = table.suggests and view.can_draw and not any(choice.green for choice in order)
    advised = table.hint.play is DRAW if table.hint else suggested
    style = Style.BLUE if advised else Style.GREY
    return Button(words.DRAW(draws=view.draws), on(table, Verb.DRAW), style, on=view.draws > 0)


def playing(table: Table, play: Move | PileMove) -> Control:
    return on(table, Verb.PILE if isinstance(play, PileMove) else Verb.MOVE, *play[:3])


def _direct(table: Table, order: Sequence[Choice]) -> list[Choice]:
    """The moves that one tap plays. To choose among a column's moves would be advice."""
    if table.preferences.two_taps:
        return []
    sources = [choice.play.source for choice in order]
    return [
        choice
        for column, choice in buttons(tuple(order)).items()
        if table.suggests or sources.count(column) == 1 or choice.play == _hinted(table)
    ]


def _option(table: Table, play: Move | PileMove) -> Option:
    view = table.view
    told = tell(view, Move(*play[:3]))
    if isinstance(play, PileMove):
        return Option(describe(told), (*play[:3], True), route(play))
    aim = achievement(play, told.cards[-1].suit, effect(view, play)) if table.suggests else None
    return Option(describe(told), play[:3], say(aim) if aim else "")


def _cancel(table: Table) -> Button:
    return Button(words.CANCEL(), on(table, Verb.BACK))


def _hinted(table: Table) -> Move | PileMove | None:
    return table.hint.play if table.hint and not isinstance(table.hint.play, Draw) else None


def _style(table: Table, choice: Choice) -> Style:
    if choice.play == _hinted(table):
        return Style.BLUE
    return Style.GREEN if choice.green else Style.GREY
