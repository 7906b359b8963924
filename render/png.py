"""Writes an image of inks as a palette PNG."""

import struct
import zlib

from PIL import Image

from render.scene import Look
from render.themes import palette


def encode(image: Image.Image, look: Look) -> bytes:
    rows = b"\0" + image.tobytes("raw", "L", image.width + 1)[:-1]
    return b"".join(
        (
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", struct.pack(">IIBBBBB", *image.size, 8, 3, 0, 0, 0)),
            _chunk(b"PLTE", palette(look)),
            _chunk(b"IDAT", zlib.compress(rows, 2)),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", zlib.crc32(kind + data))
