from collections import Counter
from itertools import combinations

import pytest

from games.seating import count_tables, draw_tables


@pytest.mark.parametrize(
    ("players", "seats", "each"), [(40, 2, 8), (5, 2, 1), (7, 3, 2), (8, 4, 34), (7, 6, 5)]
)
def test_everyone_sits_at_that_many_distinct_tables_or_one_more(players, seats, each):
    tables = draw_tables(players, seats, each, "seed")
    assert len(set(tables)) == len(tables) == count_tables(players, seats, each)
    assert {len(set(table)) for table in tables} == {seats}
    turns = Counter(player for table in tables for player in table)
    extra = [turns[player] - each for player in range(players)]
    assert set(extra) <= {0, 1}
    assert sum(extra) == -players * each % seats


def test_more_tables_than_there_are_gives_every_one():
    assert sorted(draw_tables(5, 3, 50, "seed")) == list(combinations(range(5), 3))


def test_rivals_are_met_evenly():
    met = Counter(pair for table in draw_tables(24, 4, 8, "s") for pair in combinations(table, 2))
    assert len(met) >= 258
    assert max(met.values()) == 2


def test_the_seed_alone_decides():
    assert draw_tables(7, 3, 2, "pinned") == [(3, 4, 5), (0, 2, 4), (0, 1, 5), (0, 3, 6), (1, 2, 6)]
    assert draw_tables(7, 3, 2, "another") != draw_tables(7, 3, 2, "pinned")
