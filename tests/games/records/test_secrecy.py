"""The paths in Discord on which a contest's cards or number could slip out."""

import json

from tests.chat.conftest import ann, bob, parts, simcord_bot, world
from tests.samples import lay_out, position

__all__ = ["ann", "bob", "parts", "simcord_bot", "world"]


async def test_a_won_contest_round_cannot_be_dealt_again_until_it_closes(world, ann, bob):
    await ann.slash("daily", suits=1)
    saved = await ann.saved()
    await lay_out(world.database, saved.id, position("the eighth run wins"))
    won = await ann.slash("move", moves="2-1")
    assert ("You won" in won.text, won.private) == (True, True)
    assert "Play this deal" not in won.buttons
    assert (await ann.tap(won, "New deal")).private
    offered = (await ann.slash("history")).options.values()
    assert [menu["custom_id"].split(":")[0] for menu, _ in offered] == ["review"]
    assert not bob.messages

    number, (picture,) = str(saved.number), won.files
    assert number not in json.dumps([request.json for request in world.requests]) + picture.filename
    assert number.encode() not in await picture.read()

    world.clock.seconds += 36 * 3600
    history = await ann.slash("history")
    deal_again = history.menus[0]
    again = await ann.select(history, deal_again, [deal_again["options"][0]["value"]])
    assert (f"Deal #{number}" in again.text, "Not ranked" in again.text) == (True, True)


async def test_an_old_public_board_never_becomes_a_contests_board(world, ann, bob):
    old = await ann.slash("deal", number="1")
    elsewhere = ann.at(world.guild.create_text_channel("other"))
    await elsewhere.slash("deal", number="2")
    await ann.tap(old, "Draw (5)")
    await elsewhere.slash("daily")
    await ann.slash("puzzle")  # so that this channel has no round of its own

    shown = await ann.tap(old, "My current round")
    assert ("Daily" in shown.text, shown.private) == (True, True)
    assert not any("Daily" in message.content for message in bob.messages)


async def test_a_contests_board_is_private_whatever_the_player_last_asked_for(ann, bob):
    await ann.slash("deal", private=False)
    post = await ann.slash("challenge")
    board = await ann.tap(post, "Join")
    typed = await ann.type_line(await ann.tap(board, "More"), "d")
    resumed = await ann.choose(await ann.slash("history"), "Challenge")

    assert all(one.private and "Challenge" in one.text for one in (typed, resumed))
    assert not any(
        message.attachments and "Challenge" in message.content for message in bob.messages
    )
