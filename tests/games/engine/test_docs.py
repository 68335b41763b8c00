"""The examples in the engine's page are true."""

import doctest
from pathlib import Path

from games.engine import FIELD_VALUES

PAGE = Path(__file__).parents[3] / "docs" / "engine.md"


def test_the_examples_run():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted > 20
    assert results.failed == 0


def test_every_rule_is_listed():
    text = PAGE.read_text(encoding="utf-8")
    assert [field for field in FIELD_VALUES if f"| `{field}` |" not in text] == []
