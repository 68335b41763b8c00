"""A tournament's settings, and the schedule that follows from them alone."""

import secrets
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, permutations
from math import comb

from bots.house import HOUSE_BOTS
from bots.sandbox import limits as sandbox
from games.engine import BadRules, Deal, Rules
from games.engine.chance import hashed
from tournaments.arena.limits import (
    DEFAULT_DEALS,
    MAX_DEALS,
    MAX_ENTRANTS,
    MAX_GAMES,
    MAX_SEED_LENGTH,
)

# Deals in each run, by budget and seats; the last size repeats. More make each call to a bot
# carry more decisions; fewer end sooner when bots spend all they may. So runs grow only once they
# are a small part of a tournament. Stored blocks are found by these numbers: never change them.
_RUNS: dict[str, dict[int, tuple[int, ...]]] = {
    "standard": {2: (50,) * 16 + (100,) * 8 + (200,), 3: (25,), 4: (20,), 5: (10,), 6: (10,)},
    "blitz": {2: (200,), 3: (100,), 4: (100,), 5: (50,), 6: (50,)},
}
_SECONDS_A_PLAYOUT = sandbox.FUEL_PER_PLAYOUT / sandbox.FUEL_PER_SECOND
# For estimates, in playouts: the referee's work for one seat, and a bot that does not search.
_REFEREE_PLAYOUTS = 40
_LIGHT_PLAYOUTS = 100


class PlanError(ValueError):
    """Settings that cannot be played. The message names the cause."""


@dataclass(frozen=True)
class Entrant:
    name: str
    source: str = field(default="", repr=False)


@dataclass(frozen=True)
class Block:
    """One table playing a run of deals, each in every rotation of the seats."""

    index: int
    table: tuple[int, ...]
    deals: range

    @property
    def games(self) -> int:
        return len(self.deals) * len(self.table)


def house_entrant(name: str) -> Entrant:
    return Entrant(name, HOUSE_BOTS[name].source)


def new_seed() -> str:
    return secrets.token_hex(16)


def unique_names(names: Iterable[str]) -> list[str]:
    """The second `mine` becomes `mine-2`, unless another entrant is called that."""
    names = list(names)
    unique: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in unique or (number > 1 and candidate in names):
            number += 1
            candidate = f"{name}-{number}"
        unique.append(candidate)
    return unique


def count_games(entrants: int, seats: int, deals: int) -> int:
    return comb(entrants, seats) * seats * deals


@dataclass(frozen=True)
class Plan:
    """Every combination of entrants plays every deal in every rotation."""

    entrants: tuple[Entrant, ...]
    rules: Rules
    seats: int = 2
    deals: int = DEFAULT_DEALS
    seed: str = field(default_factory=new_seed, repr=False)
    budget: str = sandbox.DEFAULT_BUDGET

    def __post_init__(self) -> None:
        try:
            self.rules.check_seats(self.seats)
        except BadRules as error:
            raise PlanError(str(error)) from error
        count = len(self.entrants)
        if count < self.seats:
            raise PlanError(f"{self.seats} seats need at least {self.seats} bots, not {count}.")
        if count > MAX_ENTRANTS:
            raise PlanError(f"A tournament takes at most {MAX_ENTRANTS} bots, not {count}.")
        if len(set(self.names)) < count:
            raise PlanError("Two bots have the same name.")
        if self.budget not in sandbox.BUDGETS:
            raise PlanError(f"The budget must be {' or '.join(sandbox.BUDGETS)}.")
        if not 0 < len(self.seed) <= MAX_SEED_LENGTH or not self.seed.isprintable():
            raise PlanError(f"A seed is 1 to {MAX_SEED_LENGTH} printable characters.")
        if type(self.deals) is not int or not 0 < self.deals < 10**18:
            raise PlanError(f"The number of deals must be from 1 to {MAX_DEALS:,}.")
        if self.games > MAX_GAMES:
            raise PlanError(
                f"That is {self.games:,} games, and the limit is {MAX_GAMES:,}. "
                "Use fewer deals, bots or seats."
            )

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    @property
    def games(self) -> int:
        return count_games(len(self.entrants), self.seats, self.deals)

    @property
    def tables(self) -> int:
        return comb(len(self.entrants), self.seats)

    @cached_property
    def blocks(self) -> int:
        runs = bisect_left(range(self.deals + 1), self.deals, key=self._first_deal)
        return self.tables * runs

    def _first_deal(self, run: int) -> int:
        sizes = _RUNS[self.budget][self.seats]
        return sum(sizes[:run]) + max(run - len(sizes), 0) * sizes[-1]

    def block(self, index: int) -> Block:
        """All tables play one run of deals before the next, so partial results are fair."""
        if not 0 <= index < self.blocks:
            raise PlanError(f"There is no block {index}: they are 0 to {self.blocks - 1}.")
        run, table = divmod(index, self.tables)
        deals = range(self._first_deal(run), min(self._first_deal(run + 1), self.deals))
        return Block(index, _combination(len(self.entrants), self.seats, table), deals)

    def blocks_with(self, entrant: int, other: int | None = None) -> Iterator[int]:
        """The blocks in which the entrant plays, or in which both do, in order."""
        tables = [
            number
            for number, table in enumerate(combinations(range(len(self.entrants)), self.seats))
            if entrant in table and (other is None or other in table)
        ]
        for start in range(0, self.blocks, self.tables):
            yield from (start + number for number in tables)

    def deal(self, number: int) -> Deal:
        return Deal.from_seed(self.rules, self.seats, f"{self.seed}/{number}")

    def seating(self, deal: int, rotation: int) -> tuple[int, ...]:
        """Who sits in each seat, as positions in a block's table."""
        order = self._orders[deal % len(self._orders)]
        return order[rotation:] + order[:rotation]

    @cached_property
    def _orders(self) -> list[tuple[int, ...]]:
        """Every order round the table, which the deals take in turn: who you follow matters."""
        orders = [(0, *rest) for rest in permutations(range(1, self.seats))]
        return sorted(orders, key=lambda order: hashed(f"seating {order}", self.seed, 8))

    def estimate_seconds(self, playouts_per_game: Sequence[float | None] | None = None) -> float:
        """Roughly how long one worker takes, given what each entrant spends, if that is known."""
        known = playouts_per_game or [None] * len(self.entrants)
        budget = sandbox.BUDGETS[self.budget]
        spent = [
            min(budget, _guess(entrant, budget) if playouts is None else playouts)
            for entrant, playouts in zip(self.entrants, known, strict=True)
        ]
        a_seat = _REFEREE_PLAYOUTS + sum(spent) / len(spent)
        return self.games * self.seats * a_seat * _SECONDS_A_PLAYOUT


def _guess(entrant: Entrant, budget: int) -> float:
    house = HOUSE_BOTS.get(entrant.name)
    source = entrant.source or (house.source if house else "")
    searches = ".evaluate" in source or ".sample()" in source
    return 0.8 * budget if searches else _LIGHT_PLAYOUTS


def _combination(count: int, size: int, index: int) -> tuple[int, ...]:
    """What `itertools.combinations(range(count), size)` gives at that index."""
    chosen: list[int] = []
    for item in range(count):
        if len(chosen) == size:
            break
        with_item = comb(count - item - 1, size - len(chosen) - 1)
        if index < with_item:
            chosen.append(item)
        else:
            index -= with_item
    return tuple(chosen)
