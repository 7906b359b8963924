"""Ordinary play, in every kind of place and from more than one device."""

import asyncio
import io
import json

import pytest
from PIL import Image

from bot.games import limits
from tests.e2e.conftest import PATIENT
from tests.e2e.crowd import seen, wins
from tests.games.conftest import ScriptedSolver
from tests.standin import BotProcess

DRAW = "Draw (5)"


def first_move(board):
    return next(label for label in board.labels if "→" in label)


def boards(player):
    return [message for message in player.messages if message.attachments]


async def test_a_four_suit_deal_is_won_across_a_kill(discord, ann, tmp_path):
    win = next(win for win in wins() if win.suits == 4)
    half = len(win.plays) // 2

    async def type_in(plays):
        for play in map(str, plays):
            sent = await (ann.slash("draw") if play == "d" else ann.slash("move", moves=play))
        return sent.message

    async with BotProcess(discord, tmp_path) as bot:
        await ann.slash("deal", suits=4, number=win.deal)
        board = await type_in(win.plays[: half + 1])
        await discord.until(lambda: boards(ann) == [board])
        await bot.kill()
        await bot.start()

        before = seen(board)
        assert (await ann.tap(board, "Undo")).message is board
        assert seen(board) == (before.round, before.revision + 1)

        board = await type_in(win.plays[half:])
        assert "You won" in board.text
        await discord.until(lambda: boards(ann) == [board])
        assert (
            "4 suits: 1 played, 1 won"
            in (await ann.slash("stats")).message.attachments[0].description
        )
    assert bot.errors == []


@pytest.mark.parametrize("private", [False, True])
async def test_a_tap_is_one_request(discord, bot, ann, private):
    board = (await ann.slash("deal", suits=4, number="1", private=private)).message
    await bot.idle()
    discord.requests.clear()

    labels = [first_move(board), DRAW, "Undo", "Redo", "Hint", "More", "Back"]
    for label in labels:
        await ann.tap(board, label)
    await bot.idle()
    assert [request.route for request in discord.requests] == ["callback"] * len(labels)
    assert (board.edits, len(board.attachments)) == (len(labels), 1)


async def test_a_taps_upload_is_a_form_that_any_server_reads(ann, board, monkeypatch):
    async def read_by_aiohttp(request):
        form = await request.post()
        with form["files[0]"].file as file:
            return json.loads(form["payload_json"]), {0: (form["files[0]"].filename, file.read())}

    monkeypatch.setattr("tests.standin.server._read", read_by_aiohttp)
    await ann.tap(board, DRAW)
    (picture,) = board.attachments
    Image.open(io.BytesIO(picture.data)).verify()
    assert picture.data.endswith(b"IEND\xaeB`\x82")
    assert (picture.filename, board.allowed_mentions) == ("table.png", {"parse": []})
    assert "Last move: draw" in picture.description


async def test_a_double_tap_draws_once(ann, board):
    taps = [await ann.tap(board.snapshot(), DRAW, wait=False) for _ in range(2)]
    await asyncio.gather(*(tap.answered() for tap in taps))
    assert "Draw (4)" in board.labels
    assert seen(board).revision == 1


async def test_a_tap_on_a_device_that_is_behind_shows_the_round_as_it_is(ann, board):
    phone = board.snapshot()
    await ann.tap(board, DRAW)
    await ann.tap(phone, first_move(phone))
    assert "nothing was played" in board.text
    assert "Last move: draw" in board.text
    assert seen(board).revision == 1


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("kind", ["server", "group"])
async def test_a_user_install_needs_nothing_but_its_tokens(discord, bot, ann, kind, private):
    ann = ann.at(discord.group() if kind == "group" else discord.server(bot_present=False))
    dealt = await ann.slash("deal", suits=4, number="1", private=private)
    await ann.tap(dealt.message, DRAW)
    await bot.idle()
    dealt.token_expired = True  # the tap's token is the one that still reaches the board

    board = (await ann.slash("draw")).message
    assert await bot.lines() == []
    assert ann.messages == [board]
    assert "Draw (3)" in board.labels
    assert board.ephemeral is private
    assert discord.count("delete_message") == 0


async def test_a_server_that_forces_private_replies_keeps_one_board(discord, bot, ann):
    ann = ann.at(discord.server(bot_present=False, forces_private=True))
    await ann.slash("deal")
    await bot.idle()
    board = (await ann.slash("draw")).message
    await ann.tap(board, "Undo")
    assert await bot.lines() == []
    assert ann.messages == [board]


async def test_a_board_that_is_noted_late_does_not_remove_the_next(discord, bot, ann, monkeypatch):
    swap, second_noted, noted = bot.games.profiles.swap_board, asyncio.Event(), []

    async def out_of_order(*board):
        noted.append(board)
        if len(noted) == 1:
            await second_noted.wait()
        before = await swap(*board)
        second_noted.set()
        return before

    monkeypatch.setattr(bot.games.profiles, "swap_board", out_of_order)
    monkeypatch.setattr("bot.chat.board.old_boards.TURN_SECONDS", 0)
    await ann.slash("deal")
    await discord.until(lambda: noted)
    board = (await ann.slash("draw")).message
    await bot.idle()
    assert ann.messages == [board]


async def test_an_old_board_out_of_reach_stays_and_plays_nothing(discord, bot, ann):
    ann = ann.at(discord.group())
    dealt = await ann.slash("deal")
    dealt.token_expired = True
    await ann.slash("draw")
    await ann.tap(dealt.message, DRAW)
    assert "nothing was played" in dealt.message.text
    assert await bot.lines() == []


async def test_a_player_who_is_too_fast_is_refused_and_others_are_not(
    discord, bot, ann, set_limits
):
    set_limits(ACTIONS_IN_A_BURST=4, ACTIONS_A_SECOND=0.001)
    board = (await ann.slash("deal")).message
    for left in (5, 4, 3):
        await ann.tap(board, f"Draw ({left})")
    refusal = (await ann.tap(board, "Draw (2)")).message
    assert refusal.ephemeral
    assert "too fast" in refusal.text
    assert (await discord.player("Ben").slash("deal")).message.attachments

    set_limits(ACTIONS_IN_A_BURST=400)
    assert "Draw (2)" in (await ann.slash("board")).message.labels


async def test_actions_that_pile_up_are_refused_at_once(bot, ann, board, other_program):
    other_program.execute("BEGIN IMMEDIATE")
    waiting = [await ann.tap(board, DRAW, wait=False) for _ in range(limits.ACTIONS_AT_ONCE)]
    assert "too fast" in (await ann.tap(board, DRAW)).message.text

    other_program.execute("ROLLBACK")
    await asyncio.gather(*(tap.answered() for tap in waiting))
    assert seen(board).revision == 1
    assert await bot.lines() == []


async def test_a_bot_that_is_behind_sheds_the_solver_and_then_defers(
    discord, start, sqlite_url, other_program, defers_after, set_limits
):
    solver = ScriptedSolver()
    defers_after(PATIENT)
    bot = await start(sqlite_url, solver)
    ann, ben, cy, di = players = [discord.player(name) for name in ("Ann", "Ben", "Cy", "Di")]
    board = {player.id: (await player.slash("deal", number="1")).message for player in players}
    await bot.idle()
    set_limits(BEHIND=1, FAR_BEHIND=2)

    other_program.execute("BEGIN IMMEDIATE")
    draw = await ann.tap(board[ann.id], DRAW, wait=False)
    assert "this busy" in (await ben.slash("solve")).message.text
    await discord.until(lambda: bot.games.pace.in_flight == 1)
    hints = [await player.tap(board[player.id], "Hint", wait=False) for player in (ben, cy)]
    late = await (await di.tap(board[di.id], DRAW, wait=False)).acknowledged()
    await bot.database.ping()  # the hints' reads came first, so they have made their choice
    other_program.execute("ROLLBACK")

    assert await bot.lines() == []
    assert [tap.deferred for tap in (draw, *hints, late)] == [False, False, False, True]
    assert all("Hint: " in hint.message.text for hint in hints)
    assert "Draw (4)" in board[di.id].labels
    assert solver.asked == 0

    assert not (await di.tap(board[di.id], "Hint")).deferred
    assert solver.asked == 1
