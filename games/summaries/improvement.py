"""How much less often a player has come to lose, in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from games.standings import Record, Result
from games.standings.columns import rates

YEAR_BEFORE, FIRST_HALF = "the year before", "the first half"  # as the API says them


@dataclass(frozen=True)
class Improvement:
    compared_with: str  # YEAR_BEFORE or FIRST_HALF
    before: Record[int]
    after: Record[int]

    @classmethod
    def of(
        cls, player: int, before: Sequence[Record[int]], after: Sequence[Record[int]], when: str
    ) -> Self:
        then, now = (
            next(each for each in records if each.player == player) for records in (before, after)
        )
        return cls(when, then, now)

    def told_of(self, name: str) -> str:
        then, luck_then = rates(self.before, Result.LOST)
        now, luck = rates(self.after, Result.LOST)
        if luck != luck_then:
            # Translators: two percentages.
            luck = _("%(before)s, then %(after)s") % {"before": luck_then, "after": luck}
        if self.compared_with == YEAR_BEFORE:
            told = _(
                "%(player)s lost %(before)s of rounds in the year before, then %(after)s; "
                "luck alone gives %(luck)s"
            )
        else:
            told = _(
                "%(player)s lost %(before)s of rounds in the first half, then %(after)s; "
                "luck alone gives %(luck)s"
            )
        return told % {"player": name, "before": then, "after": now, "luck": luck}
