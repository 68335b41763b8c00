from datetime import date

from playwright.sync_api import expect

from games.groups.services import create_group
from tests.support.groups import link, log, start
from tests.support.pseudo_language import GROUP, NAMES, check_translated

TABLE = NAMES[:4]


def test_correcting_a_decided_championship(pseudo_phone, live_server, transactional_db):
    group = create_group(GROUP, TABLE)
    cup, day = start(group), date(2020, 3, 2)
    log(group, TABLE[0], cup, TABLE[:3], on=day)
    log(group, TABLE[1], cup, TABLE, winner=TABLE[0], on=day)
    last = log(group, TABLE[1], cup, TABLE, on=day)
    page = pseudo_phone()
    page.goto(live_server.url + link(group, "admin"))

    def visit(path, name):
        page.goto(live_server.url + path)
        check_translated(page, name)

    visit(cup.get_absolute_url(), "championship")
    visit(last.get_absolute_url(), "round")
    page.select_option("[name=loser]", label=TABLE[2])
    with page.expect_navigation():
        page.click("main .primary")
    expect(page.locator("[name=agreed_titles]")).to_have_count(1)
    check_translated(page, "title-change")
    with page.expect_navigation():
        page.click("main .danger")
    expect(page.locator("h1")).to_contain_text(TABLE[2])
    check_translated(page, "corrected-round")

    for name in ("history", "standings"):
        visit(f"{group.get_absolute_url()}{name}/", name)
    visit(group.players.get(name=TABLE[0]).get_absolute_url(), "player")
    visit("/ranking/", "ranking")
