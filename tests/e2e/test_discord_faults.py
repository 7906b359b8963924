"""Discord misbehaves: the player is answered if they can be, and the move is made once."""

import asyncio

import pytest

from bot.chat.replies import reply
from tests.e2e.conftest import PATIENT
from tests.e2e.crowd import seen

DRAW = "Draw (5)"


@pytest.fixture
def quick_retries(monkeypatch):
    """discord.py waits whole seconds between its tries after a 5xx."""

    class Hurried:
        Lock = asyncio.Lock

        @staticmethod
        async def sleep(seconds):
            await asyncio.sleep(seconds / 100)

    monkeypatch.setattr("discord.webhook.async_.asyncio", Hurried)
    monkeypatch.setattr("bot.chat.replies.reply.RETRIES_AFTER", 0.01)


async def drew_once(ann):
    ann.discord.faults.clear()
    return "Draw (4)" in (await ann.slash("board")).message.labels


@pytest.mark.parametrize("how", ["drop", "ask_to_reconnect"])
async def test_a_tap_made_while_the_gateway_is_down_is_played(
    discord, bot, ann, board, how, monkeypatch
):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0)
    await getattr(discord.gateway, how)()
    await ann.tap(board, DRAW)
    assert (discord.gateway.resumes, discord.gateway.logins) == (1, 1)
    assert seen(board).revision == 1
    await discord.until(lambda: "RESUMED" in bot.log.text)
    assert await bot.lines() == []


async def test_play_goes_on_after_the_gateway_forgets_the_session(
    discord, bot, ann, board, monkeypatch
):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0)
    await discord.gateway.drop(resumable=False)
    await discord.until(discord.gateway.connected)
    await ann.tap(board, DRAW)
    assert discord.gateway.logins == 2
    assert seen(board).revision == 1


TROUBLES = {
    "429": lambda faults, route: faults.rate_limit(route),
    "429 five times": lambda faults, route: faults.rate_limit(route, times=5),
    "502": lambda faults, route: faults.fail(route, status=502),
    "502 five times": lambda faults, route: faults.fail(route, status=502, times=5),
    "502 after it worked": lambda faults, route: faults.fail(route, status=502, applied=True),
    "hang-up": lambda faults, route: faults.hang_up(route),
    "hang-up after it worked": lambda faults, route: faults.hang_up(route, applied=True),
}


@pytest.mark.parametrize("trouble", TROUBLES)
@pytest.mark.parametrize("step", ["answer", "deferral", "edit after a deferral"])
async def test_a_passing_failure_goes_unnoticed(
    discord, bot, ann, board, defers_after, quick_retries, step, trouble
):
    if step != "answer":
        defers_after(0)
    route = "edit_reply" if step == "edit after a deferral" else "callback"

    TROUBLES[trouble](discord.faults, route)
    await ann.tap(board, DRAW)
    assert len(await bot.lines()) <= 1
    assert ann.messages == [board]
    assert "Draw (4)" in board.labels

    TROUBLES[trouble](discord.faults, route)
    await ann.slash("draw")
    assert len(await bot.lines()) <= 1
    (board,) = ann.messages
    assert "Draw (3)" in board.labels
    assert not board.ephemeral


async def test_what_would_outlast_the_three_seconds_is_deferred(discord, start, sqlite_url):
    """With the real timers, so all at once."""
    assert reply.DEFER_AFTER < reply.GIVE_UP_AFTER < 2.5  # time is left for the deferral itself
    bot = await start(sqlite_url)
    players = [discord.player(name, discord.server()) for name in "ABCDEF"]
    boards = [(await player.slash("deal")).message for player in players]
    await bot.idle()

    troubles = [
        lambda: discord.faults.delay("callback", 30, uploads_only=True),
        lambda: discord.faults.rate_limit("callback", retry_after=30),
        lambda: discord.faults.fail("callback", status=503, times=2, uploads_only=True),
    ]
    actions = []
    for number, (player, board) in enumerate(zip(players, boards, strict=True)):
        troubles[number // 2]()
        act = (
            player.slash("draw", wait=False) if number % 2 else player.tap(board, DRAW, wait=False)
        )
        actions.append(await act)
        await discord.until(lambda: actions[-1].requests)
    discord.faults.fail("callback", status=503, times=2, uploads_only=True)

    for action in actions:
        await action.answered()
    lines = await bot.lines()
    assert [action.callback for action in actions] == [6, 5] * 3
    assert ["deferring" in line for line in lines] == [True] * 6
    for player in players:
        (board,) = player.messages
        assert "Draw (4)" in board.labels
        assert not board.ephemeral


async def test_when_discord_is_down_the_move_is_kept(discord, bot, ann, board, quick_retries):
    discord.faults.fail("*", status=503, times=None)
    tap = await ann.tap(board, DRAW, wait=False)
    await discord.until(lambda: tap.requests)
    assert "did not reach Discord: 503" in (await bot.lines())[-1]
    assert await drew_once(ann)


@pytest.mark.parametrize("code", [10062, 10015, 50027])
async def test_with_a_dead_token_a_public_board_goes_through_the_channel(
    discord, bot, ann, board, defers_after, code
):
    route = "callback" if code == 10062 else "edit_reply"
    defers_after(0)
    discord.faults.fail(route, code)
    await ann.tap(board, DRAW, wait=False)
    await discord.until(lambda: "Draw (4)" in board.labels)
    (line,) = await bot.lines()
    assert str(code) in line

    discord.faults.fail(route, code)
    await ann.slash("draw", wait=False)
    await discord.until(lambda: board.deleted)
    (new,) = [message for message in ann.messages if message.attachments]
    assert "Draw (3)" in new.labels

    await bot.idle()
    await ann.slash("board")
    await discord.until(lambda: new.deleted)


async def test_with_a_dead_token_a_private_board_is_not_shown_in_the_channel(discord, bot, ann):
    board = (await ann.slash("deal", private=True)).message
    discord.faults.fail("callback", 10062, times=None)
    draw = await ann.slash("draw", wait=False)
    await discord.until(lambda: draw.requests)
    (line,) = await bot.lines()
    assert "10062" in line
    assert ann.messages == [board]
    assert await drew_once(ann)


async def test_an_interaction_answered_elsewhere_is_left_alone(
    discord, bot, ann, board, monkeypatch
):
    monkeypatch.setattr(reply, "RETRIES_AFTER", PATIENT)
    discord.faults.fail("callback", 40060)
    tap = await ann.tap(board, DRAW, wait=False)
    await discord.until(lambda: tap.requests)
    (line,) = await bot.lines()
    assert "answered already" in line
    assert tap.routes == ["callback"]
    assert await drew_once(ann)


@pytest.mark.parametrize("code", [10062, 40060])
async def test_suggestions_that_come_too_late_are_dropped(discord, bot, ann, board, code):
    discord.faults.fail("callback", code)
    typing = await ann.autocomplete("move", "moves", wait=False)
    await discord.until(lambda: bot.log.records)
    (line,) = await bot.lines()
    assert "suggestions" in line.lower()
    assert typing.routes == ["callback"]


async def test_one_follow_up_too_many_loses_nothing(discord, bot, ann, defers_after):
    ann = ann.at(discord.group())
    await ann.slash("deal")
    defers_after(0)
    discord.faults.fail("followup", 40094, times=None)
    await ann.slash("draw")
    (line,) = await bot.lines()
    assert "40094" in line
    (board,) = ann.messages
    assert "Draw (4)" in board.labels


@pytest.mark.parametrize("deferred", [False, True])
@pytest.mark.parametrize("code", [10008, 30046, 50083])
async def test_a_board_that_cannot_be_edited_gives_way_to_a_new_one(
    discord, bot, ann, board, defers_after, code, deferred
):
    if deferred:
        defers_after(0)
    route = "edit_reply" if deferred else "callback"
    discord.faults.fail(route, code)
    tap = await ann.tap(board, DRAW)
    new = tap.message
    assert tap.routes.count(route) == 1 + (not deferred)  # 30046 is not slept on and sent again
    (line,) = await bot.lines()
    assert str(code) in line
    assert ann.messages == [new] != [board]
    assert "Draw (4)" in new.labels


async def test_a_dismissed_placeholder_is_followed_by_the_board(
    discord, bot, ann, board, defers_after, other_program
):
    defers_after(0)
    other_program.execute("BEGIN IMMEDIATE")
    draw = await (await ann.slash("draw", wait=False)).acknowledged()
    draw.original.deleted = True
    other_program.execute("ROLLBACK")
    assert "Draw (4)" in (await draw.answered()).message.labels
    assert await bot.lines() == []


@pytest.mark.parametrize("code", [50013, 400001])
async def test_where_uploads_are_refused_the_board_is_text(discord, bot, ann, board, code):
    discord.faults.fail("*", code, uploads_only=True, times=None)
    for act in (ann.tap(board, DRAW), ann.slash("board")):
        shown = (await act).message
        assert "A moderator can allow Attach Files" in shown.text
        assert "Draw (4)" in shown.labels
        assert (shown.attachments, shown.ephemeral) == ([], False)
    (line,) = await bot.lines()
    assert str(code) in line


@pytest.mark.parametrize("code", [50083, 200000])
async def test_a_board_that_is_refused_in_public_comes_in_private(discord, bot, ann, board, code):
    discord.faults.fail("callback", code)
    shown = (await ann.slash("draw")).message
    (line,) = await bot.lines()
    assert str(code) in line
    assert shown.ephemeral
    assert "Draw (4)" in shown.labels


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_direct_messages_get_a_private_board(discord, bot, ann, board, code):
    await ann.tap(board, "More")
    discord.faults.fail("send_message", code)
    shown = (await ann.tap(board, "Continue in DMs")).message
    (line,) = await bot.lines()
    assert str(code) in line
    assert "cannot send you a direct message" in shown.text
    assert shown.ephemeral
    assert DRAW in shown.labels


async def test_a_body_that_discord_refuses_gets_an_apology(discord, bot, ann, board):
    discord.faults.fail("callback", 50035)
    apology = (await ann.tap(board, DRAW)).message
    (line,) = await bot.lines()
    assert "tap draw" in line
    assert "50035" in line
    assert apology.ephemeral
    assert "/board brings it back" in apology.text
    assert await drew_once(ann)
