"""What the stand-in knows of the bot's own messages, of roles and of languages."""

import asyncio

import discord as dpy
import pytest

from tests.standin import InvalidBodyError, check_body


@pytest.fixture
async def client(discord, start):
    async with start() as logged_in:
        yield logged_in


async def refusal(request):
    with pytest.raises(dpy.HTTPException) as caught:
        await request
    return caught.value.code


async def test_a_nonce_makes_one_message_and_history_lists_the_newest_first(discord, client):
    channel = client.get_partial_messageable(discord.general.id)
    first, again, second = [await channel.send(text, nonce=text) for text in "aab"]
    assert first.id == again.id
    await second.edit(content="c")
    assert [message.content async for message in channel.history(limit=5)] == ["c", "a"]
    assert [message.id async for message in channel.history(after=first)] == [second.id]
    await second.delete()
    assert [message.id async for message in channel.history(limit=1)] == [first.id]
    discord.general.bot_permissions.read_message_history = False
    assert [message async for message in channel.history()] == []


async def test_a_channel_is_lost_in_three_ways(discord, client):
    place = discord.general
    channel = client.get_partial_messageable(place.id)
    place.bot_permissions.send_messages = False
    assert await refusal(channel.send("a")) == 50013
    place.bot_permissions.view_channel = False
    assert await refusal(channel.send("a")) == 50001
    place.deleted = True
    assert await refusal(channel.send("a")) == 10003


async def test_past_the_global_limit_the_bot_is_told_how_long_to_wait(discord, client, caplog):
    assert discord.global_limit == 50
    discord.global_limit = len(discord.requests) + 2
    places = [discord.server() for _ in range(10)]
    sends = [asyncio.create_task(client.get_partial_messageable(p.id).send("a")) for p in places]
    await discord.until(lambda: "Global rate limit has been hit" in caplog.text)
    for send in sends:
        send.cancel()
    assert 2 <= sum(len(place.messages) for place in places) < 10


async def test_a_locale_a_role_and_claimed_permissions_reach_the_bot(discord, start):
    seen = []

    async def ping(interaction: dpy.Interaction, role: dpy.Role):
        seen.append((interaction.locale, role.name, interaction.app_permissions.attach_files))
        view = dpy.ui.View().add_item(roles := dpy.ui.RoleSelect())
        roles.callback = lambda picked: picked.response.send_message(roles.values[0].name)
        await interaction.response.send_message(view=view)

    async def prepare(client):
        client.tree.command(name="ping", description="Ping")(ping)
        client.router.on_interaction = lambda _: asyncio.sleep(0)

    discord.general.app_permissions = dpy.Permissions.none()
    role, ann = discord.role(discord.general, "Regulars"), discord.player("Ann", locale="de")
    async with start(connect=True, prepare=prepare) as client:
        await discord.until(lambda: client.connected)
        menu = (await ann.slash("ping", role=role)).message
        assert (await ann.pick(menu, role)).message.text == "Regulars"
    assert seen == [(dpy.Locale.german, "Regulars", False)]


@pytest.mark.parametrize(
    "bad", [{"name_localizations": {"de": "Neu"}}, {"description_localizations": {"de": "x" * 101}}]
)
def test_translations_have_the_same_limits(bad):
    command = {"name": "new", "description": "New", "name_localizations": {"ru": "ход"}}
    check_body("PUT", "/applications/1/commands", [command])
    with pytest.raises(InvalidBodyError):
        check_body("PUT", "/applications/1/commands", [command | bad])
