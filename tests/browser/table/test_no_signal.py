from django.conf import settings
from playwright.sync_api import expect

from games.services.groups import replace_key
from tests.browser.table.thumb import all_sent, button, losers, tap
from tests.games.table.cast import log, start


def test_taps_wait_outlive_the_tab_and_arrive_once_each_in_order(group, join):
    page = join()
    context, url = page.context, page.url
    context.set_offline(True)
    tap(page, "Ann", "Ann", "Cy", "Undo", "At the table: Cy")
    page.get_by_label("A guest’s name").fill("Di")
    tap(page, "Add guest", "Di", "Bo")
    expect(page.get_by_text("6 waiting")).to_be_visible()
    expect(button(page, "Ann")).to_contain_text("2")
    page.close()
    assert losers(group) == []

    context.set_offline(False)
    tabs = [context.new_page(), context.new_page()]
    for tab in tabs:
        tab.goto(url, wait_until="commit")
    for tab in tabs:
        expect(tab.locator("[data-round]")).to_have_count(4)
        all_sent(tab)
    assert losers(group) == ["Ann", "Ann", "Di", "Bo"]
    assert list(map(str, group.rounds.latest("pk").outcome.players)) == ["Ann", "Bo", "Di"]


def test_a_tap_whose_answer_was_lost_is_neither_doubled_nor_beyond_undo(group, join):
    page = join()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/tap/", lose_the_answer)
    with page.expect_event("requestfailed"):
        tap(page, "Ann")
    assert losers(group) == ["Ann"]
    tap(page, "Undo", "Bo")
    page.unroute_all(behavior="wait")
    all_sent(page)
    assert (losers(group), group.rounds.count()) == (["Bo"], 2)


def test_a_stale_csrf_token_is_replaced(group, join):
    page = join()
    page.context.clear_cookies(name=settings.CSRF_COOKIE_NAME)
    tap(page, "Ann")
    all_sent(page)
    assert losers(group) == ["Ann"]


def test_a_refused_round_stays_on_show_with_the_reason(group, join):
    championship = start(group, 1)
    page = join()
    page.context.set_offline(True)
    tap(page, "Ann")
    log(group, "Bo", championship)
    page.context.set_offline(False)
    expect(page.get_by_text("Not saved: Ann lost.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Championship 1 is already over")).to_be_visible()
    tap(page, "Log as casual")
    all_sent(page)
    assert (losers(group), championship.rounds.count()) == (["Bo", "Ann"], 1)


def test_a_tap_on_a_revoked_link_is_kept_with_the_reason(group, join):
    page = join()
    replace_key(group, "score")
    tap(page, "Ann")
    expect(page.locator("#problems")).to_contain_text("link has been revoked")
    assert losers(group) == []
