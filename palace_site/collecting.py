"""Keeping Python's garbage collector from stalling taps."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()[2]
_NEVER = 1 << 30

_lock = threading.Lock()
_wanted = 0


@contextmanager
def no_full_collections() -> Iterator[None]:
    """For work on a large sheet, whose millions of objects are freed as soon as it ends.

    Looking through them all stops every thread for half a second, one with a write lock too.
    """
    _want(1)
    try:
        yield
    finally:
        _want(-1)


def _want(change: int) -> None:
    global _wanted
    with _lock:
        _wanted += change
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER if _wanted else _USUAL)
