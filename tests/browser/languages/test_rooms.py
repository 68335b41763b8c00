import re

from playwright.sync_api import expect

from bots.rooms import models
from bots.rooms.characters import CHARACTERS
from bots.rooms.models import Room
from games.engine import rank_of
from tests.support.bot_games import deal, house, play_until
from tests.support.game_page import last_own_move, sit_down
from tests.support.pseudo_language import NAMES, NARROWEST, check_translated
from tests.support.rooms import room_of

ASKING = re.compile(r"since=\d")
QUEEN = rank_of("QS")


def check(page, name):
    """A room's code is no word, and a character has one name in every language."""
    codes = Room.objects.filter(shared=True).values_list("code", flat=True)
    proper = [word for code in codes for word in re.findall("[A-Z]+", code)]
    page.locator("main details").evaluate_all("all => all.forEach((it) => (it.open = true))")
    check_translated(page, f"room-{name}", [*proper, *(each.name for each in CHARACTERS)])


def fits(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def join(page, live_server, code, name):
    page.goto(f"{live_server}/rooms/join/{code}/")
    page.locator("#name").fill(name)
    with page.expect_response("**/news/"):
        page.keyboard.press("Enter")
    return page


def test_a_room_from_its_opening_to_its_result(pseudo_phone, live_server, monkeypatch):
    monkeypatch.setattr(models, "token_hex", lambda _: "1")
    house()
    page = pseudo_phone(reduced_motion="reduce")
    page.goto(f"{live_server}/play/")
    check(page, "start")
    page.locator("[name=name]").fill(NAMES[0])
    page.keyboard.press("Enter")
    page.locator("[action$='/bots/'] > button").click()
    expect(page.locator(".members > li")).to_have_count(2)
    check(page, "lobby")
    page.locator("[value=deal]").click()
    page.wait_for_selector(".choosing")
    assert fits(page)
    check(page, "choosing")
    page.locator("[value=confirm]").press("Enter")
    page.wait_for_selector(".your-turn:not(.busy) .own-table")
    assert fits(page)
    check(page, "playing")
    page.evaluate("document.querySelector('#give-up').submit()")
    page.wait_for_selector(".result")
    check(page, "result")


def test_each_is_pushed_the_table_in_the_language_that_they_chose(new_page, live_server):
    (host,) = room_of("Ann")
    bo, cy = (
        join(
            new_page(NARROWEST, locale="de", reduced_motion="reduce"), live_server, host.code, name
        )
        for name in ("Bo", "Cy")
    )
    with cy.expect_response("**/news/"):
        cy.locator(".lobby").get_by_role("button", name="Français").click()
    host.do("reactions", reaction="ha")
    for page in (bo, cy):
        expect(page.locator(".members .reaction")).to_be_attached()
        page.route(ASKING, lambda asking: asking.abort())  # what follows can only be pushed
        page.evaluate("window.neverReloaded = true")
    host.do("deal")
    expect(bo.locator("[value=confirm]")).to_have_text("Diese offen legen")
    expect(cy.locator("[value=confirm]")).to_have_text("Laisser visibles")
    assert all(page.evaluate("window.neverReloaded") for page in (bo, cy))

    other_tab = bo.context.new_page()
    other_tab.goto(bo.url)
    other_tab.get_by_text("Mehr", exact=True).click()
    other_tab.locator(".game-menu").get_by_role("button", name="Español").click()
    expect(other_tab.locator("[value=confirm]")).to_have_text("Dejar boca arriba")
    bo.locator("[value=confirm]").click()
    expect(bo.locator("html")).to_have_attribute("lang", "es")


def test_a_key_plays_the_card_that_shows_its_letter(new_page, live_server, client):
    def one_queen(game):
        return [move.count for move in game.legal_moves() if move.rank == QUEEN] == [1]

    stored = play_until(deal(client), one_queen)
    page = new_page(NARROWEST, locale="de")
    sit_down(page, live_server, client, stored)
    page.wait_for_selector("main.scripted")
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.keyboard.press("d")
    assert last_own_move(stored).rank == QUEEN
