"""Spider itself: the standard library only, with no I/O and no clock."""

from engine.errors import AmbiguousError, IllegalError, SpiderError, UnreadableError
from engine.position import Position
from engine.round import Round, Status

__all__ = [
    "AmbiguousError",
    "IllegalError",
    "Position",
    "Round",
    "SpiderError",
    "Status",
    "UnreadableError",
]
