"""Typed names and refused taps, for readers of different languages."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone, translation

from games.groups.players import add_player
from games.models import Group
from games.scoring.taps.reasons import reasons_by_language
from tests.support.groups import NAMES, log, phone, start
from tests.support.taps import ms, poll, tap

TYPED_TOGETHER = [
    ("es", "Ana, Bea y Cris", ["Ana", "Bea", "Cris"]),
    ("es", "Ana e Inés", ["Ana", "Inés"]),
    ("de", "Anna, Ben und Cem", ["Anna", "Ben", "Cem"]),
    ("fr", "Anne, Ben et Cléo", ["Anne", "Ben", "Cléo"]),
]


def reader(group, language):
    return phone(group, headers={"Accept-Language": language})


@pytest.mark.parametrize(("language", "typed", "names"), TYPED_TOGETHER)
def test_the_home_page_parts_names_in_its_language(db, client, language, typed, names):
    form = {"players": typed, "target": 3}
    client.post(reverse("games:home"), form, headers={"Accept-Language": language})
    assert [each.name for each in Group.objects.get().players.order_by("pk")] == names


@pytest.mark.parametrize(
    ("language", "typed", "names"),
    [
        *TYPED_TOGETHER,
        ("es", "ortega y gasset", ["Ortega y Gasset"]),
        ("es", "Bea, Ortega y Gasset y Cris", ["Ortega y Gasset", "Bea", "Cris"]),
        ("de", "Bea y Cris", ["Bea", "Cris"]),
    ],
)
def test_the_guest_box_parts_names_but_not_a_players_own(group, language, typed, names):
    add_player(group, "Ortega y Gasset", seated=False)
    tap(reader(group, language), group, guest=typed)
    seated = group.players.filter(seated=True).order_by("pk")
    assert [each.name for each in seated] == [*NAMES, *names]


def test_a_refusal_comes_in_every_language(group):
    old = log(group, "Ann", played_at=timezone.now() - timedelta(days=2))
    answer = tap(reader(group, "de"), group, id=uuid4(), undo=old.uuid).json()
    reasons = answer["reasons"]
    assert answer["reason"] == reasons["de"]
    assert reasons["de"].startswith("„Ann hat verloren“")
    assert reasons["en-gb"].startswith("“Ann lost”")
    assert "«Ann perdió»" in reasons["es"]


def test_a_finish_that_came_too_late_is_refused_in_every_language(group):
    championship = start(group)
    log(group, "Ann", championship)
    late = {"id": uuid4(), "championship": championship.pk, "finish": "1", "at": ms(5)}
    reasons = tap(reader(group, "de"), group, **late).json()["reasons"]
    assert "a later round in Championship 1" in reasons["en-gb"]
    assert "Championnat 1" in reasons["fr"]


def test_a_refusal_that_is_already_worded_is_given_as_no_other_language():
    with translation.override("de"):
        assert reasons_by_language(ValidationError("Nein.")) == {"de": "Nein."}


def test_two_readers_of_one_board_each_get_their_own(group):
    start(group)
    for language, name in [("de", "Meisterschaft 1"), ("fr", "Championnat 1")]:
        client = reader(group, language)
        assert poll(client, group).json()["facts"]["championship"]["name"] == name
        assert f">{name}</a>" in client.get(group.get_absolute_url()).text
