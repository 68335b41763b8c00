"""Sandboxed bots on one core, beside RLCard's uno with no sandbox."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import cycle
from random import Random

from bots.house import HOUSE_BOTS
from bots.sandbox import prepare
from games.engine import PRESETS
from palace_site.benchmark import Figure, Unavailable, cpu_rates
from tournaments.arena import Entrant, Plan, play_block, summaries


class _Blocks:
    """Two uploaded copies of `lowest`, from dealing to the bytes and the tally that are stored.

    Blocks grow as a tournament goes on, so they are taken in a shuffled order.
    """

    def __init__(self, deals: int) -> None:
        source = HOUSE_BOTS["lowest"].source
        entrants = (Entrant("first", source), Entrant("second", source))
        self._plan = Plan(entrants, PRESETS["classic"], deals=deals, seed="bench")
        self._indexes = cycle(Random(1).sample(range(self._plan.blocks), self._plan.blocks))
        self.games = self.moves = 0

    def __call__(self) -> float:
        index = next(self._indexes)
        games = summaries(self._plan, index, play_block(self._plan, index).data)
        moves = sum(game.moves for game in games)
        self.games += len(games)
        self.moves += moves
        return moves


def _uno() -> Callable[[], float]:
    """Random play through the environment's `step`, which is how RLCard serves an agent."""
    table = import_module("rlcard").make("uno", config={"seed": 1})
    rng = Random(1)

    def play() -> float:
        moves = 0
        for _ in range(50):
            state, _ = table.reset()
            while not table.is_over():
                state, _ = table.step(rng.choice(list(state["legal_actions"])))
                moves += 1
        return moves

    return play


def measure(quick: bool) -> Iterator[Figure]:
    prepare()
    ours = {f"{2 * deals:,} games": _Blocks(deals) for deals in (800, 10_000)}
    works: list[Callable[[], float]] = list(ours.values())
    with suppress(ImportError):
        works.append(_uno())
    for work in works:
        work()  # loading is not play
    rates = cpu_rates(*works, seconds=0.3 if quick else 5)
    for (size, blocks), rate in zip(ours.items(), rates, strict=False):
        games = rate * blocks.games / blocks.moves
        yield Figure(f"A tournament of {size}", rate, "moves/s", note=f"{games:,.0f} games/s")
    if len(rates) == len(ours):
        raise Unavailable('To compare with RLCard, install the extra: pip install ".[bench]"')
    yield Figure("RLCard's uno", rates[-1], "moves/s")
    for size, rate in zip(ours, rates, strict=False):
        yield Figure(f"{size} against uno", rate / rates[-1], "times", at_least=1, note="aim: 2")
