"""What the board says agrees with what the bot knows, and a command goes where it was meant."""

import asyncio
from dataclasses import replace

import pytest

from bot.games.round.actions import AskHint, AskSolver, PlayHint, Undo, typed
from bot.games.round.dealing import Order
from bot.model.players import Actor
from bot.words import captions
from bot.words.reasons import say
from engine import Position, Round
from engine.grades import Grade
from engine.outlook import way_out
from tests.games.records.club import DEAD_END, FIVE_DRAWS
from tests.samples import lay_out, refused, winning_line

ANN = Actor(1, "Ann", guild=10, channels=(5,))
NEXT_DOOR = replace(ANN, channels=(6,))
IN_DMS = replace(ANN, guild=None, channels=(7,))
WIN = winning_line(1)
LONG_WAY_OUT = (
    "8D 7S 6S 5H / 8h qs 2s js 3c JD TH 9C 8C 7S 6D 5C KS QS JS / "
    "3c KC QC JH TC 9C 8S 7H 6C 5C KD QC JC TC 7D 6H 5H 4S / qh 7H KS 9H KH 3D 2S / - / "
    "8s 6d 4h 4H KH TS 9H 8C 7C 6H 5D 4D 3D 2D AD 7C 6C / kc 3h 8h JC TS 9S QD JH TD 9D 8D / "
    "9s qd qh ac JD TD 9D 2C AD 4C 3S 2D AS AS 2H AH / KD / "
    "5s th 7d 4C 3H 2H AH 6S 5S 4S 3S 2C AC 5D 4D | -"
)


def said(table):
    return " ".join(captions.remarks(table))


@pytest.fixture
async def tangle(games, database, monkeypatch):
    """Gives the table after a move and its undo, with no short way out and no suggestion."""
    monkeypatch.setattr("bot.games.round.searching.last_green", lambda view: None)
    table = await games.dealing.deal(ANN, Order(4, 1))
    await lay_out(database, table.id, LONG_WAY_OUT)
    return lambda: games.act(ANN, typed("9-5 u"))


@pytest.fixture(scope="module")
def way():
    view = Position.parse(LONG_WAY_OUT).view
    return {view: [way_out(view, 200_000).moves]}


async def test_the_board_does_not_give_up_where_a_hint_knows_a_way(games, tangle, solver, way):
    assert "No useful move found" in said(await tangle())
    solver.planned = way
    assert "No useful move" not in said(await tangle())


async def test_neither_the_board_nor_a_hint_gives_up_while_a_move_is_suggested(games, database):
    await lay_out(database, (await games.dealing.deal(ANN, Order(4, 1))).id, LONG_WAY_OUT)
    assert "No useful move" not in said(await games.act(ANN, typed("9-5 u")))
    assert (await games.act(ANN, AskHint())).hint.useful


async def test_a_hint_that_finds_a_way_corrects_the_board(games, tangle, solver, way):
    await tangle()
    solver.planned = way
    hinted = said(await games.act(ANN, AskHint()))
    assert ("turn column" in hinted, "No useful move" in hinted) == (True, False)


async def test_a_winning_line_corrects_the_board(games, tangle, solver, way):
    await tangle()
    solver.lines[Position.parse(LONG_WAY_OUT)] = next(iter(way.values()))[0]
    assert "No useful move" not in said(await games.act(ANN, AskSolver(sure=True)))
    assert "Yes, you can still win" in said(await games.look(ANN))


async def test_the_board_does_not_give_up_for_a_solver_that_was_too_busy(tangle, solver):
    solver.broken = True
    assert "No useful move" not in said(await tangle())


async def test_nothing_is_recommended_at_a_dead_end(games, solver):
    await games.dealing.deal(ANN, Order(1, DEAD_END))
    stuck = await games.act(ANN, typed(FIVE_DRAWS))
    solver.planned[stuck.view] = [stuck.view.card_moves[:1]]
    hinted = await games.act(ANN, AskHint())
    assert (hinted.hint.useful, hinted.suggests, hinted.helps_left) == (False, False, 3)
    with refused("No useful move"):
        await games.act(ANN, PlayHint())


async def test_a_command_at_a_shared_table_leaves_the_daily_deal_alone(games):
    daily = await games.contests.daily(ANN, 1)
    shared = await games.together.sit_down(ANN)
    assert (await games.act(ANN, typed("d"))).id == shared.id
    assert (await games.look(ANN, daily.id)).moves == 0
    assert (await games.act(ANN, typed("d"))).id == daily.id


async def test_each_channel_keeps_the_round_that_was_seen_in_it(games):
    own = await games.dealing.deal(ANN, Order(1, 1))
    daily = await games.contests.daily(NEXT_DOOR, 1)
    assert (await games.act(ANN, typed("d"))).id == own.id
    assert (await games.act(NEXT_DOOR, typed("d"))).id == daily.id


async def test_a_round_that_was_left_gives_way_to_the_next_one_and_not_to_a_contest(games):
    await games.dealing.deal(ANN, Order(1, 1))
    later = await games.dealing.deal(IN_DMS, Order(1, 2))
    await games.contests.daily(NEXT_DOOR, 1)
    assert (await games.act(ANN, typed("d"))).id == later.id


async def test_no_command_reaches_a_round_behind_a_puzzle(games):
    own = await games.dealing.deal(ANN, Order(1, 1))
    await games.playing.note_puzzle(ANN, "a puzzle's control")
    for action in (typed("d"), Undo(), AskHint(), AskSolver(sure=True)):
        with refused("in a puzzle"):
            await games.act(ANN, action)
    assert (await games.look(ANN)).revision == own.revision
    assert (await games.act(ANN, typed("d"))).moves == 1


async def test_a_button_of_an_ended_practice_says_so(games):
    await games.dealing.deal(ANN, Order(1, 1))
    won = await games.act(ANN, typed(" ".join(WIN)))
    practice = await games.practice.begin(ANN, won.id, len(WIN), 3)
    await games.practice.leave(ANN)
    with refused("That practice has ended"):
        await games.act(ANN, typed("d"), practice.seen)
    assert (await games.look(ANN)).id == won.id


async def test_a_solver_that_is_getting_ready_says_so(games, solver):
    await games.dealing.deal(ANN, Order(1, 1))
    solver.getting_ready = True
    assert "getting ready, so this is only a quick hint" in said(await games.act(ANN, AskHint()))
    with refused("still getting ready"):
        await games.dealing.deal(ANN, Order(1, grade=Grade.HARD))
    shown = []

    async def waiting(table):
        shown.append(said(table))

    solver.may_answer.clear()
    asyncio.get_running_loop().call_later(0.05, solver.may_answer.set)
    await games.act(ANN, AskSolver(sure=True), waiting=waiting)
    assert "still getting ready" in shown[0]


async def test_waiting_for_the_solver_is_not_playing_time(games, solver, clock):
    await games.dealing.deal(ANN, Order(1, 1))
    clock.seconds += 5
    solver.may_answer.clear()
    asking = asyncio.create_task(games.act(ANN, AskHint()))
    await solver.thinking.wait()
    clock.seconds += 70
    solver.may_answer.set()
    assert (await asking).seconds == 5


async def test_the_hint_that_costs_a_personal_best_asks_first_and_the_win_says_so(games):
    await games.dealing.deal(IN_DMS, Order(1, 1))
    for move in WIN[:3]:
        assert (await games.act(IN_DMS, AskHint())).news.question is None
        await games.act(IN_DMS, typed(move))
    for action in (AskHint(), PlayHint(), AskSolver()):
        question = say((await games.act(IN_DMS, action)).news.question)
        assert ("no personal best" in question, "rank" in question) == (True, False)
    assert (await games.act(IN_DMS, AskHint(sure=True))).view == (
        Round.deal(1, 1).play(" ".join(WIN[:3])).view
    )
    assert "sets no personal best" in said(await games.act(IN_DMS, typed(" ".join(WIN[3:]))))


async def test_ranking_is_mentioned_only_in_a_server(games):
    assert captions.ranking(await games.dealing.deal(IN_DMS, Order(1))) == ""
    ranked = await games.dealing.deal(ANN, Order(1))
    assert captions.ranking(ranked) == "Ranked: a win counts on the server's leaderboard"
    assert captions.ranking(await games.look(IN_DMS, ranked.id)) == ""
