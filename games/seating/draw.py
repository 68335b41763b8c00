"""Drawing a sample of all possible tables, in which each player sits at the same number."""

from collections import Counter
from itertools import chain
from math import comb

from games.engine.chance import Generator
from games.seating.mixing import count_meetings, generator, mixed


def count_tables(players: int, seats: int, each: int) -> int:
    """Enough for everyone to sit at `each`, or all that there are."""
    return min(-(-players * each // seats), comb(players, seats))


def draw_tables(players: int, seats: int, each: int, seed: str) -> list[tuple[int, ...]]:
    """Distinct tables of players numbered from 0. Spare seats give a few players one table more."""
    chance = generator(seed)
    drawn: dict[frozenset[int], None] = {}  # a set that keeps its order
    order, wanted = list(range(players)), count_tables(players, seats, each)
    while len(drawn) < wanted:
        chance.shuffle(order, players)
        for start in range(0, players - seats + 1, seats):
            if len(drawn) < wanted:
                drawn[frozenset(order[start : start + seats])] = None
    tables = [sorted(table) for table in _levelled(list(drawn), players, chance)]
    if seats > 2:  # distinct pairs are as even as can be already
        tables = mixed(tables, count_meetings(players, tables), [0] * players, chance)
    return [tuple(sorted(table)) for table in tables]


def _levelled(
    tables: list[frozenset[int]], players: int, chance: Generator
) -> list[frozenset[int]]:
    """Hand seats from the busiest player to the idlest, until they differ by at most one.

    The busier has more tables without the other, so one of them can always change hands.
    """
    order = list(range(players))
    chance.shuffle(order, players)
    turns, taken = Counter(chain.from_iterable(tables)), set(tables)
    while True:
        busiest, idlest = max(order, key=turns.__getitem__), min(order, key=turns.__getitem__)
        if turns[busiest] - turns[idlest] <= 1:
            return tables
        pair = {busiest, idlest}
        index = next(
            index
            for index, table in enumerate(tables)
            if table & pair == {busiest} and table ^ pair not in taken
        )
        taken ^= {tables[index], tables[index] ^ pair}
        tables[index] ^= pair
        turns[busiest] -= 1
        turns[idlest] += 1
