"""One person corrects the scores in one language, and another reads of it in theirs."""

from datetime import date

import pytest
from django.urls import reverse
from django.utils import translation

from games.common.log import worded
from games.scoring.championships import finishing, walkovers
from games.scoring.championships.services import amend_championship, delete_championship
from games.scoring.players.merging import merge_players
from games.scoring.rounds.services import Report, correct_round, restore_round, void_round
from games.standings import Ties
from tests.support.forms import form_in, open_form
from tests.support.groups import NAMES, api, champions, log, phone, player, start

DAY = date(2020, 3, 2)


def reader(group, language):
    return phone(group, headers={"Accept-Language": language})


def test_someone_may_switch_language_before_agreeing_to_change_a_title(group, settings):
    cup = start(group, 1, ties="playoff")
    first = log(group, "Ann", cup)
    log(group, "Bo", cup, players=["Bo", "Cy"])
    client = reader(group, "de")
    question = open_form(client, first.get_absolute_url(), "Runde streichen").send()
    assert "Meisterschaft 1: Cy würde den Titel verlieren" in question.text
    assert "Eine Runde des Stechens würde nicht mehr zählen" in question.text

    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    reply = form_in(question, "Titel ändern").send()
    assert (reply.status_code, reply["Content-Language"]) == (302, "fr")
    assert champions(cup) == []


def test_an_edit_of_every_kind_is_worded_for_each_reader(group, championship):
    round_ = log(group, "Ann", on=DAY)
    with translation.override("fr"):
        correct_round(round_, Report(order=NAMES), championship, on=date(2020, 3, 9))
    assert group.changes.get().text == (
        "Edited a round (2 March 2020): was Ann lost (players: Ann, Bo, Cy); "
        "now Cy lost, Ann won (order: Ann, Bo, Cy); moved to 9 March 2020; "
        "moved from casual rounds to Championship 1."
    )
    page = reader(group, "de").get(reverse("games:changes", args=[group.pk])).text
    assert "Runde bearbeitet (2. März 2020): vorher „Ann hat verloren" in page
    assert "auf den 9. März 2020 verschoben; aus den freien Runden nach „Meisterschaft 1“" in page


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_no_line_keeps_its_writers_language(group, language):
    cup = start(group, 3)
    log(group, "Di", players=["Di", "Bo"])
    with translation.override(language):
        amend_championship(cup, name="", target=2, ties=Ties.PLAYOFF)
        round_ = log(group, "Ann", cup, on=DAY)
        void_round(round_)
        restore_round(round_)
        finishing.finish_early(cup)
        walkovers.walk_over(cup, "Bo")
        walkovers.undo_walkover(cup, "Bo")
        finishing.reopen(cup)
        correct_round(round_, None, None)
        delete_championship(cup)
        merge_players(player(group, "Di"), player(group, "Ann"))
        changes = list(group.changes.all())
        assert all(worded(change) != change.text for change in changes)
    assert len(changes) == 10
    assert [worded(change) for change in changes] == [change.text for change in changes]


@pytest.mark.parametrize(
    ("by", "shown"),
    [
        ("someone with the score link", "von jemandem mit dem Eintragelink"),
        ("the link of table 2", "von jemandem mit dem Link von Tisch 2"),
        ("Save", "von Save"),
    ],
)
def test_an_author_is_translated_unless_it_is_a_username(group, by, shown):
    round_ = log(group, "Ann")
    void_round(round_, by)
    assert shown in reader(group, "de").get(round_.get_absolute_url()).text


def test_a_table_follows_its_reader_and_the_api_does_not(group, championship):
    log(group, "Ann", championship, players=["Ann", "Bo"])
    log(group, "Cy", championship)
    assert ">1,50<" in reader(group, "es").get(championship.get_absolute_url()).text
    assert ">1.50<" in reader(group, "en").get(championship.get_absolute_url()).text
    round_ = {"championship": championship.pk, "players": NAMES, "winner": "Ann"}
    refusal = api(group).post("/api/v1/rounds/", round_, "json", headers={"Accept-Language": "es"})
    assert "This championship counts losses" in refusal.text
