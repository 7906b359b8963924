"""Refusals. Each message is a whole sentence, fit to show to a player."""


class SpiderError(ValueError):
    """Input that the game refuses."""


class UnreadableError(SpiderError):
    """Text that is not a move, a position or a deal number."""


class IllegalError(SpiderError):
    """A step that the rules forbid in this position."""


class AmbiguousError(SpiderError):
    """Cards that name more than one legal move."""
