"""No template or refusal holds bare English, even in a branch that no journey takes."""

import ast
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests.support.pseudo_language import untranslated

ROOT = Path(__file__).parents[2]
TRANSLATED = ("games", "bots/rooms", "palace_site")
# Only the arena shows a replay's graph, and table_data.html is a list of attributes.
ENGLISH = re.compile(
    r"/(manual|operator|replaying|cli|benchmark|storage|migrations)/|\bapi|_api|admin|serializers"
    r"|authentication|strict|navigation/arena|rulebook/graph.html|table_data.html"
)
SHOWS_TEXT = {"ValidationError", "PermissionDenied", "add_error", "success", "info", "BadName"}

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


def in_template(source):
    return untranslated(BareText(source).texts)


def in_python(source):
    """Plain strings that are given as a refusal, a message or a field's label."""
    given = []
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            called = ast.unparse(call.func)
            if called.rpartition(".")[2] in SHOWS_TEXT or called.startswith("messages."):
                given += call.args[-1:] if "logger" not in called else []
            if called.startswith("forms."):
                given += [
                    word.value for word in call.keywords if word.arg in ("label", "help_text")
                ]
    pieces = [part for each in given for part in getattr(each, "values", [each])]
    return untranslated(
        str(each.value) for each in pieces if isinstance(each, ast.Constant) and each.value
    )


@pytest.mark.parametrize(("files", "find"), [("*.html", in_template), ("*.py", in_python)])
def test_nothing_holds_bare_english(files, find):
    paths = [path for folder in TRANSLATED for path in (ROOT / folder).rglob(files)]
    bare = {
        name: find(path.read_text())
        for path in paths
        if not ENGLISH.search(name := path.relative_to(ROOT).as_posix())
    }
    assert len(bare) > 100
    assert {name: texts for name, texts in bare.items() if texts} == {}


@pytest.mark.parametrize(
    ("find", "source"),
    [
        (in_template, "{% if won %}Well done{% endif %}"),
        (in_template, '<a aria-label="Well done">{% translate "Next" %}</a>'),
        (in_python, 'messages.error(request, f"Well done{name}")'),
        (in_python, 'forms.CharField(label="Well done", help_text=_("Next"))'),
    ],
)
def test_the_check_finds_bare_text(find, source):
    assert find(source) == ["Well done"]
