from playwright.sync_api import expect

from tests.support.pages import PHONE, check_page
from tests.support.pseudo_language import NAMES, check_translated, untranslated

PASSWORD = "a long walk home"


def test_an_account_from_first_to_last(
    pseudo_phone, live_server, transactional_db, settings, mailoutbox
):
    settings.EMAIL_ON = True
    page = pseudo_phone()

    def send(**fields):
        for name, value in fields.items():
            page.fill(f"main [name={name}]", value)
        page.press(f"main [name={name}]", "Enter")

    page.goto(f"{live_server}/accounts/signup/")
    with page.expect_navigation():
        send(
            username=NAMES[0], email="anna@example.org", password1="password", password2="password"
        )
    check_translated(page, "sign-up", allowed=["email"])  # so Django says it in Greek
    with page.expect_navigation():
        send(password1=PASSWORD, password2=PASSWORD)

    page.goto(f"{live_server}/accounts/")
    with page.expect_navigation():
        page.click(".token-form button")
    check_translated(page, "token")
    for path in ("accounts", "accounts/password", "accounts/delete", "privacy", "nowhere"):
        page.goto(f"{live_server}/{path}/")
        check_translated(page, path)

    page.goto(f"{live_server}/accounts/reset/")
    with page.expect_navigation():
        send(email="anna@example.org")
    check_translated(page, "sign-in")
    (email,) = mailoutbox
    assert not untranslated([email.subject.replace("localhost", ""), email.body])


def test_the_footer_overrules_the_browser(new_page, live_server, transactional_db):
    page = new_page(PHONE, locale="fr-CA")
    page.goto(f"{live_server}/privacy/?from=here")
    expect(page.locator("h1")).to_have_text("Confidentialité")
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.locator(".site-header").bounding_box()["height"] < 60  # one row
    page.get_by_role("button", name="Deutsch").click()
    expect(page.locator("h1")).to_have_text("Datenschutz")
    assert page.url.endswith("/privacy/?from=here")
    check_page(page, "privacy-de")

    page.get_by_role("link", name="Bot-Arena").click()
    expect(page.locator("html")).to_have_attribute("lang", "en-gb")
    expect(page.locator("footer")).to_contain_text("Diese Seite gibt es nur auf Englisch.")
    check_page(page, "arena-de")
