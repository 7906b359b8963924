"""Reviewing a round, practice from one of its moments, and graded deals."""

import json
from dataclasses import asdict

import pytest

from bot.games.coach.second_try import MOST_GESTURES
from bot.model.players import Actor
from bot.screens.controls import Control, Verb
from bot.screens.study import packed, unpacked
from engine import Round
from engine.grades import Grade
from engine.moves import DRAW, Move
from engine.tally import Contrast
from solver.client import Answer, BadLuck, Critique, Mistake, Verdict
from tests.chat.conftest import GREY
from tests.samples import winning_line
from tests.writing import writing

OPENING = winning_line(1)[0]
START = Round.deal(1, 1)
BEFORE = START.play(OPENING)
BETTER = (Move(0, 9, 1), Move(7, 0, 1))


@pytest.fixture
async def playing(world, ann, deal_one):
    """Ann is in a ranked round, and drew too early at her second move."""
    world.solver.mistakes = (Mistake(2, BEFORE.view, DRAW, BETTER, 0.2, 0.6, (), Contrast.TURN),)
    await ann.slash("deal", suits=1)
    await ann.slash("move", moves=f"d u {OPENING} d")
    return await ann.table()


@pytest.fixture
async def review(ann, playing):
    await ann.tap(await ann.slash("deal", suits=2), "New deal, 2 suits")
    history = await ann.slash("history")
    (menu,) = [menu for menu in history.menus if menu["placeholder"] == "Review one"]
    return await ann.select(history, menu, [menu["options"][0]["value"]])


async def test_a_round_from_history_is_reviewed_step_by_step_with_one_search(world, ann, review):
    assert "Move 2, a draw of ten cards: a blunder." in review.text
    assert "the coach's chance of winning from there" in review.text
    assert (review.private, review.files[0].filename) == (True, "odds.png")
    page = await ann.tap(await ann.tap(review, "1 · Move 2"), "Show answer")
    assert "**Join cards in suit, and turn column 8's card: 2 steps.** 7♠ onto 8♠" in page.text
    assert "turns a card before any draw" in page.text
    assert "chance: about 20% | **about 60%**" in page.text
    assert page.files[0].filename == "outcomes.png"
    page = await ann.tap(page, "See each step")
    assert (page.id, "◀ Step" in page.enabled) == (review.id, False)
    page = await ann.tap(page, "Step ▶")
    assert "Step 2 of 2: 7♠ onto 8♠, column 8 to 1" in page.text
    assert "Step ▶" not in page.enabled
    assert "cost you most" in (await ann.tap(page, "Overview")).text
    assert world.solver.asked == 1


async def test_a_second_try_has_no_green_and_no_answer(ann, review):
    page = await ann.tap(review, "1 · Move 2")
    assert {button["style"] for button in page.buttons.values()} == {GREY}
    assert "7♠" not in page.text
    assert "Begin with 7♠ onto 8♠" in (await ann.tap(page, "First move")).text


@pytest.mark.parametrize(
    ("odds", "said"),
    [(0.6, "as good as the coach's"), (0.4, "Better than before"), (0.21, "no better than")],
)
async def test_any_plan_is_marked_by_where_it_ends(world, ann, review, odds, said):
    own = await ann.saved()
    world.solver.rated["1-10 d"] = odds
    await ann.tap(review, "1 · Move 2")
    assert "Play on" in (await ann.slash("move", moves="1-10")).text
    assert said in (await ann.slash("draw")).text
    assert await ann.saved() == own


async def test_the_same_slip_is_named_and_can_be_tried_again(world, ann, review):
    page = await ann.tap(await ann.tap(review, "1 · Move 2"), "Draw (5)")
    assert "the same slip" in page.text
    world.solver.rated[" ".join(map(str, BETTER))] = 0.6
    page = await ann.tap(page, "Try again")
    for move in BETTER:
        page = await ann.press(page, [*page.rows[0], *page.rows[1]][move.source])
    assert "Well found" in page.text


async def test_a_try_ends_at_the_next_new_card_and_leads_to_the_next_moment(world, ann, playing):
    world.solver.mistakes += (Mistake(1, START.view, DRAW, (Move(3, 6, 1),), 0.2, 0.3),)
    review = await ann.tap_as_posted(f"review:{ann.id}:{playing.id}:0:1")
    await ann.tap(review, "1 · Move 2")
    page = await ann.slash("move", moves="4-7 d d")
    assert "no better than before" in page.text
    assert "Move 1, a draw of ten cards, was a mistake" in (await ann.tap(page, "Next moment")).text


async def test_a_wrong_move_in_a_try_is_refused_and_a_forged_one_too(ann, review, playing):
    await ann.tap(review, "1 · Move 2")
    refusal = await ann.slash("move", moves="1 1")
    forged = await ann.tap_as_posted(f"try:0:{playing.id}:3:1.0.0.2")
    assert (refusal.files, forged.files) == ([], [])


def test_the_longest_try_fits_a_button():
    line = [Move(9, 8, 12)] * MOST_GESTURES
    control = Control(Verb.SECOND_TRY, 0, 10**12, 10_000, (3, 2, 9, *packed(line)))
    assert len(str(control)) <= 100
    assert unpacked(packed([*line[:7], DRAW])) == [*line[:7], DRAW]


async def test_the_round_is_stepped_through_and_bad_luck_is_named(world, ann, playing):
    async def review(start, line, **_):
        odds = ((0, 0.71), (1, 0.68), (2, 0.33))
        return Critique(odds, (), 88.4, (BadLuck(2, 0.68, 0.33),))

    world.solver.review = review
    page = await ann.tap_as_posted(f"review:{ann.id}:{playing.id}:0:1")
    assert ("Accuracy: **88**" in page.text, "red arrow is bad luck" in page.text) == (True, True)
    page = await ann.tap(await ann.tap(page, "Step through the round"), "Step ▶")
    assert "Move 1 of 2" in page.text
    assert "chance from here: about 70%" in page.text
    page = await ann.tap(page, "Jump ▶▶")
    assert "Bad luck in what turned up. The coach's chance: about 70% → about 30%" in page.text


async def test_statistics_have_the_accuracy_and_the_commonest_slip(ann, bob, review):
    stats = await ann.slash("stats")
    assert "Accuracy in 1 reviewed round: 100" in stats.text
    assert "to draw too soon. **Tidy before you draw:**" in stats.text
    assert "**Tidy before you draw**" in (await ann.tap(stats, "See an example")).text
    assert "Accuracy" not in (await bob.slash("stats", player=ann.member)).text


async def test_practice_leaves_the_players_round_history_and_statistics_alone(ann, review):
    own = await ann.saved()
    before = [(await ann.slash(command)).text for command in ("stats", "history")]
    page = await ann.tap(await ann.tap(review, "1 · Move 2"), "Show answer")
    page = await ann.tap(page, "See each step")
    await ann.tap(page, "Practise here")
    board = await ann.tap(page, "Practise here")
    assert "This is practice" in board.text
    assert (await ann.saved()).position == BEFORE.position
    won = await ann.slash("move", moves=" ".join(winning_line(1)[1:]))
    assert ("You won" in won.text, "Personal best" in won.text) == (True, False)
    assert [(await ann.slash(command)).text for command in ("stats", "history")] == before
    assert "2 suits" in (await ann.tap(won, "End practice")).text
    assert await ann.saved() == own


async def test_a_ranked_round_that_can_go_on_pays_for_its_review(world, ann, playing):
    refused = await ann.tap_as_posted(f"practise:{ann.id}:{playing.id}:4:2")
    assert "no longer on this round's line" in refused.text
    for verb in ("moment:{}:{}:4:1", "review:{}:{}:0:"):
        asked = await ann.tap_as_posted(verb.format(ann.id, playing.id))
        assert "stops ranking" in asked.text
    assert (world.solver.asked, (await ann.table()).ranks) == (0, True)
    assert "cost you most" in (await ann.tap(asked, "Review anyway")).text
    saved = await ann.saved()
    assert (saved.ranked, saved.help.solver_help) == (False, True)


async def test_a_review_that_fails_costs_nothing_and_leaves_no_word_of_waiting(world, ann, playing):
    world.solver.broken = True
    answer = await ann.tap_as_posted(f"review:{ann.id}:{playing.id}:0:1")
    assert "unavailable" in answer.text
    assert (await ann.table()).ranks
    assert not any("Reviewing" in message.content for message in ann.messages)


async def test_a_contests_round_is_reviewed_only_once_it_has_closed(world, ann):
    await ann.slash("daily", suits=1)
    await ann.slash("draw")
    tap = f"review:{ann.id}:{(await ann.table()).id}:0:1"
    assert "once you have won it" in (await ann.tap_as_posted(tap)).text
    world.clock.seconds += 2 * 86_400
    assert "It was the cards that were bad" in (await ann.tap_as_posted(tap)).text


async def test_a_round_with_no_useful_move_found_offers_a_review(world, ann, playing):
    assert "Review" not in (await ann.slash("board")).buttons
    async with writing(world.database) as db:
        await db.execute("UPDATE rounds SET outlook = 'unknown'")
    assert "Review" in (await ann.slash("board")).enabled


async def test_nobody_reviews_anothers_round(bob, playing):
    answer = await bob.tap_as_posted(f"review:{bob.id}:{playing.id}:0:1")
    assert "not saved here" in answer.text


async def test_a_shared_table_has_no_review(world, ann):
    await ann.slash("together")
    (row,) = await world.database.quick.fetch("SELECT id FROM rounds")
    answer = await ann.tap_as_posted(f"review:{ann.id}:{row['id']}:0:1")
    assert "belongs to another player" in answer.text


async def test_a_win_offers_a_review_that_can_be_written_as_json(world, ann, playing):
    won = await ann.slash("move", moves=" ".join(["u", *winning_line(1)[1:]]))
    assert "You won, but" in (await ann.tap(won, "Review")).text
    table, review = await world.games.reviewing.review(Actor(ann.id, "Ann"), playing.id)
    assert json.loads(json.dumps(asdict(review)))["moments"][0]["played"] == "d"
    assert table.ranks


@pytest.fixture
def all_winnable(world):
    async def solve(position, **_):
        return Answer(Verdict.WON, (), 0.0)

    world.solver.solve = solve


@pytest.mark.parametrize(("grade", "ready"), [(Grade.EASY, True), (Grade.HARD, False)])
async def test_a_deal_has_the_difficulty_asked_for(world, ann, all_winnable, grade, ready):
    if ready:
        await world.games.pool.refill()
    await ann.slash("deal", suits=1)
    await ann.slash("draw")
    asked = world.solver.asked
    question = await ann.slash("deal", suits=4, difficulty=grade.value)
    board = await ann.tap(question, "New deal, 4 suits")
    assert world.solver.graded[(await ann.saved()).position] is grade
    deal = " · Deal #" if grade is Grade.EASY else "\n"
    assert f"4 suits · {grade.title()}{deal}" in board.text
    assert ("Not ranked: it is an easy deal" in board.text) == (grade is Grade.EASY)
    assert (await ann.table()).ranks == (grade is not Grade.EASY)
    assert (world.solver.asked == asked) == ready


async def test_no_graded_deal_is_dealt_unproven_or_by_number(ann):
    assert "not both" in (await ann.slash("deal", number="5", difficulty="easy")).text
    assert "Deal #" not in (await ann.slash("deal", difficulty="hard")).text
