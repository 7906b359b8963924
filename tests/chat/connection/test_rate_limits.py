"""An answer that meets a rate limit: the player is not kept waiting, and nothing gets stuck."""

import asyncio

from bot.chat.replies import reply


async def test_an_answer_that_uses_up_its_limit_is_left_to_finish(
    discord, start, warnings, monkeypatch
):
    monkeypatch.setattr(reply, "GIVE_UP_AFTER", 0)
    monkeypatch.setattr(reply, "DEFER_AFTER", 30)
    async with start(connect=True) as client:
        await client.wait_until_ready()
        discord.faults.use_up_limit("callback", 1)
        event = await discord.player("Ann").slash("history")
        await asyncio.wait_for(client.router.drain(30), 5)
    assert (event.routes, warnings()) == (["callback"], [])


async def test_a_long_limit_on_the_first_answer_is_not_waited_out(discord, start, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_AFTER", 30)
    async with start(connect=True) as client:
        await client.wait_until_ready()
        discord.faults.rate_limit("callback", retry_after=65)
        event = await discord.player("Ann").slash("deal")
    assert (event.deferred, bool(event.message.attachments)) == (True, True)
