"""Hint, Auto and the solver."""

import asyncio

import pytest

from bot.games.codes import Ask, Notice, Trouble
from bot.games.errors import RefusedError
from bot.games.round.actions import RESTART, AskHint, AskSolver, PlayHint, SetMark, Undo, typed
from bot.games.round.dealing import Order
from bot.games.service import Games
from bot.model.players import Actor
from bot.model.rounds import Outcome
from bot.words.reasons import say
from engine import Round
from engine.following import autoplay
from engine.reasons import because
from tests.samples import a_draw_before, lay_out, position, refused, saved, winning_line

ANN = Actor(1, "Ann", guild=10)
START = Round.deal(1, 1)
WON = START.play(" ".join(winning_line(1)))


@pytest.fixture
async def table(games, deal_one):
    return await games.dealing.deal(ANN, Order(1))


def codes(table):
    return [notice.code for notice in table.news.notices]


def plan(game, line):
    return tuple(step.play for step in game.play(line).history[len(game.history) :])


async def test_hint_plays_nothing_and_auto_plays_the_one_shown(games, table, database, solver):
    first, second = await games.act(ANN, AskHint()), await games.act(ANN, AskHint())
    assert (second.view, second.moves) == (table.view, 0)
    assert first.hint.play != second.hint.play
    played = await Games(database, solver).act(ANN, PlayHint())  # as after a restart
    assert played.last_step.play == second.hint.play
    assert (played.hint, played.helps_left) == (None, 2)


async def test_a_plan_is_followed_to_its_end_unless_something_else_is_played(
    games, table, solver, database
):
    here = START.play("10-1 8-10 d")
    await games.act(ANN, typed("10-1 8-10 d"))
    solver.planned[here.view] = [plan(here, "2-9 4-2 4-3")]
    await games.act(ANN, PlayHint(sure=True))
    assert str((await games.act(ANN, AskHint(sure=True))).hint.play) == "4-2"
    await games.act(ANN, typed("4-2"))
    assert str((await games.act(ANN, PlayHint(sure=True))).last_step.play) == "4-3"
    assert solver.asked == 1

    await games.act(ANN, Undo(3))
    assert (await saved(database, await games.act(ANN, PlayHint(sure=True)))).help.advice
    assert (await saved(database, await games.act(ANN, typed("d")))).help.advice is None


async def test_the_fourth_help_warns_first_and_ends_the_ranking(games, table):
    for left in (2, 1, 0):
        await games.act(ANN, AskHint())
        await games.act(ANN, AskHint())
        helped = await games.act(ANN, PlayHint())
        assert (helped.helps_left, helped.ranks) == (left, True)
    warned = await games.act(ANN, AskHint())
    assert (warned.news.question.code, warned.seen) == (Ask.HELP_UNRANKS, helped.seen)
    assert not (await games.act(ANN, AskHint(sure=True))).ranks
    assert not (await games.act(ANN, RESTART)).ranks


@pytest.mark.parametrize("broken", [False, True])
async def test_auto_again_and_again_ends_where_autoplay_does(games, solver, broken):
    solver.broken = broken
    await games.dealing.deal(ANN, Order(4, 2))
    for _ in range(500):
        try:
            table = await games.act(ANN, PlayHint(sure=True))
        except RefusedError:
            break

    def no_plans(view):
        return []

    end = autoplay(Round.deal(2, 4), no_plans)
    assert (table.view, table.moves) == (end.view, end.moves)


async def test_a_useless_move_is_shown_for_free_and_not_played(games, table, database):
    await lay_out(database, table.id, position("dead end"))
    shown = await games.act(ANN, AskHint())
    assert (say(shown.hint.aim), shown.helps_left) == ("leads nowhere", 3)
    with refused("No useful move"):
        await games.act(ANN, PlayHint())


@pytest.mark.parametrize("ask", [AskHint, PlayHint])
async def test_a_hint_for_a_board_that_was_left_is_dropped(games, table, solver, ask):
    solver.may_answer.clear()
    asking = asyncio.create_task(games.act(ANN, ask(), table.seen))
    await solver.thinking.wait()
    moved = await games.act(ANN, typed("d"), table.seen)  # it does not wait for the search
    solver.may_answer.set()
    assert (await asking).news.stale
    assert await games.look(ANN) == moved


async def test_a_verdict_is_dropped_only_if_the_cards_have_moved(games, table, solver):
    solver.knows(WON)

    async def asking_while(action):
        solver.may_answer.clear()
        solver.thinking.clear()
        asking = asyncio.create_task(games.act(ANN, AskSolver(sure=True)))
        await solver.thinking.wait()
        await games.act(ANN, action)
        solver.may_answer.set()
        return await asking

    with refused("You played on"):
        await asking_while(typed("d"))
    assert (await games.act(ANN, Undo())).ranks
    assert codes(await asking_while(SetMark())) == [Notice.CAN_WIN]


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_two_auto_commands_at_once_play_two_moves(games, table, database, solver, elsewhere):
    other = Games(database, solver) if elsewhere else games
    both = await asyncio.gather(games.act(ANN, PlayHint()), other.act(ANN, PlayHint()))
    assert sorted((one.moves, one.news.stale) for one in both) == [(1, False), (2, False)]


async def test_the_solver_warns_then_leads_to_an_unranked_win(games, table, solver):
    solver.knows(WON)
    assert (await games.act(ANN, AskSolver())).news.question.code is Ask.SOLVER_UNRANKS
    assert solver.asked == 0
    table = await games.act(ANN, AskSolver(sure=True))
    assert (codes(table), table.ranks) == ([Notice.CAN_WIN], False)
    for step in WON.history[:40]:
        assert table.hint.play == step.play
        table = await games.act(ANN, PlayHint())
    table = await games.act(ANN, PlayHint(whole=True))
    assert (table.outcome, table.moves, table.clean, solver.asked) == (Outcome.WON, 87, False, 1)
    assert table.news.bests == ()
    (stats, *_) = await games.records.stats(ANN)
    assert (stats.won, stats.best_seconds, stats.fewest_moves) == (1, None, None)


async def test_each_position_of_a_whole_plan_counts_as_help(games, table, solver):
    here = START.play("10-1 8-10 d")
    await games.act(ANN, typed("10-1 8-10 d"))
    solver.planned[here.view] = [plan(here, "2-9 4-2 4-3")]
    assert (await games.act(ANN, AskHint())).hint.length == 3
    played = await games.act(ANN, PlayHint(whole=True))
    assert (played.view, played.helps_left, played.ranks) == (
        here.play("2-9 4-2 4-3").view,
        0,
        True,
    )


async def test_a_plan_that_would_end_the_ranking_asks_before_any_of_it(games, table, solver):
    here = START.play("10-1 8-10 d")
    await games.act(ANN, AskHint())
    before = await games.act(ANN, typed("10-1 8-10 d"))
    solver.planned[here.view] = [plan(here, "2-9 4-2 4-3")]
    asked = await games.act(ANN, PlayHint(whole=True))
    assert (asked.news.question.code, asked.seen) == (Ask.PLAN_UNRANKS, before.seen)
    assert not (await games.act(ANN, PlayHint(sure=True, whole=True))).ranks


async def test_with_no_win_found_it_offers_the_latest_position_that_had_one(games, table, solver):
    solver.knows(WON)
    await games.act(ANN, typed(" ".join(winning_line(1)[:5]) + " d d d"))
    solved = await games.act(ANN, AskSolver(sure=True))
    assert (codes(solved), solved.news.rewind) == ([Notice.NO_WAY_FOUND, Notice.UNSURE_SINCE], 3)
    solver.lines.clear()
    assert (await games.act(ANN, AskSolver())).news.rewind is None


async def test_a_proven_verdict_stands_when_the_search_for_a_rewind_is_refused(
    games, table, solver, database
):
    await lay_out(database, table.id, a_draw_before("dead end"))
    await games.act(ANN, typed("d"))
    solver.broken = True
    solved = await games.act(ANN, AskSolver(sure=True))
    assert (codes(solved), solved.news.rewind, solver.asked) == ([Notice.CANNOT_WIN], None, 1)


async def test_a_waiting_player_is_told_their_place(games, table, solver):
    told = []

    async def waiting(table):
        told.extend(map(say, table.news.notices))
        solver.may_answer.set()

    solver.may_answer.clear()
    solver.place = lambda: 3
    await games.act(ANN, AskSolver(sure=True), waiting=waiting)
    assert told == ["You are in the solver's queue, behind 3 searches."]


async def test_an_unavailable_solver_says_so_and_costs_nothing(games, table, solver):
    solver.broken = True
    with refused("unavailable. It is busy"):
        await games.act(ANN, AskSolver(sure=True))
    solver.off = because(Trouble.SWITCHED_OFF)
    with refused("switched it off"):
        await games.act(ANN, AskSolver(sure=True))
    assert (await games.look(ANN)).ranks


async def test_a_process_that_is_behind_does_without_the_solver(games, table, solver):
    games.pace.in_flight = 10_000
    assert (await games.act(ANN, AskHint())).hint.useful
    with refused("busy"):
        await games.act(ANN, AskSolver(sure=True))
    assert solver.asked == 0
