"""Starting rounds, and leaving them."""

import asyncio
from dataclasses import replace

import pytest

from bot.games.codes import Ask
from bot.games.round.actions import typed
from bot.games.round.dealing import Order
from bot.model.players import Actor
from bot.model.rounds import NO_BOARD, Kind, Outcome
from engine import Round
from solver.client import Answer, Verdict
from tests.samples import refused, saved, winning_line

ANN = Actor(1, "Ann", guild=10)


async def outcomes(games):
    return [summary.outcome for summary in await games.records.history(ANN, 10)]


async def test_the_first_deal_is_one_suit_and_later_ones_follow_the_last(games):
    first = await games.dealing.deal(ANN, Order())
    assert (first.suits, bool(first.news.notices), first.ranks) == (1, True, True)
    await games.dealing.deal(ANN, Order(4))
    assert first.view == Round.deal((await games.look(ANN, first.id)).number, 1).view
    later = await games.dealing.deal(ANN, Order())
    assert (later.suits, bool(later.news.notices)) == (4, False)
    assert await outcomes(games) == [Outcome.PLAYING, Outcome.ABANDONED, Outcome.ABANDONED]


async def test_a_round_with_moves_is_left_only_by_agreeing_on_its_current_board(games):
    earlier = await games.dealing.deal(ANN, Order(1, 1))
    await games.act(ANN, typed("d"))
    for seen in (None, NO_BOARD, earlier.seen):
        asked = await games.dealing.deal(ANN, Order(2), seen)
        assert (asked.news.question.code, asked.id) == (Ask.LEAVE_ROUND, earlier.id)
    assert (await games.dealing.deal(ANN, Order(2), asked.seen)).suits == 2
    old = await games.act(ANN, typed("d"), asked.seen)
    assert (old.news.stale, old.outcome, old.moves) == (True, Outcome.ABANDONED, 1)
    assert (await games.look(ANN)).suits == 2


@pytest.mark.parametrize("twice", ["a board's button", "another button", "one command"])
async def test_asking_twice_at_once_deals_once(games, twice):
    table = await games.dealing.deal(ANN, Order(1))
    seen = {"a board's button": table.seen, "another button": NO_BOARD}.get(twice)
    actor = ANN if seen else replace(ANN, interaction=5)
    one, two = await asyncio.gather(*(games.dealing.deal(actor, Order(2), seen) for _ in "12"))
    assert one.id == two.id != table.id
    assert await outcomes(games) == [Outcome.PLAYING, Outcome.ABANDONED]


async def test_the_question_about_a_private_deal_is_private(games):
    await games.dealing.deal(ANN, Order())
    assert not (await games.act(ANN, typed("d"))).private
    assert (await games.dealing.deal(ANN, Order(private=True))).private


async def test_a_winnable_deal_comes_from_the_pool_and_ranks(games, solver, database):
    proven = []

    async def every_other(position, **_):
        proven.append(position)
        return Answer(Verdict.WON if len(proven) % 2 == 0 else Verdict.UNKNOWN, (), 0.0)

    solver.solve = every_other
    await games.pool.refill()
    searches = len(proven)
    for table in (
        await games.dealing.deal(ANN, Order(4, winnable=True)),
        await games.contests.daily(ANN, 2),
    ):
        assert (await saved(database, table)).position in proven[1::2]
        assert table.ranks
    assert len(proven) == searches
    assert (table.kind, len(str((await saved(database, table)).number))) == (Kind.DAILY, 20)


async def test_with_no_solver_a_winnable_deal_is_refused_and_the_daily_deal_works(games, solver):
    solver.broken = True
    with refused("solver is unavailable"):
        await games.dealing.deal(ANN, Order(winnable=True))
    assert await outcomes(games) == []
    assert (await games.contests.daily(ANN)).in_contest


@pytest.mark.parametrize(
    ("dealer", "order"),
    [(ANN, Order(1, 5)), (replace(ANN, guild=None), Order(1)), (replace(ANN, guild=11), Order(1))],
)
async def test_a_mode_button_gives_a_round_that_ranks_here_whatever_lies_untouched(
    games, database, dealer, order
):
    untouched = await games.dealing.deal(dealer, order)
    table = await games.dealing.deal(ANN, Order(1), NO_BOARD)
    assert (table.id != untouched.id, table.ranks) == (True, True)
    assert (await saved(database, table)).guild == ANN.guild


async def test_swapping_an_untouched_deal_asks_first_only_if_that_ends_a_streak(games, deal_one):
    await games.dealing.deal(ANN, Order(1))
    await games.act(ANN, typed(" ".join(winning_line(1))))
    untouched = await games.dealing.deal(ANN, Order(1))
    for seen in (None, NO_BOARD):
        asked = await games.dealing.deal(ANN, Order(2), seen)
        assert (asked.id, asked.news.question.facts["streak"]) == (untouched.id, True)
    assert await games.dealing.cost_of_leaving(ANN, untouched.id) == asked.news.question
    await games.dealing.deal(ANN, Order(1), asked.seen)
    assert (await games.dealing.deal(ANN, Order(2))).news.question is None


async def test_a_chosen_deal_in_between_does_not_hide_a_leaderboard_streak(games, deal_one):
    await games.dealing.deal(ANN, Order(1))
    await games.act(ANN, typed(" ".join(winning_line(1))))
    chosen = await games.dealing.deal(ANN, Order(1, 7))
    await games.dealing.deal(ANN, Order(1), chosen.seen)
    assert (await games.dealing.deal(ANN, Order(2))).news.question.facts["streak"]
