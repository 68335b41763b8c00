"""What a network's answers cost, against what a bot pays for them

Each figure is the CPU time that a paid playout buys, as a multiple of what it buys from `evaluate`
with every seat careful. The positions are the choices of some two-seat `classic` games.
"""

from collections.abc import Callable, Iterator
from itertools import cycle

import numpy as np

from bots.house import counter, oracle
from bots.learning import Network
from bots.learning.model import Model
from games.engine import Allowance, Context, Game, Rules, View
from palace_site.benchmark import Figure, cpu_rates

PLAYOUTS = 1000


def measure(quick: bool) -> Iterator[Figure]:
    allowance = Allowance()
    rows, choices = _views(allowance)
    duels = [view for view in choices if not view.stock_count]
    small, large = (
        Network(Model(x, np.random.default_rng(0)).to_text()) for x in ([8], [256, 128])
    )
    cases: dict[str, tuple[list[View], Callable[[View], object]]] = {
        "evaluate": (choices, lambda view: view.evaluate(PLAYOUTS, careful=(0, 1))),
        "oracle's values": (choices, oracle.NETWORK.values),
        "oracle's look-ahead": (choices, lambda view: oracle.NETWORK.look_ahead(view, PLAYOUTS)),
        "The same for face-up rows": (rows, lambda view: oracle.NETWORK.look_ahead(view, PLAYOUTS)),
        "Look-ahead, 8 units": (choices, lambda view: small.look_ahead(view, PLAYOUTS)),
        "Look-ahead, 256 and 128 units": (choices, lambda view: large.look_ahead(view, PLAYOUTS)),
        "oracle's search": (duels, lambda view: oracle.NETWORK.search(view, PLAYOUTS)),
        "Search, 8 units": (duels, lambda view: small.search(view, PLAYOUTS)),
        "Search, 256 and 128 units": (duels, lambda view: large.search(view, PLAYOUTS)),
    }

    def paying(views: list[View], ask: Callable[[View], object]) -> Callable[[], float]:
        turns = cycle(views)

        def work() -> float:
            before = allowance.playouts
            for _ in range(5):
                ask(next(turns))
            return before - allowance.playouts

        ask(views[0])
        return work

    works = [paying(*case) for case in cases.values()]
    playouts, *rates = cpu_rates(*works, seconds=0.05 if quick else 1)
    yield Figure("A playout of evaluate", 1e6 / playouts, "µs")
    for name, rate in zip(list(cases)[1:], rates, strict=True):
        yield Figure(name, playouts / rate, "times", 0.5, 2, f"{1e6 / rate:.1f} µs")


def _views(allowance: Allowance) -> tuple[list[View], list[View]]:
    rows, choices = [], []
    for seed in range(6):
        game = Game.new(Rules(), 2, seed)
        rows.append(game.view(0, Context(seed, allowance)))
        game.start().apply_forced()
        while not game.over:
            choices.append(game.view(game.turn, Context(seed, allowance)))
            game.apply(counter.play(choices[-1]))
            game.apply_forced()
    return rows, choices
