"""What a player does on the scoring page."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        button(page, name).click()


def all_sent(page):
    page.wait_for_function("() => !Object.keys(localStorage).length")
    expect(page.locator("#waiting")).to_be_hidden()


def losers(group):
    rounds = group.rounds.filter(voided=False).order_by("pk")
    return [str(round_.outcome.loser) for round_ in rounds]
