"""One group, and people who read different languages."""

import re

import pytest
from django.test import Client
from django.utils import translation

from games.common.log import worded
from games.groups import players
from games.groups.authors import author_in_words
from tests.support.groups import phone

WHATSAPP = {"User-Agent": "WhatsApp/2.23.20.0"}


def member(group, language):
    return phone(group, "admin", headers={"Accept-Language": language})


def test_a_change_made_in_german_is_read_in_french_and_stored_in_english(group):
    member(group, "de").post(
        f"{group.get_absolute_url()}more/", {"name": "Küche", "time_zone": group.time_zone}
    )
    change = group.changes.get()
    assert change.text == "Renamed the group from Kitchen to Küche."
    assert change.by == "someone with the admin link"
    with translation.override("fr"):
        assert worded(change) == "Groupe Kitchen renommé en Küche."
        assert author_in_words(change.by) == "quelqu’un ayant le lien d’administration"
        assert author_in_words("Delete") == "Delete"  # a username is not translated


def test_a_logged_colour_is_named_for_its_reader(group):
    with translation.override("de"):
        players.set_face(group.players.get(name="Ann"), colour="sky")
    with translation.override("es"):
        assert worded(group.changes.get()) == "Se cambió la cara de Ann: color celeste, sin emoji."


def test_a_preview_is_in_the_senders_language_and_the_page_in_the_readers(group):
    invite = member(group, "de").get(f"{group.get_absolute_url()}share/").text
    link = re.search(r'id="link-view" class="code" value="([^"]+)"', invite)[1]
    assert "Eine Einladung in eine Palace-Gruppe" in Client().get(link, headers=WHATSAPP).text
    opened = Client(headers={"Accept-Language": "es"}).get(link, follow=True)
    assert '<html lang="es">' in opened.text


@pytest.mark.parametrize("named", ["", "xx", "../de", "\0"])
def test_an_unknown_language_in_a_link_is_ignored(group, named):
    link = group.keys.first().get_absolute_url()
    assert "An invitation" in Client().get(link, {"lang": named}, headers=WHATSAPP).text
