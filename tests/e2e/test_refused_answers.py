"""Discord refuses an answer, and the player still sees their board."""

import pytest

from bot.chat.message import Message
from bot.chat.replies import rejections
from bot.chat.replies.reply import Reply

DRAW = "Draw (5)"
AS_TEXT = "A moderator can allow Attach Files"


def refusals(discord):
    return sum(request.status == 403 for request in discord.requests)


@pytest.mark.parametrize(("then", "token_works"), [(40060, False), (10062, False), (40060, True)])
async def test_a_refused_upload_that_uses_up_the_answer_still_gets_the_text_board(
    discord, bot, ann, board, then, token_works
):
    discord.faults.fail("*", 400001, uploads_only=True, times=None)
    discord.faults.refusal_uses_up, discord.faults.token_outlives_refusal = then, token_works
    await ann.tap(board, DRAW, wait=False)
    await discord.until(lambda: "Draw (4)" in board.labels)
    assert AS_TEXT in board.text

    ann = ann.at(discord.channel(ann.place))
    await ann.slash("draw", wait=False)
    (shown,) = await discord.until(lambda: ann.messages)
    assert "Draw (3)" in shown.labels
    assert AS_TEXT in shown.text
    assert not [line for line in await bot.lines() if "process" in line or "not reach" in line]

    assert (await ann.tap(shown, "Draw")).routes == ["callback"]


@pytest.mark.parametrize("why", ["a private board", "a user install"])
async def test_where_the_channel_will_not_do_the_text_board_is_sent_directly(
    discord, bot, ann, why
):
    ann = ann.at(discord.group()) if why == "a user install" else ann
    board = (await ann.slash("deal", private=why == "a private board")).message
    discord.faults.fail("*", 400001, uploads_only=True, times=None)
    discord.faults.refusal_uses_up = 40060
    await ann.tap(board, DRAW, wait=False)
    (sent,) = await discord.until(lambda: discord.direct(ann).messages)
    await bot.idle()
    assert "Draw (4)" in sent.labels
    assert f"did not take my answer in <#{ann.place.id}>" in sent.text
    assert ann.messages == [board]
    discord.faults.clear()
    assert "Draw (3)" in (await ann.tap(sent, "Draw")).message.labels


@pytest.mark.parametrize("code", [30046, 10008])
async def test_a_refused_edit_that_uses_up_the_answer_still_shows_the_move(
    discord, bot, ann, board, code
):
    discord.faults.fail("callback", code)
    discord.faults.refusal_uses_up = 40060
    await ann.tap(board, DRAW, wait=False)
    await discord.until(lambda: board.deleted)
    (new,) = ann.messages
    assert "Draw (4)" in new.labels


async def test_a_channel_that_refuses_pictures_is_remembered_for_a_while(
    discord, bot, ann, board, monkeypatch
):
    discord.faults.fail("*", 400001, uploads_only=True)
    for player in (ann, discord.player("Ben")):
        shown = (await player.slash("deal")).message
        await player.tap(shown, "Draw")
        assert AS_TEXT in shown.text
    assert refusals(discord) == 1
    assert (await ann.at(discord.server()).slash("board")).message.attachments

    monkeypatch.setattr(rejections, "REMEMBERED_SECONDS", 0)
    assert (await ann.slash("board")).message.attachments


async def test_pictures_are_back_as_soon_as_a_moderator_allows_them(discord, bot, ann, board):
    ann.place.bot_permissions.attach_files = False
    await ann.tap(board, DRAW)
    await ann.tap(board, "Draw")
    assert (board.attachments, refusals(discord)) == ([], 1)
    ann.place.bot_permissions.attach_files = True
    await ann.tap(board, "Draw")
    assert board.attachments


async def test_a_channel_that_refuses_all_public_answers_still_gets_pictures(discord, bot, ann):
    discord.faults.fail("callback", 50013, times=2)
    shown = (await ann.slash("deal")).message
    assert (shown.ephemeral, len(shown.attachments)) == (True, 1)
    assert (await ann.slash("board")).message.attachments


@pytest.mark.parametrize("deferred", [False, True])
@pytest.mark.parametrize("how", ["not at all", "slow mode", "no external apps", "refused"])
async def test_a_post_knows_when_discord_made_it_private(
    discord, bot, ann, defers_after, monkeypatch, how, deferred
):
    posted, post = [], Reply.post

    async def in_public(reply, *_, **__):
        monkeypatch.setattr(Reply, "post", post)
        if deferred:
            await discord.until(lambda: sent.deferred)
        posted.append(await post(reply, Message("For all to see"), private=False))
        return posted[0]

    monkeypatch.setattr(Reply, "post", in_public)
    if deferred:
        defers_after(0)
    if how == "slow mode":
        ann.place.forces_private = True
    elif how == "no external apps":
        ann = ann.at(discord.server(bot_present=False)).allowed(use_external_apps=False)
    elif how == "refused":
        discord.faults.fail("followup" if deferred else "callback", 200000)
    sent = await ann.slash("help", wait=False)
    await discord.until(lambda: posted)
    (message,) = ann.messages
    assert (posted[0].id, posted[0].private) == (message.id, message.ephemeral)
    assert message.ephemeral is (how != "not at all")
