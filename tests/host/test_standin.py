"""The stand-in behaves as Discord does, seen from a plain discord.py client."""

import asyncio
import io
import subprocess
import sys

import discord as dpy
import pytest

from tests.standin import BotProcess, InteractionFailedError
from tests.standin.fixed_bot import UPLOAD, buttons, upload
from tests.standin.process import ROOT


class Puppet(dpy.AutoShardedClient):
    """A bot whose answers the test gives by hand."""

    def __init__(self):
        super().__init__(intents=dpy.Intents(guilds=True), guild_ready_timeout=0.01)
        self.received = asyncio.Queue()

    async def setup_hook(self):
        options = [
            {"name": "text", "description": "Text", "type": 3, "autocomplete": True},
            {"name": "who", "description": "Who", "type": 6},
            {"name": "where", "description": "Where", "type": 7},
        ]
        go = {"name": "go", "description": "Go", "options": options, "integration_types": [0, 1]}
        await self.http.bulk_upsert_global_commands(self.application_id, [go])

    async def before_identify_hook(self, shard_id, *, initial=False):
        pass

    async def on_interaction(self, interaction):
        self.received.put_nowait(interaction)

    async def gets(self, action):
        """The player's and the bot's side of one interaction."""
        return await action, await asyncio.wait_for(self.received.get(), 30)

    async def shows(self, player, **reply):
        sent, got = await self.gets(player.slash("go", wait=False))
        await got.response.send_message(**reply)
        return sent, got


@pytest.fixture
async def puppet(in_process):
    async with Puppet() as client:
        running = asyncio.create_task(client.start(in_process.token))
        await asyncio.wait_for(client.wait_until_ready(), 30)
        yield client
    await running


@pytest.fixture
def ann(discord):
    return discord.player("Ann")


async def refusal(request):
    with pytest.raises(dpy.HTTPException) as caught:
        await request
    return caught.value.code


async def test_the_fixed_bot_answers_each_tap_with_one_upload(discord, ann, tmp_path):
    async with BotProcess(discord, tmp_path, module="tests.standin.fixed_bot") as bot:
        board = (await ann.slash("deal")).message
        taps = await asyncio.gather(*(ann.tap(board, str(n)) for n in range(1, 6)))
    assert [tap.routes for tap in taps] == [["callback"]] * 5
    assert [attachment.data for attachment in board.attachments] == [UPLOAD]
    assert (len(board.buttons), board.edits, bot.errors) == (15, 5, [])


def test_the_launcher_needs_a_standin(monkeypatch):
    monkeypatch.delenv("STANDIN_URL", raising=False)
    command = [sys.executable, "-m", "tests.standin.launch", "--help"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "STANDIN_URL" in done.stderr


async def test_every_kind_of_place(discord, puppet, ann):
    places = [
        (discord.general, dpy.TextChannel, True),
        (discord.channel(discord.general), dpy.TextChannel, True),
        (discord.thread(discord.general), dpy.Thread, True),
        (discord.direct(ann), dpy.DMChannel, True),
        (discord.group(), dpy.GroupChannel, False),
        (discord.server(bot_present=False), dpy.TextChannel, False),
    ]
    for place, kind, installed in places:
        sent, got = await puppet.shows(ann.at(place), content="Hello")
        assert isinstance(got.channel, kind)
        assert (got.user.id, got.is_user_integration()) == (ann.id, not installed)
        assert place.messages == [sent.message]


async def test_options_and_permissions_reach_the_bot(discord, puppet, ann):
    bob = discord.player("Bob")
    action = ann.allowed(manage_guild=True).slash("go", who=bob, where=ann.place, wait=False)
    _, got = await puppet.gets(action)
    options = dpy.app_commands.Namespace(got, got.data["resolved"], got.data["options"])
    assert (options.who.display_name, options.where.id) == ("Bob", ann.place.id)
    assert got.permissions.manage_guild
    with pytest.raises(AssertionError, match="would not send"):
        await ann.slash("go", text=3)


async def test_autocomplete_menus_and_modals(puppet, ann):
    typing, got = await puppet.gets(ann.autocomplete("go", "text", "3-", wait=False))
    await got.response.autocomplete([dpy.app_commands.Choice(name="3-7", value="37")])
    assert typing.choices == [{"name": "3-7", "value": "37"}]

    menu = dpy.ui.Select(custom_id="menu", options=[dpy.SelectOption(label="Type", value="t")])
    sent, _ = await puppet.shows(ann, view=dpy.ui.View().add_item(menu))
    chosen, got = await puppet.gets(ann.choose(sent.message, "Type", wait=False))
    assert got.data["values"] == ["t"]

    box = dpy.ui.TextInput(custom_id="line")
    modal = dpy.ui.Modal(title="Moves").add_item(dpy.ui.Label(text="Moves", component=box))
    await got.response.send_modal(modal)
    _, got = await puppet.gets(ann.submit(chosen, "3-7", wait=False))
    await got.response.edit_message(content=box.value)
    assert sent.message.content == "3-7"


async def test_late_and_second_answers_are_refused(puppet, ann):
    late, got = await puppet.gets(ann.slash("go", wait=False))
    late.deadline = 0
    assert await refusal(got.response.send_message("Late")) == 10062
    with pytest.raises(InteractionFailedError):
        await late.answered()

    _, got = await puppet.shows(ann, content="First")
    assert await refusal(dpy.InteractionResponse(got).send_message("Second")) == 40060


async def test_a_deferral_fixes_who_sees_the_first_followup(discord, puppet, ann):
    sent, got = await puppet.gets(ann.slash("go", wait=False))
    assert await refusal(got.followup.send("Too early")) == 10015
    await got.response.defer(ephemeral=True)
    assert (await sent.acknowledged()).original.loading
    await got.followup.send("First")
    await got.followup.send("Second")
    assert [message.content for message in ann.messages] == ["First", "Second"]
    assert [message.content for message in discord.player("Bob").messages] == ["Second"]


async def test_an_edit_drops_only_the_attachments_it_leaves_out(puppet, ann):
    sent, _ = await puppet.shows(ann, file=upload(), view=buttons())
    board, before = sent.message, sent.message.snapshot()
    tap, got = await puppet.gets(ann.tap(board, "1", wait=False))
    await got.response.defer()
    await got.edit_original_response(content="Kept")
    assert board.attachments == before.attachments
    await got.edit_original_response(attachments=[dpy.File(io.BytesIO(b"new"), "new.png")])
    assert [attachment.data for attachment in board.attachments] == [b"new"]
    assert (tap.message, tap.deferred, before.content) == (board, True, "")


async def test_what_can_be_deleted(discord, puppet, ann):
    def delete(sent):
        return puppet.http.delete_message(sent.place.id, sent.message.id)

    public, _ = await puppet.shows(ann, content="Public")
    await delete(public)
    assert await refusal(delete(public)) == 10008

    private, got = await puppet.shows(ann, content="Private", ephemeral=True)
    assert await refusal(delete(private)) == 10008
    private.token_expired = True
    assert await refusal(got.delete_original_response()) == 50027

    in_thread, _ = await puppet.shows(ann.at(discord.thread(ann.place)), content="Old")
    in_thread.place.archived = True
    assert await refusal(delete(in_thread)) == 50083


async def test_a_user_install_has_only_its_token(discord, puppet, ann):
    place = discord.server(bot_present=False, forces_private=True)
    sent, got = await puppet.shows(ann.at(place), content="Board")
    assert sent.message.ephemeral
    assert await refusal(puppet.get_partial_messageable(place.id).send("Hello")) == 50001
    for _ in range(5):
        await got.followup.send("More")
    assert await refusal(got.followup.send("More")) == 40094


async def test_missing_permissions_and_closed_direct_messages(discord, puppet, ann):
    ann.place.bot_permissions.attach_files = False
    _, got = await puppet.gets(ann.slash("go", wait=False))
    assert await refusal(got.response.send_message(file=upload())) == 50013
    await got.user.send("Hello")
    assert discord.direct(ann).messages[0].content == "Hello"
    ann.user.accepts_direct_messages = False
    assert await refusal(got.user.send("Hello")) == 50007


async def test_injected_faults(discord, puppet, ann):
    discord.faults.fail("callback", 400001, uploads_only=True, times=None)
    discord.faults.rate_limit("callback", retry_after=0.01)
    discord.faults.latency = 0.02
    sent, got = await puppet.gets(ann.slash("go", wait=False))
    assert await refusal(got.response.send_message(file=upload())) == 400001
    await got.response.send_message("Text")
    assert [request.status for request in sent.requests] == [403, 429, 200]
    assert sent.seconds_to_answer >= 0.05

    discord.faults.hang_up("followup", applied=True)
    with pytest.raises(Exception, match=r"disconnected|reset"):
        await got.followup.send("Arrived")
    assert sent.message.content == "Arrived"


async def test_an_invalid_body_is_refused_and_remembered(discord, puppet, ann):
    _, got = await puppet.gets(ann.slash("go", wait=False))
    assert await refusal(got.response.send_message("x" * 2001)) == 50035
    assert "2001 characters" in discord.violations.pop()


async def test_events_wait_for_a_resume(discord, puppet, ann):
    for interrupt in (discord.gateway.drop, discord.gateway.ask_to_reconnect):
        await interrupt()
        sent, _ = await puppet.shows(ann, content="Back")
        assert sent.message.content == "Back"
    assert (discord.gateway.logins, discord.gateway.resumes) == (1, 2)

    await discord.gateway.drop(resumable=False)
    await discord.until(discord.gateway.connected)
    assert discord.gateway.logins == 2
