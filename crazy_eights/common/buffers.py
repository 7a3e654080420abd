"""Reuses the memory of large arrays that nothing refers to any more."""

import math
import weakref

import numpy as np
from numpy.typing import DTypeLike

KEPT = 3
CACHE_LINE = 64


def aligned_empty(shape: tuple[int, ...], dtype: DTypeLike) -> np.ndarray:
    """It starts on a cache line, since a load or a store across two takes twice as long."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.empty(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)


class Buffers:
    """Hands out uninitialised arrays of one shape. Memory is used again only when no array refers to it any more.

    The operating system takes longer to supply fresh pages than the engine takes to fill them.
    """

    def __init__(self, shape: tuple[int, ...], dtype: DTypeLike) -> None:
        self._shape, self._dtype = shape, dtype
        self._lent: list[tuple[weakref.ref[np.ndarray], memoryview]] = []

    def take(self) -> np.ndarray:
        for place, (borrower, _) in enumerate(self._lent):
            if borrower() is None:
                _, memory = self._lent.pop(place)
                break
        else:
            memory = aligned_empty(self._shape, self._dtype).reshape(-1).data
        # Every view of this array, however indirect, keeps it alive as its base.
        array = np.frombuffer(memory, self._dtype)
        self._lent.append((weakref.ref(array), memory))
        del self._lent[:-KEPT]
        return array.reshape(self._shape)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Buffers, (self._shape, self._dtype)
