"""The engine's two sources of chance: a one-way hash for secrets, a fast generator for playouts."""

from __future__ import annotations

from hashlib import shake_256
from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

_LOW_HALF: Final = 0xFFFFFFFF
# One of Marsaglia's multiply-with-carry multipliers; below 2**31, so no product passes 63 bits.
_MULTIPLIER: Final = 2083801278


def hashed(purpose: str, seed: str, size: int) -> bytes:
    """Bytes that tell nothing of the seed, of each other, or of another purpose's bytes."""
    return shake_256(f"palace/{purpose}/{seed}".encode("utf-8", "surrogatepass")).digest(size)


def swap(items: list[Any], one: i64, other: i64) -> None:
    """Untyped items, so that compiled code moves two pointers and converts nothing."""
    items[one], items[other] = items[other], items[one]


class Generator:
    """Small and predictable, so it only ever imagines cards: real deals come from `hashed`."""

    def __init__(self, seed: i64) -> None:
        self.state: i64 = (seed & 0xFFFFFFFFFFFFFFF) + 1
        self.below(1)  # a small seed takes a step or two to fill the state
        self.below(1)

    def below(self, limit: i64) -> i64:
        state = _MULTIPLIER * (self.state & _LOW_HALF) + (self.state >> 32)
        self.state = state
        return ((state & _LOW_HALF) * limit) >> 32

    def shuffle(self, items: list[int], count: i64) -> None:
        """Shuffles the first `count` items."""
        last = count - 1
        while last > 0:
            swap(items, last, self.below(last + 1))
            last -= 1
