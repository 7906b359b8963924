"""A newcomer who does only what the board tells them."""

import re

import pytest

from bot.model.players import Actor
from bot.words import lessons
from tests.chat.conftest import GREEN
from tests.samples import winning_line


def named(board):
    """The buttons that the lesson tells the player to tap."""
    lesson = next(line for line in board.text.splitlines() if re.search(r"[Tt]ap \*\*", line))
    return re.findall(r"\*\*(.+?)\*\*", lesson)


@pytest.mark.parametrize("setting", [None, "two_taps", "text_board", "suggestions"])
@pytest.mark.parametrize(("number", "suits"), [(178751536, 1), (178751536, 4), (609920137, 1)])
async def test_each_lesson_names_buttons_that_do_what_it_says(world, ann, number, suits, setting):
    if setting:
        chosen = {setting: setting != "suggestions"}
        await world.games.profiles.set(Actor(ann.id, "Ann", world.guild.id), **chosen)
    board = await ann.slash("deal", suits=suits, number=str(number))
    if not (await ann.table()).view.card_moves:
        assert named(board) == ["Draw (5)"]
        await ann.tap(board, "Draw (5)")
    told = re.search(r"to play \S+ onto \S+, column (\d+) to (\d+)", board.text).groups()
    for label, column in zip(named(board), told, strict=False):
        button = [*board.rows[0], *board.rows[1]][int(column) - 1]
        assert (button["label"], button["disabled"]) == (label, False)
        await ann.press(board, button)
    played = (await ann.table()).last_step.play
    assert (str(played.source + 1), str(played.target + 1)) == told
    assert "to play" not in board.text


async def test_a_first_round_teaches_each_thing_and_the_next_round_does_not(ann):
    marks = ("one higher", "is empty. Any card", "Eight runs win")

    async def taught(line):
        texts = [(await ann.slash("deal", suits=1, number="1")).text]
        in_browser = lessons.in_browser(await ann.table())
        for move in line[:-1]:
            texts.append((await ann.slash("move", moves=move)).text)
            in_browser += lessons.in_browser(await ann.table())
        await ann.slash("move", moves=line[-1])
        assert all(sum(mark in text for mark in marks) < 2 for text in texts)
        assert "**" not in "".join(in_browser)
        return [[mark for mark in marks if mark in "".join(said)] for said in (texts, in_browser)]

    line = winning_line(1)
    assert await taught(line) == [list(marks)] * 2
    assert await taught(line[:3]) == [[], []]


async def test_the_draw_is_taught_when_the_suggestions_run_out(ann):
    board = await ann.slash("deal", suits=4, number="1")
    while green := [one for row in board.rows[:2] for one in row if one["style"] == GREEN]:
        assert "When no move helps" not in board.text
        await ann.press(board, green[0])
    assert named(board) == ["Draw (5)"]
    assert "tap the stock" in lessons.in_browser(await ann.table())[0]
