from uuid import uuid4

import pytest
from django.test import Client

from games.models import Role
from games.nights.links import Links
from games.services import heats
from games.services.groups import replace_key
from tests.games.nights.cast import SEVEN, names, report, seat
from tests.games.table.cast import phone, player


def tap(night, table, loser, number=None):
    data = {"table": table.pk, "loser": player(night.group, loser).uuid}
    path = Links.of(night).path("table", number or table.number)
    return Client().post(path, data, follow=True).text


def test_a_tables_link_shows_its_own_names_and_nothing_of_the_group(night, client):
    table = seat(night)[0]
    page = client.get(Links.of(night).path("table", 1)).text
    assert [name for name in SEVEN if f">{name}<" in page] == names(table)
    assert str(night.group_id) not in page
    assert client.get(night.group.get_absolute_url()).status_code == 403


def test_a_token_opens_one_page(night, client):
    path = Links.of(night).path("table", 1)
    for other in ("table/2/", "wall/", "in/", "player/1/"):
        assert client.get(path.replace("table/1/", other)).status_code == 403


def test_a_table_logs_only_its_own_result(night):
    first, second, _ = seat(night)
    assert "Not saved" in tap(night, second, names(second)[0], number=1)
    assert "Not saved" in tap(night, first, names(second)[0])
    assert not night.rounds.exists()


def test_a_page_left_open_cannot_log_into_the_next_heat_or_undo_the_last(night, client):
    tables = seat(night)
    first, *_ = [report(table) for table in tables]
    seat(night)
    assert "already has a result" in tap(night, tables[0], names(tables[0])[0])
    reply = client.post(Links.of(night).path("table", 1), {"undo": first.uuid}, follow=True)
    assert "Ask the organiser" in reply.text
    assert night.rounds.filter(voided=False).count() == 3


@pytest.mark.parametrize(
    "revoke", [heats.renew_links, lambda night: replace_key(night.group, Role.SCORE)]
)
def test_links_can_be_revoked(night, client, revoke):
    old = Links.of(night).path("wall")
    revoke(night)
    assert client.get(old).status_code == 403
    assert client.get(Links.of(night).path("wall")).status_code == 200


def test_a_second_ann_is_asked_for_an_initial(night, client):
    assert "Add an initial" in client.post(Links.of(night).path("sign_in"), {"name": "ann"}).text
    assert night.present.count() == 7


def test_the_view_key_is_shown_no_link(group, night):
    assert "/night/" not in phone(group, "view").get(night.desk_url).text


def test_the_scoring_page_leads_to_the_tables_and_takes_no_round(group, night):
    scorer, page = phone(group), group.get_absolute_url()
    assert scorer.get(page).url == night.desk_url
    assert night.desk_url in scorer.get(f"{page}poll/").json()["parts"]["state"]
    seated = [each.uuid for each in seat(night)[0].players.all()]
    queued = {"id": uuid4(), "age": 5, "championship": night.pk, "players": seated}
    reply = scorer.post(
        f"{page}tap/", queued | {"loser": seated[0]}, HTTP_ACCEPT="application/json"
    )
    assert "several tables" in reply.json()["reason"]
    assert not group.rounds.exists()
