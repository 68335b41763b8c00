"""Local tournaments: more workers, and more games."""

import multiprocessing
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from time import perf_counter, process_time

from bots.house import HOUSE_BOTS
from bots.sandbox import prepare
from games.engine import PRESETS
from palace_site.benchmark import Figure, Unavailable
from tournaments.arena import Entrant, Plan, Tally
from tournaments.arena.local import play_blocks

if sys.platform != "win32":
    import resource


@dataclass(frozen=True)
class _Run:
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float
    stored_bytes: int


def _play(games: int, workers: int) -> _Run:
    source = HOUSE_BOTS["lowest"].source
    entrants = (Entrant("first", source), Entrant("second", source))
    plan = Plan(entrants, PRESETS["classic"], deals=games // 2, seed="bench")
    tally, stored = Tally(), 0
    wall, cpu = perf_counter(), process_time()
    for _, result in play_blocks(plan, range(plan.blocks), workers):
        tally.add(result.tally)
        stored += len(result.data)
    return _Run(perf_counter() - wall, process_time() - cpu, _peak_megabytes(), stored)


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return 0
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def _play_afresh(games: int, workers: int) -> _Run:
    """In a new process, so that its peak of memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_play, games, workers).result()


def measure(quick: bool) -> Iterator[Figure]:
    prepare()
    games = 400 if quick else 20_000
    small, large = _play_afresh(games, 1), _play_afresh(10 * games, 1)
    against = f"{10 * games:,} games against {games:,}"
    note = f"{large.cpu_seconds:.1f} s against {small.cpu_seconds:.1f} s"
    ratio = large.cpu_seconds / small.cpu_seconds
    yield Figure(f"{against}, CPU time", ratio, "times", at_most=11.5, note=note)
    if small.peak_megabytes:
        note = f"{large.peak_megabytes:.0f} MB against {small.peak_megabytes:.0f} MB"
        ratio = large.peak_megabytes / small.peak_megabytes
        yield Figure(f"{against}, peak memory", ratio, "times", at_most=1.15, note=note)
    yield Figure("Stored for a game", large.stored_bytes / (10 * games), "bytes", at_most=300)
    if (os.cpu_count() or 1) < 2:
        raise Unavailable("two workers need two cores.")
    speed_up = small.wall_seconds / _play_afresh(games, 2).wall_seconds
    yield Figure("Two workers against one", speed_up, "times", at_least=1.7, note="wall time")
