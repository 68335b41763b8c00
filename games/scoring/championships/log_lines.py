"""What the log of changes says of championships."""

from typing import Self

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.log import Line, NamedChampionship
from games.standings import Terms, Ties
from games.words import figure


class BriefTerms(msgspec.Struct, frozen=True):
    target: int
    ties: Ties
    table_size: int | None

    @classmethod
    def of(cls, terms: Terms) -> Self:
        return cls(terms.target, terms.ties, terms.table_size)

    def __str__(self) -> str:
        if self.table_size and self.ties is Ties.SHARED:
            words = _("target %(target)s, ties shared, tables of %(size)s")
        elif self.table_size:
            words = _("target %(target)s, ties playoff, tables of %(size)s")
        elif self.ties is Ties.SHARED:
            words = _("target %(target)s, ties shared")
        else:
            words = _("target %(target)s, ties playoff")
        return words % {"target": self.target, "size": self.table_size}


class ChampionshipAmended(Line, frozen=True):
    old: NamedChampionship
    old_terms: BriefTerms
    new: NamedChampionship
    new_terms: BriefTerms

    def __str__(self) -> str:
        words = _("Changed %(old)s (%(old_terms)s) to %(new)s (%(new_terms)s).")
        return words % msgspec.structs.asdict(self)


class ChampionshipDeleted(Line, frozen=True):
    championship: NamedChampionship

    def __str__(self) -> str:
        words = _("Deleted %(championship)s; its rounds are now casual.")
        return words % {"championship": self.championship}


class ChampionshipFinishedEarly(Line, frozen=True):
    championship: NamedChampionship
    played: int
    in_heats: bool

    def __str__(self) -> str:
        if self.in_heats:
            words = ngettext(
                "Finished %(championship)s early, after %(count)s heat.",
                "Finished %(championship)s early, after %(count)s heats.",
                self.played,
            )
        else:
            words = ngettext(
                "Finished %(championship)s early, after %(count)s round.",
                "Finished %(championship)s early, after %(count)s rounds.",
                self.played,
            )
        return words % {"championship": self.championship, "count": figure(self.played)}


class ChampionshipReopened(Line, frozen=True):
    championship: NamedChampionship

    def __str__(self) -> str:
        words = _("Reopened %(championship)s, which had been finished early.")
        return words % {"championship": self.championship}


class WalkoverGiven(Line, frozen=True):
    player: str
    championship: NamedChampionship

    def __str__(self) -> str:
        words = _("Took %(player)s out of the playoff of %(championship)s, by a walkover.")
        return words % msgspec.structs.asdict(self)


class WalkoverUndone(Line, frozen=True):
    player: str
    championship: NamedChampionship

    def __str__(self) -> str:
        return _("Undid %(player)s’s walkover in %(championship)s.") % msgspec.structs.asdict(self)
