"""Results and the loser's title, among people who read different languages."""

import re
from datetime import date
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from games.common.log import worded
from games.groups.services import update_group
from games.limits import LOSER_TITLE
from games.models import Role
from games.standings import Record
from games.summaries.improvement import FIRST_HALF, Improvement
from games.summaries.services import add_season, change_season, share
from games.summaries.templatetags.highlights import improvement
from tests.support.forms import forms_in
from tests.support.groups import log, phone


@pytest.fixture
def shared(group, championship):
    for _ in range(3):
        log(group, "Bo", championship, ["Ann", "Bo"])
    return share(group.keys.get(role=Role.ADMIN), "championship", championship.pk)


def reader(language):
    return Client(headers={"Accept-Language": language})


def admin(group, language):
    return phone(group, "admin", headers={"Accept-Language": language})


def tag(page, name):
    return unescape(re.search(f'property="og:{name}" content="([^"]+)"', page)[1])


@pytest.mark.parametrize("before", [LOSER_TITLE, "Wooden spoon"])
def test_the_usual_title_is_stored_in_english(group, before):
    update_group(group, loser_title=before)
    german, page = admin(group, "de"), reverse("summaries:form", args=[group.pk])
    assert german.post(page, {"loser_title": "Rote Laterne"}).status_code == 302
    group.refresh_from_db()
    assert group.loser_title == LOSER_TITLE
    assert 'value="Rote Laterne"' in german.get(page).text
    assert 'value="Lanterne rouge"' in admin(group, "fr").get(page).text


def test_another_language_is_not_taken_for_someone_elses_change(group, settings):
    log(group, "Ann")
    client = admin(group, "de")
    page = client.get(reverse("summaries:form", args=[group.pk]))
    (form,) = (each for each in forms_in(page) if "loser_title" in each.values)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    form.send(loser_title="Depp")
    group.refresh_from_db()
    assert group.loser_title == "Depp"


def test_each_language_has_its_own_picture(shared):
    german = reader("de").get(shared.picture_path)
    french = reader("fr").get(shared.picture_path, headers={"If-None-Match": german["ETag"]})
    assert french.status_code == 200
    assert french.content != german.content
    assert "Accept-Language" in french["Vary"]
    again = reader("de").get(shared.picture_path, headers={"If-None-Match": german["ETag"]})
    assert again.status_code == 304


def test_a_preview_is_in_the_senders_language_and_the_page_in_the_readers(group, shared):
    sending = admin(group, "de").get(reverse("summaries:share", args=[group.pk, shared.pk]))
    assert sending.context["file_name"] == "palace-championship-1.png"
    page = reader("es").get(sending.context["url"]).text
    assert '<h2 class="name">Ann gana el título.</h2>' in page
    assert tag(page, "description") == "Ann holt den Titel."
    assert Client().get(tag(page, "image")).content == reader("de").get(shared.picture_path).content


def test_the_log_is_worded_for_its_reader(group, shared):
    with translation.override("de"):
        season = add_season(group, "Sommer", date(2024, 6, 1), date(2024, 8, 31))
        change_season(season, league=True)
    changed, linked = group.changes.all()[:2]
    assert changed.text.endswith("Sommer (2024-06-01 to 2024-08-31, a league of all its nights).")
    with translation.override("es"):
        assert "Sommer (del 01/06/2024 al 31/08/2024) por" in worded(changed)
        assert worded(linked) == "Se compartió un enlace a «Campeonato 1»."


def test_a_german_forms_dates_are_read_rightly(group):
    league = {"name": "Liga", "since": "2024-02-01", "until": "2024-03-02"}
    admin(group, "de").post(reverse("summaries:leagues", args=[group.pk]), league)
    season = group.seasons.get()
    assert (season.since, season.until) == (date(2024, 2, 1), date(2024, 3, 2))
    assert 'value="2024-02-01"' in admin(group, "fr").get(season.get_absolute_url()).text


def test_the_most_improved_players_name_stays_text():
    rates = Improvement(FIRST_HALF, Record(1, 10), Record(1, 10))
    told = improvement({"player": "<i>%(luck)s", "rates": rates})
    assert told.startswith('<b class="name">&lt;i&gt;%(luck)s</b> lost')
