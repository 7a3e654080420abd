"""Tells whether stored tensors are still as they were written. It guards against accidents, and not forgery."""

import zlib
from collections.abc import Mapping

import numpy as np


def checksum(tensors: Mapping[str, np.ndarray], text: str = "") -> str:
    """The CRC-32 of `text` and then of the tensors' bytes, in the order of their names. `bot.mjs` has a twin."""
    total = zlib.crc32(text.encode())
    for name in sorted(tensors):
        total = zlib.crc32(np.ascontiguousarray(tensors[name]).data, total)
    return f"crc32:{total:08x}"
