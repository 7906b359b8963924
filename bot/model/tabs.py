"""What an open table in a browser is checked against."""

from typing import NamedTuple

from bot.model.rounds import Seen


class TabState(NamedTuple):
    """Enough of a player to tell that their table must be sent again, or closed."""

    seen: Seen | None
    """The round that their commands act on."""
    settings: tuple[object, ...]
    passes: tuple[str | None, ...]
    """The hashes of their links and cookies that still work."""
