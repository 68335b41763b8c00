import pytest
from django.test import Client

from bots.rooms.models import Room, StoredGame
from bots.rooms.services import scoring
from games.engine import PRESETS, Rules
from games.groups import players
from games.groups import services as groups
from games.models import Role, Round
from games.rulebook.house_rules import set_house_rules
from games.scoring.championships import services as championships
from games.scoring.rounds import services as rounds
from games.standings import Rule, Terms, Ties
from tests.support.rooms import let_pass, play_out, post, room_of


@pytest.fixture
def group():
    return groups.create_group("Thursday", ["Ann", "Bo", "Cy"])


def key(group, role="score"):
    return group.keys.get(role=role).secret


def contest(group, target=2, **terms):
    terms = Terms(Rule.FEWEST_LOSSES, target, Ties.PLAYOFF, **terms)
    return championships.start_championship(group, terms, Rules())


def room_for(group, *names, **body):
    return room_of(*names, bearer=key(group), group=group.pk, **body)


def test_a_game_is_logged_once_with_its_order_and_a_link_to_its_replay(group, client):
    championship = contest(group)
    seats = room_of("ann", "Bo", "Cy", bearer=key(group), championship=championship.pk)
    assert f"logged in {championship}" in seats[1].state()["log_note"]
    over = play_out(seats)
    stored, places = StoredGame.objects.get(), over["record"]["places"]
    scoring.log(stored, places)
    round_ = championship.rounds.get()
    assert str(round_.uuid) == over["round"]
    order = [name for _, name in sorted(zip(places, ["Ann", "Bo", "Cy"], strict=True))]
    assert [player.name for player in round_.outcome.players] == order
    assert round_.outcome.places == (1, 2, 3)
    client.get(f"/join/{key(group, 'view')}/")
    assert over["replay"] in client.get(round_.get_absolute_url()).text


def test_a_game_with_a_bot_is_not_logged_and_says_so_beforehand(group):
    seats = room_for(group, "Ann", "Bo", bots=["lowest"])
    assert "not logged, since a bot has a seat" in seats[1].state()["log_note"]
    assert not play_out(seats)["logged"]
    assert not Round.objects.exists()


def test_a_playoff_seats_only_those_who_are_level(group):
    championship = contest(group, target=1)
    rounds.log_round(group, rounds.Report(["Ann", "Bo", "Cy"], loser="Ann"), championship)
    ann, bo, _ = room_for(group, "Ann", "Bo", "Cy")
    assert ann.do("deal")["players"] == ["Bo", "Cy"]
    assert ann.state()["log_note"].startswith(f"This game is a playoff in {championship}")
    assert bo.do("give-up")["next_log_note"] == (
        f"The next game is logged as a casual round, since {championship} is over."
    )
    assert [player.name for player in championship.champions.all()] == ["Cy"]


def test_a_player_who_is_renamed_during_a_game_stays_one_player(group):
    ann, _ = room_for(group, "Ann", "Bo")
    ann.do("deal")
    players.rename_player(group.players.get(name="Ann"), "Anna")
    ann.do("give-up")
    assert Round.objects.get().outcome.loser.name == "Anna"


def test_revoking_the_key_ends_a_rooms_logging(group):
    ann, _ = room_for(group, "Ann", "Bo")
    ann.do("deal")
    groups.replace_key(group, Role.SCORE)
    assert "has been revoked" in ann.do("give-up")["log_note"]
    assert not Round.objects.exists()


def test_a_room_cannot_log_into_a_championship_at_several_tables(group):
    night = contest(group, table_size=3)
    assert "several tables" in post("rooms/", key(group), name="Ann", championship=night.pk).text
    assert "several tables" in room_for(group, "Ann")[0].state()["log_note"]


def test_friends_who_each_press_play_online_meet_under_the_house_rules(group):
    set_house_rules(group, PRESETS["race"].to_dict())
    online = f"/groups/{group.pk}/online/"
    for name in ("Ann", "Bo"):
        phone = Client()
        assert online in phone.get(f"/join/{key(group)}/", follow=True).text
        offered = phone.get(online).text
        assert ('value="Ann"' in offered) == (name == "Ann")
        page = phone.post(online, {"pick": name}, follow=True).text
    assert [member.name for member in Room.objects.get().members.all()] == ["Ann", "Bo"]
    assert "Race" in page


@pytest.mark.parametrize("wakes", ["before", "after"])
def test_yesterdays_tab_does_not_split_those_who_press_play_online(group, wakes):
    online, phones = f"/groups/{group.pk}/online/", {name: Client() for name in ("Ann", "Bo", "Cy")}

    def press(name):
        phones[name].get(f"/join/{key(group)}/")
        return phones[name].post(online, {"pick": name}).url

    tab = press("Ann")
    let_pass(20 * 3600)
    if wakes == "before":
        phones["Ann"].get(tab)
    today = press("Bo")
    assert (online in phones["Ann"].get(tab).text) == (today != tab) == (wakes == "after")
    assert [press("Cy"), press("Ann")] == [today, today]


def test_a_game_that_everyone_leaves_is_not_played_out_and_logged_when_another_comes(group):
    seats = room_for(group, "Ann", "Bo")
    seats[0].do("deal")
    for seat in seats:
        seat.send("post", "leave/")
    state = seats[0].invite("Cy").state()
    assert (state["status"], state["log_note"]) == ("over", "This game was not logged.")
    assert not Round.objects.exists()


def test_a_renamed_player_is_still_known_for_a_playoff_and_at_the_door(group, client):
    championship = contest(group, target=1)
    rounds.log_round(group, rounds.Report(["Ann", "Bo", "Cy"], loser="Ann"), championship)
    bo, _ = room_for(group, "Bo", "Cy")
    players.rename_player(group.players.get(name="Bo"), "Bob")
    assert "is a playoff" in bo.state()["log_note"]
    assert 'value="Bob"' not in client.get(f"/rooms/join/{bo.code}/").text
    assert "not logged, since Bo and Bob are one player" in bo.invite("Bob").state()["log_note"]


def test_a_waiting_page_learns_that_a_championship_has_begun(group, client):
    (ann,) = room_for(group, "Ann")
    page = client.post(f"/rooms/join/{ann.code}/", {"name": "Bo"}, follow=True)
    assert group.get_absolute_url() not in page.text  # the room's code does not open it
    poll = {"since": page.context["stamp"]}
    assert client.get(f"/rooms/{ann.room}/", poll).status_code == 204
    championship = contest(group)
    assert f"logged in {championship}" in client.get(f"/rooms/{ann.room}/", poll).text


def test_the_room_says_when_its_round_is_overtaken_or_undone(group):
    championship = contest(group, target=1)
    ann, _ = room_for(group, "Ann", "Bo")
    ann.do("deal")
    rounds.log_round(group, rounds.Report(["Ann", "Bo"], loser="Bo"), championship)
    over = ann.do("give-up")
    assert "does not count" in over["log_note"]
    rounds.void_round(Round.objects.get(uuid=over["round"]))
    assert "has been undone" in ann.state()["log_note"]


def test_a_game_between_two_players_unseats_nobody_at_the_real_table(group):
    play_out(room_for(group, "Ann", "Bo"))
    assert Round.objects.count() == 1
    assert [player.name for player in group.players.filter(seated=True)] == ["Ann", "Bo", "Cy"]
