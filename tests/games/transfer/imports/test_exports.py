import csv
import io
import json
import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from uuid import uuid4

import msgspec
import pytest
from django.core.exceptions import ValidationError
from django.db.models import ManyToOneRel
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from games.engine import Rules
from games.groups.players import add_player, keep_at_table, rename_player, set_archived
from games.groups.services import create_group, delete_group
from games.models import Group
from games.names import name_key, tidy
from games.nights.heats import seat_next_heat, start_night
from games.nights.results import log_result
from games.rulebook.house_rules import set_house_notes, set_house_rules
from games.scoring.championships.finishing import finish_early
from games.scoring.championships.services import start_championship
from games.scoring.championships.walkovers import walk_over
from games.scoring.players.merging import merge_players
from games.scoring.rounds.bulk import add_rounds
from games.scoring.rounds.services import Report, log_round, void_round
from games.standings import Outcome, Rule, Terms, Ties
from games.summaries.services import add_season
from games.transfer.exports.writing import export_csv, export_json
from games.transfer.imports.services.importing import NotReady, undo_import
from games.transfer.sheets import export_format
from games.transfer.sheets.export_cells import csv_bytes
from games.transfer.sheets.own_csv import own_rows
from games.transfer.sheets.reading import SheetRound
from tests.support.imports import bring, history, losers, marks, restored
from tests.support.sheets import SAMPLES, damage, read

RELEASED = Path(__file__).parent / "released"
EVENING = datetime(2025, 12, 13, 23, 50, 0, 123456, UTC)

# Every field of a group's models is in one of these two. The first come back from an export,
# whether it holds them or they are worked out again, and `snapshot` compares them.
RESTORED = {
    "Group": "name time_zone house_rules house_notes loser_title current stored_rounds created_at",
    "Player": "uuid name name_key colour emoji seated archived kept_table",
    "Championship": "id number name rule target ties rules created_at "
    "as_logged ended_at ended_after_heats finished decided_on table_size present champions",
    "Table": "id championship heat number playoff after_heats players",
    "Walkover": "championship player at heat table bye",
    "Session": "id date first_at last_at",
    "Round": "uuid session championship table playoff voided played_at placed_at batch",
    "Seat": "round player result place table_size had_loser had_winner voided date",
    "Season": "id name since until league best",
    "Change": "round text by at",
    "Import": "id source by at added updated players newcomers memory maps links",
    "Alias": "player uuid name_key until",
}
LEFT_OUT = {
    "Group": "id links revision changed_at hidden",  # a restored group is a new one
    "Player": "id group moved_at",
    "Alias": "id",
    "Walkover": "id",
    "Receipt": "id group tap at",  # for taps that wait
    # `rules_replaced` only guides Play again, and the last two are worked out from the rounds.
    "Championship": "group links rules_replaced ranks night_state",
    "Place": "id table player",  # compared as the players of a table
    "Session": "group",
    "Round": "id group device",
    "Seat": "id",
    "Change": "id group facts",  # a restored line has only its English text
    "Import": "group",
    "Key": "id group role secret created_at",  # an export may be passed around
    "Season": "group",
    "Share": "id group key secret created_at championship session season year",  # as a key
    "Membership": "id user key",  # accounts belong to one site
    "Staging": "store group discarded upload done total active_until",  # not part of the group
    "HiddenBatch": "batch staging",
    "Upload": "id group source data size answers name at",  # not yet part of the group
}
# Rooms and their games only refer to a group's key or championship, and outlive the group.
NOT_OWNED = {"Room", "StoredGame"}


def hanging_off(model, found):
    """It, and every model of any app that leads to it by foreign keys."""
    found[model.__name__] = model
    for link in model._meta.get_fields(include_hidden=True):
        other = link.related_model
        points_here = isinstance(link, ManyToOneRel) and not other._meta.auto_created
        if points_here and other.__name__ not in {*found, *NOT_OWNED}:
            hanging_off(other, found)
    return found


MODELS = hanging_off(Group, {})


def snapshot(group):
    rows = {}
    for name, fields in RESTORED.items():
        model, columns = MODELS[name], []
        for field in map(model._meta.get_field, fields.split()):
            by_uuid = field.related_model in (MODELS["Round"], MODELS["Player"])
            columns.append(f"{field.name}__uuid" if by_uuid else field.name)
        owners = {"Group": "pk", "Seat": "round__group", "Table": "championship__group"}
        owner = (owners | dict.fromkeys(["Alias", "Walkover"], "player__group")).get(name, "group")
        first = ["round", "pk"] if name == "Seat" else ["pk"]
        found = model.objects.filter(**{owner: group.pk}).order_by(*first, *columns)
        rows[name] = [[_plain(value) for value in row] for row in found.values_list(*columns)]
    return rows


def _plain(value):
    return bytes(value) if isinstance(value, memoryview) else value


@pytest.fixture
def lived_in(db):
    """A group that has used everything."""
    group = create_group("Fredagsklubben", ["Ann", "Bo", "=Søren"], "Europe/Copenhagen")
    set_house_rules(group, Rules.preset("glass-eights").to_dict(), "ann")
    set_house_notes(group, "The loser makes tea.\nFour of a kind may be “jumped in”.", "ann")
    bring(group, marks("ABCC", "2024-05-04"))
    merge_players(add_player(group, "Bobby"), group.players.get(name="Bo"))
    bring(group, marks("ABBC", "2024-05-04"), {"corrections": "update"})
    terms = Terms(Rule.FEWEST_LOSSES, 2, Ties.PLAYOFF)
    title = start_championship(group, terms, Rules(), "Winter cup")
    reports = [
        Report(order=["Ann", "Bo", "=Søren"]),
        Report(["Ann", "Bo", "=Søren"], draw=True),
        Report(["Ann", "Bo"], loser="Bo"),
    ]
    for number, report in enumerate(reports):
        when = {"played_at": EVENING + timedelta(minutes=9 * number)}
        log_round(group, report, title, **when if number < 2 else {"on": date(2025, 12, 14)})
    group.championships.update(as_logged=True)
    terms = Terms(Rule.FEWEST_LOSSES, 2, Ties.PLAYOFF, table_size=3)
    night = start_night(group, terms, Rules(), players=["Ann", "Bo"])
    table = night.tables.get(heat=seat_next_heat(night))
    drawn, _ = log_result(group, table, Report(draw=True), on=date(2025, 12, 15))
    finish_early(night)
    seat_next_heat(night)
    void_round(drawn)
    keep_at_table(group.players.get(name="Ann"), 2)
    night = start_night(
        group, replace(terms, target=1), Rules(), players=["Ann", "Bo", "=Søren", "Cy"]
    )
    for table in night.tables.filter(heat=seat_next_heat(night)):
        log_result(group, table, Report(draw=True), on=date(2025, 12, 16))
    seat_next_heat(night)
    walk_over(night, "Bo")
    add_season(group, "Winter", date(2025, 12, 1), date(2026, 2, 28), league=True, best=8)
    mistake, _ = log_round(group, Report(["Ann", "Cy"], winner="Cy"), on=date(2025, 1, 2))
    void_round(mistake, "bo")
    set_archived(group.players.get(name="Cy"), True)
    group.players.filter(name="Bo").update(colour="teal", emoji="🦊")
    return group


def test_every_field_is_either_restored_or_deliberately_left_out():
    assert set(MODELS) == {*RESTORED, *LEFT_OUT}
    for name, model in MODELS.items():
        fields = {field.name for field in (*model._meta.fields, *model._meta.many_to_many)}
        assert fields == set(f"{RESTORED.get(name, '')} {LEFT_OUT.get(name, '')}".split()), name


def test_an_export_restores_everything_on_another_site(lived_in):
    data, before = export_json(lived_in), snapshot(lived_in)
    for name, rows in before.items():
        assert rows
        assert all(map(any, zip(*rows, strict=True))), f"A field of {name} is never used"
    delete_group(lived_in)
    assert snapshot(restored(data)) == before


def test_an_export_restores_beside_its_original(lived_in):
    before = snapshot(lived_in)
    copy = restored(export_json(lived_in))
    assert export_csv(copy) == export_csv(lived_in)
    assert bring(copy, marks("ABBC", "2024-05-04")).plan.added == 0
    assert undo_import(copy.imports.earliest("at")).removed == 4
    assert snapshot(lived_in) == before


def test_an_export_restores_into_a_group_with_no_rounds(lived_in, group):
    bring(group, export_json(lived_in))
    assert export_csv(group) == export_csv(lived_in)
    assert [player.name for player in group.championships.get(number=1).champions.all()] == ["Ann"]


def test_an_export_holds_no_key(lived_in):
    assert not any(key.secret.encode() in export_json(lived_in) for key in lived_in.keys.all())


@pytest.mark.parametrize("export", [export_csv, export_json])
def test_a_groups_own_export_adds_nothing_to_it(lived_in, export):
    assert bring(lived_in, export(lived_in)).plan.added == 0


def test_the_csv_has_a_column_for_each_player_and_no_voided_round(lived_in):
    rows = list(csv.reader(io.StringIO(export_csv(lived_in).decode("utf-8-sig"))))
    assert rows[0] == ["Round", "Date", "Championship", "Ann", "Bo", "'=Søren", "Cy"]
    assert rows[4:8] == [
        ["4", "2024-05-04", "", "played", "played", "", "lost"],
        ["5", "2025-12-14", "Winter cup", "1st", "2nd", "3rd", ""],
        ["6", "2025-12-14", "Winter cup", "draw", "draw", "draw", ""],
        ["7", "2025-12-14", "Winter cup", "won", "lost", "", ""],
    ]
    assert [row[1] for row in rows[8:]] == ["2025-12-16"] * 2


@pytest.mark.parametrize("name", ["group-1.json", "group-1.csv"])
def test_what_was_once_exported_still_opens(db, name):
    assert losers(restored((RELEASED / name).read_bytes())) == "Ann Bo Bo Cy =Søren draw Bo"


def test_an_import_made_by_an_earlier_release_is_still_recognised(db):
    group = restored((RELEASED / "group-1.json").read_bytes())
    assert bring(group, marks("ABBCA")).plan.added == 1


def test_plays_that_an_earlier_release_imported_without_their_scores_are_not_doubled(db):
    group = restored((RELEASED / "group-1-bg-stats.json").read_bytes())
    plays = (SAMPLES / "bg-stats-scores.json").read_bytes()
    assert [each.outcome.loser for each in read(plays).rounds] == ["Cy", "Ann"]
    assert bring(group, plays).plan.added == 0


def test_an_export_from_a_later_release_is_refused():
    assert "Upgrade" in read(b'{"format": "palace-group/2"}').refusal


def test_a_damaged_export_says_where():
    data = (RELEASED / "group-1.json").read_bytes().replace(b'"loser":"Cy"', b'"loser":"Di"')
    assert "in rounds[3]: Di is not among" in read(data).refusal
    data = (RELEASED / "group-1.json").read_bytes().replace(b'"session":1', b'"session":"1"')
    assert "got `str` - at `$.rounds[7].session`" in read(data).refusal


def test_a_restored_group_knows_its_merges_and_former_names(lived_in):
    rename_player(add_player(lived_in, "Dee"), "Di")
    copy = restored(export_json(lived_in))
    bring(copy, "Date,Bobby,Dee / 2024-06-01,1,0")
    assert history(copy)[4].outcome.players == ("Bo", "Di")
    assert copy.players.count() == lived_in.players.count()


def test_the_manual_lists_every_key_of_the_export(lived_in):
    manual = (Path(__file__).parents[4] / "docs/import-export.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \| (.*)", manual.partition("| Key | Holds |")[2], re.M)
    listed = {key: set(re.findall(r"`(\w+)`", holds)) for key, holds in rows}
    written = json.loads(export_json(lived_in))
    assert set(listed) == set(written)
    for part in msgspec.inspect.type_info(export_format.GroupExport).fields:
        kind = getattr(part.type, "item_type", part.type)
        items = [written["group"]] if part.name == "group" else written[part.name]
        assert listed[part.name] == {field.encode_name for field in kind.fields}, part.name
        assert listed[part.name] >= {key for item in items for key in item}, part.name


@pytest.mark.parametrize(
    ("change", "heats", "cause"),
    [
        ({"target": 101}, 0, "at most 100 heats"),
        ({}, 101, "at most 100 heats"),
        ({"table_size": 7}, 0, "from 3 to 6"),
        ({"rule": "first_to_wins"}, 0, "fewest losses"),
    ],
)
def test_an_export_is_held_to_the_limits_of_a_night(lived_in, change, heats, cause):
    document = json.loads(export_json(lived_in))
    document["championships"][1] |= change
    first = document["tables"][0]
    document["tables"] += [first | {"id": str(uuid4()), "heat": 3 + n} for n in range(heats)]
    with pytest.raises(NotReady, match=cause):
        restored(json.dumps(document).encode())


AWKWARD = ["=1+1", "'=1", "-", "@a", "Total", "Date", "lost", "1", "a,b", 'a"b', "x;=y", "1/2/2025"]
names = (st.sampled_from(AWKWARD) | st.text(max_size=8)).map(tidy).filter(name_key)


@st.composite
def histories(draw):
    players = draw(st.lists(names, min_size=2, max_size=5, unique_by=name_key))
    rounds = []
    for _ in range(draw(st.integers(1, 6))):
        table = draw(st.lists(st.sampled_from(players), min_size=2, unique=True))
        if draw(st.booleans()):
            outcome = Outcome.from_places({name: draw(st.integers(1, 4)) for name in table})
        else:
            winners = table[1 : draw(st.integers(1, len(table)))]
            outcome = Outcome.of(table, draw(st.sampled_from([None, table[0]])), winners)
        day = draw(st.none() | st.dates(date(1900, 1, 1), date(2100, 12, 31)))
        rounds.append(SheetRound(day, outcome))
    return players, rounds


def facts(rounds):
    return [(day, {p: (o.result(p), o.place(p)) for p in o.players}) for day, o in rounds]


@settings(max_examples=150)
@given(histories(), names | st.just(""))
def test_any_history_round_trips_through_csv(drawn, championship):
    players, rounds = drawn
    data = csv_bytes(own_rows(players, ((each, championship) for each in rounds)))
    assert facts(read(data).rounds) == facts(rounds)


class AnyGroup(TestCase):
    @settings(max_examples=20)
    @given(histories(), st.sampled_from(Rule), st.sampled_from(Ties), st.integers(1, 3))
    def test_it_round_trips_through_both_exports(self, drawn, rule, ties, target):
        players, rounds = drawn
        group = create_group(players[0], players)
        add_rounds(group, rounds)
        title = start_championship(group, Terms(rule, target, ties), Rules())
        for _, outcome in rounds:
            with suppress(ValidationError):  # the championship may be over
                log_round(group, Report(order=list(outcome.players)), title)
        void_round(group.rounds.last())
        as_json, as_csv = export_json(group), export_csv(group)
        before, played = snapshot(group), facts(history(group))
        delete_group(group)
        assert snapshot(restored(as_json)) == before
        assert not played or facts(history(restored(as_csv))) == played

    @settings(max_examples=60)
    @given(st.data())
    def test_an_export_with_any_value_replaced_is_restored_or_refused(self, data):
        damaged = damage(json.loads((RELEASED / "group-1.json").read_bytes()), data)
        with suppress(NotReady, ValidationError):  # the two ways of refusing
            assert read(export_json(restored(damaged))).ready


@pytest.mark.parametrize("name", ["group-1-odd.json", "group-1-odd.csv"])
@pytest.mark.parametrize("in_place", [False, True])
def test_odd_names_and_dates_that_a_release_allowed_are_restored_as_they_were(db, name, in_place):
    """It was exported on the day before its last round, and the test keeps that so."""
    tomorrow = timezone.now().date() + timedelta(days=1)
    data = (RELEASED / name).read_bytes().replace(b"2027-01-04", str(tomorrow).encode())
    group = bring(create_group("New", []), data).group if in_place else restored(data)
    odd = ["O'Neil", "O’Neil", "\u3164", "\u2800", "Bo❤️", "Bo❤"]
    assert sorted(player.name for player in group.players.all()) == sorted(odd)
    assert losers(group).split(" ")[:6] == odd
    assert history(group)[-1].day == tomorrow
    assert bring(group, data).plan.added == 0
    assert export_csv(restored(export_json(group))) == export_csv(group)
