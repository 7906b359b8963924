"""/puzzle, played by its buttons."""

import pytest

from bot.games.coach.puzzle_book import puzzle
from bot.words.moves import describe
from engine.puzzles import quiet_moves
from engine.telling import tell


async def move(player, board, view, play):
    """One tap where the column has one move, and otherwise two."""
    column = [*board.rows[0], *board.rows[1]][play.source]["custom_id"]
    board = player._answer(await player.member.click(board.response, custom_id=column), board)
    if "Cancel" in board.buttons:
        said = describe(tell(view, play))
        board = await (player.choose if board.menus else player.tap)(board, said)
    return board


async def solve(player, board, suits, number):
    found = puzzle(suits, number)
    view = found.position.view
    for play in found.line:
        board = await move(player, board, view, play)
        view = view.after(play)
    return board


async def test_a_solved_puzzle_is_counted_and_leads_to_one_with_the_other_goal(ann):
    board = await ann.slash("puzzle", suits=2)
    assert "Puzzle #1, 2 suits" in board.text
    assert "in 3 moves" in board.text
    board = await solve(ann, board, 2, 1)
    assert "Solved!" in board.text
    assert "1 puzzle solved." in (await ann.slash("stats")).text
    assert "Puzzle #2, 2 suits" in (await ann.tap(board, "Next puzzle")).text
    assert "Puzzle #2, 2 suits" in (await ann.slash("puzzle")).text
    assert puzzle(2, 1).goal != puzzle(2, 2).goal
    assert "Puzzle #1, 4 suits" in (await ann.slash("puzzle", suits=4)).text


@pytest.mark.parametrize("suits", [1, 4])
async def test_the_longest_puzzle_fits_its_buttons(ann, suits):
    board = await solve(ann, await ann.slash("puzzle", suits=suits, number=320), suits, 320)
    assert "Solved!" in board.text


async def test_a_wrong_line_can_be_undone_or_tried_again(ann):
    found = puzzle(4, 1)
    board, view = await ann.slash("puzzle", suits=4), found.position.view
    while "does not get there" not in board.text:
        play = next(m for m in quiet_moves(view) if not found.is_solved(view.after(m)))
        board, view = await move(ann, board, view, play), view.after(play)
    assert board.enabled == ["Undo", "Try again", "First move", "Show answer"]
    assert " left." in (await ann.tap(board, "Undo")).text
    board = await solve(ann, await ann.tap_as_posted(f"attempt:{ann.id}:0:0:4.1.3.0"), 4, 1)
    assert "Solved!" in board.text


async def test_the_answer_is_shown_move_by_move_and_the_puzzle_then_does_not_count(ann):
    board = await ann.tap(await ann.slash("puzzle", suits=1), "Show answer")
    view = puzzle(1, 1).position.view
    for step, play in enumerate(puzzle(1, 1).line, start=1):
        assert f"move {step} of 3: {describe(tell(view, play))}" in board.text
        view = view.after(play)
        board = await ann.tap(board, "Next move")
    board = await solve(ann, await ann.tap(board, "Try again"), 1, 1)
    assert "not counted" in board.text
    assert "puzzle" not in (await ann.slash("stats")).text
    assert "Puzzle #10," in (await ann.tap(board, "Next puzzle")).text


async def test_first_tries_are_counted_in_a_row_until_a_hint(world, ann):
    for number in (1, 2, 3):
        world.clock.seconds += 1
        board = await solve(ann, await ann.slash("puzzle", suits=1, number=number), 1, number)
    assert "first try: 3 in a row" in board.text
    world.clock.seconds += 1
    board = await ann.tap(await ann.slash("puzzle", suits=1, number=4), "First move")
    found = puzzle(1, 4)
    assert f"Begin with {describe(tell(found.position.view, found.line[0]))}" in board.text
    assert "Solved!" in (await solve(ann, board, 1, 4)).text
    said = "4 puzzles solved. Solved in a row at the first try: 0. Your best: 3."
    assert said in (await ann.slash("stats")).text


async def test_a_puzzle_leaves_the_round_alone_and_goes_with_the_players_data(ann):
    await ann.slash("deal", suits=1, number="1")
    await ann.slash("draw")
    before = await ann.saved()
    await solve(ann, await ann.slash("puzzle"), 1, 1)
    assert await ann.saved() == before
    await ann.tap_as_posted(f"erase:{ann.id}:0:0:1")
    assert "Puzzle #1," in (await ann.slash("puzzle", suits=1)).text


async def test_an_onlooker_who_taps_gets_the_puzzle_in_private(ann, bob):
    board = await ann.slash("puzzle", suits=2, number=40)
    own = await bob.tap(board, "Show answer")
    assert (own.private, "Puzzle #40" in own.text, "answer," in own.text) == (True, True, False)
    assert "answer," not in board.text


@pytest.mark.parametrize("args", ["1.1.0.0.14", "1.321.0.0", "3.1.0.0", "1.1.9.0", "1.1.1.11"])
async def test_a_button_that_no_puzzle_has_is_refused(ann, args):
    answer = await ann.tap_as_posted(f"attempt:{ann.id}:0:0:{args}")
    assert (answer.private, answer.files) == (True, [])
