"""What a newcomer is told, a line at a time, when each thing first matters."""

from collections.abc import Sequence

from bot.games.round.table import Table
from bot.model.players import Lesson
from bot.words.moves import describe
from engine.moves import Move
from engine.ranking import by_column, choices
from engine.telling import tell
from render.language import Phrase

_RULE = Phrase("A card goes on any card one higher.")
_ONE_TAP = Phrase("Tap **{button}** to play {move}.")
_TWO_TAPS = Phrase("Tap **{button}**, then **{target}**, to play {move}.")
_SUGGESTED = Phrase("A green or blue button is a suggestion.")
_DRAG = Phrase("Drag a card, or tap it and then where it goes. Try {move}.")
_TOGETHER = Phrase("Cards that count down in one suit move together.")
_IN_THE_PICTURE = Phrase(
    "White cards can move, and grey ones are stuck. "
    "An amber border marks what just moved, and a blue one what just turned."
)
_IN_THE_TEXT = Phrase("The cards that can move are in bold.")
_DRAW = Phrase(
    "When no move helps, tap **{button}** for a new card on every column. "
    "Its number says how many draws are left."
)
_STOCK = Phrase(
    "When no move helps, tap the stock, the pile of spare cards, for a new card on every column."
)
_EMPTY = Phrase("Column {column} is empty. Any card may go there, and one must before you draw.")
_BOX = Phrase("On a button, □ is an empty column.")
_PILE = Phrase("**{button}** takes cards of mixed suits along, in several moves.")
_RUN = Phrase("That finished a run from King to Ace, so it left the table. Eight runs win.")
_HELPS = Phrase(
    "**Hint** shows a good move, and **Auto** plays one for you. "
    "/help explains every mark on the table."
)
_FIRST_MOVES, _NEXT_MOVE = (1, 2), (3,)


def due(table: Table) -> Lesson | None:
    """The lesson that matters now, of those that every front end gives."""
    view, to_learn = table.view, table.to_learn
    if Lesson.RUN in to_learn and view.finished:
        return Lesson.RUN
    if Lesson.EMPTY_COLUMN in to_learn and view.empty_columns:
        return Lesson.EMPTY_COLUMN
    if Lesson.MOVE in to_learn and view.card_moves:
        return Lesson.MOVE
    if Lesson.DRAW in to_learn and view.can_draw and _time_to_draw(table):
        return Lesson.DRAW
    return None


def in_browser(table: Table) -> list[str]:
    """At most one line."""
    if not _teaching(table):
        return []
    match due(table):
        case Lesson.RUN:
            return [_RUN()]
        case Lesson.EMPTY_COLUMN:
            return [_empty(table)]
        case Lesson.MOVE:
            order = choices(table.view) if table.suggests else by_column(table.view)
            move = next(one.play for one in order if isinstance(one.play, Move))
            return [f"{_RULE()} {_DRAG(move=describe(tell(table.view, move)))}"]
        case Lesson.DRAW:
            return [_STOCK()]
    return [_TOGETHER()] if _just_begun(table) else []


def in_chat(
    table: Table, move: Move | None, taps: Sequence[str], draw: str, pile: str
) -> list[str]:
    """
    At most one line.

    `taps` are the labels of the buttons that play `move`, `draw` is Draw's, and `pile` is that of
    a pile move, if a button has one.
    """
    if not _teaching(table):
        return []
    suggested = [_SUGGESTED()] if table.suggests else []
    match due(table):
        case Lesson.RUN:
            said = [_RUN()]
        case Lesson.EMPTY_COLUMN:
            said = [_empty(table), _BOX()]
        case Lesson.MOVE if move:
            how, told = _TWO_TAPS if taps[1:] else _ONE_TAP, describe(tell(table.view, move))
            said = [_RULE(), how(button=taps[0], target=taps[-1], move=told), *suggested]
        case Lesson.DRAW:
            said = [_DRAW(button=draw), *(suggested if Lesson.MOVE in table.to_learn else [])]
        case _ if pile and Lesson.PILE in table.to_learn:
            said = [_PILE(button=pile)]
        case _ if _just_begun(table):
            marks = _IN_THE_TEXT if table.preferences.text_board else _IN_THE_PICTURE
            said = [_TOGETHER(), marks()]
        case _ if _just_begun(table, _NEXT_MOVE) and not (table.in_contest or table.used_browser):
            said = [_HELPS()]
        case _:
            return []
    return [" ".join(said)]


def _teaching(table: Table) -> bool:
    """A hint is enough to read at once."""
    return bool(table.to_learn) and not (table.over or table.stuck or table.paused or table.hint)


def _time_to_draw(table: Table) -> bool:
    """Where nothing is suggested, the lesson's timing must not be advice either."""
    if table.suggests:
        return not any(choice.green for choice in choices(table.view))
    return not table.view.card_moves or table.moves > max(_FIRST_MOVES)


def _just_begun(table: Table, moves: Sequence[int] = _FIRST_MOVES) -> bool:
    return Lesson.RUN in table.to_learn and table.moves in moves and not table.can_redo


def _empty(table: Table) -> str:
    return _EMPTY(column=table.view.empty_columns[0] + 1)
