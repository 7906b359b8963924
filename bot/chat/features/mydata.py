"""A player's data: sending it to them, or deleting it."""

import asyncio
import gzip
import json
from typing import Any

from bot.chat.controls import FLAG, Control, Style, Verb, button
from bot.chat.feature import Feature
from bot.chat.message import Message, Upload
from bot.chat.visit import Visit

feature = Feature()

_KEPT = "a marker for a contest that is still open, and for a moderator's removal"


@feature.command("mydata", "Get all that this bot stores about you, or delete it")
async def mydata(visit: Visit) -> None:
    data = await visit.games.profiles.export(visit.actor.id)
    upload = await asyncio.to_thread(_file, data, visit.interaction.filesize_limit)
    delete = button("Delete my data…", Control(Verb.ERASE, visit.actor.id))
    text = (
        "This is all that the bot stores about you, but for face-down cards, stored hints and "
        "the deal numbers of open contests. Times are milliseconds since 1970."
    )
    refused = "Use /mydata in a direct message with me to get the file."
    await visit.reply.post(Message(text, [[delete]], upload, lambda: refused), private=True)


@feature.tap(Verb.ERASE)
async def tap_erase(visit: Visit, control: Control) -> None:
    player = visit.actor.id
    if control.arg(0, FLAG, 0):
        await visit.games.profiles.erase(player)
        visit.sweeper.forget(player)
        await visit.put(Message(f"Your data is deleted. All that can remain is {_KEPT}."))
        return
    row = [
        button("Keep my data", Control(Verb.CANCEL, player), Style.GREEN),
        button("Delete for good", control._replace(args=(True,)), Style.RED),
    ]
    question = (
        "**Delete all your rounds, statistics, places and settings?** That cannot be undone. "
        f"The bot keeps only {_KEPT}."
    )
    await visit.tell(question, [row])


@feature.tap(Verb.CANCEL)
async def tap_cancel(visit: Visit, control: Control) -> None:
    await visit.put(Message("Nothing was changed."))


def _file(data: dict[str, Any], limit: int) -> Upload:
    text = json.dumps(data, indent=1, ensure_ascii=False).encode()
    if len(text) <= limit:
        return Upload("spiderbot-data.json", text)
    return Upload("spiderbot-data.json.gz", gzip.compress(text))
