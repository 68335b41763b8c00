"""A night in the pseudo-language, and on three devices that each speak another."""

import pytest
from playwright.sync_api import expect

from games.groups.services import create_group
from games.models import Championship
from games.nights.links import Links
from tests.support.groups import link
from tests.support.nights import SEVEN, names, play, report, seat, start
from tests.support.pages import check_page
from tests.support.pseudo_language import GROUP, NAMES, check_translated
from tests.support.scoring_page import button

pytestmark = pytest.mark.django_db(transaction=True)

HD = {"width": 1280, "height": 720}
WALL_FITS = """() => [document.documentElement, ...document.querySelectorAll("[data-pane]")]
    .every((box) => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth)"""


def test_a_night_from_its_start_to_its_first_result(live_server, pseudo_phone):
    desk, guest = pseudo_phone(), pseudo_phone()
    desk.goto(f"{live_server.url}/night/")
    desk.locator("summary").click()
    check_translated(desk, "night-start")
    for field, text in {"club": GROUP, "name": "Βραδιά", "players": ", ".join(NAMES[1:])}.items():
        desk.locator(f"form [name={field}]").fill(text)
    desk.locator("main .primary").click()
    expect(desk.locator("#people")).to_be_visible()
    links = Links.of(Championship.objects.get())

    guest.goto(live_server.url + links.path("sign_in"))
    check_translated(guest, "night-sign-in")
    guest.locator("form [name=name]").fill(NAMES[0])
    guest.locator("main .primary").click()
    expect(guest.locator(".own-face")).to_be_visible()
    check_translated(guest, "night-player")

    expect(desk.locator("#people .attendee")).to_have_count(len(NAMES))
    desk.locator("[name=seat]").click()
    expect(desk.locator(".heat-table")).to_have_count(2)
    guest.goto(live_server.url + links.path("table", 1))
    guest.locator(".losers button").first.click()
    expect(guest.locator("[data-when=done]")).to_be_visible()
    check_translated(guest, "night-table")
    expect(desk.locator(".attendee.lost")).to_be_visible()
    check_translated(desk, "night-desk")
    guest.goto(live_server.url + links.path("wall"))
    check_translated(guest, "night-wall")


def test_the_desk_a_table_and_the_wall_each_keep_their_language(live_server, new_page):
    night = start(create_group("The Crown", []), size=5, players=SEVEN + NAMES)
    play(night)
    first, second, _ = seat(night)
    links, loser = Links.of(night), names(first)[0]
    desk, phone, wall = new_page(locale="es"), new_page(locale="fr"), new_page(HD)
    desk.goto(live_server.url + link(night.group, "score"))
    phone.goto(live_server.url + links.path("table", 1))
    wall.goto(live_server.url + links.path("wall"))
    expect(button(wall, "Deutsch")).to_be_in_viewport(ratio=1)
    button(wall, "Deutsch").click()

    button(phone, loser).click()
    expect(phone.get_by_role("heading", name=f"{loser} a perdu")).to_be_visible()
    expect(desk.get_by_text("2 de 3 siguen jugando")).to_be_visible()
    report(second)
    expect(wall.locator("h1")).to_have_text("Durchgang 2 von 2 1 Tisch spielt noch")
    assert wall.evaluate(WALL_FITS)
    check_page(wall, "night-wall-german")


def test_a_result_that_waits_follows_a_change_of_language(live_server, new_page):
    night = start(create_group("The Crown", []))
    table = seat(night)[0]
    wrong, right = names(table)[:2]
    phone, path = new_page(locale="de", service_workers="block"), Links.of(night).path("table", 1)
    phone.goto(live_server.url + path)
    phone.route(
        f"**{path}", lambda route: route.abort() if route.request.post_data else route.fallback()
    )
    button(phone, wrong).click()
    expect(phone.get_by_role("heading", name=f"{wrong} hat verloren")).to_be_visible()
    button(phone, "Español").click()
    expect(phone.get_by_role("heading", name=f"{wrong} perdió")).to_be_visible()

    report(table, right)
    phone.unroute_all()
    expect(phone.locator("#sync")).to_contain_text(f"({right} perdió)")
    button(phone, "Français").click()
    expect(phone.locator("#sync")).to_contain_text(f"{wrong} a perdu (Série 1, table 1)")
    expect(phone.locator("#sync")).to_contain_text(f"déjà un résultat ({right} a perdu)")
