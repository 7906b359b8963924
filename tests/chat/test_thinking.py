"""The board as a place to try lines."""

import asyncio

import pytest

from bot.model.players import Actor
from engine import Position, Round
from tests.chat.conftest import BLUE, GREY
from tests.samples import TWO_QUEENS, winning_line

PILE = "Q♠ onto K♣, column 6 to 5"


def layout(board):
    return [len(row) for row in board.rows]


async def go_to(ann, board):
    return await ann.tap(await ann.tap(board, "More"), "Go to…")


async def test_undo_and_redo_keep_the_layout_and_mark_the_picture(ann):
    board = await ann.slash("deal", suits=1, number="1")
    steady, fresh = layout(board), await board.files[0].read()
    assert "Redo" not in board.enabled
    board = await ann.slash("move", moves="10-1")
    await ann.tap(board, "Undo")
    assert ("column 10 to 1." in board.text, layout(board)) == (True, steady)
    assert await board.files[0].read() != fresh
    await ann.tap(board, "Redo")
    assert ("Redid " in board.text, layout(board)) == (True, steady)
    await ann.slash("move", moves="d d u3")
    assert "Draw (4)" in (await ann.slash("redo", steps=2)).enabled


async def test_one_menu_goes_back_and_forward(ann):
    await ann.slash("deal", suits=1, number="1")
    board = await ann.slash("move", moves="10-1 d")
    await ann.tap(await go_to(ann, board), "Mark this position")
    await ann.tap(await ann.tap(board, "Draw (4)"), "Draw (3)")
    await go_to(ann, board)
    assert [*board.options][:3] == ["Before draw 3", "Your mark", "Before draw 1"]
    assert "Draw (5)" in (await ann.choose(board, "The start")).enabled
    await go_to(ann, board)
    assert (
        board.options["Your mark"][1]["description"]
        == "2 steps forward: your move count goes from 4 to 6"
    )
    assert "Draw (4)" in (await ann.choose(board, "Your mark")).enabled


@pytest.mark.parametrize("line", ["qs kc", "6 5", "1-9x1 u qs kc"])
async def test_a_typed_pile_move_is_refused_with_a_button_that_plays_it(ann, line):
    await ann.sit_at(TWO_QUEENS)
    refusal = await ann.slash("move", moves=line)
    assert (refusal.private, PILE in refusal.text) == (True, True)
    board = await ann.tap(refusal, "Play the pile move")
    assert not board.private
    wanted = Round(Position.parse(TWO_QUEENS)).play("6-9x1 6-5 9-5")
    assert (await ann.table()).view == wanted.view


async def test_a_pile_move_is_on_its_button_or_in_the_menu(ann):
    board = await ann.sit_at(TWO_QUEENS)
    assert ("Q♠⇒K♣" in board.enabled) != (PILE in board.options)
    await (ann.tap(board, "Q♠⇒K♣") if "Q♠⇒K♣" in board.enabled else ann.choose(board, PILE))
    assert (await ann.table()).moves == 3


async def test_finish_appears_at_the_end_and_wins_cleanly(world, ann):
    await world.games.profiles.set(Actor(ann.id, "Ann"), suggestions=False)
    await ann.slash("deal", suits=1, number="1")
    board = await ann.slash("move", moves=" ".join(winning_line(1)[:40]))
    assert not [label for label in board.buttons if label.startswith("Finish")]
    board = await ann.slash("move", moves=" ".join(winning_line(1)[40:-2]))
    (finish,) = (label for label in board.enabled if label.startswith("Finish"))
    assert "A clean win" in (await ann.tap(board, finish)).text


async def test_a_hint_takes_over_its_columns_button_in_blue(ann):
    board = await ann.slash("deal", suits=4, number="1")
    for _ in range(4):
        await ann.tap(board, "Hint")
        play = (await ann.table()).hint.play
        row = [*board.rows[0], *board.rows[1], board.rows[3][0]]
        (blue,) = (place for place, button in enumerate(row) if button["style"] == BLUE)
        assert blue == (10 if play == "d" else play.source)
        if play != "d":
            name = row[blue]["label"].replace("→", " onto ")
            assert f": {name}, column {play.source + 1} to {play.target + 1}" in board.text


async def test_one_tap_plays_the_solvers_whole_line(world, ann):
    world.solver.knows(Round.deal(1, 1).play(" ".join(winning_line(1))))
    await ann.slash("deal", suits=1, number="1")
    board = await ann.tap(await ann.slash("solve"), "Ask anyway")
    assert "You won in 87" in (await ann.tap(board, "Play line (87)")).text


async def test_the_board_never_goes_on_saying_that_the_solver_is_looking(world, ann, monkeypatch):
    board = await ann.tap(await ann.slash("deal", number="1"), "More")

    async def fails(*arguments):
        await asyncio.sleep(0.01)
        raise RuntimeError

    monkeypatch.setattr(world.games.searches, "run", fails)
    monkeypatch.setattr("bot.chat.router.log.error", lambda *_, **__: None)
    told = await ann.tap(await ann.tap(board, "Can I still win?"), "Ask anyway")
    assert any("looking" in str(request.json) for request in world.requests)
    assert ("looking" in board.text, "went wrong" in told.text) == (False, True)


async def test_no_button_that_cancels_is_green_or_called_continue(world):
    mod = world.person("Mod", moderator=True)
    await mod.slash("deal")
    board = await mod.slash("draw")
    questions = [await mod.slash(name) for name in ("moderate reset", "mydata")]
    questions[1] = await mod.tap(questions[1], "Delete my data…")
    seen = [message.rows[0][0] for message in questions]
    seen.append((await mod.tap(await mod.tap(board, "More"), "New deal")).rows[0][0])
    seen += [(await mod.slash(name)).rows[0][0] for name in ("deal", "restart", "solve")]
    assert {button["style"] for button in seen} == {GREY}
    assert "Continue" not in {button["label"] for button in seen}


async def test_four_suits_have_four_colours_until_the_player_chooses(ann):
    board = await ann.slash("deal", suits=2)
    assert "2 or 4" in board.text  # the first deal mentions the other modes
    assert not (await ann.table()).four_colour
    await ann.slash("deal", suits=4)
    assert (await ann.table()).four_colour
    await ann.tap(await ann.slash("settings"), "Suits: four colours")
    assert not (await ann.table()).four_colour


async def test_a_name_that_ends_in_a_number_is_a_name(world):
    mod, sam = world.person("Mod", moderator=True), world.person("Sam (2)")
    assert "No such player" in (await mod.slash("moderate remove", player="Sam (2)")).text
    await sam.slash("deal")
    assert f"<@{sam.id}> is now" in (await mod.slash("moderate remove", player="Sam (2)")).text
    (label,) = (one["name"] for one in await mod.suggestions("moderate restore", "player"))
    assert f"<@{sam.id}> is back" in (await mod.slash("moderate restore", player=label)).text
