"""An image that lives in a PNG's own row layout, so that encoding it copies nothing."""

import struct
from functools import lru_cache
from typing import Self

from PIL import Image

from render.scene import Look
from render.themes import palette

try:
    from zlib_ng.zlib_ng import compress, crc32
except ImportError:  # It has no wheel for some processors. zlib takes about twice as long.
    from zlib import compress, crc32

_LEVEL = 5
"""A higher level costs about as much time as it saves on an uplink of 10 Mbit/s."""


class Canvas:
    """Starts as bare felt. Draw inks on its `image`."""

    def __init__(self, width: int, height: int, rows: bytearray | bytes = b"") -> None:
        # Each row of a PNG starts with a filter byte, and 0 means none. Pillow wants whole rows
        # counted from the first pixel, hence one spare byte at the end.
        self._rows = bytearray((width + 1) * height + 1)
        self._rows[: len(rows)] = rows
        pixels = memoryview(self._rows)[1:]
        self.image = Image.frombuffer("L", (width, height), pixels, "raw", "L", width + 1, 1)  # type: ignore[arg-type]
        # Otherwise Pillow would move to a private copy at the first stroke.
        self.image.readonly = 0

    def extended(self, height: int) -> Self:
        """A copy, with bare felt added below to make up the height."""
        return type(self)(self.image.width, height, self._rows)

    def png(self, look: Look) -> bytes:
        pixels = _chunk(b"IDAT", compress(memoryview(self._rows)[:-1], _LEVEL))
        return b"".join((_head(self.image.size, look), *pixels, *_END))


@lru_cache(maxsize=64)
def _head(size: tuple[int, int], look: Look) -> bytes:
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0))
    return b"".join((b"\x89PNG\r\n\x1a\n", *header, *_chunk(b"PLTE", palette(look))))


def _chunk(kind: bytes, data: bytes) -> tuple[bytes, ...]:
    return len(data).to_bytes(4), kind, data, crc32(data, crc32(kind)).to_bytes(4)


_END = _chunk(b"IEND", b"")
