"""Why a use case did nothing. A refusal's message is fit to show to the player."""

from bot.storage.errors import BusyError, StorageError
from engine.errors import SpiderError

__all__ = ["BusyError", "NoRoundError", "PrivateHereError", "RefusedError", "StorageError"]


class RefusedError(SpiderError):
    """A request that the service refuses, though the rules of Spider might not."""


class NoRoundError(RefusedError):
    """There is no round to act on; dealing one is the way forward."""


class PrivateHereError(RefusedError):
    """The moderators allow public play only in other channels."""

    def __init__(self, message: str, channels: tuple[int, ...]) -> None:
        super().__init__(message)
        self.channels = channels
