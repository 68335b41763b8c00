"""A sheet means the same whoever reads it, and may be kept in any of the site's languages."""

import pytest
from django.utils import translation

from games.transfer.sheets.read import read_sheet
from tests.support.sheets import SAMPLES, days, read, told

LANGUAGES = ["en", "de", "es", "fr"]
ROUNDS = ["Ana Bea- Cris", "Ana- Bea Cris", "Ana Bea Cris-"]
LISTS = {
    "Runde;Datum;Spieler;Verlierer": "Ana, Bea und Cris",
    "Ronda;Fecha;Jugadores;Perdedor": "Ana, Bea y Cris",
    "Partida;Fecha;Participantes;¿Quién perdió?": "Ana y Bea y Cris",
    "Manche;Date;Joueurs;Perdant": "Ana, Bea et Cris",
    "N°;Date;Présents;Lanterne rouge": "Ana, Bea et Cris",
}


def meaning(reading):
    choices = [(c.key, list(c.options), c.value, c.guess) for c in reading.choices.values()]
    return reading.rounds, reading.maps, reading.titles, choices, len(reading.left_out)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.csv")), ids=lambda path: path.name)
def test_only_the_words_depend_on_the_reader(path):
    english = read_sheet(path.read_bytes())
    for language in LANGUAGES[1:]:
        with translation.override(language):
            reading = read_sheet(path.read_bytes())
        assert meaning(reading) == meaning(english)
        assert not {*reading.how} & {*english.how}


@pytest.mark.parametrize("header", LISTS)
def test_a_list_of_players_and_a_loser(header):
    rows = (f"{n};13/1/2026;{LISTS[header]};{x}" for n, x in enumerate(["Bea", "Ana", "Cris"], 1))
    reading = read(" / ".join([header, *rows]))
    assert (told(reading), days(reading)) == (ROUNDS, ["2026-01-13"] * 3)


def test_spanish_joins_names_with_y_or_e_but_an_initial_stays():
    reading = read("Jugadores;Perdedor / Ana, Bea e Inés;Inés / Ana y Kim Y Lee;Ana")
    assert told(reading) == ["Ana Bea Inés-", "Ana- Kim Y Lee+"]


@pytest.mark.parametrize(
    ("lost", "won"), [("verloren", "gewonnen"), ("Perdió", "ganó"), ("perdu", "Gagné")]
)
def test_the_marks_that_the_import_page_suggests(lost, won):
    reading = read(f"Ana;Bea;Cris / {lost};{won};x / x;{lost};{won}")
    assert told(reading) == ["Ana- Bea+ Cris", "Ana Bea- Cris+"]


@pytest.mark.parametrize(("lost", "won"), ["VG", "PG", "DV"])
def test_the_initials_of_results_are_asked_about(lost, won):
    reading = read(f"Ana;Bea;Cris / {lost};{won};{won} / {won};{lost};{won} / {won};{won};{lost}")
    assert {each.key for each in reading.questions} == {f"mark:{m.lower()}" for m in (lost, won)}


@pytest.mark.parametrize("places", [("1º", "2º", "3º"), ("1er", "2e", "3ème"), ("1.", "2.", "3.")])
def test_places(places):
    reading = read("Ana;Bea;Cris / {0};{1};{2} / {2};{0};{1}".format(*places))
    assert told(reading) == ["Ana+ Bea Cris-", "Ana- Bea+ Cris"]


@pytest.mark.parametrize(
    ("cell", "day"),
    [
        ("Di, 3. März 2026", "2026-03-03"),
        ("martes, 13 de enero de 2026", "2026-01-13"),
        ("mié 14 ene 2026", "2026-01-14"),
        ("le 1er février 2026", "2026-02-01"),
        ("mar. 13 janv. 2026", "2026-01-13"),
        ("mardi 13/01/2026", "2026-01-13"),
        ("Mar 13, 2026", "2026-03-13"),
        ("Mar 13 26", "2026-03-13"),
        ("Mar 13th, 2026", "2026-03-13"),
        ("Mar-13-2026", "2026-03-13"),
    ],
)
def test_dates(cell, day):
    assert days(read(f"Date;Ana;Bea / {cell};1;0 / {cell};0;1")) == [day] * 2


def test_a_workbooks_refusal_is_worded_for_the_reader_though_another_process_opens_it():
    with translation.override("de"):
        assert read(b"PK\x03\x04 nothing").refusal.startswith("Die Datei ist beschädigt")
