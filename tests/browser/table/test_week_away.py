"""A phone that is closed and opened again while the site is out of reach, and across an upgrade."""

import pytest
from playwright.sync_api import expect

from games.groups.services import replace_key
from games.scoring.offline import release as offline
from tests.support.chromium import PATIENCE_MS, QUIET, chromium_path
from tests.support.groups import link
from tests.support.pages import PHONE, check_page
from tests.support.processes import wait_for
from tests.support.scoring_page import all_sent, ready_for_no_signal, tap

KEPT = "async () => (await (await caches.open('palace-boards-1')).keys()).length"


@pytest.fixture
def restart(browser, tmp_path):
    """Each call closes the browser, and gives a tab in a new one with the same profile."""
    running, program = [], chromium_path(whole=True)
    if not program:
        pytest.skip("Only Chromium's headless shell is on PATH")

    def start_again():
        for context in running:
            context.close()
        options = {"executable_path": program, "args": QUIET, "viewport": PHONE}
        running[:] = [browser.browser_type.launch_persistent_context(tmp_path / "phone", **options)]
        running[0].set_default_timeout(PATIENCE_MS)
        return running[0].new_page()

    yield start_again
    for context in running:
        context.close()


def test_two_championships_are_played_with_no_signal_across_a_restart(make_site, restart):
    site = make_site()
    server, page = site.serve(workers=0), restart()
    group = site.api("POST", "groups/", name="Campsite", players=["Ann", "Bo", "Cy"])
    key = group["keys"]["score"]
    site.api("POST", "championships/", key, group=group["id"], target=2, ties="playoff")
    page.goto(f"{site.url}/join/{key}/")
    ready_for_no_signal(page)
    assert page.context.new_cdp_session(page).send("Page.getInstallabilityErrors") == {
        "installabilityErrors": []
    }
    server.kill()

    page = restart()
    page.goto(site.url)
    check_page(page, "table-no-signal-home")
    page.get_by_role("link", name="Campsite").click()
    tap(page, "Cy", "Ann", "Undo")
    expect(page.get_by_text("Round 2 of 2")).to_be_visible()
    tap(page, "Cy")
    expect(page.get_by_text("Ann and Bo are level")).to_be_visible()
    tap(page, "Bo")
    expect(page.get_by_role("heading", name="Ann is the champion")).to_be_visible()
    tap(page, "Play again", "Ann")
    address = page.url

    page = restart()
    page.goto(address)
    expect(page.get_by_text("Round 2 of 2")).to_be_visible()
    check_page(page, "table-no-signal")
    tap(page, "Cy")
    expect(page.get_by_role("heading", name="Bo is the champion")).to_be_visible()

    site.serve(workers=0)
    all_sent(page)
    titles = site.api("GET", "championships/", key)["results"]
    assert [title["champions"] for title in titles] == [["Bo"], ["Ann"]]
    rounds = site.api("GET", "rounds/?voided=false", key)["results"][::-1]
    assert [each["loser"] for each in rounds] == ["Cy", "Cy", "Bo", "Ann", "Cy"]
    expect(page.get_by_role("link", name="Championship 2")).to_be_visible()


def test_an_open_page_and_what_it_keeps_move_to_a_new_release(join, monkeypatch):
    page = join()
    ready_for_no_signal(page)
    old = offline.current_release()
    new = offline.Release("/release/new/", old.files)
    monkeypatch.setattr(offline, "_gathered", lambda: new)
    expect(page.locator('script[src="/release/new/scoring/scoring.js"]')).to_be_attached()
    names = ["palace-boards-1", f"palace-release-{new.prefix}"]
    wait_for(lambda: sorted(page.evaluate("caches.keys()")) == names, "the old files to go")


def test_a_revoked_link_clears_what_was_kept(group, join):
    page = join()
    ready_for_no_signal(page)
    replace_key(group, "score")
    expect(page.get_by_text("link has been revoked")).to_be_visible()
    assert page.evaluate(KEPT) == 0


def test_signing_out_clears_what_was_kept(group, live_server, new_page, django_user_model):
    django_user_model.objects.create_user("ann", password="four of a kind")
    page = new_page(base_url=live_server.url)
    page.goto(f"/accounts/login/?next={link(group, 'score')}")
    page.get_by_label("Username").fill("ann")
    page.get_by_label("Password").fill("four of a kind")
    tap(page, "Sign in")
    ready_for_no_signal(page)
    assert page.evaluate(KEPT) == 1
    page.goto("/accounts/")
    tap(page, "Sign out")
    page.wait_for_url(f"{live_server.url}/")
    wait_for(lambda: page.evaluate(KEPT) == 0, "the board to go")
