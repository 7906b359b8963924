"""The baseline for load figures: a plain discord.py bot that does no work.

`/deal` and every tap get the same 45 KB upload and 15 buttons, labelled 1 to 15. Run it with
`BotProcess(discord, folder, module="tests.standin.fixed_bot")`.
"""

import io
import json
import os
import random
from functools import partial

import discord

from tests.standin.launch import point_at_standin

UPLOAD = random.Random(0).randbytes(45_000)


def upload():
    return discord.File(io.BytesIO(UPLOAD), "board.png", description="A board")


def buttons():
    view = discord.ui.View(timeout=None)
    for number in range(1, 16):
        view.add_item(discord.ui.Button(label=str(number), custom_id=f"fixed:{number}"))
    view.stop()  # so that discord.py does not keep it
    return view


class FixedBot(discord.Client):
    async def setup_hook(self):
        tree = discord.app_commands.CommandTree(self)

        @tree.command(description="Show the board")
        async def deal(interaction: discord.Interaction):
            await interaction.response.send_message("A board", file=upload(), view=buttons())

        await tree.sync()

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(attachments=[upload()], view=buttons())


def do_without_orjson():
    """The yardstick is discord.py as it installs, but it would pick up Spiderbot's orjson."""
    discord.utils._from_json = json.loads
    discord.utils._to_json = partial(json.dumps, separators=(",", ":"), ensure_ascii=True)


if __name__ == "__main__":
    point_at_standin()
    if not os.environ.get("FIXED_WITH_ORJSON"):
        do_without_orjson()
    FixedBot(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
