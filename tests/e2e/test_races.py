"""Races and a challenge's close, as Discord sees them."""

import asyncio
import json
import re
import time
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
import pytest

from bot.chat.posts.sending import Poster, posting
from bot.chat.posts.tokens import tokens_of
from bot.games.service import Games
from bot.model.players import Actor
from bot.screens.controls import Control
from bot.storage.database import open_database
from bot.storage.queries import contests
from solver.client import Solver
from tests.games.races.racing import dealt, first_plays, line, turning
from tests.standin import BotProcess
from tests.web.conftest import free_port
from tests.web.site import Wire

CARD = re.compile(r"[♠♥♦♣]")


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr("bot.games.contests.races.COUNTDOWN_MS", 50)
    monkeypatch.setattr("bot.games.contests.race_posts.EDIT_GAP_MS", 20)
    monkeypatch.setattr("bot.games.contests.race_posts.CLOSING_TURN_MS", 200)
    monkeypatch.setattr("bot.games.contests.race_posts.LAST_MOVES_MS", 0)
    monkeypatch.setattr("bot.chat.posts.races.TICK_SECONDS", 0.02)


@pytest.fixture
async def racing(bot, hurried):
    async with posting(bot.client, bot.games):
        yield bot
    assert await bot.lines() is not None


def skip(bot, minutes):
    bot.games._store._clock = lambda: time.time() + 60 * minutes


def contest_of(post):
    return Control.parse(post.buttons[0]["custom_id"]).subject


def closings(place):
    return [one for one in place.messages if "Review" in one.labels and "Rematch" in one.labels]


async def board_after(discord, tap):
    return (await discord.until(lambda: tap.followups))[0]


async def begin(discord, database, host, *others):
    post = (await host.slash("race")).message
    for player in others:
        await player.tap(post, "Join")
    await board_after(discord, await host.tap(post, "Start"))
    return post, await dealt(database, contest_of(post))


async def finish(player, plays):
    board = (await player.slash("move", moves=line(plays))).message
    assert board.ephemeral or board.place.recipient
    await player.tap(board, "I'm done")
    return await player.tap(board, "I'm done")


PLACES = {
    "a channel": lambda discord: discord.general,
    "a thread": lambda discord: discord.thread(discord.general),
    "a group": lambda discord: discord.group(),
    "a server without the bot": lambda discord: discord.server(bot_present=False),
}


@pytest.mark.parametrize("where", PLACES)
async def test_two_friends_race_and_ask_for_a_rematch(racing, discord, where):
    place = PLACES[where](discord)
    ann, bob = discord.player("Ann", place), discord.player("@everyone", place)
    post, start = await begin(discord, racing.database, ann, bob)
    board = await board_after(discord, await bob.tap(post, "Play"))
    assert board.ephemeral
    assert "120 moves left" in board.text
    await finish(bob, turning(start, 6))
    await discord.until(lambda: "done" in post.text)
    assert re.search(r"`·{19}` \*\*.Ann.\*\* · 0 moves", post.text)
    assert not closings(place)

    await finish(ann, turning(start, 9))
    (closing,) = await discord.until(lambda: closings(place))
    assert not closing.ephemeral
    assert re.search(r"Ann.\*\* wins the race", closing.text)
    assert re.search(r"Head to head: .*Ann.* 1, .* 0", closing.text)
    assert closing.text.count("rating") == (2 if place.guild_id else 0)
    assert "@everyone" not in closing.text
    assert closing.allowed_mentions == {"parse": []}
    assert post.labels == ["Result", "Finish my deal"]

    lobby = (await bob.tap(closing, "Rematch")).message
    assert (await ann.tap(closing, "Rematch")).message.ephemeral
    await discord.until(lambda: "Ann" in lobby.text)
    assert closings(place) == [closing]


async def test_mistaps_are_answered_in_private_and_an_unstarted_lobby_goes(racing, discord, ann):
    bob, cat = discord.player("Bob"), discord.player("Cat")
    post = (await ann.slash("race", opponent=bob, suits=4)).message
    assert f"<@{bob.id}> is invited" in post.text
    assert post.allowed_mentions == {"parse": []}
    for player, label, said in [
        (cat, "Join", "only for the invited"),
        (ann, "Start", "needs a second player"),
        (bob, "Start", "Only the first player"),
    ]:
        answer = (await player.tap(post, label)).message
        assert (answer.ephemeral, said in answer.text) == (True, True)
    old = post.snapshot()
    skip(racing, 10.1)
    await discord.until(lambda: "Nobody started" in post.text and not post.buttons)
    await bob.press(post, old.buttons[0]["custom_id"])
    assert "race is off" in post.text


async def test_a_lobby_that_only_its_host_can_see_is_withdrawn(racing, discord):
    ann = discord.player("Ann", discord.server(bot_present=False)).allowed(use_external_apps=False)
    post = (await ann.slash("race")).message
    await discord.until(lambda: "only to you" in post.text)
    await racing.idle()
    assert await racing.games.race_posts.unfinished() == []


async def test_the_clock_ends_a_race_and_then_the_bot_sends_no_query(racing, discord, ann):
    _, start = await begin(discord, racing.database, ann, discord.player("Bob"))
    await ann.slash("move", moves=line(turning(start, 5)))
    skip(racing, 12.1)
    (closing,) = await discord.until(lambda: closings(discord.general))
    assert re.search(r"Bob.* did not play · rating .*\(\N{MINUS SIGN}", closing.text)
    await asyncio.sleep(0.3)
    asked, racing.games.race_posts.unfinished = [], lambda: asked.append(1)
    await asyncio.sleep(0.2)
    assert not asked


async def test_with_its_token_lost_the_next_move_brings_a_new_post(racing, discord):
    place = discord.group()
    ann, bob = discord.player("Ann", place), discord.player("Bob", place)
    post, start = await begin(discord, racing.database, ann, bob)
    await racing.idle()
    await discord.until(lambda: "0 moves" in post.text)
    for interaction in discord.interactions.values():
        interaction.token_expired = True
    moved = await bob.slash("move", moves=line(first_plays(start, 3)))
    (fresh,) = await discord.until(lambda: moved.followups)
    assert (fresh.ephemeral, "3 moves" in fresh.text) == (False, True)
    await ann.slash("move", moves=line(first_plays(start, 2)))
    await discord.until(lambda: "2 moves" in fresh.text)

    for interaction in discord.interactions.values():
        interaction.token_expired = True
    skip(racing, 30)
    await discord.until(lambda: not tokens_of(racing.client).followups(place.id, [ann.id, bob.id]))
    await ann.slash("board")
    await discord.until(lambda: closings(place))


async def test_where_the_bot_may_not_post_a_token_announces(racing, discord, ann):
    bob = discord.player("Bob")
    _, start = await begin(discord, racing.database, ann, bob)
    discord.general.bot_permissions.send_messages = False
    await finish(ann, turning(start, 5))
    await finish(bob, turning(start, 6))
    assert len(await discord.until(lambda: closings(discord.general))) == 1


async def test_two_posters_announce_once_though_the_answer_is_lost(racing, discord, ann):
    bob = discord.player("Bob")
    _, start = await begin(discord, racing.database, ann, bob)
    finished, finish_posting = [], racing.games.race_posts.finish

    async def dies_once(contest):
        finished.append(contest)
        if len(finished) > 1:
            await finish_posting(contest)

    racing.games.race_posts.finish = dies_once
    async with posting(racing.client, racing.games):
        await finish(ann, turning(start, 5))
        await finish(bob, turning(start, 6))
        await discord.until(lambda: len(finished) > 1)
    assert discord.count("send_message") == len(closings(discord.general)) == 1


async def test_a_direct_message_has_the_bot_to_race(racing, discord, ann):
    ann = ann.at(discord.direct(ann))
    asked = (await ann.slash("race")).message
    assert [one["label"] for one in asked.buttons if not one.get("disabled")] == ["Casual"]
    await ann.choose(asked, "1 suit")
    board = (await ann.tap(asked, "Casual")).message
    assert "Race, 1 suit" in board.text
    assert "Bot (Casual)" in board.text
    await finish(ann, ["d"])
    (closing,) = await discord.until(lambda: closings(ann.place))
    assert re.search(r"Bot \(Casual\).* wins the race", closing.text)
    assert "against the bot: 0 of 1" in (await ann.slash("stats")).message.text
    assert "120 moves left" in (await ann.tap(closing, "Rematch")).message.text


async def test_a_challenges_close_is_one_new_message(bot, discord, ann):
    bob, poster = discord.player("Bob"), Poster(bot.client, bot.games)
    post = (await ann.slash("challenge", suits=2)).message
    start = await dealt(bot.database, contest_of(post))
    for player, cards in ((ann, 6), (bob, 8)):
        await board_after(discord, await player.tap(post, "Join"))
        await player.slash("move", moves=line(turning(start, cards)))
    await bot.idle()
    discord.faults.fail("edit_message", 30046, retry_after=0.01, times=None)
    skip(bot, 24 * 60)
    assert not await poster.post_all_due()
    discord.faults.clear()
    skip(bot, 24 * 60 + 10)
    assert await poster.post_all_due()
    (closing,) = closings(discord.general)
    assert discord.count("send_message") == 1
    assert re.search(r"Bob.\*\* wins the challenge", closing.text)
    assert ("Head to head" in closing.text, closing.text.count("rating")) == (True, 2)


@asynccontextmanager
async def beside_the_bot(url):
    """The same data, as another process would see it."""
    database = await open_database(url)
    try:
        yield database, Games(database, Solver(0))
    finally:
        await database.close()


@pytest.mark.thorough
@pytest.mark.parametrize("where", ["a channel", "a server without the bot"])
async def test_four_race_in_chat_and_the_browser_through_a_kill(
    discord, database_url, tmp_path, where
):
    place, port = PLACES[where](discord), free_port()
    address, discord.deadline = f"http://127.0.0.1:{port}", 20
    ann, bob, cat, dan = (discord.player(name, place) for name in ("Ann", "Bob", "Cat", "Dan"))
    settings = {"WEB_URL": address, "WEB_PORT": port, "DATABASE_URL": database_url}
    async with AsyncExitStack() as parts:
        bot = await parts.enter_async_context(BotProcess(discord, tmp_path, **settings))
        database, games = await parts.enter_async_context(beside_the_bot(database_url))
        http = await parts.enter_async_context(aiohttp.ClientSession())
        games.browsing.address, wires = address, []

        async def sit(player):
            link = await games.browsing.link(Actor(player.id, player.user.name, place.guild_id))
            wires.append(
                await Wire.open(http, address, await games.browsing.enter(link.split("#")[1]))
            )
            await wires[-1].ask("look")
            return wires[-1]

        post, start = await begin(discord, database, ann, bob, cat, dan)
        contest = await contests.get(database.quick, contest_of(post))
        cats, dans = await sit(cat), await sit(dan)
        opening = dans.table["columns"]
        for play in turning(start, 7):
            await cats.move(play)
        await ann.slash("move", moves=line(turning(start, 9)))
        await discord.until(lambda: f"{len(turning(start, 9))} moves" in post.text)
        while sum(bar["share"] > 0 for bar in dans.table["race"]) < 2:
            await dans.next()
        assert all(cards_in(frame) in (None, opening) for frame in dans.heard)

        await bot.kill()
        await bot.start()
        cats, dans = await sit(cat), await sit(dan)
        for play in turning(start, 5):
            await dans.move(play)
        await finish(bob, turning(start, 11))
        for wire in (cats, dans):
            asked = await wire.choose(await wire.ask("look"), "I'm done")
            await wire.choose(asked, "I'm done")
        await discord.until(lambda: any(m.text.count("done") == 3 for m in place.messages))
        sent = [str(request.body) for request in discord.requests]
        assert not [
            t for t in sent + [f for w in wires for f in w.heard] if str(contest.number) in t
        ]

        board = (await ann.slash("board")).message
        await ann.tap(board, "I'm done")
        await ann.tap(board, "I'm done")
        await bot.kill()
        await bot.start()
        await ann.slash("board")
        await discord.until(lambda: closings(place))
        await bot.kill()
        await bot.start()
        await ann.slash("board")
        await asyncio.sleep(12)
        (closing,) = closings(place)
        assert re.findall(r"\b(Ann|Bob|Cat|Dan)\b", closing.text)[:5] == [
            "Bob",
            "Bob",
            "Ann",
            "Cat",
            "Dan",
        ]
        changes = await games.ratings.changes(place.guild_id, contest.id)
        assert len(changes) == closing.text.count("rating") == 4
        for player, change in changes.items():
            assert (await games.ratings.of(place.guild_id, player)).rating == change.rating
        shared = [
            m for m in place.history.values() if not m.ephemeral and "Draw" not in str(m.labels)
        ]
        assert not [m for m in shared if m.attachments or CARD.search(m.text)]
        assert not bot.errors


@pytest.mark.thorough
@pytest.mark.parametrize("where", ["a channel", "a group"])
async def test_two_processes_keep_one_post_and_announce_once(
    discord, database_url, tmp_path, where
):
    place, discord.deadline = PLACES[where](discord), 20
    async with (
        BotProcess(discord, tmp_path, DATABASE_URL=database_url) as one,
        BotProcess(discord, tmp_path, DATABASE_URL=database_url) as other,
        beside_the_bot(database_url) as (database, _),
    ):
        ann, bob = discord.player("Ann", place).through(one), discord.player("Bob", place)
        post, start = await begin(discord, database, ann, bob.through(one, other))
        await finish(bob.through(other), turning(start, 6))
        await discord.until(lambda: "done" in post.text)
        await finish(ann.through(other), turning(start, 5))
        await discord.until(lambda: closings(place))
        await asyncio.sleep(12)
        assert [m for m in place.messages if not m.ephemeral] == [post, *closings(place)[:1]]
        assert not one.errors + other.errors


def cards_in(frame):
    return json.loads(frame).get("table", {}).get("columns")
