"""A round that ranks cannot be looked up, and a moderator can strike what still looks wrong."""

import pytest

from bot.games.round.actions import AskHint, RevealNumber, Undo
from bot.games.round.deal_pool import random_number
from bot.games.round.dealing import Order
from bot.model.records import Measure
from engine import Round
from tests.games.records.club import AWAY, DAY, DM, HOME
from tests.samples import refused


async def everything_told(player):
    history = await player.games.records.history(player.actor, 10)
    return repr([await player.look(), history, await player.export()])


async def test_only_a_round_that_ranks_has_a_secret_number_and_it_is_too_long_to_guess(
    club, ann, monkeypatch
):
    monkeypatch.setattr("bot.games.round.dealing.random_number", random_number)
    ranked = await ann.games.dealing.deal(ann.actor, Order(4))
    number = await club.number(ranked)
    assert (ranked.ranks, len(str(number))) == (True, 20)
    assert str(number) not in await everything_told(ann)

    alone = await ann.games.dealing.deal(ann.at(DM).actor, Order(4))
    assert (alone.ranks, alone.number < 10**9) == (False, True)
    assert alone.view == Round.deal(alone.number, 4).view
    assert (await ann.look(ranked)).number == number


async def test_a_lost_round_stays_secret_while_undo_could_still_win_it(ann):
    assert (await ann.lose()).number is None
    assert (await ann.games.act(ann.actor, Undo())).ranks


async def test_whatever_shows_the_number_ends_the_ranking_first(ann):
    await ann.deal(3)
    asked = await ann.games.act(ann.actor, RevealNumber())
    assert (asked.number, asked.ranks, bool(asked.news.question)) == (None, True, True)
    assert (await ann.games.act(ann.actor, RevealNumber(sure=True))).number == 3
    assert not (await ann.follow()).ranks

    await ann.deal(3)
    for step in range(4):
        table = await ann.games.act(ann.actor, AskHint(sure=True))
        assert table.ranks == (table.number is None) == (step < 3)
        await ann.follow(step, step + 1)
    assert await ann.leaders() == []


async def test_a_struck_win_leaves_every_leaderboard_and_breaks_the_streak(ann):
    wins = [await ann.win(seconds=seconds) for seconds in (50, 2, 40)]
    moderation = ann.games.moderation
    before = [await ann.leaders(measure) for measure in Measure]
    assert (await moderation.results(HOME, ann.id, struck=False, count=1))[0].round == wins[1].id

    await moderation.set_struck(HOME, ann.id, wins[1].id, struck=True)
    for measure, value in {Measure.WINS: 2, Measure.TIME: 40, Measure.STREAK: 1}.items():
        assert await ann.leaders(measure) == [("Ann", value)]
    assert ((await ann.stats()).won, (await ann.look(wins[1])).ranks) == (3, False)

    await moderation.set_struck(HOME, ann.id, wins[1].id, struck=False)
    assert [await ann.leaders(measure) for measure in Measure] == before


@pytest.mark.parametrize("stop", [45, None])
async def test_a_struck_daily_result_gives_up_its_place_and_its_points(club, ann, bob, stop):
    entry = await ann.daily()
    await ann.follow(stop=stop)
    await bob.daily()
    await bob.follow(stop=31)
    await ann.games.moderation.set_struck(HOME, ann.id, entry.id, struck=True)
    assert await bob.listed(entry.contest.id) == ["Bob"]

    club.wait(DAY)
    recap = await bob.games.daily_posts.yesterday(bob.actor, 1)
    assert [(place.name, place.value) for place in recap.points.places] == [("Bob", 5)]
    assert recap.server_streak == 0


async def test_a_moderator_reaches_only_results_in_their_own_server(ann, bob):
    win = await ann.win()
    for guild, player in ((AWAY, ann.id), (HOME, bob.id)):
        with refused("no longer saved here"):
            await ann.games.moderation.set_struck(guild, player, win.id, struck=True)
    assert await ann.games.moderation.results(AWAY, ann.id, struck=False, count=9) == []
    assert await ann.leaders() == [("Ann", 1)]
