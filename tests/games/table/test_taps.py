"""The scoring page's two routes, as its forms and its script use them."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from games.services.groups import replace_key
from games.services.players import rename_player
from tests.games.table.cast import NAMES, log, phone, player

JSON = {"Accept": "application/json"}


def tap(client, group, **fields):
    return client.post(reverse("games:tap", args=[group.pk]), fields, headers=JSON)


def lost(group, name):
    players = [player(group, each).uuid for each in NAMES]
    return {"id": uuid4(), "players": players, "loser": player(group, name).uuid}


def poll(client, group, stamp=""):
    return client.get(reverse("games:poll", args=[group.pk]), {"stamp": stamp})


def test_a_poll_with_no_news_costs_one_query(group, django_assert_num_queries):
    client = phone(group, "view")
    stamp = poll(client, group).json()["stamp"]
    with django_assert_num_queries(1):
        assert poll(client, group, stamp).status_code == 204
    log(group, "Ann")
    assert "Ann lost" in poll(client, group, stamp).json()["parts"]["recent"]


def test_a_revoked_phone_finds_out_at_its_next_poll(group):
    client = phone(group, "view")
    stamp = poll(client, group).json()["stamp"]
    replace_key(group, "view")
    assert poll(client, group, stamp).status_code == 403


def test_a_watcher_is_never_sent_a_scorers_board(group):
    assert "names" in poll(phone(group), group).json()["parts"]
    assert "<button" not in str(poll(phone(group, "view"), group).json())


def test_a_tap_that_waited_keeps_its_time_and_its_player(group):
    fields = lost(group, "Ann")
    rename_player(player(group, "Ann"), "Anna")
    tap(phone(group), group, **fields, age=3_600_000)
    round_ = group.rounds.get()
    assert round_.outcome.loser.name == "Anna"
    assert timedelta(hours=1) <= timezone.now() - round_.played_at < timedelta(hours=2)


def test_a_tap_that_waited_does_not_unseat_a_latecomer(group):
    client, fields = phone(group), lost(group, "Ann")
    tap(client, group, guest="Di")
    tap(client, group, **fields)
    assert player(group, "Di").seated


def test_a_second_phone_is_asked_and_can_insist(group):
    tap(phone(group), group, **lost(group, "Ann"))
    second, fields = phone(group), lost(group, "Ann")
    assert tap(second, group, **fields).status_code == 409
    assert tap(second, group, **fields, sure=1).status_code == 200
    assert tap(second, group, **fields).status_code == 200
    assert group.rounds.count() == 2


def test_undoing_a_round_that_never_arrived_is_no_error(group):
    assert tap(phone(group), group, undo=uuid4()).status_code == 200


def test_a_thirteenth_player_cannot_sit(group):
    client = phone(group)
    answers = [tap(client, group, guest=f"Guest {number}") for number in range(10)]
    assert "table is full" in answers[-1].json()["reason"]
    assert group.players.count() == 12


@pytest.mark.parametrize(
    "fields",
    [
        {"age": "9" * 30},
        {"loser": "nobody"},
        {"championship": uuid4()},
        {"players": ["guest:\0", "guest:b"], "loser": "guest:b"},
        {"guest": " "},
        {"undo": "x"},
    ],
)
def test_a_bad_tap_gets_a_reason(group, fields):
    answer = tap(phone(group), group, **lost(group, "Ann") | fields)
    assert (answer.status_code, bool(answer.json()["reason"])) == (400, True)
    assert not group.rounds.exists()
