"""The daily post and a challenge's post, as moderators and players meet them."""

import asyncio
import time

import pytest

from bot.games.coach.puzzle_choice import daily_puzzle
from bot.storage.interface import Connection
from tests.games.daily.conftest import posts_in, set_up, unmarked
from tests.games.records.club import DAY, HOUR, Player
from tests.standin import BotProcess
from tests.words.pseudo import english_in
from tests.writing import writing


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
def mo(discord):
    return discord.player("Mo").allowed(manage_guild=True)


@pytest.fixture
def ann(discord):
    return discord.player("Ann")


@pytest.fixture
async def bot(process):
    return await process()


@pytest.fixture
def later(club, bot):
    async def wait(seconds):
        await bot.router.drain(30)
        club.wait(seconds)
        await bot.herald.post_all_due()

    return wait


async def answer(bot, action):
    """The last thing that the bot says to it."""
    event = await action
    await bot.router.drain(30)
    return event.message


async def play_daily(player):
    await player.tap((await player.slash("daily")).message, "Draw")


async def earn_a_place(club, discord, player):
    """In the round that they last opened."""
    await Player(club, player.user.id, player.user.name, discord.general.guild_id).follow(stop=31)


async def test_a_moderator_sets_it_up_and_a_player_taps_play(discord, club, bot, later, mo, ann):
    place = discord.general
    await play_daily(ann)
    await later(DAY)
    assert "is off" in (await mo.slash("moderate daily")).message.text
    assert not posts_in(place)

    choice = (await mo.autocomplete("moderate daily", "zone", "los ang")).choices[0]
    role = discord.role(place, "Regulars")
    told = await mo.slash("moderate daily", channel=place, zone=choice["name"], suits=2, role=role)
    assert ("is on" in told.message.text, told.message.ephemeral) == (True, True)
    sara = discord.player("سارة @everyone")
    await answer(bot, sara.slash("daily"))
    await earn_a_place(club, discord, sara)
    await later(20 * HOUR - 1)
    assert not posts_in(place)
    await later(1)

    (post,) = posts_in(place)
    assert post.content.startswith(f"**Daily, 2 suits** · 2027-01-17 · <@&{role.id}>")
    assert post.allowed_mentions == {"parse": [], "roles": [role.id]}
    assert "Place 1: \u2068سارة @everyone\u2069, 0 runs" in post.attachments[0].description
    board = (await ann.tap(post, "Play")).message
    assert (board.ephemeral, "Daily, 2 suits" in board.text, post.edits) == (True, True, 0)
    assert "سارة" in (await ann.tap(post, "Yesterday")).message.text
    puzzle = (await ann.tap(post, "Puzzle")).message
    assert (puzzle.ephemeral, "Puzzle" in puzzle.text) == (True, True)
    title = "Puzzle #{1}, {0} suit".format(*daily_puzzle(int(club.now // DAY)))
    assert (title in puzzle.text, title in (await mo.tap(post, "Puzzle")).message.text) == (
        True,
        True,
    )
    assert "5 points" in (await ann.slash("daily", yesterday=True)).message.text

    await mo.tap(told.message, "Turn off")
    await later(DAY)
    assert posts_in(place) == [post]
    assert "Daily, 2 suits" in (await mo.slash("daily")).message.text


async def test_what_the_bot_may_not_do_is_named_at_once(discord, bot, later, mo):
    place = discord.general
    quiet = discord.role(place, "Quiet", mentionable=False)
    told = await mo.slash("moderate daily", channel=place, role=quiet)
    assert "cannot mention that role" in told.message.text
    place.bot_permissions.update(attach_files=False, read_message_history=False)
    told = await mo.slash("moderate daily", channel=place)
    assert "Attach Files and Read Message History" in told.message.text
    await later(DAY)
    assert not posts_in(place)


@pytest.mark.parametrize(
    ("lose", "why"),
    [
        (lambda place: setattr(place, "deleted", True), "was deleted"),
        (lambda place: place.bot_permissions.update(view_channel=False), "no longer see"),
        (lambda place: place.bot_permissions.update(send_messages=False), "send messages"),
    ],
)
async def test_a_lost_channel_turns_it_off_and_a_moderator_is_told_once(
    discord, club, bot, later, mo, ann, lose, why
):
    place = discord.channel(discord.general)
    await set_up(club, place.guild_id, channel=place.id)
    lose(place)
    await later(DAY)
    await later(DAY)
    assert [request.route for request in discord.requests].count("send_message") == 1

    said = [(await answer(bot, one.slash("history"))).text for one in (ann, mo, mo)]
    assert [why in text for text in said] == [False, True, False]
    assert why in (await mo.slash("moderate daily")).message.text


async def test_posts_are_in_the_servers_language_whoever_taps(discord, club, pseudo, later, ann):
    place = discord.general
    await set_up(club, place.guild_id, channel=place.id, language=pseudo.code)
    await play_daily(ann)
    challenge = (await ann.slash("challenge")).message
    await ann.tap(challenge, challenge.labels[1])
    seen = [challenge.snapshot()]
    await later(DAY)
    for post in (*seen, challenge, *posts_in(place)):
        assert english_in(" ".join([post.text, *post.labels])) == []
    assert "Draw (5)" in (await ann.tap(post, post.labels[0])).message.labels


async def test_without_pictures_it_is_posted_as_text(discord, club, bot, later, mo, ann):
    await mo.slash("moderate daily", post=True)
    await answer(bot, ann.slash("daily"))
    await earn_a_place(club, discord, ann)
    discord.general.bot_permissions.attach_files = False
    await later(DAY)
    (post,) = posts_in(discord.general)
    assert ("🥇 **Ann**" in unmarked(post.text), post.attachments) == (True, [])


async def test_it_goes_quiet_after_a_week_and_never_catches_up(discord, later, mo, ann):
    await mo.slash("moderate daily", post=True)
    for _ in range(9):
        await later(DAY)
    assert len(posts_in(discord.general)) == 7
    await play_daily(ann)
    await later(3 * DAY)
    assert ["2027-01-27" in post.text for post in posts_in(discord.general)[7:]] == [True]


async def test_a_clock_that_was_a_year_ahead_does_not_silence_it(discord, later, mo, ann):
    await mo.slash("moderate daily", post=True)
    for seconds in (DAY, 365 * DAY, -365 * DAY, DAY):
        await later(seconds)
    dates = [post.content.splitlines()[0][-10:] for post in posts_in(discord.general)]
    assert dates == ["2027-01-16", "2027-01-17"]


@pytest.mark.parametrize("readable", [True, False])
async def test_a_post_whose_answer_was_lost_is_not_sent_again(discord, bot, later, mo, readable):
    place = discord.general
    await mo.slash("moderate daily", post=True)
    discord.faults.hang_up("send_message", applied=True, times=None)
    await later(DAY)
    discord.faults.clear()
    (post,) = posts_in(place)
    post.nonce = None
    if not readable:
        place.bot_permissions.read_message_history = False
    await later(6 * HOUR)
    assert posts_in(place) == [post]


async def test_an_idle_bot_sends_no_query_until_midnight(discord, club, bot, monkeypatch):
    await set_up(club, discord.general.guild_id, channel=discord.general.id)
    monkeypatch.setattr("bot.games.contests.daily_posts.GLANCE_SECONDS", 0.002)
    fetch, asked = Connection.fetch, []

    async def record(self, sql, /, **values):
        rows = await fetch(self, sql, **values)
        asked.append(sql)
        return rows

    monkeypatch.setattr(Connection, "fetch", record)
    posting = asyncio.create_task(bot.herald.keep_posting())
    await discord.until(lambda: any("MIN(due_at)" in sql for sql in asked))
    asked.clear()
    for _ in range(11):
        club.wait(HOUR)
        await asyncio.sleep(0.01)
    assert asked == []
    club.wait(HOUR)
    await discord.until(lambda: posts_in(discord.general))
    posting.cancel()


@pytest.mark.thorough
async def test_a_real_process_killed_between_sending_and_saving_posts_once(
    discord, club, sqlite_url, tmp_path, mo
):
    place, club.now = discord.general, time.time() - DAY
    await set_up(club, place.guild_id, channel=place.id)
    discord.faults.fail("send_message", status=502, applied=True, times=None)
    async with BotProcess(discord, tmp_path, DATABASE_URL=sqlite_url) as bot:
        await discord.until(lambda: posts_in(place))
        await bot.kill()
        discord.faults.clear()
        (post,) = posts_in(place)
        post.nonce = None
        async with writing(club.database) as db:  # as if it had been down for a while
            await db.execute("UPDATE schedules SET due_at = 1")
        await bot.start()
        await discord.until(lambda: "list_messages" in [one.route for one in discord.requests])
        await mo.slash("history")
    assert posts_in(place) == [post]


async def test_the_daily_deal_asks_before_it_is_spent_in_direct_messages(discord, bot, ann):
    at_home = ann.at(discord.direct(ann))
    assert "Europe/London" in (await at_home.slash("daily", zone="london")).message.text
    question = (await at_home.slash("daily", suits=2)).message
    assert [(b["label"], b["style"]) for b in question.buttons] == [
        ("Not now", 2),
        ("Play unranked", 1),
    ]
    await at_home.tap(question, "Not now")
    assert "Ranked" in (await ann.slash("daily", suits=2)).message.text
    assert "Draw (5)" in (await at_home.slash("daily", suits=2)).message.labels

    question = (await at_home.slash("daily", suits=4)).message
    assert "Daily, 4 suits" in (await at_home.tap(question, "Play unranked")).message.text


async def test_a_result_is_shared_once_with_a_play_button(discord, bot, ann, mo):
    board = (await ann.slash("daily", suits=4)).message
    await ann.tap(board, "Draw")
    board = await answer(bot, ann.tap(board, "More"))
    discord.general.forces_private = True
    assert "only to you" in (await answer(bot, ann.tap(board, "Share"))).text
    discord.general.forces_private = False
    await asyncio.gather(*(ann.tap(board, "Share") for _ in range(15)))

    (shared,) = mo.messages
    assert "Daily, 4 suits" in (await mo.tap(shared, "Play")).message.text
    await mo.slash("moderate remove", player="Ann")
    for attempt in (ann.tap(board, "Share"), ann.slash("challenge")):
        assert "has removed you" in (await attempt).message.text


async def test_a_challenge_that_discord_hides_is_not_used_up(discord, bot, ann):
    discord.general.forces_private = True
    for _ in range(4):
        told = await answer(bot, ann.slash("challenge"))
        assert ("only to you" in told.text, told.buttons) == (True, [])
    discord.general.forces_private = False
    assert "Join" in (await answer(bot, ann.slash("challenge"))).labels


async def test_a_challenge_keeps_current_names_its_winner_and_offers_a_rematch(
    discord, club, bot, later, ann, mo
):
    post = (await mo.slash("challenge", suits=2)).message
    await answer(bot, ann.tap(post, "Join"))
    await earn_a_place(club, discord, ann)
    await later(10)
    assert "🥇 **Ann**" in unmarked(post.text)
    edits = post.edits
    await later(HOUR)
    assert post.edits == edits
    await later(DAY)
    assert "**Ann** wins the challenge!" in unmarked(post.text)

    rematch = await answer(bot, mo.tap(post, "Rematch"))
    assert (rematch.ephemeral, "Challenge, 2 suits" in rematch.text) == (False, True)
    assert "Draw (5)" in (await ann.tap(post, "Rematch")).message.labels
    rematch.deleted = True
    await later(DAY)
    assert await bot.games.challenges.due() == []


async def test_a_moderator_cancels_a_challenge(discord, bot, later, ann, mo):
    assert "no open challenge" in (await mo.slash("moderate cancel")).message.text
    post = (await ann.slash("challenge")).message
    before = post.snapshot()
    panel = (await mo.slash("moderate cancel")).message
    await mo.choose(panel, "1 suit · \u2068Ann\u2069")
    await mo.tap(panel, "Cancel the challenge")
    await later(0)
    assert ("cancelled" in post.text, post.buttons) == (True, [])
    assert "cancelled" in (await answer(bot, ann.tap(before, "Join"))).text
