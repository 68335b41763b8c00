"""Walkovers at a night, and corrections that reach its playoff."""

import random

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from games.nights import heats
from games.nights.links import Links
from games.nights.queries import night_of
from games.nights.results import log_result
from games.nights.state import state_of
from games.scoring.championships.finishing import finish_early
from games.scoring.championships.services import amend_championship
from games.scoring.championships.standings import standings_of
from games.scoring.championships.walkovers import undo_walkover, walk_over
from games.scoring.rounds.services import Report, void_round
from games.standings import Ties
from games.transfer.exports.writing import export_json
from tests.support.club import crowned
from tests.support.groups import champions, phone
from tests.support.imports import restored
from tests.support.nights import SEVEN, names, play, play_out, report, seat, start


def draw(tables):
    for table in tables:
        log_result(table.championship.group, table, Report(draw=True))


@pytest.fixture
def tied(group):
    """All seven are level, and will play off at tables of three, two and two."""
    night = start(group, 1, "playoff")
    draw(seat(night))
    return night


def seating(night):
    return {t.number: [p.name for p in t.players] for t in night_of(night).current.tables}


def still_in(night):
    return {each.name for each in standings_of(night).contenders}


def test_someone_who_has_walked_over_is_not_seated(tied):
    walk_over(tied, "Ann")
    assert sorted(name for table in seat(tied) for name in names(table)) == SEVEN[1:]


def test_a_seated_playoff_goes_on_without_them_and_undoing_gives_the_seat_back(tied):
    three, two, other = seat(tied)
    before, (first, *rest), (second, alone) = seating(tied), names(three), names(two)
    out = report(other).outcome.loser.name
    for name in (first, second):
        walk_over(tied, name)
    assert seating(tied) == {1: rest, 3: before[3]}
    for name in (first, second):
        undo_walkover(tied, name)
    assert (seating(tied), standings_of(tied).awaited) == (before, [2])
    for name in (first, second):
        walk_over(tied, name)
    report(three, rest[0])
    assert still_in(tied) == {rest[1], alone, *before[3]} - {out}


def test_a_player_whose_table_has_finished_leaves_after_that_heat(tied):
    three, *others = seat(tied)
    safe, _, loser = names(three)
    report(three, loser)
    with pytest.raises(ValidationError, match="out already"):
        walk_over(tied, loser)
    walk_over(tied, safe)
    for table in others:
        report(table)
    ranks = {row.entry.player.name: row.rank for row in standings_of(tied).table}
    assert (ranks[safe], ranks[loser]) == (4, 5)


def test_a_walkover_in_the_final_decides_the_title(group):
    night = start(group, 1, "playoff", players=SEVEN[:3])
    play(night)
    seat(night)
    walk_over(night, "Ann")
    assert (champions(night), night.rounds.count()) == (["Bo"], 1)
    undo_walkover(night, "Ann")
    assert names(seat(night)[0]) == ["Ann", "Bo"]


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_walkovers_can_be_restored_and_played_out(group, tied, seed):
    dice = random.Random(seed)
    for _ in range(25):
        night, gone = night_of(tied), [each.player.name for each in tied.walkovers.all()]
        waiting = [t.id for heat in night.heats if heat.awaited for t in heat.playing]
        action = dice.choice(["play", "play", "leave", "leave", "return", "void"])
        if action == "return" and gone:
            undo_walkover(tied, dice.choice(gone))
        elif action == "void" and (last := tied.rounds.filter(playoff=True, voided=False).last()):
            void_round(last)
        elif action == "leave" and waiting:
            walk_over(tied, dice.choice(names(tied.tables.get(pk=dice.choice(waiting)))))
        elif waiting:
            report(tied.tables.get(pk=waiting[0]))
        elif night.can_seat:
            seat(tied)
            assert standings_of(tied).awaited
    copy = restored(export_json(group)).championships.get()
    assert (still_in(copy), seating(copy)) == (still_in(tied), seating(tied))
    while not (night := night_of(tied)).progress.finished:
        for table in [t for heat in night.heats if heat.awaited for t in heat.playing]:
            report(tied.tables.get(pk=table.id))
        if night.can_seat:
            seat(tied)
    assert len(champions(tied)) == 1


@pytest.mark.parametrize("voiding", [False, True])
def test_a_correction_says_how_many_playoffs_it_would_drop(group, voiding):
    night, desk = start(group, 1, "playoff", size=6, players=SEVEN[:6]), phone(group)
    draw(seat(night))
    (first,), _, _ = (play(night) for _ in range(3))
    seat(night)
    page = first.get_absolute_url() + "void/" * voiding
    form = desk.get(first.get_absolute_url()).context["form"]
    body = {field.html_name: field.value() for field in form if field.value()}
    body["loser"] = next(v for v, label in form["loser"].field.choices if label == "Ann")
    question = desk.post(page, body)
    assert "3 playoffs would no longer count, from Playoff 2 to Playoff 4." in question.text
    assert still_in(night) == {"Ann", "Bo", "Cy"}
    desk.post(page, dict(question.context["fields"]))
    assert "Flo" in still_in(night)
    if not voiding:
        assert "2 playoffs do not count, from Playoff 2 to" in desk.get(night.desk_url).text


@pytest.mark.parametrize("finished_tables", [0, 1])
def test_going_back_to_more_heats_leaves_the_playoff_behind(group, finished_tables):
    night = start(group, 3, "playoff")
    for _ in range(2):
        draw(seat(night))
    draw(seat(night)[:finished_tables])
    amend_championship(night, name="", target=2, ties=Ties.PLAYOFF)
    play_out(night)
    amend_championship(night, name="", target=3, ties=Ties.PLAYOFF)
    if not finished_tables:
        assert str(state_of(night).label) == "Heat 2"
        heats.seat_next_heat(night)
    state, current = state_of(night), night_of(night).current
    assert (str(state.label), state.is_latest, str(current.label)) == ("Heat 3", True, "Heat 3")
    links = Links.of(night)
    for page in (links.path("wall"), links.path("table", 2), night.desk_url):
        text = phone(group).get(page).text
        assert "Heat 3" in text
        assert "Playoff" not in text
    draw(night.tables.get(pk=table.id) for table in current.playing)
    assert (str(night_of(night).current.label), still_in(night)) == ("Heat 3", set(SEVEN))
    play_out(night)
    assert len(champions(night)) == 1


def test_a_tables_loser_is_not_offered_a_walkover(group, tied):
    table = seat(tied)[0]
    loser = names(table)[0]
    report(table, loser)
    page = phone(group).get(reverse("games:championship_walkover", args=[group.pk, tied.pk])).text
    assert {name for name in SEVEN if f"{name} has gone home" in page} == set(SEVEN) - {loser}


def test_finishing_in_an_added_heat_explains_a_playoff_that_no_longer_counts(group, tied):
    walk_over(tied, "Ann")
    play(tied)
    amend_championship(tied, name="", target=2, ties=Ties.PLAYOFF)
    draw(seat(tied)[:1])
    finish_early(tied)
    assert still_in(tied) == set(SEVEN)
    for page in (Links.of(tied).path("wall"), tied.desk_url):
        assert "Playoff 1 does not count" in phone(group).get(page).text


def test_the_wall_counts_a_crowd_in_first_place_instead_of_naming_it(group, tied):
    wall = Links.of(tied).path("wall")
    assert "Playoff next: the 7 players in first place." in phone(group).get(wall).text
    amend_championship(tied, name="", target=1, ties=Ties.SHARED)
    page = phone(group).get(wall)
    assert "<h1>7 players share the title</h1>" in page.text
    assert crowned(page) == set(SEVEN)
