"""Public posts under rate limits, in threads, and from a process that has another shard."""

import asyncio

import pytest
from discord import ChannelType

from tests.games.daily.conftest import posts_in, set_up
from tests.games.records.club import DAY, HOUR
from tests.standin.world import Message


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
def mo(discord):
    return discord.player("Mo").allowed(manage_guild=True)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("bot.chat.posts.sending.PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr("bot.chat.posts.sending.PROLONG_SECONDS", 0.02)


async def later(club, bot, seconds):
    await bot.router.drain(30)
    club.wait(seconds)
    await bot.herald.post_all_due()


async def soon(condition):
    async with asyncio.timeout(10):
        while not await condition():
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("seconds", [1, pytest.param(65, marks=pytest.mark.thorough)])
async def test_posts_go_on_after_a_global_rate_limit(discord, club, process, request, seconds):
    if seconds == 1:
        request.getfixturevalue("impatient")
    place, bot = discord.general, await process()
    await set_up(club, place.guild_id, channel=place.id)
    discord.faults.rate_limit("send_message", retry_after=seconds, everywhere=True)
    await later(club, bot, DAY)
    await discord.until(lambda: posts_in(place), seconds + 10)
    await discord.until(lambda: not bot.herald._under_way)
    await later(club, bot, DAY)
    await discord.until(lambda: len(posts_in(place)) == 2)


async def test_a_post_that_is_kept_waiting_keeps_its_turn_and_holds_up_no_other(
    discord, club, process, impatient
):
    slow, other = discord.general, discord.server()
    first, second = await process(), await process()
    await set_up(club, slow.guild_id, channel=slow.id)
    await set_up(club, other.guild_id, "America/New_York", channel=other.id)
    discord.faults.rate_limit("send_message", retry_after=600)
    await later(club, first, 12 * HOUR)
    await discord.until(lambda: discord.count("send_message"))

    async def still_its_turn():
        return slow.guild_id not in await club.games.daily_posts.due()

    await later(club, first, 5 * HOUR)
    await discord.until(lambda: posts_in(other))
    await soon(still_its_turn)
    await second.herald.post_all_due()
    assert (posts_in(slow), discord.count("list_messages")) == ([], 0)


async def test_an_edit_that_comes_late_does_not_reopen_a_challenge(
    discord, club, process, impatient, mo
):
    first, second = await process(), await process()
    post = (await mo.slash("challenge")).message
    joining = await mo.tap(post, "Join")
    await second.router.drain(30)
    await mo.tap(joining.message, "Draw")
    await second.router.drain(30)
    discord.faults.rate_limit("edit_message", retry_after=1.5)
    await later(club, first, 10)
    await discord.until(lambda: discord.count("edit_message"))
    await later(club, second, DAY)
    await discord.until(lambda: "Rematch" in post.labels)
    await discord.until(lambda: not first.herald._under_way)
    await later(club, first, 0)
    await discord.until(lambda: "Rematch" in post.labels, seconds=5)


async def test_a_process_with_another_shard_posts_in_the_servers_language(discord, club, process):
    place = discord.server(shard=(1, 2), guild_locale="de")
    own = await process(shard_count=2, shard_ids=(1,))
    challenge = (await discord.player("Ann", place).slash("challenge")).message
    await own.router.drain(30)
    await set_up(club, place.guild_id, channel=place.id)
    await later(club, await process(shard_count=2, shard_ids=(0,)), DAY)
    (post,) = posts_in(place)
    assert (post.labels[0], challenge.labels[0]) == ("Spielen", "Revanche")


@pytest.mark.parametrize("command", ["challenge", "together"])
async def test_a_post_under_a_user_install_is_in_the_servers_language(discord, process, command):
    await process()
    places = [discord.server(guild_locale="de", bot_present=False), discord.general]
    german, english = [
        (await discord.player("Yuki", place).speaking("ja").slash(command)).message
        for place in places
    ]
    assert ("1 Farbe" in german.content, "1 suit" in english.content) == (True, True)


@pytest.mark.parametrize("kind", ["public_thread", "private_thread", "news_thread"])
async def test_it_posts_in_the_thread_where_it_is_set_up(discord, club, process, mo, kind):
    bot, thread = await process(), discord.thread(discord.general, ChannelType[kind])
    thread.bot_permissions.send_messages = False
    assert "is on" in (await mo.at(thread).slash("moderate daily", post=True)).message.text
    thread.archived = True
    await later(club, bot, DAY)
    assert (len(posts_in(thread)), posts_in(discord.general)) == (1, [])


async def test_an_archived_forum_post_can_be_chosen_from_elsewhere(discord, club, process, mo):
    forum = discord.server()
    forum.kind = ChannelType.forum
    bot, thread = await process(), discord.thread(forum, archived=True)
    told = await mo.at(discord.channel(forum)).slash("moderate daily", channel=thread)
    assert "is on" in told.message.text
    await later(club, bot, DAY)
    assert len(posts_in(thread)) == 1


async def test_what_a_thread_needs_is_named(discord, process, mo):
    await process()
    thread = discord.thread(discord.general, locked=True)
    thread.bot_permissions.send_messages_in_threads = False
    told = await mo.at(thread).slash("moderate daily", post=True)
    assert "Send Messages in Threads and Manage Threads" in told.message.text
    thread.bot_permissions.view_channel = False
    assert "that I can see" in (await mo.slash("moderate daily", channel=thread)).message.text


async def test_locking_its_thread_turns_it_off(discord, club, process, mo):
    bot, thread = await process(), discord.thread(discord.general)
    await mo.slash("moderate daily", channel=thread)
    thread.locked = True
    await later(club, bot, DAY)
    assert "no longer allowed" in (await mo.slash("moderate daily")).message.text


@pytest.mark.parametrize("arrived", [True, False])
@pytest.mark.parametrize("since", ["silence", "deleted chatter", "much chatter"])
async def test_after_a_lost_answer_a_thread_gets_exactly_one_post(
    discord, club, process, mo, arrived, since
):
    bot, thread = await process(), discord.thread(discord.general)
    await mo.slash("moderate daily", channel=thread)
    discord.faults.hang_up("send_message", applied=arrived, times=None)
    await later(club, bot, DAY)
    discord.faults.clear()
    for post in posts_in(thread):
        post.nonce = None
    for _ in range({"silence": 0, "deleted chatter": 1, "much chatter": 2100}[since]):
        said = Message(thread, content="Hello", deleted=since == "deleted chatter")
        thread.history[said.id] = said
    thread.archived = True
    await later(club, bot, HOUR)
    assert len(posts_in(thread)) == 1
