"""The clock, pauses, suggestions, and the steps that the browser plays out."""

from dataclasses import replace

import pytest

from bot.games.round.actions import KeepTime, PlayHint, PlayPile, Redo, Undo, typed
from bot.games.round.dealing import Order
from bot.model.players import EVERY_LESSON, Actor, Lesson
from bot.model.rounds import Outcome
from bot.words.reasons import say
from engine import Round
from tests.games.records.club import DEAD_END, FIVE_DRAWS
from tests.samples import TWO_QUEENS, lay_out, winning_line

ANN = Actor(1, "Ann", guild=10, channels=(5,))
AT_HER_TABLE = replace(ANN, channels=(), in_browser=True)
WIN = typed(" ".join(winning_line(1)))
PAUSE, RESUME = KeepTime(paused=True), KeepTime()


@pytest.fixture
async def table(games):
    return await games.dealing.deal(AT_HER_TABLE, Order(1, 1))


async def test_a_reload_does_not_set_the_clock_back(games, table, clock):
    clock.seconds += 8
    shown = await games.look(AT_HER_TABLE)
    assert (shown.seconds, shown.clock_runs_for) == (8, 112)


async def test_a_pause_stops_the_clock_hides_every_card_and_leaves_boards_good(games, table, clock):
    clock.seconds += 8
    await games.act(AT_HER_TABLE, PAUSE)
    clock.seconds += 70
    paused = await games.look(AT_HER_TABLE)
    assert (paused.paused, paused.seconds, paused.clock_runs_for) == (True, 8, 0)
    assert (any(paused.view.columns), sum(paused.view.hidden)) == (False, 54)
    assert (await games.act(AT_HER_TABLE, RESUME)).view == table.view
    clock.seconds += 2
    played = await games.act(ANN, typed("d"), table.seen)
    assert (played.moves, played.seconds) == (1, 10)


@pytest.mark.parametrize("peek", ["a board in chat", "a move"])
async def test_a_pause_counts_for_whoever_saw_the_cards(games, table, clock, peek):
    await games.act(AT_HER_TABLE, PAUSE)
    clock.seconds += 70
    seen = await (games.look(ANN) if peek == "a board in chat" else games.act(ANN, typed("d")))
    assert all(seen.view.columns)
    assert (await games.act(AT_HER_TABLE, RESUME)).seconds == 70


async def test_a_contest_has_no_pause_and_no_suggestions(games, clock):
    daily = await games.contests.daily(ANN, 1)
    assert (daily.can_pause, daily.suggests, daily.clean) == (False, False, True)
    assert not (await games.act(AT_HER_TABLE, PAUSE)).paused
    clock.seconds += 70
    assert (await games.act(ANN, typed("d"))).seconds == 70


async def test_the_clock_stops_at_a_dead_end(games, clock):
    await games.dealing.deal(ANN, Order(1, DEAD_END))
    assert (await games.act(ANN, typed(FIVE_DRAWS))).clock_runs_for == 0
    clock.seconds += 70
    assert (await games.act(ANN, Undo())).seconds == 0


async def test_a_win_is_clean_only_if_no_board_made_suggestions(games):
    async def win(dealer, between=None):
        await games.dealing.deal(dealer, Order(1, 1))
        if between:
            await between()
        won = await games.act(AT_HER_TABLE, WIN)
        assert won.outcome is Outcome.WON
        return won.clean

    async def glance():
        await games.profiles.set(ANN, suggestions=True)
        await games.look(ANN)
        await games.profiles.set(ANN, suggestions=False)

    assert await win(AT_HER_TABLE)
    assert not await win(ANN)
    await games.profiles.set(ANN, suggestions=False)
    assert await win(ANN)
    assert not await win(ANN, glance)


async def test_the_browser_is_given_each_step_with_what_was_then_in_sight(games, table):
    start, line = Round.deal(1, 1), ["10-1", "8-10", "d"]
    played = (await games.act(AT_HER_TABLE, typed(" ".join(line)))).news.played
    assert [str(step.play) for step, _ in played] == line
    assert [view for _, view in played] == [start.play(" ".join(line[:n])).view for n in (1, 2, 3)]
    assert (await games.act(AT_HER_TABLE, typed("d u"))).news.played == ()


async def test_a_pile_is_redone_card_by_card(games, table, database):
    await lay_out(database, table.id, TWO_QUEENS)
    played = (await games.act(AT_HER_TABLE, PlayPile(5, 4, 2))).news.played
    await games.act(AT_HER_TABLE, Undo())
    assert len(played) == 3
    assert (await games.act(AT_HER_TABLE, Redo())).news.played == played


async def test_one_undo_takes_back_a_plan(games, table, solver, database):
    await lay_out(database, table.id, TWO_QUEENS)
    before = await games.look(ANN)
    plan = (await games.act(AT_HER_TABLE, PlayPile(5, 4, 2))).news.played[:2]
    await games.act(ANN, Undo())
    solver.planned[before.view] = [tuple(step.play for step, _ in plan)]
    after = await games.act(ANN, PlayHint(whole=True))
    undone = await games.act(ANN, Undo())
    assert (after.moves, undone.moves, undone.view) == (2, 0, before.view)
    assert say(undone.news.notices[0]).startswith("Undid 2 steps, back to before J♥")
    assert (await games.act(ANN, Redo())).view == after.view


async def test_a_lesson_is_given_until_it_has_been_played(games):
    dealt = await games.dealing.deal(ANN, Order(1, 1))
    assert (dealt.to_learn, dealt.used_browser) == (EVERY_LESSON, False)
    await games.act(AT_HER_TABLE, typed("d"))
    later = await games.look(ANN)
    assert (later.to_learn, later.used_browser) == (EVERY_LESSON & ~Lesson.DRAW, True)
