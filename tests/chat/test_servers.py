"""Shared tables and moderators' settings, as a server sees them."""

import asyncio
import json

import pytest

from bot.model.players import Actor
from engine import Round
from tests.chat.conftest import unisolated
from tests.samples import lay_out, winning_line


@pytest.fixture
def mod(world):
    return world.person("Mod", moderator=True)


async def choose(mod, label):
    await mod.tap(await mod.slash("moderate settings"), label)


async def test_anyone_moves_on_a_shared_table_and_it_says_who(world, ann, bob, monkeypatch):
    monkeypatch.setattr("bot.games.shared.starting.random_number", lambda: 1)
    await bob.tap(await bob.slash("settings"), "Seen by: everyone")
    board = await ann.slash("together", suits=1)
    late = board.buttons["Draw (5)"]["custom_id"]
    await bob.tap(board, "Draw (5)")
    assert (board.private, "Last move: **Bob**" in board.text) == (False, True)
    told = await ann.tap_as_posted(late)
    assert (told.private, "Someone else was first" in told.text) == (True, True)

    await bob.choose(board, "Restart")
    assert "**Bob** wants to go back to the start." in board.text
    assert "Draw (5)" in (await ann.tap(board, "Agree")).enabled

    table = await world.games.together.sit_down(
        Actor(ann.id, "Ann", world.guild.id, (world.channel.id,))
    )
    nearly = Round.deal(1, 1).play(" ".join(winning_line(1)[:-1]))
    await lay_out(world.database, table.id, nearly.position)
    board = await ann.slash("together")
    assert sum("Shared table" in message.content for message in ann.messages) == 1
    await ann.tap(board, "Finish (1)")
    assert "Won by **Bob** 50%, **Ann** 50%" in board.text
    assert "Won together: 1 table" in (await bob.slash("stats")).text
    assert "Shared table** · 2 suits" in (await bob.tap(board, "2 suits")).text


async def test_moderators_can_make_every_board_private(mod, ann, bob):
    assert "for moderators" in (await ann.tap_as_posted(f"server:{ann.id}:0:0:0.1")).text
    await choose(mod, "Boards: may be public")
    assert (await ann.slash("deal", private=False)).private
    assert "play is private here" in (await ann.slash("together")).text
    assert bob.messages == []


async def test_an_idle_public_board_shrinks_and_resumes(mod, ann, monkeypatch):
    monkeypatch.setattr("bot.chat.board.idle_boards.IDLE_SECONDS", 0.01)
    stays = await mod.slash("deal", number="1")
    await choose(mod, "Idle boards: stay")
    board = await ann.slash("deal", number="1")
    async with asyncio.timeout(10):
        while board.files:
            await asyncio.sleep(0.01)
    assert (board.text, board.enabled) == ("**Ann** · 1 suit · Deal #1 · 0 moves", ["Resume"])
    monkeypatch.setattr("bot.chat.board.idle_boards.IDLE_SECONDS", 600)
    assert "Draw (5)" in (await ann.tap(board, "Resume")).enabled
    assert stays.files


async def test_a_ranked_number_is_secret_until_it_is_given_up(world, ann):
    board = await ann.slash("deal")
    number = str((await ann.saved()).number)
    export = await (await ann.slash("mydata")).files[0].read()
    await ann.slash("history")
    await ann.tap(await ann.tap(board, "More"), "Show deal number")
    sent = json.dumps([request.json for request in world.requests]) + export.decode()
    assert (len(number), number in sent, "Deal #" in board.text) == (20, False, False)

    await ann.tap(board, "Show anyway")
    assert (f"Deal #{number}" in board.text, "Not ranked" in board.text) == (True, True)
    await ann.slash("deal")
    left = str((await ann.saved()).number)
    await ann.slash("deal")
    assert left in (await ann.slash("history")).text


async def test_a_moderator_strikes_one_result_and_puts_it_back(mod, ann, deal_one):
    assert "has no result" in (await mod.slash("moderate strike", player=f"<@{ann.id}>")).text
    for line in (["d", "u", *winning_line(1)], winning_line(1)):
        await ann.slash("deal")
        await ann.slash("move", moves=" ".join(line))
    shortest, longer = len(winning_line(1)), len(winning_line(1)) + 1

    async def fewest_moves():
        listed = await mod.slash("leaderboard", by="moves", private=True)
        assert listed.private
        return listed.text

    panel = await mod.slash("moderate strike", player="Ann")
    await mod.choose(panel, f"won · {shortest} moves")
    assert (panel.private, "That result is struck" in panel.text) == (True, True)
    assert f"{longer} moves" in await fewest_moves()
    own = await ann.slash("stats", private=True)
    assert (own.private, "2 played, 2 won" in own.files[0].description) == (True, True)

    assert "That result is back" in (await mod.choose(panel, f"won · {shortest} moves")).text
    assert f"{shortest} moves" in await fewest_moves()
    assert "Manage Server" in (await ann.tap_as_posted(f"strike:{ann.id}:{ann.id}:0:0")).text


async def test_a_right_to_left_name_is_isolated_wherever_it_is_shown(world, mod, deal_one):
    sara = world.person("سارة")
    await sara.slash("deal")
    shown = [(await sara.slash("move", moves=" ".join(winning_line(1)))).raw]
    shown += [(await sara.slash(name)).raw for name in ("stats", "leaderboard")]
    shown.append((await sara.tap(await sara.slash("together"), "Draw (5)")).raw)
    shown += [choice["name"] for choice in await mod.suggestions("moderate remove", "player")]
    assert [text.count("\u2068سارة\u2069") for text in shown] == [1] * 5


async def test_a_renamed_players_next_interaction_of_any_kind_updates_their_name(
    world, ann, bob, deal_one
):
    await ann.slash("deal")
    await ann.slash("move", moves=" ".join(winning_line(1)))
    world.env.backend.edit_member(world.guild.id, ann.id, {"nick": "Annie"})
    await ann.slash("help")
    assert "**Annie**" in unisolated((await bob.slash("leaderboard")).raw)
    await bob.slash("help")
    assert await world.database.quick.fetch("SELECT * FROM names WHERE player = :p", p=bob.id) == []
