"""Templates keep to the layers that import-linter holds Python to."""

import re
import tomllib
from pathlib import Path

import pytest
from django.template import engines

ROOT = Path(__file__).parent.parent
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
LAYERS = CONTRACTS["contracts"][0]["layers"]
# The frame of every page is the site's to supply, as in any Django project.
FRAME = "base.html"


def layers_of_templates():
    """By name. One that a higher layer overrides belongs to the lowest that has it."""
    return {
        path.relative_to(folder).as_posix(): layer
        for layer in LAYERS
        for folder in (ROOT / layer).rglob("templates")
        for path in folder.rglob("*.*")
    }


def reaching_up(layer, text, templates):
    libraries = engines["django"].engine.libraries
    loaded = " ".join(re.findall(r"{%\s*load\s(.*?)%}", text)).split()
    named = " ".join(re.findall(r"{%\s*(?:include|extends)\s(.*?)%}", text))
    homes = {name: libraries[name].partition(".")[0] for name in loaded if name in libraries}
    homes |= {name: templates.get(name) for name in re.findall(r"[\w/.-]+\.\w+", named)}
    above = LAYERS[: LAYERS.index(layer)]
    return [name for name, home in homes.items() if home in above and name != FRAME]


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_no_template_loads_or_includes_from_a_higher_layer(layer):
    templates = layers_of_templates()
    paths = list((ROOT / layer).glob("**/templates/**/*.*"))
    found = {path: reaching_up(layer, path.read_text(), templates) for path in paths}
    assert paths
    assert {path: names for path, names in found.items() if names} == {}


def test_a_template_that_did_would_be_found():
    text = '{% extends "base.html" %}{% load static tournament_tags %}{% include "error.html" %}'
    assert reaching_up("bots", text, layers_of_templates()) == ["tournament_tags", "error.html"]
