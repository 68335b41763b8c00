"""Tables that are sent down a stream. That they hide cards follows from their being the page's."""

import re

import pytest
from django.test import Client

from bots.play.drawn import Drawer
from bots.play.models import Member, Room
from bots.play.table import find_table
from tests.bots.play.games import player_for
from tests.bots.play.rooms.seats import begin, room_of


class Watcher:
    """A browser with a stream open."""

    def __init__(self, seat):
        self.client, self.room = Client(), Room.objects.get().pk
        self.client.post(seat.do("link")["link"])
        self.draw = Drawer(find_table(self.room), player_for(self.client), "token")

    def sent(self):
        drawn = self.draw(Room.objects.get().revision)
        return drawn and without_tokens(drawn["markup"])

    def asked(self):
        return without_tokens(self.client.get(f"/rooms/{self.room}/", {"since": ""}).text)


def without_tokens(markup):
    return re.sub(r'value="(token|[\w-]{32,})"', "", markup)


@pytest.fixture
def seats():
    first, (second, third) = begin(room_of("Ann", "Bo", "Cy"))
    return first, second, third


def test_a_seat_and_an_onlooker_are_sent_just_what_they_would_get_by_asking(seats):
    first, second, _ = seats
    watchers = [Watcher(second), Watcher(first.invite("Di"))]
    first.act()
    pages = [each.sent() for each in watchers]
    assert pages == [each.asked() for each in watchers]
    assert ['class="hand' in page for page in pages] == [True, False]


def test_nothing_is_drawn_for_the_mover_or_without_a_move(seats):
    first, second, third = seats
    state, mover, other = first.state(), Watcher(first), Watcher(second)
    third.do("reactions", reaction="nice")
    assert (mover.sent(), other.sent()) == (None, None)
    move = {"step": state["step"], "move": state["legal_moves"][0]}
    mover.client.post(f"/rooms/{first.room}/", move)
    assert mover.sent() is None
    assert other.sent()


@pytest.mark.parametrize("change", [{"gone": True}, {"browser": None}], ids=["removed", "moved"])
def test_nothing_is_drawn_for_a_browser_that_has_lost_its_seat(seats, change):
    first, second, _ = seats
    watcher = Watcher(second)
    Member.objects.exclude(browser=None).update(**change)
    first.act()
    assert watcher.sent() is None
