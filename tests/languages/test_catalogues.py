"""Every message in the code is translated, and can be filled in as the English one is."""

import re
import shutil
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils.translation import to_locale

ROOT = Path(__file__).parents[2]
LOCALE = settings.LOCALE_PATHS[0]
LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
DOMAINS = ("django", "djangojs")
PLACEHOLDER = re.compile(r"%\(\w+\)\w")
TAG = re.compile(r"<[^>]*>")

every_catalogue = pytest.mark.parametrize(
    "path",
    [Path(to_locale(code), "LC_MESSAGES", f"{name}.po") for code in LANGUAGES for name in DOMAINS],
    ids=str,
)


def faults_of(entry, forms=2):
    """`forms` is how many plural forms the language has."""
    texts = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    if entry.fuzzy or not all(texts) or len(texts) != (forms if entry.msgid_plural else 1):
        return ["missing"]
    # Where English leaves the count out of its singular, a translation may too.
    needed = set(PLACEHOLDER.findall(entry.msgid))
    given = needed | set(PLACEHOLDER.findall(entry.msgid_plural))
    faults = []
    for number, text in enumerate(texts):
        english = entry.msgid_plural if number else entry.msgid
        if (
            not needed | set(PLACEHOLDER.findall(english))
            <= set(PLACEHOLDER.findall(text))
            <= given
        ):
            faults.append("placeholders")
        if (given or "%%" in english) and "%" in PLACEHOLDER.sub("", text).replace("%%", ""):
            faults.append("a lone %")
        if sorted(TAG.findall(text)) != sorted(TAG.findall(english)):
            faults.append("markup")
        if '"' in TAG.sub("", text):  # a translation is not escaped, so it would end an attribute
            faults.append("a straight quotation mark")
    return faults


def keys(path):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in polib.pofile(path)}


def translations(catalogue):
    return {
        (entry.msgctxt or None, entry.msgid): entry.msgstr or dict(entry.msgstr_plural)
        for entry in catalogue
    }


@every_catalogue
def test_every_message_is_translated_soundly(path):
    catalogue = polib.pofile(LOCALE / path)
    forms = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    assert not {entry.msgid: found for entry in catalogue if (found := faults_of(entry, forms))}


@every_catalogue
def test_what_is_compiled_is_what_is_written(path):
    compiled = polib.mofile(str(LOCALE / path.with_suffix(".mo")))
    assert translations(compiled) == translations(polib.pofile(LOCALE / path)), "make messages"


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("", "missing"),
        ("<b>%(nmae)s</b> hat verloren", "placeholders"),
        ("<b>Jemand</b> hat verloren", "placeholders"),
        ("<b>%(name)s</b> hat zu 100 % verloren", "a lone %"),
        ("<b>%(name)s hat verloren", "markup"),
        ('"<b>%(name)s</b>" hat verloren', "a straight quotation mark"),
    ],
)
def test_the_check_finds_each_kind_of_fault(translation, fault):
    assert faults_of(polib.POEntry(msgid="<b>%(name)s</b> lost", msgstr=translation)) == [fault]


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
def test_the_catalogues_hold_the_messages_that_are_in_the_code(tmp_path, settings, monkeypatch):
    unread = shutil.ignore_patterns("locale", "__pycache__", "_compiled")
    for package in ("palace_site", "tournaments", "bots", "games"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=unread)
    settings.LOCALE_PATHS = [tmp_path / "found"]
    monkeypatch.chdir(tmp_path)
    for domain in DOMAINS:
        call_command("makemessages", locale=["de"], domain=domain, verbosity=0)
        found = keys(tmp_path / f"found/de/LC_MESSAGES/{domain}.po")
        for code in LANGUAGES:
            held = keys(LOCALE / to_locale(code) / f"LC_MESSAGES/{domain}.po")
            assert not found ^ held, "make messages"
