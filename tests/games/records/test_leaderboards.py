"""What ranks, and how a server's leaderboards order it."""

import asyncio

import pytest

from bot.games.codes import Ask
from bot.games.round.actions import RESTART, AskHint, AskSolver, PlayHint, RevealNumber
from bot.model.records import Measure, Ranking
from bot.storage.queries import results
from tests.games.conftest import ScriptedSolver
from tests.games.records.club import AWAY, DAY, DM, FIVE_DRAWS, LOSER
from tests.samples import refused

WINS, TIME, MOVES, STREAK = Measure.WINS, Measure.TIME, Measure.MOVES, Measure.STREAK


async def nothing_ranks(player):
    return not any([await player.leaders(measure) for measure in Measure])


async def ask_for_hints(player, positions):
    """Deal, and take a hint before each of the first moves."""
    await player.deal()
    for step in range(positions):
        await player.hint(sure=True)
        await player.follow(step, step + 1)


async def test_an_empty_leaderboard(ann):
    assert await ann.ranking(page=3) == Ranking([], None, 0, 1)


async def test_each_measure_lists_a_players_best_once(ann, bob):
    await ann.win(3, seconds=40)
    await ann.win(4, seconds=60)
    await bob.win(4, seconds=30)
    await bob.lose()
    await bob.win(1, seconds=90)
    await bob.lose()
    await bob.win(4, seconds=90)
    await ann.win(1, suits=2)

    assert await ann.leaders(WINS) == [("Bob", 3), ("Ann", 2)]
    assert await ann.leaders(TIME) == [("Bob", 30), ("Ann", 40)]
    assert await ann.leaders(MOVES) == [("Bob", 87), ("Ann", 90)]
    assert await ann.leaders(STREAK) == [("Ann", 2), ("Bob", 1)]
    assert await ann.leaders(MOVES, suits=2) == [("Ann", 116)]


async def test_a_round_ranks_only_in_the_server_where_it_was_dealt(ann, bob):
    await ann.deal()
    await ann.at(AWAY).follow()
    await bob.at(AWAY).deal()
    await bob.at(DM).follow()
    assert not (await bob.at(DM).deal()).ranks
    await bob.follow()

    assert await ann.leaders() == [("Ann", 1)]
    assert await ann.at(AWAY).leaders() == [("Bob", 1)]
    with refused("belong to servers"):
        await bob.at(DM).leaders()


async def test_a_tie_goes_to_the_earlier_result(ann, bob):
    await bob.win()
    await ann.win()
    for measure in (WINS, TIME, MOVES, STREAK):
        assert [name for name, _ in await ann.leaders(measure)] == ["Bob", "Ann"]

    await ann.win()
    await bob.win()
    assert await ann.leaders(WINS) == await ann.leaders(STREAK) == [("Ann", 2), ("Bob", 2)]
    assert await ann.leaders(MOVES) == [("Bob", 87), ("Ann", 87)]


async def test_pages_of_ten_with_the_askers_own_place_on_each(club, ann):
    players = [club.player(f"P{n}") for n in range(1, 12)]
    for player in players[:10]:
        await player.win()
    assert (await ann.ranking()).pages == 1
    await players[10].win()

    first = await players[10].ranking()
    assert [place.place for place in first.places] == list(range(1, 11))
    assert (first.own.place, first.own.name, first.pages) == (11, "P11", 2)
    for page in (1, 99):
        last = await players[0].ranking(page=page)
        assert ([place.name for place in last.places], last.own.place) == (["P11"], 1)
        assert last.page == 1
    assert (await ann.ranking()).own is None


async def test_a_win_belongs_to_the_utc_month_in_which_it_ends(club, ann, bob):
    club.wait_until("2027-12-31 23:59:00")
    await ann.win(1, seconds=10)
    await bob.deal(4)
    await ann.win(3, seconds=49)
    assert await ann.leaders(month=True) == [("Ann", 2)]

    club.wait(1)
    assert await ann.leaders(month=True) == []
    await bob.follow()
    await ann.win(5)
    assert await ann.leaders(STREAK, month=True) == [("Bob", 1), ("Ann", 1)]
    assert await ann.leaders(MOVES, month=True) == [("Bob", 91), ("Ann", 96)]
    assert await ann.leaders(STREAK) == [("Ann", 3), ("Bob", 1)]


async def test_each_server_keeps_the_name_last_used_in_it(ann, bob):
    await ann.win()
    await ann.at(AWAY, name="Captain").win()
    await ann.at(ann.guild, name="Annie").deal()

    assert await bob.leaders() == [("Annie", 1)]
    assert await bob.at(AWAY).leaders() == [("Captain", 1)]


async def test_the_clean_mark_is_that_of_the_listed_win(ann):
    await ann.win(1, seconds=50)
    await ask_for_hints(ann, 1)
    await ann.follow(start=1)

    assert not (await ann.ranking(TIME)).own.clean
    assert (await ann.ranking(MOVES)).own.clean


async def test_studying_a_number_and_dealing_it_again_does_not_rank(ann):
    await ann.deal(3)
    number = (await ann.games.act(ann.actor, RevealNumber(sure=True))).number
    assert not (await ann.win(number, chosen=True)).ranks

    assert await nothing_ranks(ann)
    assert (await ann.stats()).won == 1


async def test_help_in_three_positions_still_ranks(ann):
    await ask_for_hints(ann, 3)
    await ann.play("u")
    again = await ann.hint()
    assert (again.news.question, again.ranks, again.helps_left) == (None, True, 0)
    await ann.follow(start=2)

    assert await ann.leaders() == [("Ann", 1)]


@pytest.mark.parametrize("help_", ["hint", "auto"])
async def test_a_fourth_help_asks_first_and_undo_does_not_take_it_back(ann, help_):

    async def ask(actor, sure=False):
        return await ann.games.act(actor, {"hint": AskHint, "auto": PlayHint}[help_](sure))

    await ask_for_hints(ann, 3)
    warned = await ask(ann.actor)
    assert (warned.news.question.code, warned.hint, warned.ranks) == (Ask.HELP_UNRANKS, None, True)

    assert not (await ask(ann.actor, sure=True)).ranks
    await ann.games.act(ann.actor, RESTART)
    await ann.follow()
    assert await nothing_ranks(ann)


async def test_any_answer_from_the_solver_ends_ranking(club, ann):
    club.start(club.database, ScriptedSolver())
    await ann.deal()
    warned = await ann.games.act(ann.actor, AskSolver())
    assert (warned.news.question.code, warned.news.notices) == (Ask.SOLVER_UNRANKS, ())

    await ann.games.act(ann.actor, AskSolver(sure=True))
    await ann.follow()
    assert await nothing_ranks(ann)
    assert (await ann.stats()).clean == 0


async def skip_a_hard_deal(ann):
    await ann.deal()


async def leave_from_a_direct_message(ann):
    await ann.deal()
    await ann.at(DM).deal()


async def leave_for_a_chosen_deal(ann):
    await ann.deal()
    await ann.deal(chosen=True)


async def undo_the_loss(ann):
    await ann.lose()
    await ann.play("u")


async def stop_ranking_and_give_up(ann):
    await ask_for_hints(ann, 4)


async def win_with_too_much_help(ann):
    await ask_for_hints(ann, 4)
    await ann.follow(start=4)


async def never_finish_a_challenge(ann):
    await ann.join(await ann.challenge())
    await ann.play("d")
    ann.club.wait(DAY)


async def undo_a_lost_daily_deal(ann):
    await ann.daily(LOSER)
    await ann.play(FIVE_DRAWS)
    ann.club.wait(DAY)
    await ann.play("u")


@pytest.mark.parametrize(
    "dodge",
    [
        skip_a_hard_deal,
        leave_from_a_direct_message,
        leave_for_a_chosen_deal,
        undo_the_loss,
        stop_ranking_and_give_up,
        win_with_too_much_help,
        never_finish_a_challenge,
        undo_a_lost_daily_deal,
    ],
)
async def test_a_streaks_end_cannot_be_dodged(ann, dodge):
    await ann.win()
    await dodge(ann)
    await ann.win()

    assert await ann.leaders(STREAK) == [("Ann", 1)]


async def test_opening_a_contest_and_making_no_move_breaks_nothing(club, ann):
    await ann.win()
    await ann.daily()
    await ann.join(await ann.challenge())
    club.wait(2 * DAY)
    await ann.win()

    assert await ann.leaders(STREAK) == [("Ann", 2)]
    assert (await ann.stats()).streak == 2


async def test_practice_and_play_elsewhere_neither_break_nor_lengthen_a_streak(ann):
    await ann.win()
    await ann.lose(chosen=True)
    await ann.win(chosen=True)
    await ann.at(AWAY).lose()
    await ann.at(DM).lose()
    await ann.deal(suits=4)
    await ann.win()

    assert await ann.leaders(STREAK) == [("Ann", 2)]


async def test_an_open_contest_waits_outside_a_streak_and_joins_it_when_won(club, ann):
    await ann.win()
    daily = await ann.daily()
    await ann.win()
    await ann.look(daily)
    await ann.follow()
    club.wait(DAY)
    await ann.win()

    assert await ann.leaders(STREAK) == [("Ann", 4)]


async def test_finishing_a_closed_contest_does_not_break_a_later_streak(club, ann):
    daily = await ann.daily()
    club.wait(DAY)
    await ann.win()
    await ann.look(daily)
    club.wait(1)
    await ann.follow()
    await ann.win()

    assert await ann.leaders(STREAK) == [("Ann", 2)]


async def test_one_servers_slow_leaderboards_leave_room_for_everyone_else(ann, bob, monkeypatch):
    count, counting, finish = results.leaderboard, [], asyncio.Event()

    async def slow_at_home(db, guild, *rest):
        if guild == ann.guild:
            counting.append(guild)
            await finish.wait()
        return await count(db, guild, *rest)

    monkeypatch.setattr(results, "leaderboard", slow_at_home)
    crowd = asyncio.gather(*(ann.leaders(measure) for measure in Measure))
    await bob.at(AWAY).win()
    assert await bob.at(AWAY).leaders() == [("Bob", 1)]
    assert len(counting) <= 1

    finish.set()
    assert await crowd == [[]] * len(Measure)
