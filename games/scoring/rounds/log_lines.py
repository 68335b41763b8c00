"""What the log of changes says of rounds."""

from typing import Self

import msgspec
from django.utils.translation import gettext as _

from games.common.log import DatedSession, Line, NamedChampionship
from games.common.wording import in_full
from games.models import Championship, Player
from games.scoring.punctuation import with_semicolons
from games.standings import Outcome


class NamedOutcome(msgspec.Struct, frozen=True):
    """How a round went, with the names that its players had at the time."""

    players: tuple[str, ...]
    loser: str | None
    winners: tuple[str, ...]
    places: tuple[int, ...] | None

    @classmethod
    def of(cls, outcome: Outcome[Player]) -> Self:
        named = outcome.renamed(str)
        return cls(named.players, named.loser, named.winners, named.places)

    def __str__(self) -> str:
        return in_full(Outcome(self.players, self.loser, self.winners, self.places))


class NewResult(msgspec.Struct, frozen=True, tag="result"):
    before: NamedOutcome
    after: NamedOutcome

    def __str__(self) -> str:
        # Translators: each is a result, such as "Cy lost (players: Ann, Bo, Cy)".
        return _("was %(before)s; now %(after)s") % {"before": self.before, "after": self.after}


class NewDate(msgspec.Struct, frozen=True, tag="date"):
    session: DatedSession

    def __str__(self) -> str:
        return _("moved to %(date)s") % {"date": self.session}


class NewChampionship(msgspec.Struct, frozen=True, tag="championship"):
    """None stands for casual rounds."""

    before: NamedChampionship | None
    after: NamedChampionship | None

    @classmethod
    def of(cls, before: Championship | None, after: Championship | None) -> Self:
        return cls(*(NamedChampionship.of(each) if each else None for each in (before, after)))

    def __str__(self) -> str:
        if self.before is None:
            words = _("moved from casual rounds to %(after)s")
        elif self.after is None:
            words = _("moved from %(before)s to casual rounds")
        else:
            # Translators: each is the name of a championship.
            words = _("moved from %(before)s to %(after)s")
        return words % {"before": self.before, "after": self.after}


Edit = NewResult | NewDate | NewChampionship


class RoundEdited(Line, frozen=True):
    session: DatedSession  # that it was in
    edits: tuple[Edit, ...]

    def __str__(self) -> str:
        edits = " ".join(with_semicolons([str(edit) for edit in self.edits]))
        # Translators: the edits are one or more of "was …; now …" and "moved …".
        return _("Edited a round (%(date)s): %(edits)s.") % {"date": self.session, "edits": edits}


class RoundVoided(Line, frozen=True):
    session: DatedSession
    outcome: NamedOutcome

    def __str__(self) -> str:
        words = _("Voided a round (%(date)s): %(result)s.")
        return words % {"date": self.session, "result": self.outcome}


class RoundRestored(Line, frozen=True):
    session: DatedSession
    outcome: NamedOutcome

    def __str__(self) -> str:
        words = _("Restored a round (%(date)s): %(result)s.")
        return words % {"date": self.session, "result": self.outcome}
