"""A rule set in an address: a preset and settings, as in `rules=race&jokers=2&powers.J=reverse`."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from games.engine import FIELD_VALUES, PRESETS, Rules

DEFAULT_PRESET = "classic"


def rules_initial(rules: Rules) -> dict[str, str]:
    """The shortest address of this rule set, which is also what makes a `RulesForm` show it."""
    preset = min(PRESETS, key=lambda name: len(rules.settings_from(PRESETS[name])))
    settings = rules.settings_from(PRESETS[preset])
    return {"rules": preset} | dict(setting.split("=") for setting in settings)


@lru_cache(maxsize=64)
def rules_query(rules: Rules) -> str:
    return urlencode(rules_initial(rules))


def settings_in(query: Mapping[str, Any]) -> dict[str, str]:
    """The parts of a query that are settings. One left blank is as the preset has it."""
    return {
        name: str(query[name])
        for name in query
        if (name in FIELD_VALUES or name.partition(".")[0] == "powers")
        and query[name] not in ("", None)
    }
