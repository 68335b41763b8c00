import json

import pytest
from django.core.exceptions import ValidationError

from games.groups.services import delete_group
from games.models import Table
from games.nights import heats
from games.nights.queries import night_of
from games.scoring.championships import services as championships
from games.scoring.players.merging import merge_players
from games.scoring.rounds import services as rounds
from games.scoring.rounds.services import Report
from games.standings import Ties
from games.transfer.exports.writing import export_csv, export_json
from games.transfer.imports.services.importing import NotReady
from tests.support.groups import champions, losses, player
from tests.support.imports import restored
from tests.support.nights import finished_heats, names, play, play_out, report, seat, start


def amend(night, target, **more):
    championships.amend_championship(night, name="", target=target, ties=Ties(night.ties), **more)


def test_a_voided_result_reopens_its_table_and_the_title(night):
    first = play(night)[0]
    play(night)
    before = champions(night)
    rounds.void_round(first)
    assert (champions(night), finished_heats(night)) == ([], 1)
    assert [heat.number for heat in night_of(night).overdue] == [1]
    other = report(first.table, names(first.table)[0])
    with pytest.raises(ValidationError, match="has another result"):
        rounds.restore_round(first)
    rounds.void_round(other)
    rounds.restore_round(first)
    assert champions(night) == before != []


def test_correcting_who_sat_corrects_the_seating(night):
    first, second, _ = play(night)
    stays, _, loser = names(first.table)
    with pytest.raises(ValidationError, match="nobody can play at two"):
        rounds.edit_round(first, Report([stays, loser, names(second.table)[0]], loser))
    rounds.edit_round(first, Report([stays, "Hal"], "Hal"))
    assert names(first.table) == [stays, "Hal"]
    assert losses(night)["Hal"] == 1
    assert loser not in losses(night)


def test_a_round_moves_out_of_a_heat_and_back_to_its_own_table_only(night):
    first = play(night)[0]
    table = first.table
    rounds.correct_round(first, None, None)
    assert (first.table, finished_heats(night)) == (None, 0)
    stray, _ = rounds.log_round(night.group, Report(["Ann", "Hal"], "Hal"))
    with pytest.raises(ValidationError, match="not together at a table"):
        rounds.correct_round(stray, None, night)
    rounds.correct_round(first, None, night)
    assert (first.table, finished_heats(night)) == (table, 1)


def test_a_correction_that_changes_the_tie_has_the_playoff_seated_anew(group):
    night = start(group, 1, "playoff", players=["Ann", "Bo", "Cy"])
    (first,) = play(night)
    (stale,) = seat(night)
    rounds.edit_round(first, Report(["Ann", "Bo", "Cy"], "Ann"))
    with pytest.raises(ValidationError, match="no longer needed"):
        report(stale)
    (final,) = seat(night)
    assert (names(final), final.heat) == (["Bo", "Cy"], 2)
    report(final)
    assert champions(night) == ["Bo"]


def test_more_heats_make_a_playoff_history(group):
    night = start(group, 1, "playoff")
    play_out(night)
    assert champions(night) == ["Ann"]
    amend(night, 2, table_size=4)
    assert champions(night) == []
    assert [table.playoff for table in seat(night)] == [False, False]
    assert str(night_of(night).current.label) == "Heat 2"


def test_fewer_heats_end_it_though_another_is_seated(night):
    play(night)
    seat(night)
    amend(night, 1)
    assert len(champions(night)) == 4
    assert night_of(night).current.number == 1


def test_a_merge_takes_over_seats_and_presence(group):
    night = start(group, 3, players=["Ann", "Bo"])
    play(night)
    (table,) = seat(night, ["Ann", "Bobby"])
    with pytest.raises(ValidationError, match="both have a seat in heat 2"):
        merge_players(player(group, "Bobby"), player(group, "Ann"))
    merge_players(player(group, "Bobby"), player(group, "Bo"))
    report(table)
    play(night)
    assert losses(night) == {"Ann": 0, "Bo": 3}


def test_deleting_it_leaves_casual_rounds(group, night):
    play(night)
    championships.delete_championship(night)
    assert list(group.rounds.values_list("championship", "table")) == [(None, None)] * 3
    assert not Table.objects.exists()


def test_a_night_under_way_is_restored_from_its_export(group, night):
    rounds.void_round(play(night)[0])
    report(night.tables.first())
    report(seat(night)[0])
    heats.set_present(night, ["Ann", "Hal"])
    data = export_json(group)
    assert finished_heats(restored(data).championships.get()) == 1
    delete_group(group)
    again = json.loads(export_json(restored(data)))
    for part in ("championships", "tables", "rounds"):
        assert again[part] == json.loads(data)[part]


def test_an_export_whose_seating_disagrees_is_refused(group, night):
    play(night)
    document = json.loads(export_json(group))
    document["rounds"][0]["table"] = 1
    with pytest.raises(NotReady, match="two results"):
        restored(json.dumps(document).encode())


def test_a_csv_does_not_crown_a_champion_of_one_table(group, night):
    play_out(night)
    copy = restored(export_csv(group))
    assert (copy.rounds.count(), copy.championships.count()) == (6, 0)
