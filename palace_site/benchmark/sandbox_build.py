"""Building the sandbox afresh, and whether a bot can tell two builds apart."""

import multiprocessing
import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import perf_counter

from bots.sandbox import check_bot, prepare
from palace_site.benchmark import Figure, Unavailable

# Its clock counts fuel, and its last reading depends on all that it has done.
_CLOCK_WATCHER = """
import time

def play(view):
    view.sample(), view.history, {str(move): [move] * len(view.pile) for move in view.legal_moves}
    print(time.time_ns())
    return view.legal_moves[0]
"""
# Another kind of file system, where there is one, since each lists folders in its own order.
_ELSEWHERE = Path("/dev/shm")


def _last_reading() -> int:
    return int(check_bot(_CLOCK_WATCHER).output.split()[-1])


def _build_in(folder: str) -> tuple[float, int, int]:
    os.environ.update(PALACE_CACHE_DIR=folder, TMPDIR=folder)
    start = perf_counter()
    size = prepare().stat().st_size
    return perf_counter() - start, size, _last_reading()


def measure(quick: bool) -> Iterator[Figure]:
    if quick:
        raise Unavailable("a build takes too long for --quick.")
    here = _last_reading()
    with (
        tempfile.TemporaryDirectory(dir=_ELSEWHERE if _ELSEWHERE.is_dir() else None) as folder,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        seconds, size, there = pool.submit(_build_in, folder).result()
    yield Figure("Building the sandbox", seconds, "s", note=f"wall time; {size / 1e6:.0f} MB")
    yield Figure("A bot's clock, one build against another", abs(here - there), "ns", at_most=0)
