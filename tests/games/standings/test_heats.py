from fractions import Fraction

from games.standings import Outcome, Part, Rule, Terms, Ties
from games.standings.heats import Heat, heat_progress


def state(target, *heats, ties="shared"):
    """A heat is "abC dE": its tables, with each loser in capitals. "*" starts a playoff heat."""
    made = []
    for number, text in enumerate(heats, 1):
        tables = text.lstrip("*").split()
        results = [
            Outcome.of(table.lower(), next(filter(str.isupper, table)).lower())
            for table in tables
            if not table.islower()
        ]
        made.append(Heat(number, text[0] == "*", results, list(filter(str.islower, tables))))
    return heat_progress(Terms(Rule.FEWEST_LOSSES, target, Ties(ties), 3), made)


def ranks(progress):
    return {row.entry.player: row.rank for row in progress.table}


def test_the_unbeaten_share_the_title_whatever_their_tables_sizes():
    progress = state(1, "abC dE")
    assert ranks(progress) == {"a": 1, "b": 1, "d": 1, "c": 4, "e": 4}
    assert (progress.champions, progress.anyone_missed) == (["a", "b", "d"], False)


def test_a_missed_heat_is_charged_its_tables_over_its_players():
    progress = state(3, "abC dE", "aB cD", "abF cdE")
    missed = {row.entry.player: row.entry.missed for row in progress.table if row.entry.missed}
    assert missed == {"e": Fraction(2, 4), "f": Fraction(2, 5) + Fraction(2, 4)}


def test_half_the_heats_qualify():
    found = ranks(state(4, "abC", "abC", "Abd", "aBd eC"))
    assert (found["d"], found["e"]) == (1, None)


def test_a_heat_counts_once_every_table_has_finished():
    progress = state(2, "abC dE", "Abc de")
    assert (progress.rounds, progress.left, progress.awaited) == (1, 1, [2])
    assert {row.entry.rounds for row in progress.table} == {1}


def test_several_leaders_can_be_caught_in_one_heat():
    assert set(state(2, "aB cD").contenders) == set("abcd")
    assert set(state(3, "aB cD", "aB cD").contenders) == set("ac")


def test_a_playoff_goes_down_to_a_final_table():
    heats = ["abC deF gH", "*abD eG", "*abE", "*aB"]
    assert state(1, *heats[:2], ties="playoff").contenders == ["a", "b", "e"]
    progress = state(1, *heats, ties="playoff")
    assert ranks(progress) == {"a": 1, "b": 2, "e": 3, "d": 4, "g": 4, "c": 6, "f": 6, "h": 6}
    assert progress.champions == ["a"]
    assert sum(row.entry.losses for row in progress.table) == 3


def test_a_playoff_without_someone_who_is_tied_counts_for_nothing():
    progress = state(1, "abC", "*aC", ties="playoff")
    assert (progress.in_playoff, progress.parts[-1]) == (True, Part.IDLE_PLAYOFF)


def test_a_playoff_heat_never_puts_out_everyone_who_is_still_in():
    assert state(1, "aB cD", "*Ab Cd", ties="playoff").contenders == ["a", "c"]


def test_heats_past_the_target_do_not_count():
    progress = state(1, "aB", "Ab")
    assert (progress.champions, progress.after_end) == (["a"], 1)
