"""People in one room each read their own language, whoever's press changed it."""

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils.translation import gettext, override

from bots.rooms.default_names import worded_name
from bots.rooms.models import Member, StoredGame
from bots.rooms.services import scoring
from games.engine import Rules
from games.groups.services import create_group
from games.scoring.championships.services import start_championship
from games.standings import Rule, Terms, Ties
from tests.support.bot_games import deal, house
from tests.support.rooms import room_of


class Reader:
    """A browser that has taken over a seat."""

    def __init__(self, seat, language):
        self.client = Client(headers={"Accept-Language": language})
        self.client.post(seat.do("link")["link"])
        self.address = f"/rooms/{seat.room}/"

    def page(self):
        return self.client.get(self.address).text

    def press(self, **button):
        return self.client.post(f"{self.address}?since=", button).text

    def give_up(self):
        self.client.post(f"/play/{StoredGame.objects.get().pk}/give-up/")


@pytest.fixture
def logging_room():
    """Ann, the host, reads German and Bo French. Di is a program, and sits out."""
    group = create_group("Thursday", ["Ann", "Bo"])
    start_championship(group, Terms(Rule.FEWEST_LOSSES, 5, Ties.PLAYOFF), Rules())
    key = group.keys.get(role="score").secret
    ann, bo, di = room_of("Ann", "Bo", "Di", bearer=key, group=group.pk)
    di.do("sit-out")
    return Reader(ann, "de"), Reader(bo, "fr"), di


def test_whether_a_game_is_logged_is_worded_for_each_reader(logging_room):
    ann, bo, di = logging_room
    assert "Diese Partie wird in „Meisterschaft 1“ eingetragen." in ann.press(do="deal")
    assert "Cette partie est notée dans «\xa0Championnat 1\xa0»." in bo.page()
    assert di.state()["log_note"] == "This game is logged in Championship 1."
    bo.give_up()
    assert "In „Meisterschaft 1“ eingetragen." in ann.page()
    assert di.state()["log_note"] == "Logged in Championship 1."
    assert StoredGame.objects.get().record().to_json().count("gave up") == 1


def test_a_groups_refusal_is_not_kept_in_the_language_of_the_last_move(logging_room, monkeypatch):
    def refuse(*_):
        raise ValidationError(gettext("This group has been deleted."))

    ann, bo, di = logging_room
    monkeypatch.setattr(scoring, "add_round", refuse)
    ann.press(do="deal")
    bo.give_up()
    assert di.state()["log_note"] == "This game was not logged. This group has been deleted."
    assert "Diese Partie wurde nicht eingetragen. Diese Gruppe" in ann.page()


def test_a_game_from_before_fates_keeps_its_note(logging_room):
    ann, bo, di = logging_room
    ann.press(do="deal")
    bo.give_up()
    StoredGame.objects.update(fate=None, log_note="Logged in Spring.")
    assert "Logged in Spring." in ann.page()
    assert di.state()["log_note"] == "Logged in Spring."


def test_a_page_gets_a_sentence_of_its_own_for_what_is_no_move():
    ann, bo = room_of("Ann", "Bo")
    step = ann.do("deal")["step"]
    assert "Das ist kein Zug" in Reader(bo, "de").press(step=step, move="dance")
    assert "dance" in ann.refused("moves", step=step, move="dance")


def test_a_host_who_gave_no_name_is_named_for_each_reader():
    house()
    Client(headers={"Accept-Language": "de"}).post("/rooms/new/", {"rules": "classic"})
    host = Member.objects.get()
    assert host.name == "Host"
    invitation = Client().get(host.room.get_absolute_url(), {"code": host.room.code}).url
    assert "sala de Anfitrión" in Client(headers={"Accept-Language": "es"}).get(invitation).text


def test_the_player_against_bots_is_translated_in_the_replay_but_not_the_record():
    client = Client(headers={"Accept-Language": "fr"})
    address = deal(client, "classic", ["lowest"]).get_absolute_url()
    client.post(f"{address}give-up/")
    assert 'title="Joueur"' in client.get(f"{address}replay/").text
    assert '"Player"' in client.get(f"{address}record.jsonl").text


def test_only_the_names_that_the_site_gives_are_translated():
    with override("de"):
        shown = [worded_name(name) for name in ("Deleted bot III", "Hostess", "Player One")]
    assert shown == ["Gelöschter Bot III", "Hostess", "Player One"]
