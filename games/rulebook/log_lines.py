"""What the rulebook adds to a group's log of changes."""

from django.utils.translation import gettext as _

from games.common.log import Line


class HouseRulesChanged(Line, frozen=True):
    def __str__(self) -> str:
        return _("Changed the house rules.")


class HouseRulesRemoved(Line, frozen=True):
    def __str__(self) -> str:
        return _("Removed the house rules.")


class HouseNotesChanged(Line, frozen=True):
    def __str__(self) -> str:
        return _("Changed the notes on the rules.")


class HouseNotesRemoved(Line, frozen=True):
    def __str__(self) -> str:
        return _("Removed the notes on the rules.")
