from datetime import timedelta

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.groups.services import create_group
from tests.support.groups import link, log, start
from tests.support.pseudo_language import CODE, GROUP, NAMES, check_translated, longer
from tests.support.scoring_page import ready_for_no_signal


@pytest.fixture
def group(transactional_db):
    """Three championships a week apart, most of whose rounds the third player lost."""
    group = create_group(GROUP, NAMES[:3])
    for weeks in (2, 1, 0):
        championship, day = start(group), group.today() - timedelta(weeks=weeks)
        for loser in (NAMES[2], NAMES[2], NAMES[1]):
            log(group, loser, championship, NAMES[:3], on=day)
    return group


@pytest.fixture
def page(pseudo_phone, live_server, group):
    page = pseudo_phone()
    page.goto(f"{live_server}{link(group, 'admin')}")
    return page


def test_a_league_from_its_start_to_its_shared_link(page, live_server, group):
    for name in ("games:more", "games:share", "summaries:form", "summaries:index"):
        page.goto(f"{live_server}{reverse(name, args=[group.pk])}")
        check_translated(page, name.replace(":", "-"))

    page.goto(f"{live_server}{reverse('summaries:leagues', args=[group.pk])}")
    page.fill("[name=since]", str(group.today() - timedelta(weeks=3)))
    page.fill("[name=best]", "2")
    check_translated(page, "leagues")
    with page.expect_navigation():
        page.press("[name=best]", "Enter")
    expect(page.locator(".league-table s").first).to_be_attached()
    check_translated(page, "league")

    with page.expect_navigation():
        page.click("button[name=season]")
    check_translated(page, "share-result")
    page.goto(page.get_attribute("#result-send", "data-link"))
    check_translated(page, "shared-result")


def test_the_readers_own_row_is_marked_with_no_signal(page, live_server, group, settings):
    # Playwright does not give a service worker's requests the page's locale.
    chosen = {"name": settings.LANGUAGE_COOKIE_NAME, "value": CODE, "url": live_server.url}
    page.context.add_cookies([chosen])
    page.goto(f"{live_server}{reverse('games:standings', args=[group.pk])}")
    page.click(".which-one summary")
    with page.expect_navigation():
        page.click(f".which-one button:has-text('{NAMES[0]}')")
    log(group, NAMES[1], start(group), NAMES[:3])
    page.goto(f"{live_server}{group.get_absolute_url()}")
    expect(page.locator("#holder-now")).to_contain_text(longer("Palace loser"))
    ready_for_no_signal(page)

    page.context.set_offline(True)
    page.context.route("**/*", lambda route: route.abort())  # the service worker's requests too
    page.reload()
    expect(page.locator("#news")).to_have_count(0)  # so it is the page that the phone keeps
    own = page.locator("tr[aria-current] .name").element_handle()
    badge = "([name, word]) => getComputedStyle(name, '::after').content === JSON.stringify(word)"
    page.wait_for_function(badge, arg=[own, longer("you")])
