"""A command acts on the table that its player last saw in that channel."""

from bot.games.coach.puzzle_book import puzzle
from tests.games.records.club import DEAD_END, FIVE_DRAWS


async def test_commands_play_the_puzzle_on_screen_and_leave_the_round_alone(ann):
    await ann.slash("deal", suits=1, number="1")
    start = await ann.slash("puzzle", suits=1, number=1)
    first = str(puzzle(1, 1).line[0])
    for back in ("undo", "restart"):
        assert "Undo" in (await ann.slash("move", moves=first)).enabled
        assert (await ann.slash(back)).text == start.text
    assert "No draws" in (await ann.slash("draw")).text
    assert (await ann.table()).revision == 0
    await ann.slash("board")
    await ann.slash("draw")
    assert (await ann.table()).moves == 1


async def test_a_command_at_the_shared_table_spends_nothing_of_the_daily_deal(ann):
    await ann.slash("daily", suits=1)
    await ann.slash("together", suits=1)
    shared = await ann.slash("move", moves="d")
    assert ("Draw (4)" in shared.buttons, shared.private) == (True, False)
    assert (await ann.table()).moves == 0


async def test_history_names_a_dead_end_and_offers_its_review(ann):
    await ann.slash("deal", suits=1, number=str(DEAD_END))
    await ann.slash("move", moves=FIVE_DRAWS)
    history = await ann.slash("history")
    assert "dead end, 5 moves" in history.text
    (review,) = (menu for menu in history.menus if menu["placeholder"].startswith("Review"))
    assert review["options"][0]["description"].startswith("2027-01-15 · dead end")
