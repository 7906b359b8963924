"""Playing by slash command."""

import re

import discord
import pytest

from engine import Round
from tests.chat.conftest import unisolated
from tests.samples import winning_line, with_hidden_cards_shuffled


async def test_a_first_deal_shows_its_owner_number_picture_and_how_to_play(ann):
    board = await ann.slash("deal", number="#1,234")
    assert board.text.startswith("**Ann** · 1 suit · Deal #1234\n")
    assert "Tap **" in board.text
    assert not board.private
    (picture,) = board.files
    assert "5 draws" in picture.description
    assert [b["label"] for b in board.rows[3]] == ["Draw (5)", "Undo", "Hint", "Auto", "More"]


async def test_twenty_slash_moves_leave_one_board_each_and_a_won_board_stays(ann, bob):
    await bob.slash("deal")
    await ann.slash("deal", suits=1, number="1")
    line = winning_line(1)
    for move in line[:20]:
        board = await (ann.slash("draw") if move == "d" else ann.slash("move", moves=move))
    assert [unisolated(m.content)[:7] for m in ann.messages] == ["**Bob**", "**Ann**"]
    assert ann.messages[-1].id == board.id

    won = await ann.slash("move", moves=" ".join(line[20:]))
    assert "You won in 87 moves" in won.text
    await ann.slash("deal")
    assert [m.id for m in ann.messages][1] == won.id
    assert len(ann.messages) == 3
    assert "1 won" in (await ann.slash("stats")).files[0].description


async def test_refusals_are_private_and_leave_the_board(ann):
    first = await ann.slash("draw")
    assert first.private
    board = await ann.tap(first, "4 suits")
    assert (board.private, "4 suits" in board.text) == (False, True)
    for name, options, reason in [
        ("move", {"moves": "@everyone **"}, "is not a move"),
        ("undo", {}, "nothing to undo"),
        ("restart", {}, "at the start"),
        ("deal", {"number": "abc"}, "deal number"),
        ("deal", {"number": "1", "winnable": True}, "cannot be both"),
    ]:
        refusal = await ann.slash(name, **options)
        assert (refusal.private, reason in refusal.text, "@" in refusal.text) == (True, True, False)
    assert board.id in [message.id for message in ann.messages]


async def test_a_line_that_fails_part_way_shows_the_board_and_says_why_in_private(ann, bob):
    await ann.slash("deal", number="1")
    refusal = await ann.slash("move", moves="10-1 1-2 d")
    assert refusal.private
    assert refusal.text.startswith("Step 2 (1-2) failed.")
    assert "1 move" in bob.messages[-1].attachments[0].description


async def test_deal_offers_to_continue_first(ann):
    await ann.slash("deal", number="1")
    await ann.slash("draw")
    asked = await ann.slash("deal", suits=2, number="7")
    assert asked.enabled == ["Keep playing", "Deal #7, 2 suits"]
    assert "Draw (4)" in (await ann.tap(asked, "Keep playing")).enabled
    board = await ann.tap(await ann.slash("deal", suits=2, number="7"), "Deal #7, 2 suits")
    assert "2 suits · Deal #7" in board.text
    assert len(ann.messages) == 1


async def test_undo_takes_steps_and_restart_asks_first(ann):
    await ann.slash("deal", number="1")
    await ann.slash("move", moves="d d d d")
    assert "Draw (3)" in (await ann.slash("undo", steps=2)).enabled
    asked = await ann.slash("restart")
    assert (await ann.table()).view.draws == 3
    assert asked.enabled == ["Keep playing", "Restart"]
    assert "Draw (5)" in (await ann.tap(asked, "Restart")).enabled


async def test_a_private_round_stays_private(ann, bob):
    board = await ann.slash("deal", private=True)
    await ann.tap(board, "Draw (5)")
    for name in ("draw", "hint", "board", "restart", "deal"):
        assert (await ann.slash(name)).private
    assert bob.messages == []
    assert len(ann.messages) == 1


async def test_the_round_follows_its_player_to_a_thread_and_a_direct_message(world, ann):
    await ann.slash("deal", number="5")
    await world.env.bot.get_channel(world.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    assert "Draw (4)" in (await ann.at(world.channel.threads[0]).slash("draw")).enabled
    at_home = world.in_dm(ann)
    board = await at_home.slash("board")
    assert "Deal #5" in board.text
    assert "Draw (3)" in (await at_home.tap(board, "Draw (4)")).enabled


async def test_autocomplete_lists_legal_moves_by_column_and_plays_nothing(ann):
    assert await ann.suggestions("move", "moves") == []
    await ann.slash("deal", suits=4, number="1")
    before = await ann.table()
    first = min(before.view.card_moves)

    async def values(typed):
        return [choice["value"] for choice in await ann.suggestions("move", "moves", typed)]

    assert sorted(await values("")) == sorted(map(str, before.view.legal_moves))
    assert (await values(""))[0] == str(first)
    assert await values("81") == await values("8 1") == ["8-1"]
    assert await values("8-1 d") == ["8-1 d"]
    assert await values("nonsense") == []
    assert (await ann.table()) == before
    label = (await ann.suggestions("move", "moves"))[0]["name"]
    await ann.slash("move", moves=label)
    assert (await ann.table()).view == Round.deal(1, 4).apply(first).view


async def test_nothing_sent_depends_on_a_hidden_card(world, ann):
    async def everything(position):
        board = await ann.sit_at(position)
        sent = []
        for label in ("Hint", "Hint", "More"):
            await ann.tap(board, label)
            rows = [[{**part, "custom_id": None} for part in row] for row in board.rows]
            sent += [board.text, rows, board.files[0].description, await board.files[0].read()]
        sent += [(await ann.slash("move", moves=move)).text for move in ("as 1", "1 1")]
        return [*sent, await ann.suggestions("move", "moves")]

    for suits in (1, 4):
        real = Round.deal(1, suits).play(" ".join(winning_line(suits)[:30])).position
        assert await everything(real) == await everything(with_hidden_cards_shuffled(real, suits))


async def test_help_has_short_pages(ann):
    page = await ann.slash("help")
    assert page.private
    for title in ("Controls", "Modes", "Tips", "Compete", "Rules"):
        assert (await ann.tap(page, title)).text.startswith(f"**{title}**")
        assert len(page.text) < 900


@pytest.mark.parametrize("name", ["@everyone", "**x** <@1> `y`", "[a](https://b.c)", "\u202e# \nz"])
async def test_a_name_never_pings_or_formats(world, name):
    board = await world.person(name).slash("deal")
    shown = board.text.split("** · ")[0].removeprefix("**")
    assert not set(re.sub(r"\\.|@\u200b", "", shown)) & set("@*<`[:\n\u202e#")
    assert world.requests[-1].json["data"]["allowed_mentions"]["parse"] == []
