import pytest

from games.standings import BadOutcome, Outcome


def test_an_order_names_both_the_winner_and_the_loser():
    outcome = Outcome.reported([], order="bca")
    assert (outcome.winners, outcome.loser, outcome.place("c")) == (("b",), "a", 2)


def test_at_a_table_of_two_either_name_gives_the_other():
    assert (
        Outcome.of("ab", loser="a")
        == Outcome.of("ab", winners="b")
        == Outcome(("a", "b"), "a", ("b",))
    )


def test_at_a_larger_table_a_loser_says_nothing_of_the_winner():
    assert Outcome.of("abc", loser="a").winners == ()
    assert Outcome.of("abc", winners="a").loser is None


def test_the_only_one_who_did_not_win_lost():
    assert Outcome.of("abc", winners="ab").loser == "c"


def test_everyone_winning_is_a_draw():
    assert Outcome.of("abc", winners="abc").draw
    assert Outcome.from_places({"a": 1, "b": 1}).draw


def test_tied_places_share_the_better_one_and_a_tie_for_last_has_no_loser():
    outcome = Outcome.from_places({"a": 7, "b": 2, "c": 2, "d": 7})
    assert (outcome.winners, outcome.loser, outcome.places) == (("b", "c"), None, (1, 1, 3, 3))


@pytest.mark.parametrize(
    ("players", "said", "reason"),
    [
        ("a", {"loser": "a"}, "2 to 12 players, not 1"),
        ("abcdefghijklm", {"loser": "a"}, "not 13"),
        ("aab", {"loser": "a"}, "a is named twice"),
        ("abc", {}, "Name the loser"),
        ("abc", {"loser": "z"}, "z is not among"),
        ("abc", {"loser": "a", "winner": "a"}, "both win and lose"),
        ("abc", {"loser": "a", "draw": True}, "A draw has no"),
        ("abc", {"order": "ab"}, "each of the round’s players"),
        ("abc", {"order": "abcc"}, "c is named twice"),
        ("abc", {"order": "abc", "loser": "b"}, "end with the loser"),
    ],
)
def test_an_impossible_round_is_refused_with_the_reason(players, said, reason):
    with pytest.raises(BadOutcome, match=reason):
        Outcome.reported(players, **said)


def test_two_accounts_of_a_round_resemble_each_other_unless_they_disagree():
    told = Outcome.of("abc", loser="c")
    assert told.resembles(Outcome.from_order("bac"))
    assert not told.resembles(Outcome.of("abc", loser="b"))
    assert not told.resembles(Outcome.of("abcd", loser="c"))
    assert not told.resembles(Outcome.of("abc"))
