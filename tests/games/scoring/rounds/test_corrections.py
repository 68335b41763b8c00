from datetime import date
from uuid import uuid4

import pytest
from django.core.exceptions import ValidationError

from games.common.log import note
from games.common.staging import erase
from games.groups.players import rename_player, set_archived
from games.groups.services import create_group, delete_group
from games.models import Group, Player, Round, Seat
from games.scoring.championships.services import amend_championship, delete_championship
from games.scoring.championships.standings import all_time
from games.scoring.players.log_lines import PlayersMerged
from games.scoring.players.merging import merge_players
from games.scoring.players.queries import career
from games.scoring.rounds.bulk import add_rounds, withdrawing
from games.scoring.rounds.services import Report, edit_round, restore_round, void_round
from games.standings import Outcome, Ties, tally
from tests.support.groups import NAMES, champions, log, losses, player, start


@pytest.fixture
def played(group, championship):
    return [log(group, loser, championship) for loser in ("Ann", "Bo", "Ann")]


def all_time_losses(group, *period):
    return {record.player.name: record.losses for record in all_time(group, *period).records}


def test_an_edit_moves_the_title_at_once_and_is_logged(group, championship, played):
    edit_round(played[1], Report(NAMES, "Cy"), "Bo")
    assert champions(championship) == ["Bo"]
    change = group.changes.get()
    assert (change.by, change.round) == ("Bo", played[1])
    assert "was Bo lost (players: Ann, Bo, Cy); now Cy lost" in change.text


def test_an_edit_must_still_say_what_the_championship_counts(played):
    with pytest.raises(ValidationError, match="counts losses"):
        edit_round(played[0], Report(NAMES, winner="Cy"))


def test_voiding_reopens_a_championship_and_restoring_closes_it(group, championship, played):
    void_round(played[0])
    void_round(played[0])
    assert (champions(championship), all_time_losses(group)["Ann"]) == ([], 1)
    restore_round(played[0])
    assert (champions(championship), all_time_losses(group)["Ann"]) == (["Cy"], 2)
    assert group.changes.count() == 2


def test_restoring_cannot_overfill_a_championship(group, championship, played):
    void_round(played[0])
    log(group, "Cy", championship)
    with pytest.raises(ValidationError, match="already has its 3 rounds"):
        restore_round(played[0])


def test_a_playoff_round_never_becomes_an_ordinary_one(group):
    championship = start(group, 1, ties="playoff")
    ordinary = log(group, "Cy", championship)
    log(group, "Ann", championship, players=["Ann", "Bo"])
    void_round(ordinary)
    assert (champions(championship), losses(championship)) == ([], {})
    restore_round(ordinary)
    assert champions(championship) == ["Bo"]


def test_a_round_moved_to_another_date_moves_period_and_leaves_no_empty_session(group):
    round_ = log(group, "Ann", on=date(2020, 1, 1))
    edit_round(round_, None, on=date(2021, 1, 1))
    assert all_time_losses(group, None, date(2020, 12, 31)) == {}
    assert all_time_losses(group, date(2021, 1, 1))["Ann"] == 1
    assert group.sessions.count() == 1


def test_a_championship_can_be_lengthened_but_not_cut_below_its_rounds(championship, played):
    with pytest.raises(ValidationError, match="already reached 3 rounds"):
        amend_championship(championship, name="", target=2, ties=Ties.SHARED)
    amend_championship(championship, name="Summer", target=5, ties=Ties.SHARED)
    assert (str(championship), champions(championship)) == ("Summer", [])


def test_deleting_a_championship_keeps_its_rounds(group, championship, played):
    delete_championship(championship)
    assert all_time(group).rounds == 3


def test_renaming_and_archiving_lose_nothing(group, championship, played):
    cy = player(group, "Cy")
    with pytest.raises(ValidationError, match="already has a player called Ann"):
        rename_player(cy, " ANN")
    rename_player(cy, "Cyrus")
    set_archived(cy, True)
    assert (champions(championship), all_time(group).rounds) == (["Cyrus"], 3)


def test_merging_joins_two_records_and_the_title_follows(group, championship):
    for twin in ("Bo", "Bob", "Bo"):
        log(group, "Ann" if twin == "Bo" else "Cy", championship, players=["Ann", twin, "Cy"])
    merge_players(player(group, "Bo"), player(group, "Bob"))
    assert (champions(championship), losses(championship)) == (
        ["Bob"],
        {"Bob": 0, "Cy": 1, "Ann": 2},
    )


def test_two_who_sat_in_one_round_cannot_be_merged(group):
    log(group, "Cy", on=date(2020, 3, 1))
    with pytest.raises(ValidationError, match=r"in a round \(1 March 2020\): Cy lost"):
        merge_players(player(group, "Ann"), player(group, "Bo"))


def test_a_career_follows_the_order_of_play_and_skips_voided_rounds(group):
    log(group, "Ann")
    log(group, "Bo", players=["Ann", "Bo"], on=date(2020, 1, 1))
    void_round(log(group, "Ann"))
    log(group, "Cy", players=["Bo", "Cy"])
    ann = career(player(group, "Ann"))
    assert ann.form == ["won", "lost"]
    rivalries = [(r.rival.name, r.rounds, r.own_losses, r.rival_losses) for r in ann.rivalries]
    assert rivalries == [("Bo", 2, 1, 1), ("Cy", 1, 1, 0)]


def test_a_batch_counts_as_its_plain_rounds_do_and_can_be_taken_out_whole(group):
    kept, batch = log(group, "Ann"), uuid4()
    outcomes = [
        Outcome.from_places({"Ann": 1, "Di": 1, "Bo": 2, "Cy": 2}),
        Outcome.from_order(["Di", "Bo", "Ann"]),
        Outcome.of(["Cy", "Di"]),
    ] * 50
    add_rounds(group, [(None, outcome) for outcome in outcomes], batch=batch)
    stored = group.rounds.filter(batch=batch).order_by("pk")
    assert [round_.outcome.renamed(str) for round_ in stored[:3]] == outcomes[:3]

    def numbers(records):
        return {str(r.player): (r.rounds, r.losses, r.wins, r.expected) for r in records}

    assert numbers(all_time(group).records) == numbers(
        tally([kept.outcome.renamed(str), *outcomes])
    )
    void_round(stored[0])
    with withdrawing(group, batch) as staging:
        assert staging.total == 150
    erase(staging)
    assert (group.rounds.get(), group.sessions.count(), group.stored_rounds) == (kept, 1, 1)


def test_deleting_a_group_takes_everything_of_its_own_and_nothing_else(group, played):
    void_round(played[0])
    log(create_group("Other", NAMES), "Ann")
    delete_group(group)
    assert [model.objects.count() for model in (Group, Player, Round, Seat)] == [1, 3, 1, 3]


def test_the_log_drops_its_oldest_lines_past_its_limit(group, monkeypatch):
    monkeypatch.setattr("games.common.log.MAX_CHANGES", 2)
    for name in "abc":
        note(group, PlayersMerged(name, "z"))
    assert [each.text for each in group.changes.all()] == ["Merged c into z.", "Merged b into z."]
