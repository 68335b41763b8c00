import re

from playwright.sync_api import expect

from games.groups.services import create_group
from tests.support.bot_games import deal, play_until
from tests.support.pseudo_language import GROUP, NAMES, NARROWEST, check_translated

EVERY_POWER = (
    "two_needs_follow=true&seven=reversal&invisible_rank=3&skip_rank=8&jokers=2&chance=forced"
    "&powers.4=reset&powers.5=lower&powers.J=reverse&powers.Q=again&powers.K=on_anything"
)
PROPER_NAMES = ["Plodder", "II", "Plod", "der"]  # a seat shows its name in parts


def finished_game(client, rules):
    return play_until(deal(client, rules, opponents=["lowest"] * 2))


def test_rules_are_edited_refused_and_saved(pseudo_phone, live_server, transactional_db):
    group = create_group(GROUP, NAMES, "UTC")
    page = pseudo_phone()
    page.goto(f"{live_server}/join/{group.keys.get(role='admin').secret}/")
    page.goto(f"{live_server}/rules/?decks=1&seats=6")
    check_translated(page, "rules-refused")

    page.goto(f"{live_server}/rules/?{EVERY_POWER}")
    page.click(".chooser > summary")
    page.click(".ranks [data-rank='7']")
    page.click("[data-rule-editor] > details:last-of-type > summary")
    check_translated(page, "rules")

    page.get_by_role("link", name=GROUP).click()
    check_translated(page, "house-rules-proposed")
    with page.expect_navigation():
        page.click(".notice button")
    check_translated(page, "house-rules")


def test_a_replay_is_stepped_through(pseudo_phone, live_server, client):
    stored = finished_game(client, "backpacker")
    page = pseudo_phone()
    page.goto(f"{live_server}{stored.get_absolute_url()}replay/?move=9")
    page.click(".replay > details > summary")
    check_translated(page, "replay", allowed=PROPER_NAMES)
    page.click("[data-step=last]")
    check_translated(page, "replay-end", allowed=PROPER_NAMES)


def test_a_script_draws_the_letters_that_the_server_does(new_page, live_server, client):
    stored = finished_game(client, "large-group")
    page = new_page(NARROWEST, locale="fr")
    page.goto(f"{live_server}{stored.get_absolute_url()}replay/?move=9999")
    page.click("[data-step=first]")
    expect(page).to_have_url(re.compile("move=0"))
    corners = """cards => cards.map((card) =>
        card.dataset.card[0] + getComputedStyle(card, "::before").content)"""
    by_script = page.locator(".board .card").evaluate_all(corners)
    assert {'J"V"', 'Q"D"', 'K"R"', 'A"A"'} <= set(by_script)
    page.reload()
    assert page.locator(".board .card").evaluate_all(corners) == by_script
