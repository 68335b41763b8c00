"""A group's house rules, and its notes on what the engine does not play."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.common.log import note
from games.common.writing import lock_group
from games.engine import Rules
from games.limits import MAX_HOUSE_NOTES
from games.models import Championship, Group
from games.names import tidy
from games.rulebook.log_lines import (
    HouseNotesChanged,
    HouseNotesRemoved,
    HouseRulesChanged,
    HouseRulesRemoved,
)
from games.rulebook.rule_sets import usual_rules
from games.words import figure


def set_house_rules(group: Group, rules: dict[str, Any] | None, by: str = "") -> list[Championship]:
    """Save them, or with None remove them.

    A championship that was to be played by the old ones, and has no round yet, takes the new.
    Returns those that did. The others keep theirs, but "Play again" after them takes the new.
    """
    with lock_group(group):
        old, had_some = usual_rules(group), bool(group.house_rules)
        group.house_rules = rules
        new = usual_rules(group)
        if (old, had_some) == (new, bool(rules)):
            return []
        group.save(update_fields=["house_rules"])
        note(group, HouseRulesChanged() if rules else HouseRulesRemoved(), by)
        unplayed = group.championships.filter(rounds=None)
        following = [each for each in unplayed if each.rule_set == old != new]
        for championship in following:
            championship.rules = new.to_dict()
        Championship.objects.bulk_update(following, ["rules"], batch_size=200)
        for stored in group.championships.order_by().values_list("rules", flat=True).distinct():
            if Rules.from_dict(stored) == old != new:
                group.championships.filter(rules=stored).update(rules_replaced=True)
        return following


def clean_notes(text: str) -> str:
    """One note a line, as stored."""
    notes = "\n".join(filter(None, map(tidy, text.splitlines())))
    if len(notes) > MAX_HOUSE_NOTES:
        raise ValidationError(
            _("The notes have %(count)s characters. The limit is %(most)s.")
            % {"count": figure(len(notes)), "most": figure(MAX_HOUSE_NOTES)}
        )
    return notes


def set_house_notes(group: Group, text: str, by: str = "") -> None:
    notes = clean_notes(text)
    with lock_group(group):
        if notes != group.house_notes:
            group.house_notes = notes
            group.save(update_fields=["house_notes"])
            note(group, HouseNotesChanged() if notes else HouseNotesRemoved(), by)
