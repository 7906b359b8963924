"""A player's own figures and history."""

import pytest

from bot.games.errors import NoRoundError
from bot.games.round.actions import RESTART
from bot.games.round.table import Best
from bot.model.records import ModeStats
from bot.model.rounds import Outcome
from tests.games.records.club import AWAY, DAY, DEAD_END, DM, FIVE_DRAWS, HOUR, MINUTE
from tests.samples import refused

WON, LOST, ABANDONED = Outcome.WON, Outcome.LOST, Outcome.ABANDONED


async def test_a_newcomer_has_three_empty_modes(ann):
    assert await ann.games.records.stats(ann.actor) == [ModeStats(1), ModeStats(2), ModeStats(4)]


async def test_an_evening_of_rounds(ann):
    await ann.win(3, seconds=50)
    await ann.win(1, seconds=70)
    await ann.lose()
    await ann.deal()
    await ann.win(4, seconds=90)
    await ann.win(1, suits=2)
    await ann.deal()

    assert await ann.stats() == ModeStats(
        suits=1,
        played=6,
        won=3,
        lost=1,
        abandoned=1,
        clean=3,
        best_seconds=50,
        fewest_moves=87,
        best_score=1213,
        streak=1,
        best_streak=2,
        recent=(WON, WON, LOST, ABANDONED, WON),
    )
    assert (await ann.stats(suits=2)).played == 1


async def test_losing_undoing_and_losing_again_is_one_round(ann):
    await ann.lose()
    assert (await ann.stats()).lost == 1

    await ann.play("u")
    assert await ann.stats() == ModeStats(1, played=1)

    await ann.play("d")
    await ann.deal()
    assert await ann.stats() == ModeStats(1, played=2, lost=1, recent=(LOST,))


async def test_losing_undoing_and_winning_is_one_win(ann):
    await ann.deal(4)
    assert (await ann.play(f"{FIVE_DRAWS} 7-3 5-7")).outcome is LOST
    await ann.games.act(ann.actor, RESTART)
    await ann.follow()

    stats = await ann.stats()
    assert (stats.played, stats.won, stats.lost, stats.recent) == (1, 1, 0, (WON,))


async def test_a_win_cannot_be_undone_and_won_again(ann):
    await ann.win()
    with pytest.raises(NoRoundError):
        await ann.play("u")
    await ann.win(chosen=True)

    stats = await ann.stats()
    assert (stats.played, stats.won) == (2, 2)


async def test_leaving_a_dead_end_is_a_loss(ann):
    await ann.deal(DEAD_END)
    await ann.play(FIVE_DRAWS)
    assert (await ann.stats()).lost == 0

    await ann.deal()
    assert (await ann.stats()).recent == (LOST,)


async def test_a_night_away_is_two_minutes_of_play(club, ann):
    await ann.deal()
    club.wait(30)
    await ann.follow(stop=40)
    club.wait(9 * HOUR)
    await ann.follow(start=40)

    assert (await ann.stats()).best_seconds == 30 + 2 * MINUTE


async def test_undoing_a_step_that_showed_a_card_costs_the_clean_mark(ann):
    await ann.deal()
    await ann.follow(stop=4)
    await ann.play("u")  # the fourth step turned nothing
    await ann.follow(start=3)
    assert (await ann.stats()).clean == 1

    await ann.deal()
    await ann.play("d u")
    await ann.follow()
    stats = await ann.stats()
    assert (stats.won, stats.clean) == (2, 1)


async def test_others_see_only_the_rounds_dealt_in_their_server(ann, bob):
    await ann.win(4)
    await ann.at(AWAY).win(3)
    await ann.at(AWAY).lose()
    await ann.at(DM).win(1)

    for anywhere in (ann, ann.at(AWAY), ann.at(DM)):
        assert (await anywhere.stats(of=ann)).played == 4
    here, away = await bob.stats(of=ann), await bob.at(AWAY).stats(of=ann)
    assert (here.fewest_moves, here.recent) == (91, (WON,))
    assert (away.fewest_moves, away.recent) == (90, (WON, LOST))
    with refused("only in a server"):
        await bob.at(DM).stats(of=ann)


async def test_recent_results_are_the_last_ten_but_streaks_reach_further(ann):
    await ann.win()
    await ann.win()
    for _ in range(10):
        await ann.deal()
    await ann.win()

    stats = await ann.stats()
    assert stats.recent == (ABANDONED,) * 9 + (WON,)
    assert (stats.streak, stats.best_streak) == (1, 2)


async def test_a_win_says_which_bests_it_beat(ann):
    assert (await ann.win(3, seconds=50)).news.bests == (Best.FIRST_WIN,)
    assert (await ann.win(3, seconds=50)).news.bests == ()
    assert (await ann.win(4, seconds=40)).news.bests == (Best.TIME,)
    assert (await ann.win(1, seconds=60)).news.bests == (Best.MOVES,)


async def test_history_is_newest_first_and_keeps_a_contests_number_until_it_closes(club, ann, bob):
    await ann.win(3)
    await bob.win(5)
    await ann.lose(chosen=True)
    await ann.daily(4)

    async def numbers(count, skip=0):
        return [one.number for one in await ann.games.records.history(ann.actor, count, skip)]

    assert await numbers(2) == [None, 136]
    assert await numbers(2, skip=2) == [3]
    club.wait(DAY)
    assert await numbers(5) == [4, 136, 3]
