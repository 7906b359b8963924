"""Trying lines: redo, marks, turning points, pile moves and Finish."""

import asyncio
import random
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.round import playing, stepping
from bot.games.round.actions import (
    RESTART,
    GoTo,
    PlayFinish,
    PlayPile,
    PlaySteps,
    Redo,
    SetMark,
    Undo,
    typed,
)
from bot.games.round.dealing import Order
from bot.games.round.table import Landmark
from bot.games.service import Games
from bot.model.players import Actor
from bot.model.rounds import Outcome
from bot.storage.database import open_database
from bot.words.reasons import say
from engine import Position, Round, SpiderError
from engine.piles import pile_moves
from solver.client import Solver
from tests.samples import TWO_QUEENS, exported, lay_out, refused, saved, winning_line

ANN = Actor(1, "Ann", guild=10)
START = Round.deal(1, 1)
LINE = "10-1 8-10 d 2-9 4-2"


@pytest.fixture
async def table(games):
    await games.profiles.set(ANN, suggestions=False)
    return await games.dealing.deal(ANN, Order(1, 1))


def said(table):
    return " ".join(map(say, table.news.notices))


async def test_redo_survives_a_restart_and_counts_as_the_step(games, table, database, solver):
    await games.act(ANN, typed(LINE))
    await games.act(ANN, Undo(3))
    again = await Games(database, solver).act(ANN, Redo(2))
    wanted = START.play(f"{LINE} u3 r2")
    assert (again.view, again.moves, again.can_redo) == (wanted.view, wanted.moves, True)
    assert not (await games.act(ANN, Redo(99))).can_redo
    with refused("nothing to redo"):
        await games.act(ANN, Redo())


async def test_any_other_step_forgets_what_could_be_redone(games, table):
    assert (await games.act(ANN, typed("10-1 u"))).can_redo
    after = await games.act(ANN, typed("d r"))
    assert (after.can_redo, say(after.news.refusal)[:19]) == (False, "Step 2 (r) failed. ")


async def test_undo_and_redo_say_which_step_and_the_first_peek_says_what_it_cost(games, table):
    await games.act(ANN, typed("d d"))
    first, second = await games.act(ANN, Undo()), await games.act(ANN, Undo())
    assert said(first).startswith("Undid a draw of ten cards. That took back a card")
    assert said(second) == "Undid a draw of ten cards."
    played = await games.act(ANN, typed("10-1"))
    undone = await games.act(ANN, Undo())
    assert undone.news.undone.play == played.last_step.play
    redone = await games.act(ANN, Redo())
    assert said(redone) == said(undone).replace("Undid", "Redid")
    assert said(redone) == "Redid 7♠ onto 8♠, column 10 to 1."
    assert redone.last_step == played.last_step


async def test_one_choice_goes_to_any_turning_point_counted_as_single_undos(games, table):
    await games.act(ANN, typed(f"{LINE} d"))
    points = {(p.landmark, p.draw): p for p in (await games.look(ANN, points=True)).news.points}
    assert [points[Landmark.BEFORE_DRAW, n].steps for n in (1, 2)] == [-4, -1]
    back = await games.act(ANN, GoTo(points[Landmark.BEFORE_DRAW, 1].at))
    wanted = START.play(f"{LINE} d u u u u")
    assert (back.view, back.moves) == (wanted.view, wanted.moves)

    furthest, before_second, *_, start = (await games.look(ANN, points=True)).news.points
    assert (furthest.landmark, furthest.steps, start.landmark) == (Landmark.FURTHEST, 4, "start")
    forward = await games.act(ANN, GoTo(before_second.at))
    assert (forward.view, forward.moves) == (wanted.redo(3).view, wanted.moves + 3)


async def test_a_mark_is_found_again_even_on_a_line_that_was_left(games, table):
    await games.act(ANN, typed(LINE))
    marked = await games.act(ANN, SetMark())
    await games.act(ANN, typed("u4 d d"))
    (mark,) = (p for p in (await games.look(ANN, points=True)).news.points if p.landmark == "mark")
    assert mark.steps is None
    there = await games.act(ANN, GoTo(mark.at))
    wanted = START.play(f"{LINE} u4 d d u2 8-10 d 2-9 4-2")
    assert (there.view, there.moves, there.at_mark) == (marked.view, wanted.moves, True)
    with refused("no longer on"):
        await games.act(ANN, GoTo(mark.at))


async def test_a_pile_move_counts_each_move_is_no_help_and_is_undone_whole(games, table, database):
    await lay_out(database, table.id, TWO_QUEENS)
    start = Round(Position.parse(TWO_QUEENS))
    played = await games.act(ANN, PlayPile(5, 4, 2))
    assert (played.view, played.moves, played.clean) == (start.play("6-9x1 6-5 9-5").view, 3, True)
    assert said(played) == "Played Q♠ onto K♣, column 6 to 5, in 3 moves."
    for back, forward in ((Undo(), Redo()), (typed("u"), typed("r"))):
        undone = await games.act(ANN, back)
        assert (undone.view, undone.moves, said(undone)[:18]) == (
            start.view,
            0,
            "Undid Q♠ onto K♣, ",
        )
        assert (await games.act(ANN, forward)).view == played.view


async def test_finish_plays_and_counts_the_last_moves_and_is_no_help(games, table):
    with refused("Finish cannot"):
        await games.act(ANN, PlayFinish())
    for move in winning_line(1):
        if (table := await games.act(ANN, typed(move))).finish:
            break
    assert (table.view.draws, sum(table.view.hidden)) == (0, 0)
    won = await games.act(ANN, PlayFinish())
    assert (won.outcome, won.moves, won.clean) == (Outcome.WON, table.moves + table.finish, True)
    (row,) = (await exported(games, ANN.id))["rounds"]
    assert START.play(row["steps"]).runs == 8


async def test_a_full_round_can_be_restarted_and_played_again(games, table, monkeypatch):
    monkeypatch.setattr(stepping, "STEPS_IN_A_ROUND", 2)
    await games.act(ANN, typed("d d"))
    with refused("holds up to 2 steps"):
        await games.act(ANN, typed("d"))
    assert (await games.act(ANN, RESTART)).view == table.view
    assert (await games.act(ANN, typed("10-1 d"))).news.refusal is None


async def test_long_lines_and_jumps_are_decided_off_the_event_loop(games, table, monkeypatch):
    decide, on_the_loop = playing.decide, []

    def watched(*arguments):
        on_the_loop.append(threading.current_thread() is threading.main_thread())
        return decide(*arguments)

    monkeypatch.setattr(playing, "decide", watched)
    for action in (typed(" ".join(winning_line(1)[:60])), Undo(), RESTART, Redo(50)):
        await games.act(ANN, action)
    assert on_the_loop == [False, True, False, False]


async def test_the_rate_limit_counts_steps(games, table):
    lines = 0
    with refused("too fast"):
        while lines < 10:
            await games.pace.run(ANN.id, lambda: games.act(ANN, typed("d u " * 500)))
            lines += 1
    assert lines <= 3


@settings(max_examples=8)
@given(st.integers(), st.sampled_from([2, 4]), st.integers(20, 80))
def test_any_mix_of_steps_and_jumps_leaves_the_row_equal_to_its_replayed_log(
    tmp_path_factory, seed, suits, opening
):
    async def play():
        database = await open_database(f"sqlite:///{tmp_path_factory.mktemp('db') / 's.db'}")
        try:
            await _mix(database, random.Random(seed), suits, opening)
        finally:
            await database.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(play())


async def _mix(database, chance, suits, opening):
    games = Games(database, Solver(0))
    await games.dealing.deal(ANN, Order(suits, 1))
    await games.act(ANN, typed(" ".join(winning_line(suits)[:opening])))
    for _ in range(30):
        table = await games.look(ANN, points=True)
        kinds = [
            [PlaySteps((play,)) for play in table.view.legal_moves],
            [PlayPile(*pile[:3]) for pile in pile_moves(table.view)],
            [GoTo(point.at) for point in table.news.points[:3]],
            [Undo(1), Undo(3), Redo(1), Redo(4), SetMark()],
            [typed("u2 r"), typed("u d u r u"), typed("r r u")],
        ]
        try:
            table = await games.act(ANN, chance.choice(chance.choice([k for k in kinds if k])))
        except SpiderError:
            assert await games.look(ANN, points=True) == table
    (export,) = (await exported(games, ANN.id))["rounds"]
    row, replayed = await saved(database, table), Round.deal(1, suits).play(export["steps"])
    assert (row.position, row.moves) == (replayed.position, replayed.moves)
    assert (row.log.depth, table.can_redo) == (len(replayed.history), bool(replayed.undone))
