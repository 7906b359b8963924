"""Ratings, places and who has passed whom, as a server reads them."""

import pytest

from tests.games.daily.conftest import posts_in, set_up, unmarked
from tests.games.records.club import DAY, Player


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
async def day(discord, club, process):
    """Plays a daily deal, and gives the post that follows it."""
    bot, place = await process(), discord.general
    await set_up(club, place.guild_id, channel=place.id)

    async def play(*results):
        for user, stop in results:
            player = Player(club, user.user.id, user.user.name, place.guild_id)
            await player.daily()
            await player.follow(stop=stop)
            club.wait(1)
        club.wait(DAY)
        await bot.herald.post_all_due()
        return posts_in(place)[-1]

    return play


@pytest.fixture
def ann(discord):
    return discord.player("Ann")


@pytest.fixture
def bob(discord):
    return discord.player("Bob")


async def test_the_post_has_changes_of_rating_and_who_has_passed_whom(day, ann, bob):
    first = unmarked((await day((ann, 63), (bob, 31))).content)
    assert ("rating 1018? (+18)" in first, "rating 982? (\u221218)" in first) == (True, True)
    assert "has passed" not in first

    second = await day((bob, 63))
    assert "**Bob** has passed **Ann**." in unmarked(second.content)
    assert second.allowed_mentions == {"parse": []}
    assert "has passed" not in (await day((bob, 63), (ann, 31))).content


async def test_one_move_earns_no_medal_and_no_point(day, ann, bob):
    post = await day((ann, 31), (bob, 1))
    assert ("Ann" in post.text, "Bob" in post.text) == (True, False)
    everyone = unmarked((await bob.tap(post, "Yesterday")).message.text)
    assert ("▫️ **Bob**" in everyone, "five cards turned" in everyone) == (True, True)

    post = await day((bob, 1))
    assert (post.attachments, "five cards turned" in post.text) == ([], True)


async def test_the_leaderboard_opens_on_rating_once_there_is_one(day, ann, bob):
    assert "Most wins" in (await ann.slash("leaderboard")).message.content
    assert "Nobody has a rating" in (await ann.slash("leaderboard", by="rating")).message.content
    await day((ann, 63), (bob, 31))

    board = (await ann.slash("leaderboard")).message
    assert "**Rating**\n🥇 **Ann** (you) · 1018?\n🥈 **Bob** · 982?" in unmarked(board.content)
    await ann.choose(board, "Best time")
    assert "**Best time · 1 suit" in board.content
    assert "Most wins · 2 suits" in (await ann.slash("leaderboard", suits=2)).message.content


async def test_statistics_show_a_rating_and_the_record_against_that_player(day, ann, bob):
    await day((ann, 63), (bob, 31))
    seen = unmarked((await bob.slash("stats", player=ann)).message.content)
    assert "Rating in this server: 1018?\nHead to head: **Bob** 0, **Ann** 1" in seen


async def test_the_longest_names_fit_in_a_post(discord, day):
    users = [discord.player("_" * 31 + letter) for letter in "abcdefghijk"]
    await day(*((user, 31) for user in users))
    post = await day(*((user, 31) for user in reversed(users)))
    assert post.content.count("has passed") >= 1
    assert "points" in (await users[-2].slash("daily", yesterday=True)).message.content
    assert "rating" in (await users[0].tap(post, "Yesterday")).message.content
