from collections import Counter
from itertools import combinations

import pytest

from games.seating import seat_heat, table_sizes


def night(players, table_size, heats, seed="night"):
    seated = []
    for _ in range(heats):
        seated.append(seat_heat(range(players), table_size, seated, seed))
    return seated


def repeat_meetings(heats):
    met = Counter(pair for heat in heats for table in heat for pair in combinations(table, 2))
    return met.total() - len(met)


def gap_in_small_turns(heats, players):
    turns = Counter(
        player for heat in heats for table in heat if len(table) < len(heat[0]) for player in table
    )
    return max(turns.values()) - min(turns[player] for player in range(players))


@pytest.mark.parametrize(
    ("players", "most", "sizes"),
    [(22, 5, [5, 5, 4, 4, 4]), (12, 6, [6, 6]), (7, 6, [4, 3]), (4, 3, [2, 2]), (2, 6, [2])],
)
def test_the_fewest_tables_differ_in_size_by_at_most_one(players, most, sizes):
    assert table_sizes(players, most) == sizes


@pytest.mark.parametrize(("players", "most"), [(0, 4), (1, 4), (3, 2), (5, 0)])
def test_nobody_is_seated_alone(players, most):
    with pytest.raises(ValueError, match="cannot be seated"):
        table_sizes(players, most)


@pytest.mark.parametrize("seed", "ab")
def test_a_pub_night_has_few_repeats_and_shares_out_the_smaller_tables(seed):
    heats = night(22, 5, 5, seed)
    for heat in heats:
        assert sorted(player for table in heat for player in table) == list(range(22))
        assert list(map(len, heat)) == [5, 5, 4, 4, 4]
    assert repeat_meetings(heats) <= 16
    assert gap_in_small_turns(heats, 22) <= 2


def test_the_smaller_table_stays_shared_out_through_a_long_night():
    heats = night(7, 4, 15)
    assert max(gap_in_small_turns(heats[:n], 7) for n in range(1, 16)) <= 2


def test_two_hundred_people_meet_nobody_twice():
    assert repeat_meetings(night(200, 6, 3)) == 0


def test_people_may_leave_and_arrive():
    heat = seat_heat("abdexy", 3, [["abc", "def"]], "seed")
    assert sorted(player for table in heat for player in table) == list("abdexy")
    assert not any({"a", "b"} <= set(table) or {"d", "e"} <= set(table) for table in heat)


def test_a_player_listed_twice_is_refused():
    with pytest.raises(ValueError, match="twice"):
        seat_heat("abca", 4, [], "seed")


def test_the_seed_alone_decides():
    heat = seat_heat("abcdefg", 4, [["abcd", "efg"]], "pinned")
    assert ["".join(table) for table in heat] == ["bcfg", "ade"]
    assert night(22, 5, 1, "one") != night(22, 5, 1, "two")
