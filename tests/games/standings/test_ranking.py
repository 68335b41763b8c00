from fractions import Fraction

from games.standings import Outcome, Result, all_time_table, fewest, leaders, most, rank, tally
from games.standings.streaks import Streaks, streaks


def ranks(table):
    return {row.entry.player: row.rank for row in table}


def test_equal_entries_share_a_rank_and_the_next_is_skipped():
    table = rank([5, 2, 2], [fewest(lambda n: n)])
    assert [row.rank for row in table] == [1, 1, 3]
    assert leaders(table) == [2, 2]


def test_a_later_metric_only_splits_a_tie():
    table = rank([(1, 0), (0, 1), (0, 2)], [fewest(lambda e: e[0]), most(lambda e: e[1])])
    assert [row.entry for row in table] == [(0, 2), (0, 1), (1, 0)]


def test_those_who_have_not_qualified_follow_unranked():
    table = rank([0, 3, 1], [fewest(lambda n: n)], qualified=bool)
    assert [(row.rank, row.entry) for row in table] == [(1, 1), (2, 3), (None, 0)]


def test_the_long_run_allows_for_the_size_of_the_table():
    small = [Outcome.of("ax", loser) for loser in "aaxxx"]
    large = [Outcome.of("bcdef", loser) for loser in "bcdef"]
    records = {record.player: record for record in tally(small + large)}
    assert records["a"].losses > records["b"].losses
    assert (records["a"].against_chance, records["b"].against_chance) == (Fraction(4, 5), 1)
    assert ranks(all_time_table(list(records.values())))["a"] == 1


def test_rounds_without_a_loser_add_nothing_to_chance():
    rounds = [Outcome.of("abc", "a"), Outcome.of("abc"), Outcome.of("abc", winners="b")]
    first = tally(rounds)[0]
    assert (first.rounds, first.against_chance) == (3, 3)


def test_qualifying_takes_twenty_rounds_or_half_the_busiest_count():
    def guest_is_ranked(own, busiest):
        rounds = [Outcome.of("abg", "a")] * own + [Outcome.of("ab", "a")] * (busiest - own)
        return ranks(all_time_table(tally(rounds)))["g"] is not None

    assert guest_is_ranked(20, 594)
    assert not guest_is_ranked(19, 594)
    assert guest_is_ranked(4, 7)
    assert not guest_is_ranked(3, 7)


def test_streaks():
    results = [{"L": Result.LOST, "W": Result.WON, "-": Result.PLAYED}[c] for c in "LLL-WW-WLL"]
    assert streaks(results) == Streaks(5, 3, 2, current=2, losing_now=True)
    assert streaks([]) == Streaks(0, 0, 0, current=0, losing_now=False)
