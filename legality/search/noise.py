"""Seeded random numbers, as slices of one table. Starting a generator for each variable costs more than its draws."""

import zlib
from functools import cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_PERIOD = 1 << 16


@cache
def _table() -> NDArray[np.float64]:
    return np.frombuffer(Random(0).randbytes(4 * 2 * _PERIOD), np.uint32) / 2**32


class Noise:
    """The same seed and name give the same draws."""

    def __init__(self, seed: int, name: str) -> None:
        self._state = zlib.crc32(name.encode(errors="replace"), seed)

    def uniform(self, size: int) -> NDArray[np.float64]:
        """From 0 up to 1."""
        if size > _PERIOD:
            return np.concatenate([self.uniform(_PERIOD), self.uniform(size - _PERIOD)])
        self._state = (self._state * 1664525 + 1013904223) % 2**32
        start = self._state >> 16
        return _table()[start : start + size]

    def below(self, limit: Any, size: int) -> NDArray[np.int_]:
        return np.asarray(self.uniform(size) * limit, int)

    def choice(self, values: ArrayLike, size: int) -> NDArray[Any]:
        values = np.asarray(values)
        return values[self.below(len(values), size)]
