"""Every kind of line that a log of changes has stored can still be read, in every language."""

import json
from importlib import import_module
from pathlib import Path

import pytest
from django.conf import settings
from django.utils import translation

from games.common.log import Line, worded
from games.models import Change

KEPT = [
    Change(**json.loads(line))
    for path in (Path(__file__).parents[1] / "system/kept").glob("log-lines-*.jsonl")
    for line in path.read_text().splitlines()
]


@pytest.fixture(autouse=True)
def every_kind_is_declared():
    import_module(settings.ROOT_URLCONF)  # as it is before any page is shown


def test_each_kind_has_a_kept_example():
    assert {change.facts["kind"] for change in KEPT} == set(Line.kinds)


def test_the_facts_give_the_english_text_that_was_stored():
    assert [worded(change) for change in KEPT] == [change.text for change in KEPT]


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES[1:]])
def test_each_is_worded_for_its_reader(language):
    with translation.override(language):
        assert [change.text for change in KEPT if worded(change) == change.text] == []
        assert worded(Change(text="Renamed Bo to Bob.")) == "Renamed Bo to Bob."
