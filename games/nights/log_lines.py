"""What a night's organiser leaves in the log of changes."""

from django.utils.translation import gettext as _

from games.common.log import Line, NamedChampionship
from games.words import listed


class SeatingTakenBack(Line, frozen=True):
    championship: NamedChampionship
    heat: int

    def __str__(self) -> str:
        words = _("Took back the seating of heat %(heat)s of %(championship)s.")
        return words % {"heat": self.heat, "championship": self.championship}


class SeatsSwapped(Line, frozen=True):
    championship: NamedChampionship
    playoff: bool
    heat: int  # among those of its kind
    players: tuple[str, str]

    def __str__(self) -> str:
        if self.playoff:
            words = _("Swapped %(players)s in Playoff %(heat)s of %(championship)s.")
        else:
            words = _("Swapped %(players)s in Heat %(heat)s of %(championship)s.")
        players = listed(self.players)
        return words % {"players": players, "heat": self.heat, "championship": self.championship}


class NightLinksRevoked(Line, frozen=True):
    def __str__(self) -> str:
        return _("Revoked the wall, sign-in and table links.")
