"""No template that a player meets holds bare English, even in a branch that no journey takes."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests.support.pseudo_language import untranslated

ROOT = Path(__file__).parents[2]
TRANSLATED = ("games", "bots/rooms", "palace_site")
ENGLISH = re.compile(r"/(manual|operator|replaying)/|api_reference|admin_|navigation/arena")

_MARKED = re.compile(r"{% (blocktranslate|comment)\b.*?{% end\1 %}|{%.*?%}|{{.*?}}|{#.*?#}", re.S)
_SPOKEN = {"aria-label", "alt", "title", "placeholder"}


class BareText(HTMLParser):
    def __init__(self, template):
        super().__init__()
        self.texts, self.inside = [], None
        unclassed = re.sub(r"{% block body_class %}.*?{% endblock %}", "", template)
        self.feed(_MARKED.sub(" ", unclassed))
        self.close()

    def handle_starttag(self, tag, attrs):
        if tag in ("script", "code") or ("translate", "no") in attrs:
            self.inside = self.inside or tag
        self.texts += [value for name, value in attrs if name in _SPOKEN and value]

    def handle_endtag(self, tag):
        if tag == self.inside:
            self.inside = None

    def handle_data(self, data):
        if not self.inside:
            self.texts.append(data.strip())


def test_no_template_holds_bare_english():
    paths = [path for folder in TRANSLATED for path in (ROOT / folder).rglob("*.html")]
    bare = {
        name: untranslated(BareText(path.read_text()).texts)
        for path in paths
        if not ENGLISH.search(name := path.relative_to(ROOT).as_posix())
    }
    assert len(bare) > 100
    assert {name: texts for name, texts in bare.items() if texts} == {}


@pytest.mark.parametrize(
    "template",
    ["{% if won %}Well done{% endif %}", '<a aria-label="Well done">{% translate "Next" %}</a>'],
)
def test_the_check_finds_bare_text(template):
    assert untranslated(BareText(template).texts) == ["Well done"]
