"""The board keeps to four rows, and gives no advice where it must not."""

from dataclasses import replace

import pytest

from bot.chat.board.message import board as message
from bot.chat.board.rows import second_tap_rows, usual_rows
from bot.games.round.actions import typed
from bot.games.round.table import ContestState, News, ShownHint, Table
from bot.model.players import Actor, Preferences
from bot.model.rounds import Kind, Outcome
from bot.model.together import Company, Motion
from bot.screens.controls import Verb
from bot.screens.more import in_chat
from bot.screens.screen import Menu, Style
from engine import Position, Round
from engine.codes import Aim
from engine.moves import DRAW
from engine.outlook import Outlook
from engine.reasons import because
from tests.chat.conftest import GREY
from tests.render.tables import random_view
from tests.samples import TWO_QUEENS, position
from tests.standin.limits import check_body

CONTEST = {"contest": ContestState(1, 1, is_open=True), "suggests": False, "kind": Kind.DAILY}
VIEWS = [
    Round.deal(609920137, 1).view,
    Round.deal(1, 4).view,
    Position.parse(TWO_QUEENS).view,
    Position.parse(position("part of a run may")).view,
    *map(random_view, range(6)),
]


def table_of(view, **state):
    return replace(Table(1, 1, 1, Kind.RANDOM, 4, 1, view, can_undo=True), **state)


def states(view):
    hint = ShownHint([*view.card_moves, DRAW][0], because(Aim.TURN), True, 3, 1, 1, False)
    for kind in (
        {},
        CONTEST,
        {"kind": Kind.PRACTICE},
        {"preferences": Preferences(two_taps=True)},
        {"company": Company(False, motion=Motion.RESTART)},
    ):
        for state in (
            {},
            {"can_undo": False},
            {"can_redo": True, "used_browser": True},
            {"finish": 9},
            {"hint": hint},
            {"hint": hint._replace(winning=True)},
            {"news": News(rewind=4), "can_redo": True},
            {"outlook": Outlook.UNKNOWN},
            {"outlook": Outlook.DEAD_END, "news": News(rewind=4)},
            {"outcome": Outcome.LOST},
        ):
            yield table_of(view, **kind | state)


@pytest.mark.parametrize("view", VIEWS)
def test_there_are_four_rows_in_every_state_and_no_dead_menu(view):
    for table in states(view):
        layouts = [usual_rows(table, served=True)]
        if not table.company and not table.stuck:
            for move in view.card_moves[:1] + view.card_moves[-1:]:
                layouts += [second_tap_rows(table, move.source), second_tap_rows(table, *move[:2])]
        for rows in layouts:
            assert len([row for row in rows if row]) == 4
            assert all(row.options for row in rows if isinstance(row, Menu))
            first, second = (button.control.verb for button in rows[3][:2])
            assert first is Verb.DRAW or table.finish or table.outlook is Outlook.UNKNOWN
            assert second is Verb.UNDO
        assert len(in_chat(table, served=True)) == 4


def test_discord_takes_every_state():
    for table in states(VIEWS[2]):
        worded = replace(table, preferences=replace(table.preferences, text_board=True))
        for rows in (usual_rows(table, served=True), in_chat(table, served=True)):
            parts = message(worded, "Ann", rows).to_send()["view"].to_components()
            body = {"type": 4, "data": {"content": "", "components": parts}}
            check_body("POST", "/interactions/1/token/callback", body)


@pytest.mark.parametrize("view", VIEWS)
def test_a_contests_board_chooses_no_move_and_lists_them_by_column(view):
    *top, menu, last = usual_rows(table_of(view, **CONTEST))
    columns = [*top[0], *top[1]]
    assert {button.style for button in (*columns, *last)} == {Style.GREY}
    listed = [option.args[:2] for option in menu.options if len(option.args) > 2]
    assert listed == sorted(listed)
    for source, button in enumerate(columns):
        targets = {
            move.target for move in view.card_moves if move.source == source and not move.fills
        }
        assert button.control.verb is Verb.PICK or len(targets) < 2


async def test_a_daily_deal_has_no_coloured_button_and_no_word_on_what_a_move_is_worth(ann):
    await ann.slash("daily", suits=1)
    await ann.slash("draw")
    board = await ann.slash("draw")
    assert {button["style"] for button in board.buttons.values()} == {GREY}
    assert not [option for _, option in board.options.values() if option.get("description")]


async def test_a_tap_too_many_on_redo_does_not_land_on_auto(ann):
    board = await ann.tap(await ann.slash("deal", number="1"), "Draw (5)")
    await ann.tap(await ann.tap(board, "Undo"), "Redo")
    assert (board.rows[3][3]["label"], "Redo" in board.enabled) == ("Redo", False)
    assert "Auto" in (await ann.tap(board, "Draw (4)")).enabled


async def test_going_back_says_what_it_costs_and_that_is_what_it_costs(ann):
    await ann.sit_at(TWO_QUEENS)
    board = await ann.slash("move", moves="6-9x1 6-5")
    assert (await ann.table()).moves == 2
    await ann.tap(await ann.tap(board, "More"), "Go to…")
    said = board.options["The start"][1]["description"]
    asked = await ann.slash("restart")
    await ann.tap(await ann.slash("restart"), "Restart")
    cost = f"your move count goes from 2 to {(await ann.table()).moves}"
    assert (said, cost in asked.text) == (f"2 steps back: {cost}", True)


async def test_nothing_speaks_of_a_browser_unless_one_is_served(world, ann):
    async def everything():
        page, more = await ann.slash("help"), await ann.tap(await ann.slash("deal"), "More")
        texts = [(await ann.tap(page, tab)).text for tab in page.enabled]
        return " ".join([*texts, *more.buttons]).lower()

    assert "browser" not in await everything()
    world.games.browsing.address = "https://cards.example"
    assert (await everything()).count("open in browser") == 2


async def test_a_player_who_has_used_the_table_is_one_tap_from_a_private_link(world, ann, bob):
    world.games.browsing.address = "https://cards.example"
    assert "Browser" not in (await ann.slash("deal", number="1")).buttons
    await world.games.act(Actor(ann.id, "Ann", world.guild.id, in_browser=True), typed("d"))
    board = await ann.slash("board")
    link = await ann.tap(board, "Browser")
    secret = link.buttons["Open in browser"]["url"].removeprefix("https://cards.example/#")
    assert link.private
    assert all(secret not in f"{m.content}{m.components}" for m in bob.messages)
    assert await world.games.browsing.enter(secret)

    await ann.tap(await ann.tap(board, "More"), "Open in browser")
    assert "Draw (4)" in board.enabled
