import re

import pytest
from playwright.sync_api import expect

from games.services.groups import create_group
from tests.bots.play.games import house
from tests.support.fonts import FONT_SETS
from tests.support.pages import check_page

LONGEST = (
    "rules=race&seats=6&jokers=2&two_needs_follow=true&seven=reversal&invisible_rank=3"
    "&skip_rank=8&voluntary_pickup=true&starter=lowest_black&ending=last_holding"
)


def test_a_group_saves_house_rules_and_plays_them(page, live_server):
    house()
    group = create_group("Søren" * 16, ["Ann", "Bo", "Cy"], "UTC")
    page.goto(f"{live_server}/join/{group.keys.get(role='admin').secret}/")
    page.goto(f"{live_server}/rules/")
    page.get_by_text("Other rules").click()
    page.get_by_role("radio", name="Backpacker").check()
    page.get_by_role("button", name="Jacks: have no power").click()
    page.get_by_role("radio", name="Skip Someone").check()
    expect(page.get_by_label("The same player goes again")).to_be_disabled()
    page.get_by_label("Play changes direction").check()
    expect(page.get_by_text("Jack skips a player.")).to_be_visible()
    check_page(page, "rules-editor")
    page.get_by_role("button", name="Show these rules").click()
    expect(page).to_have_url(re.compile(r"\?rules=backpacker&powers.J=skip\+reverse&seats=2$"))
    check_page(page, "rules")

    page.get_by_role("link", name=group.name).click()
    check_page(page, "house-rules")
    page.get_by_role("button", name="Save as house rules").click()
    page.get_by_role("link", name="Score", exact=True).click()
    page.get_by_role("link", name="House rules").click()
    page.get_by_role("link", name="Play these rules").click()
    page.locator("button[name=start]").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Palace, Backpacker with 1 change")
    expect(page.get_by_text("Play goes clockwise")).to_be_visible()
    check_page(page, "game-with-house-rules")


def test_picking_a_preset_again_undoes_every_change(new_page, live_server):
    page = new_page()
    page.goto(f"{live_server}/rules/?rules=backpacker&invisible_rank=null&jokers=1")
    page.get_by_text("Other rules").click()
    page.get_by_role("radio", name="Backpacker Low").check()
    page.get_by_role("button", name="Threes: are invisible").click()
    page.get_by_role("radio", name="Burn The pile").check()
    page.get_by_role("radio", name="Backpacker Low").click()
    page.get_by_role("button", name="Show these rules").click()
    expect(page).to_have_url(re.compile(r"\?rules=backpacker&seats=2$"))


@pytest.mark.parametrize("fonts", FONT_SETS)
def test_the_longest_rules_print_on_one_side_of_a_sheet(launch, live_server, fonts):
    with launch(fonts) as browser:
        page = browser.new_page()
        assert page.goto(f"{live_server}/rules/?{LONGEST}").ok
        # As narrow as A4, and 15 mm shorter than Letter: room for fonts that are not tried here.
        sheets = page.pdf(width="210mm", height="264mm")
    assert len(re.findall(rb"/Type /Page\b", sheets)) == 1
