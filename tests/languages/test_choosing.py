"""Which language a request is answered in, and how numbers and names are written in it."""

import pytest
from django.core.cache import cache
from django.utils import translation

from games.names import split_names
from games.words import any_of, cached_by_language, figure, listed, percent


@pytest.mark.parametrize(
    ("asked", "given"),
    [("de-AT", "de"), ("la, es-MX;q=0.8", "es"), ("en-US, fr;q=0.5", "en-gb"), ("la", "en-gb")],
)
def test_the_browser_chooses(client, db, asked, given):
    reply = client.get("/privacy/", headers={"Accept-Language": asked})
    assert reply["Content-Language"] == given
    assert f'<html lang="{given}">' in reply.text
    assert "Accept-Language" in reply["Vary"]
    assert translation.get_language() == "en-gb"  # for the thread's next work


def test_the_switch_leads_to_no_other_site(client, db):
    reply = client.post("/language/", {"language": "fr", "next": "https://example.org/"})
    assert reply["Location"] == "/"
    assert client.get("/privacy/")["Content-Language"] == "fr"


@pytest.mark.parametrize("path", ["/api/v1/groups/", "/api/v1/nowhere/"])
def test_the_api_stays_english(client, db, path):
    english = client.get(path).json()
    client.post("/language/", {"language": "de"})
    assert client.get(path, headers={"Accept-Language": "de"}).json() == english


def test_nothing_cached_reaches_another_language():
    title = cached_by_language(4)(lambda: translation.gettext("Privacy"))
    for language, word in [("de", "Datenschutz"), ("es", "Privacidad"), ("de", "Datenschutz")]:
        with translation.override(language):
            assert title() == cache.get_or_set("title", title) == word


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en-gb", ["12,345.7", "25%", "Ann, Bo and Inés", "Ann or Óscar"]),
        ("de", ["12.345,7", "25\xa0%", "Ann, Bo und Inés", "Ann oder Óscar"]),
        ("es", ["12\xa0345,7", "25\xa0%", "Ann, Bo e Inés", "Ann u Óscar"]),
        ("fr", ["12\xa0345,7", "25\xa0%", "Ann, Bo et Inés", "Ann ou Óscar"]),
    ],
)
def test_numbers_and_lists(language, written):
    with translation.override(language):
        lists = [listed(["Ann", "Bo", "Inés"]), any_of(["Ann", "Óscar"])]
        assert [figure(12345.67, 1), percent(0.25), *lists] == written


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ana, Bea y Cris", ["Ana", "Bea", "Cris"]),
        ("Ana Y Bea e Inés", ["Ana", "Bea", "Inés"]),
        ("Anna, Edmund und Cem", ["Anna", "Edmund", "Cem"]),
        ("Anne, Margaret et Cyril", ["Anne", "Margaret", "Cyril"]),
        ("Juan E Pérez, Bea, y Cris", ["Juan E Pérez", "Bea", "Cris"]),
        ("Ann Y\nBo Y , Cy Y and Di Y y Ed Y ", ["Ann Y", "Bo Y", "Cy Y", "Di Y", "Ed Y"]),
    ],
)
def test_typed_names_are_parted_by_any_of_the_languages_words(typed, names):
    assert split_names(typed) == names
