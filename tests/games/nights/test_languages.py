"""Readers of several languages at one night."""

from django.test import Client
from django.utils import translation

from games.common.log import worded
from games.models import Championship
from games.nights import heats
from games.nights.links import Links, renew_links
from games.nights.starting_forms import NextNightForm
from games.nights.state import state_of
from tests.support.forms import open_form
from tests.support.groups import api, phone
from tests.support.nights import names, play, report, seat, start

HEAT = {"de": "Durchgang 2", "es": "Tanda 2", "fr": "Série 2", "en-gb": "Heat 2"}


def test_a_heat_that_was_seated_in_german_is_shown_in_each_readers_language(group, night):
    play(night)
    organiser, watcher, links = phone(group, "score"), phone(group, "view"), Links.of(night)
    organiser.post(night.desk_url, {"seat": 1}, headers={"Accept-Language": "de"})
    guests = [("wall",), ("table", 1), ("player", group.players.first().pk)]
    pages = [(organiser, night.desk_url), (watcher, night.desk_url)]
    for reader, path in pages + [(Client(), links.path(*page)) for page in guests]:
        for language, own in HEAT.items():
            text = reader.get(path, headers={"Accept-Language": language}).text
            assert [words for words in HEAT.values() if words in text] == [own], path


def test_a_state_that_was_stored_with_its_english_label_is_worded_again(group):
    night = start(group, 1, "playoff")
    play(night)
    seat(night)
    night.refresh_from_db()
    state, old = state_of(night), dict(night.night_state, label="Playoff 1")
    del old["playoff"], old["place"]
    Championship.objects.update(night_state=old)
    night.refresh_from_db()
    assert state_of(night) == state
    page = Client().get(Links.of(night).path("table", 1), headers={"Accept-Language": "fr"})
    assert "Barrage 1" in page.text


def test_the_log_is_worded_for_its_reader_and_not_its_writer(group, night):
    one, other = (names(table)[0] for table in seat(night)[:2])
    with translation.override("de"):
        heats.swap_seats(night, one, other)
        heats.take_back_heat(night, 1)
        renew_links(night)
    lines = list(group.changes.order_by("pk"))[-3:]
    assert [line.text for line in lines] == [
        f"Swapped {one} and {other} in Heat 1 of Pub night.",
        "Took back the seating of heat 1 of Pub night.",
        "Revoked the wall, sign-in and table links.",
    ]
    with translation.override("es"):
        assert f"{one} y {other} en la tanda 1 de Pub night" in worded(lines[0])
        assert all(worded(line) != line.text for line in lines)


def test_a_refused_tap_has_its_whole_reason_in_every_language(night):
    table = seat(night)[0]
    loser = report(table).outcome.loser
    tap = {"table": table.pk, "draw": 1}
    headers = {"Accept": "application/json", "Accept-Language": "de"}
    answer = Client().post(Links.of(night).path("table", 1), tap, headers=headers).json()
    assert f"Tisch 1 in Durchgang 1 hat schon ein Ergebnis: {loser} hat" in answer["reason"]
    assert f"de la tanda 1: ya hay un resultado ({loser} perdió)" in answer["reasons"]["es"]


def test_a_program_gets_the_same_whatever_the_organisers_language(group):
    with translation.override("fr"):
        form = NextNightForm({"target": 2, "table_size": 3, "players": "Al, Di"}, group=group)
        assert form.is_valid()
        night = form.save()
        seat(night)
    assert night.name == "Night 1"
    reply = api(group).post(f"/api/v1/championships/{night.pk}/heats/", HTTP_ACCEPT_LANGUAGE="fr")
    assert "Heat 1 has no result yet from table 1." in reply.text


def test_a_usual_name_is_edited_in_the_readers_language_and_stays_everyones(group, night):
    Championship.objects.update(name="Night 1")
    spanish = phone(group, headers={"Accept-Language": "es"})
    form = open_form(spanish, f"{night.get_absolute_url()}edit/", "Guardar")
    assert form.values["name"] == ["Velada 1"]
    form.send(target=4)
    assert Championship.objects.values_list("name", "target").get() == ("Night 1", 4)
