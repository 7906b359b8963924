"""Moves, undo, the ends of a round, and what is saved."""

import asyncio
from dataclasses import replace

import pytest

from bot.games.errors import NoRoundError, RefusedError
from bot.games.round.actions import PlaySteps, Undo, UndoDraw, typed
from bot.games.round.dealing import Order
from bot.games.round.table import Best
from bot.games.service import Games
from bot.model.players import Actor
from bot.model.rounds import Outcome
from bot.words.reasons import say
from engine import IllegalError, Round, UnreadableError
from engine.moves import DRAW
from engine.outlook import Outlook
from tests.samples import a_draw_before, lay_out, position, refused, saved, winning_line
from tests.writing import writing

ANN, BOB = Actor(1, "Ann", guild=10), Actor(2, "Bob", guild=10)
WIN = " ".join(winning_line(1))


@pytest.fixture
async def table(games):
    return await games.dealing.deal(ANN, Order(1, 1))


async def test_a_line_stops_at_its_first_bad_step_and_the_earlier_ones_stand(games, table):
    after = await games.act(ANN, typed("10-1 8-10 1-2 d"))
    assert after.moves == 2
    assert say(after.news.refusal).startswith("Step 3 (1-2) failed.")


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("10-1 oops", UnreadableError),
        (" ", UnreadableError),
        ("1-2", IllegalError),
        ("d " * 1001, RefusedError),
    ],
)
async def test_a_refused_line_changes_nothing(games, table, line, error):
    with pytest.raises(error):
        await games.act(ANN, typed(line))
    assert (await games.look(ANN)).seen == table.seen


async def test_a_double_tap_makes_one_move_on_one_process_or_two(games, table, database, solver):
    other = Games(database, solver)
    taps = [g.act(ANN, PlaySteps((DRAW,)), table.seen) for g in (games, games, other)]
    results = await asyncio.gather(*taps)
    assert sorted(result.news.stale for result in results) == [False, True, True]
    assert {result.moves for result in results} == {1}


@pytest.mark.parametrize("line", ["d", "10-1"])
async def test_a_command_that_reaches_two_processes_is_played_once(
    games, table, database, solver, line
):
    once = replace(ANN, interaction=77)
    both = [g.act(once, typed(line)) for g in (games, Games(database, solver))]
    results = [*await asyncio.gather(*both), await games.act(once, typed(line))]
    assert [result.moves for result in results] == [1, 1, 1]


async def test_commands_sent_together_are_played_in_order(games, table):
    await asyncio.gather(*(games.act(ANN, typed(move)) for move in winning_line(1)[:12]))
    expected = Round.deal(1, 1).play(" ".join(winning_line(1)[:12]))
    assert (await games.look(ANN)).view == expected.view


async def test_nobody_acts_on_another_players_round(games, table):
    await games.dealing.deal(BOB, Order())
    with pytest.raises(NoRoundError):
        await games.act(BOB, PlaySteps((DRAW,)), table.seen)
    assert (await games.look(ANN)).seen == table.seen


async def test_undo_goes_back_by_steps_to_a_draw_or_to_the_start(games, table):
    await games.act(ANN, typed("10-1 8-10 d 2-9 4-2"))
    start = Round.deal(1, 1)
    assert (await games.act(ANN, Undo())).view == start.play("10-1 8-10 d 2-9").view
    assert (await games.act(ANN, UndoDraw())).view == start.play("10-1 8-10").view
    with refused("not drawn yet"):
        await games.act(ANN, UndoDraw())
    assert (await games.act(ANN, Undo(99))).view == start.view
    with pytest.raises(IllegalError, match="nothing to undo"):
        await games.act(ANN, Undo())


async def test_a_night_away_counts_for_two_minutes(games, table, clock):
    for gap in (30, 8 * 3600, -50):
        clock.seconds += gap
        played = await games.act(ANN, typed("d"))
    assert played.seconds == 150


async def test_a_win_is_final_and_names_personal_bests(games, clock):
    async def win(seconds, detour=""):
        await games.dealing.deal(ANN, Order(1, 1))
        clock.seconds += seconds
        return await games.act(ANN, typed(detour + WIN))

    await games.profiles.set(ANN, suggestions=False)
    first = await win(60, "d u ")
    assert (first.outcome, first.news.bests, first.clean) == (
        Outcome.WON,
        (Best.FIRST_WIN,),
        False,
    )
    with refused("a win is final"):
        await games.act(ANN, Undo())
    assert (await win(30, "d u ")).news.bests == (Best.TIME,)
    best = await win(90)
    assert (best.news.bests, best.clean) == ((Best.MOVES,), True)
    assert (await win(90)).news.bests == ()
    assert (await games.look(ANN, first.id)).news.bests == (Best.FIRST_WIN,)


async def test_undo_reopens_a_lost_round(games, table, database):
    await lay_out(database, table.id, a_draw_before("lost: no stock"))
    lost = await saved(database, await games.act(ANN, typed("d")))
    assert (lost.outcome, lost.ended_at) == (Outcome.LOST, lost.acted_at)
    reopened = await saved(database, await games.act(ANN, Undo()))
    assert (reopened.outcome, reopened.ended_at) == (Outcome.PLAYING, None)


async def test_leaving_a_dead_end_counts_as_lost(games, table, database):
    await lay_out(database, table.id, position("dead end"))
    stuck = await games.act(ANN, typed("1-2"))
    assert (stuck.outcome, stuck.outlook) == (Outcome.PLAYING, Outlook.DEAD_END)
    await games.dealing.deal(ANN, Order(), stuck.seen)
    assert (await games.look(ANN, stuck.id)).outcome is Outcome.LOST


@pytest.mark.parametrize(
    "damage",
    ["position = 'junk'", "advice = '{}'", "outcome = 'gone'", "last_step = 'x'", "number = ''"],
)
async def test_an_unreadable_round_does_not_stop_its_player(games, table, database, damage):
    async with writing(database) as db:
        await db.execute(f"UPDATE rounds SET {damage}")
    with refused("damaged"):
        await games.act(ANN, typed("d"))
    assert len(await games.records.open_rounds(ANN)) <= 1
    await games.dealing.deal(ANN, Order())
    assert (await games.act(ANN, typed("d"))).moves == 1
    assert (await games.records.history(ANN, 10))[0].moves == 1
