"""Who a browser's table is for, and what it is checked against."""

from typing import NamedTuple

from bot.model.players import Actor
from bot.model.rounds import Seen


class Holder(NamedTuple):
    """Whose a link or a cookie is."""

    actor: Actor
    """As in the channel where the link was made, under the name last seen in that server."""
    place: str = ""
    """The server's name, if the bot knew it."""
    expires_at: int = 0


class TabState(NamedTuple):
    """Enough of a player to tell that their table must be sent again, or closed."""

    seen: Seen | None
    """The round that their commands act on."""
    settings: tuple[object, ...]
    """What changes that table with no new revision: the player's settings, and a pause."""
    passes: tuple[str | None, ...]
    """The hashes of their links and cookies that still work."""
