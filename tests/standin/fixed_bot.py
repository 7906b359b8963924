"""The baseline for load figures: a plain discord.py bot that does no work.

`/deal` and every tap get the same 45 KB upload and 15 buttons, labelled 1 to 15. Run it with
`BotProcess(discord, folder, module="tests.standin.fixed_bot")`.
"""

import asyncio
import io
import os
import random

import discord

from bot.host.loops import new_loop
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


async def serve():
    async with FixedBot(intents=discord.Intents(guilds=True)) as bot:
        await bot.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    point_at_standin()
    discord.utils.setup_logging()
    # Spiderbot's event loop. discord.py picks the JSON library, and picks the same for both.
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(serve())
