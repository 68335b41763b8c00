"""A made-up language, in which every word is longer and has no plain Latin letter.

It is served as Greek, so Django's own messages and the browser's dates have none either. Give
players and groups Greek names, and any Latin word on a page has missed translation.
"""

import re
from pathlib import Path

import polib
import pytest
from django.conf import settings as site

from tests.support.pages import save_screenshot

CODE = "el"
NARROWEST = {"width": 320, "height": 640}
NAMES = ["Άννα", "Βάσω", "Γιώργος", "Δήμητρα", "Ελένη", "Ζωή", "Ηλίας", "Θάνος"]
GROUP = "Παρέα"
SAME_EVERYWHERE = {"Palace", "API", "CSV", "JSON", "QR", "UTC"}

_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçđéƒĝĥíĵķĺṁñóþɋŕšţúṽŵẋýžÁßÇÐÉḞĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ",
)
_PIECE = re.compile(r"(%\(\w+\)\w|%%|<[^>]*>|&\w+;)|[A-Za-z]+")
_SCRIPT = Path(__file__).with_name("read_page.js").read_text()


def longer(message):
    """Each word grows by a third, as German's do."""

    def grown(found):
        return found[1] or (found[0] + found[0][: len(found[0]) // 3]).translate(_ACCENTED)

    return _PIECE.sub(grown, message)


@pytest.fixture(scope="session")
def pseudo_catalogues(tmp_path_factory):
    root = tmp_path_factory.mktemp("locale")
    folder = root / CODE / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for source in site.LOCALE_PATHS[0].glob("de/LC_MESSAGES/*.po"):
        catalogue = polib.pofile(source)
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: longer(entry.msgid), 1: longer(entry.msgid_plural)}
            else:
                entry.msgstr = (
                    entry.msgid if entry.msgctxt == "date format" else longer(entry.msgid)
                )
        catalogue.save_as_mofile(folder / f"{source.stem}.mo")
    return root


@pytest.fixture
def pseudo_language(settings, pseudo_catalogues):
    """The site speaks it to whoever asks for `CODE`."""
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, pseudo_catalogues]
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, "Ψευδο")]


def untranslated(texts, allowed=()):
    """Those of the texts that hold a Latin word. Addresses are not words."""

    def words(text):
        return set(re.findall(r"[A-Za-z]{2,}", re.sub(r"\S*(://|@)\S*", "", text)))

    return sorted({text for text in texts if words(text) - SAME_EVERYWHERE - set(allowed)})


def check_translated(page, name=None, allowed=()):
    """No Latin word, shown or hidden, and no text outside its box or the screen."""
    page.wait_for_load_state()
    save_screenshot(page, name and f"pseudo-{name}")
    found = page.evaluate(_SCRIPT)
    faults = {"English": untranslated(found["texts"], allowed), "overflowing": found["overflowing"]}
    assert not any(faults.values()), f"{page.url}: {faults}"
