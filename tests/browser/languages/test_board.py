"""The home page and the scoring page in other languages, with and without a signal."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from games.groups.players import add_player
from games.groups.services import create_group
from games.scoring.championships.services import delete_championship
from tests.support.groups import NAMES, link, start
from tests.support.processes import wait_for
from tests.support.pseudo_language import GROUP, check_translated, longer
from tests.support.pseudo_language import NAMES as GREEK
from tests.support.scoring_page import all_sent, losers, ready_for_no_signal, tap

SHELL_LANGUAGES = """async () => {
    const releases = (await caches.keys()).filter((name) => name.includes("/release/"));
    const shells = releases.map((name) => caches.match(`${name.match(/\\/.*/)}shell.html`));
    const pages = await Promise.all(shells.map(async (shell) => (await shell)?.text()));
    return pages.map((page) => page?.match(/lang="(.*?)"/)[1]);
}"""
# Takes from the saved board all that came with languages.
AS_BEFORE_LANGUAGES = """async (page) => {
    const boards = await caches.open("palace-boards-1");
    const board = await (await boards.match(page)).json();
    for (const field of ["given_name", "number", "rules"]) delete board.facts.championship[field];
    await boards.put(page, new Response(JSON.stringify(board)));
}"""


@pytest.fixture
def group(browser, live_server, transactional_db):
    return create_group("Kitchen", NAMES)


def cut_off(page):
    page.context.route("**/*", lambda route: route.abort())  # the service worker's requests too


def test_a_championship_from_the_home_page_to_its_title(pseudo_phone, live_server):
    page, (anna, vaso, giorgos) = pseudo_phone(), GREEK[:3]
    page.goto(live_server.url)
    page.locator("summary").click()
    check_translated(page, "home")
    page.locator("[name=players]").fill(", ".join(GREEK[:3]))
    page.locator("[name=name]").fill(GROUP)
    page.locator("[name=target]").fill("3")
    tap(page, longer("Start scoring"))
    ready_for_no_signal(page)
    page.context.set_offline(True)
    tap(page, vaso, vaso, longer("Finish now"))
    check_translated(page, "score-waiting")
    tap(page, longer("Keep playing"), giorgos)
    expect(page.locator("#crowned")).to_contain_text(anna)
    check_translated(page, "score-title")


def test_a_change_of_language_reaches_all_that_the_phone_keeps(group, live_server, new_page):
    add_player(group, "Ortega y Gasset", seated=False)
    gone = start(group)
    page = new_page(base_url=live_server.url)
    page.goto(link(group, "score"))
    ready_for_no_signal(page)
    page.context.set_offline(True)
    tap(page, "Ann")
    delete_championship(gone)
    start(group, 5)
    page.context.set_offline(False)
    expect(page.locator("#problems")).to_contain_text("That championship has been deleted.")
    page.context.route("**/tap/", lambda route: route.abort())
    tap(page, "Cy")

    other = page.context.new_page()
    other.goto("/")
    tap(other, "Español")
    expect(other.get_by_role("heading", name="Tus grupos")).to_be_visible()
    wait_for(lambda: other.evaluate(SHELL_LANGUAGES) == ["es"], "the kept files to be replaced")
    cut_off(other)
    other.reload()
    expect(other.get_by_role("heading", name="Sin cobertura")).to_be_visible()
    other.get_by_role("link", name="Kitchen 2 en espera").click()
    refusal = "Sin guardar: Ann perdió. Ese campeonato se ha eliminado."
    expect(other.locator("#problems")).to_contain_text(refusal)
    expect(other.locator("#last-round")).to_have_text("Cy perdió")
    expect(other.locator(".tally")).to_contain_text("Campeonato 1 · Menos derrotas en 5 rondas")
    tap(other, "Anotar en este campeonato")
    other.locator("[name=guest]").fill("Ortega y Gasset, Ana e Inés")
    tap(other, "Añadir invitado")
    expect(other.locator("#names .name")).to_have_text([*NAMES, "Ortega y Gasset", "Ana", "Inés"])

    other.context.unroute_all(behavior="wait")
    all_sent(other)
    assert (losers(group), group.players.count()) == (["Ann", "Cy"], 6)
    expect(page.locator("#prompt")).to_have_text("¿Quién perdió?")  # the first tab has reloaded


def test_what_a_phone_kept_before_there_were_languages_still_works(group, live_server, new_page):
    championship = start(group)
    page = new_page(base_url=live_server.url)
    page.goto(link(group, "score"))
    ready_for_no_signal(page)
    cut_off(page)
    path, ids = group.get_absolute_url(), [str(each.uuid) for each in group.players.all()]
    barred = {
        "id": str(uuid4()),
        "at": page.evaluate("Date.now()"),
        "turn": 1,
        "group": str(group.pk),
        "urls": {"tap": f"{path}tap/", "poll": f"{path}poll/"},
        "fields": {"championship": str(championship.pk), "players": ids, "loser": ids[0]},
        "label": "Ann lost",
        "state": "refused",
        "reason": "This phone’s link no longer lets it score. Ask for the new score link.",
    }
    page.evaluate("(tap) => (localStorage[`palace.tap.1.${tap.id}`] = JSON.stringify(tap))", barred)
    page.evaluate(AS_BEFORE_LANGUAGES, path)
    page.reload()
    expect(page.locator("#problems")).to_contain_text(f"Not saved: Ann lost. {barred['reason']}")
    expect(page.locator(".tally")).to_contain_text("Championship 1 · Fewest losses in 3 rounds")

    page.context.unroute_all(behavior="wait")
    page.reload()  # with a link that can score, it goes by itself
    all_sent(page)
    assert losers(group) == ["Ann"]
