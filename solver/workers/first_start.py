"""Whether a worker has all its code in the cache, and so starts in seconds, not in a minute."""

from contextlib import suppress

from solver.compiled.cache import cache_folder

_MARKER = "complete"


def is_compiled() -> bool:
    folder = cache_folder()
    return folder is not None and (folder / _MARKER).exists()


def note_compiled() -> None:
    if folder := cache_folder():
        with suppress(OSError):
            (folder / _MARKER).touch()
