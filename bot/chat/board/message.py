"""A table as a message: its heading, remarks, picture and controls."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.chat.board import columns, shared
from bot.chat.message import ActionRow, Message, Upload
from bot.games.round.table import Table
from bot.screens import races
from bot.screens.controls import Verb, on
from bot.screens.screen import (
    Button,
    Style,
    plain,
)
from bot.screens.standings import closing, number_later
from bot.words import board as words
from bot.words import captions, lessons, scenes, together
from bot.words.moves import column_label
from bot.words.review import GRADES
from engine.moves import Move
from engine.ranking import buttons
from render.naming import MOVES
from render.picture import picture
from render.text import alt_text, text_board

_PLAYS = (Verb.MOVE, Verb.PILE, Verb.PICK, Verb.COUNT, Verb.DRAW)


def board(
    table: Table, name: str, rows: Sequence[ActionRow], note: str = "", selected: int | None = None
) -> Message:
    scene = scenes.scene(table, selected, *_green_and_blue(rows))
    company = table.company
    standing = shared.rules_line(company) if company else captions.ranking(table)
    lines = [
        _heading(table, name),
        *([f"-# {standing}"] if standing else []),
        *captions.remarks(table),
        *races.board_lines(table),
    ]
    if company:
        lines += shared.lines(table, company)
    usual = selected is None and any(one.control.verb is Verb.MORE for one in _buttons(rows))
    if table.to_learn and usual:
        lines += _lesson(table)  # only over the usual rows, whose buttons it names
    if table.news.stale and not (table.over or company):
        lines.append(captions.STALE())
    if note:
        lines.append(f"**{note}**")
    text = "\n".join(lines)

    def in_words() -> str:
        return text_board(scene.unremarked)

    if table.preferences.text_board:
        return Message(f"{text}\n{in_words()}", rows)
    upload = Upload("table.png", picture(scene, scenes.look(table)), alt_text(scene))
    return Message(text, rows, upload, in_words)


def shrunk(table: Table, name: str) -> Message:
    resume = Button(words.RESUME(), on(table, Verb.BACK), Style.BLUE)
    return Message(f"{_heading(table, name)} · {MOVES(table.moves)}", [[resume]])


def _lesson(table: Table) -> list[str]:
    order = columns.offered(table)
    row = columns.column_buttons(table, order)
    labels = [button.label for button in row]
    # A suggestion if there is one and, if it can be, on a button that reads like no other.
    firsts = sorted(
        buttons(tuple(order)).values(),
        key=lambda one: (not one.green, labels.count(labels[one.play.source])),
    )
    move = next((one.play for one in firsts if isinstance(one.play, Move)), None)
    taps = [labels[move.source]] if move else []
    if move and row[move.source].control.verb is Verb.PICK:
        taps.append(column_label(move.target))
    pile = next((button.label for button in row if button.control.verb is Verb.PILE), "")
    return lessons.in_chat(table, move, taps, words.DRAW(draws=table.view.draws), pile)


def _buttons(rows: Sequence[ActionRow]) -> Iterator[Button]:
    return chain.from_iterable(row for row in rows if isinstance(row, Sequence))


def _green_and_blue(rows: Sequence[ActionRow]) -> tuple[list[str], list[str]]:
    """Read off the buttons themselves, so that the words cannot disagree with them."""
    green: list[str] = []
    blue: list[str] = []
    labels = {Style.GREEN: green, Style.BLUE: blue}
    for button in _buttons(rows):
        if button.style in labels and button.control.verb in _PLAYS:
            labels[button.style].append(button.label)
    return green, blue


def _heading(table: Table, name: str) -> str:
    whose = together.HEADING() if table.company else plain(name)
    title = f"**{whose}** · {captions.title(table.kind, table.suits)}"
    if table.grade:
        title += f" · {GRADES[table.grade]()}"
    if table.race and not table.race.over:
        return f"{title} · {races.ending(table.race)}"
    if (contest := table.contest) and contest.is_open:
        when = (
            number_later(contest.reveals_at) if contest.reveals_at else closing(contest.closes_at)
        )
        return f"{title} · {when}"
    return " · ".join(filter(None, [title, captions.deal_name(table.number)]))
