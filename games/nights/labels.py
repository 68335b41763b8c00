"""What a heat is called. It is kept as facts, and worded for whoever reads it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _


@dataclass(frozen=True)
class HeatLabel:
    """Heat 2, or Playoff 1. Its words stand alone: a sentence needs one message for each kind."""

    playoff: bool
    place: int  # among the night's heats of its kind, from 1

    def __str__(self) -> str:
        words = _("Playoff %(heat)s") if self.playoff else _("Heat %(heat)s")
        return words % {"heat": self.place}

    def with_table(self, number: int) -> str:
        if self.playoff:
            words = _("Playoff %(heat)s, table %(table)s")
        else:
            words = _("Heat %(heat)s, table %(table)s")
        return words % {"heat": self.place, "table": number}
