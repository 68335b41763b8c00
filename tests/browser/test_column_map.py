from playwright.sync_api import expect

from tests.support.pages import check_page

CELLS = """Date\tDonkey\tPub\tBeers
2025-03-06\tAnn\tThe Crown and Anchor\t4
2025-03-06\tBo\tThe Crown and Anchor\t6
2025-03-13\tAnne\tHome\t3
2025-03-13\tAnn\tHome\t9
2025-03-13\tCy\tHome\t7"""


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_roles_are_picked_above_the_first_rows_and_spellings_are_joined(page, live_server):
    page.goto(f"{live_server}/import/")
    page.get_by_label("paste cells").fill(CELLS)
    press(page, "Preview")
    expect(page.locator(".import-map").get_by_text("Anne", exact=True)).to_be_visible()
    check_page(page, "import-columns")
    page.get_by_label("Column B").select_option(label="Loser")
    page.get_by_label("Column C").select_option(label="Leave out")
    page.get_by_label("Column D").select_option(label="Leave out")
    press(page, "Read it this way")
    page.get_by_label("Who sat in each round?").select_option("everyone")
    press(page, "Continue")

    page.get_by_label("The group’s name").fill("Fridays")
    check_page(page, "import-near-spelling")
    press(page, "Count Anne as Ann")
    expect(page.get_by_role("row", name="Ann 5 3")).to_be_visible()
    press(page, "Import 5 rounds")
    expect(page.get_by_text("Fridays").first).to_be_visible()
