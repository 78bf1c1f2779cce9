"""Tiny pictures whose every pixel is known."""

import struct
import zlib

RED, GREEN, BLUE, WHITE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255] * 3, [0] * 3


def strip(*colours, side=10):
    """A PNG of squares in a row, one for each colour."""
    row = b"\0" + b"".join(bytes(colour) * side for colour in colours)
    header = struct.pack(">IIBBBBB", side * len(colours), side, 8, 2, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(row * side), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
