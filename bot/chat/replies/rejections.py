"""The ways in which Discord turns an answer down, and what is remembered of them."""

import time
from collections import OrderedDict
from weakref import WeakKeyDictionary

import aiohttp
import discord

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ANSWERED = 40060
UNKNOWN_INTERACTION = 10062
NO_MORE_FOLLOW_UPS = 40094
EXPIRED = (UNKNOWN_INTERACTION, 10015, 50027, NO_MORE_FOLLOW_UPS)
DELETED = 10008
EDITED_TOO_OFTEN = 30046
TOO_LARGE = 40005
UPLOAD_REFUSED = (50013, 400001, TOO_LARGE)
NOT_IN_PUBLIC = (50001, 50013, 50083, 200000)
NOT_EDITABLE = (DELETED, EDITED_TOO_OFTEN, *NOT_IN_PUBLIC)

REMEMBERED_SECONDS = 300.0
_Spot = tuple[int | None, bool, int]
_refusing: WeakKeyDictionary[discord.Client, OrderedDict[_Spot, float]] = WeakKeyDictionary()


class UploadBan:
    """Whether a channel has lately refused uploads. Each refusal counts towards a ban of the bot.

    A change to the bot's permissions ends it, so a moderator sees at once that theirs worked.
    """

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self._spot = (interaction.channel_id, private, interaction.app_permissions.value)
        self._since = _refusing.setdefault(interaction.client, OrderedDict())

    def holds(self) -> bool:
        since = self._since
        while since and time.monotonic() - next(iter(since.values())) >= REMEMBERED_SECONDS:
            since.popitem(last=False)
        return self._spot in since

    def note(self) -> None:
        self._since.setdefault(self._spot, time.monotonic())

    def lift(self) -> None:
        self._since.pop(self._spot, None)


def passing(error: Exception) -> bool:
    """Whether the same request may well get through in a moment."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or (error.status == 429 and error.code != EDITED_TOO_OFTEN)
