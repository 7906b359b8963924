"""What a moderator's choices do. Who counts as one is the front end's matter."""

import pytest

from bot.games.errors import RefusedError
from bot.model.records import Measure
from tests.games.records.club import AWAY, HOME


@pytest.fixture
def moderator(club):
    return club.games.moderation


async def test_a_removed_player_is_off_every_list_in_that_server_until_restored(
    moderator, ann, bob
):
    challenge = await ann.challenge()
    for player in (ann, bob):
        daily = (await player.daily()).contest.id
        await player.follow()
        await player.join(challenge)
        await player.follow()
    await ann.at(AWAY).win()

    async def lists():
        in_chat = set(Measure) - {Measure.BROWSER_TIME}
        boards = [(await ann.ranking(measure)).places for measure in in_chat]
        boards += [(await ann.standings(one)).ranking.places for one in (daily, challenge)]
        boards += [(await ann.at(AWAY).standings(challenge)).ranking.places]
        return {tuple((place.place, place.name) for place in places) for places in boards}

    assert await moderator.set_removed(HOME, ann.id, removed=True)
    assert not await moderator.set_removed(HOME, ann.id, removed=True)
    assert await lists() == {((1, "Bob"),)}
    assert (await ann.ranking()).own is None
    assert await ann.at(AWAY).leaders() == [("Ann", 1)]
    assert (await ann.stats()).won == 3

    assert await moderator.set_removed(HOME, ann.id, removed=False)
    assert not await moderator.set_removed(HOME, ann.id, removed=False)
    assert await lists() == {((1, "Ann"), (2, "Bob"))}


async def test_a_player_who_left_is_still_named_and_can_be_found_and_removed(moderator, ann, bob):
    await ann.win()
    await bob.at(AWAY, name="Joanna").deal()
    assert await bob.leaders() == [("Ann", 1)]
    assert await moderator.find_players(HOME, "aN", removed=False) == [(ann.id, "Ann")]
    assert await moderator.find_players(HOME, "", removed=True) == []

    await moderator.set_removed(HOME, ann.id, removed=True)
    assert await bob.leaders() == []
    assert await moderator.find_players(HOME, "", removed=True) == [(ann.id, "Ann")]


async def test_a_name_is_found_in_any_letter_case_and_holds_no_wildcards(club, moderator):
    for name in ("Émile", "Amile", "Жанна", "100%", "a_b", "axb", "hi!"):
        await club.player(name).deal()

    async def found(text, count=25):
        players = await moderator.find_players(HOME, text, removed=False, count=count)
        return [name for _, name in players]

    assert await found("émile") == ["Émile"]
    assert await found("ЖАННА", count=1) == ["Жанна"]
    assert [await found(sign) for sign in "%_!\\"] == [["100%"], ["a_b"], ["hi!"], []]
    assert len(await found("", count=3)) == 3


async def test_starting_afresh_empties_one_servers_leaderboards_and_nothing_else(
    club, moderator, ann, bob
):
    await ann.at(AWAY).win()
    await bob.deal()
    daily = (await ann.daily()).contest.id
    await ann.follow()
    await moderator.start_afresh(HOME)

    for measure in Measure:
        assert await ann.leaders(measure) == await ann.leaders(measure, month=True) == []
    assert await ann.at(AWAY).leaders() == [("Ann", 1)]
    assert await ann.listed(daily) == ["Ann"]
    assert (await ann.stats()).won == 2

    club.wait(1)
    await bob.follow()
    await ann.win()
    assert await ann.leaders(Measure.STREAK) == [("Bob", 1), ("Ann", 1)]


async def test_play_is_private_outside_the_chosen_channels_and_their_threads(moderator, ann):
    await moderator.choose_channels(HOME, [10, 11])
    await moderator.start_afresh(HOME)  # the two choices share a row

    async def private_in(guild, *channels):
        return (await ann.at(guild, channels=channels).deal()).private

    assert not await private_in(HOME, 11)
    assert not await private_in(HOME, 55, 10)
    assert await private_in(HOME, 12)
    assert not await private_in(AWAY, 12)

    await moderator.choose_channels(HOME, [])
    assert not await private_in(HOME, 12)


async def test_challenges_and_shared_results_keep_to_the_chosen_channels(moderator, ann):
    await moderator.choose_channels(HOME, [10])
    inside, outside = ann.at(HOME, channels=(10,)), ann.at(HOME, channels=(12,))
    await outside.daily()
    round_id = (await outside.play("d")).id

    with pytest.raises(RefusedError) as refusal:
        await outside.challenge()
    assert refusal.value.reason.facts["channels"] == (10,)
    with pytest.raises(RefusedError):
        await ann.games.contests.share(outside.actor, round_id)
    assert await inside.challenge()
    assert (await ann.games.contests.share(inside.actor, round_id)).best.moves == 1
