"""The rule sets that a group can play a championship under."""

from django.core.exceptions import ValidationError

from games.engine import PRESETS, BadRules, Rules
from games.models import Group
from games.standings import Rule

HOUSE = "house"


def choices(group: Group | None = None) -> list[tuple[str, str]]:
    """The group's house rules first, if it has any, then the presets."""
    house = [(HOUSE, "House rules")] if group and group.house_rules else []
    return house + [(name, _title(name)) for name in PRESETS]


def rules_named(name: str | None, group: Group | None = None) -> Rules:
    """A preset, or "house". With no name, whatever the group usually plays."""
    house = group.house_rules if group else None
    if name == HOUSE and not house:
        raise ValidationError({"rules": "This group has saved no house rules."})
    try:
        return Rules.from_dict(house or {}) if name in (None, HOUSE) else Rules.preset(name)
    except BadRules as error:
        raise ValidationError({"rules": str(error)}) from error


def title_of(rules: Rules) -> str:
    return _title(rules.preset_name or HOUSE)


def suggested_rule(rules: Rules) -> Rule:
    """A game that stops at the first player out has a winner but no loser."""
    return Rule.FIRST_TO_WINS if rules.ending == "first_out" else Rule.FEWEST_LOSSES


def _title(name: str) -> str:
    return name.replace("-", " ").capitalize()
