from playwright.sync_api import expect

from tests.support.pseudo_language import GROUP, NAMES, check_translated

HEADER = ";".join(["", *NAMES[:3]])
ROWS = ["13/1;1;0;0", "13/1;0;1;2", "20/1;0;0;1", "20/1;0;0;1", "20/1;1;0;0", "27/1;0;1;0"]


def test_a_sheet_is_asked_about_imported_corrected_and_undone(pseudo_phone, live_server):
    page = pseudo_phone()

    def paste(rows):
        page.locator("textarea").fill("\n".join([HEADER, *rows]))
        page.locator("main form .primary").click()

    def answer(key, value):
        page.locator(f'[name="answer:{key}"]').select_option(value)
        page.locator(".import-questions .primary").click()

    page.goto(f"{live_server}/import/")
    check_translated(page, "import-new")
    paste(ROWS)
    page.locator('[name="answer:year"]').fill("2025")
    check_translated(page, "import-questions")
    answer("mark:2", "played")
    page.locator("main details summary").click()
    page.locator("[name=name]").fill(GROUP)
    check_translated(page, "import-preview")
    page.locator("[value=import]").click()
    page.wait_for_url("**/groups/**")
    group = "/".join(page.url.split("/")[:5])

    page.goto(f"{group}/import/")
    paste([*ROWS[:-1], "27/1;1;0;0"])
    expect(page.locator("#compared")).to_be_visible()
    check_translated(page, "import-compared")

    page.goto(f"{group}/import/")
    check_translated(page, "import-start")
    page.locator('a[href$="/undo/"]').click()
    check_translated(page, "import-undo")
    page.locator("main form .danger").click()
    expect(page.locator("#earlier")).to_have_count(0)
    check_translated(page, "import-undone")
    page.goto(f"{group}/export/")
    check_translated(page, "export")
