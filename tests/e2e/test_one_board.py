"""However taps, commands and uploads cross, the player is left with one board: the newest."""

import pytest

from tests.e2e.crowd import seen, wins

DRAW = "Draw (5)"
SLOW, SLOWER = 0.06, 0.12
UPLOADS = {"in order": (SLOW, SLOWER), "the second is quicker": (SLOWER, 0)}


@pytest.fixture(params=["waits its turn", "gives up waiting"])
def patience(request, monkeypatch):
    if request.param == "gives up waiting":
        monkeypatch.setattr("bot.chat.board.old_boards.TURN_SECONDS", 0)


async def cross(bot, ann, first, second, uploads=(SLOWER, 0)):
    """Send the second action while the picture of the first is still uploading."""
    for action, seconds in zip((first, second), uploads, strict=True):
        ann.discord.faults.delay("callback", seconds, uploads_only=True)
        sent = await action
        await ann.discord.until(lambda sent=sent: sent.requests)
    await bot.idle()
    return sent


@pytest.mark.parametrize("uploads", UPLOADS)
@pytest.mark.parametrize("private", [False, True])
async def test_a_command_during_a_taps_upload_keeps_its_board(bot, ann, patience, uploads, private):
    old = (await ann.slash("deal", number="1", private=private)).message
    tap, command = ann.tap(old, DRAW, wait=False), ann.slash("draw", wait=False)
    command = await cross(bot, ann, tap, command, UPLOADS[uploads])
    assert ann.messages == [command.message] != [old]
    assert "Draw (3)" in command.message.labels


async def test_a_tap_during_a_commands_upload_leaves_a_new_board_with_its_move(bot, ann, board):
    await cross(bot, ann, ann.slash("board", wait=False), ann.tap(board, DRAW, wait=False))
    (left,) = ann.messages
    assert board.deleted
    assert "Draw (4)" in left.labels


async def test_of_two_commands_the_later_keeps_its_board(bot, ann, board, patience):
    later = await cross(bot, ann, ann.slash("draw", wait=False), ann.slash("draw", wait=False))
    assert ann.messages == [later.message]
    assert "Draw (3)" in later.message.labels


async def test_a_slow_picture_does_not_cover_the_next_taps(bot, ann, board):
    await cross(bot, ann, ann.tap(board, "More", wait=False), ann.tap(board, DRAW, wait=False))
    assert ann.messages == [board]
    assert seen(board).revision == 1


async def test_a_deal_during_a_wins_upload_keeps_both_boards(bot, ann, patience):
    win = wins()[0]
    await ann.slash("deal", suits=win.suits, number=win.deal)
    await ann.slash("move", moves=win.line(0, -1))
    await bot.idle()
    winning = ann.slash("move", moves=win.line(-1), wait=False)
    dealt = await cross(bot, ann, winning, ann.slash("deal", number="1", wait=False))
    assert dealt.message in ann.messages
    assert len(ann.messages) == 2


async def test_a_tap_on_the_round_just_left_does_not_remove_the_new_deal(bot, ann, board, patience):
    deal = await ann.slash("deal", suits=1, number="2", wait=False)
    await ann.tap(board.snapshot(), DRAW)
    await deal.answered()
    await bot.idle()
    assert deal.message in ann.messages
