"""A table as a message: its heading, remarks, picture and controls."""

from collections.abc import Sequence
from itertools import chain

from bot.chat.board import shared
from bot.chat.message import ActionRow, Message, Upload
from bot.games.codes import Notice
from bot.games.round.table import Table
from bot.screens.controls import Verb, on
from bot.screens.screen import (
    Button,
    Style,
    plain,
)
from bot.screens.standings import closing, number_later
from bot.words import board as words
from bot.words import captions, scenes, together
from bot.words.review import GRADES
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
    lines = [_heading(table, name), f"-# {standing}", *captions.remarks(table)]
    if company:
        lines += shared.lines(table, company)
    if any(notice.code is Notice.WELCOME for notice in table.news.notices):
        lines.append(words.TWO_TAPS() if table.preferences.two_taps else words.ONE_TAP())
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


def _green_and_blue(rows: Sequence[ActionRow]) -> tuple[list[str], list[str]]:
    """Read off the buttons themselves, so that the words cannot disagree with them."""
    green: list[str] = []
    blue: list[str] = []
    labels = {Style.GREEN: green, Style.BLUE: blue}
    for button in chain.from_iterable(row for row in rows if isinstance(row, Sequence)):
        if button.style in labels and button.control.verb in _PLAYS:
            labels[button.style].append(button.label)
    return green, blue


def _heading(table: Table, name: str) -> str:
    whose = together.HEADING() if table.company else plain(name)
    title = f"**{whose}** · {captions.title(table.kind, table.suits)}"
    if table.grade:
        title += f" · {GRADES[table.grade]()}"
    if (contest := table.contest) and contest.is_open:
        when = (
            number_later(contest.reveals_at) if contest.reveals_at else closing(contest.closes_at)
        )
        return f"{title} · {when}"
    return f"{title} · {captions.deal_name(table.number)}"
