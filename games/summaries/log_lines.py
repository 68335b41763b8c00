"""What the log of changes says about seasons and shared results."""

from datetime import date
from typing import Self

import msgspec
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.common.log import DatedSession, Line, NamedChampionship
from games.summaries.models import Season, Share
from games.words import figure


class SeasonInBrief(msgspec.Struct, frozen=True):
    name: str
    since: date
    until: date
    league: bool
    best: int | None

    @classmethod
    def of(cls, season: Season) -> Self:
        best = season.best if season.league else None
        return cls(season.name, season.since, season.until, season.league, best)

    def __str__(self) -> str:
        if self.best:
            told = _("%(name)s (%(since)s to %(until)s, a league of each player’s best %(best)s)")
        elif self.league:
            told = _("%(name)s (%(since)s to %(until)s, a league of all its nights)")
        else:
            told = _("%(name)s (%(since)s to %(until)s)")
        in_figures = pgettext("date format", "Y-m-d")
        since, until = (date_format(day, in_figures) for day in (self.since, self.until))
        best = figure(self.best or 0)
        return told % {"name": self.name, "since": since, "until": until, "best": best}


class SharedSubject(msgspec.Struct, frozen=True):
    """One of these is set."""

    championship: NamedChampionship | None = None
    session: DatedSession | None = None
    name: str = ""  # of a season, or a year

    @classmethod
    def of(cls, share: Share) -> Self:
        if share.championship:
            return cls(championship=NamedChampionship.of(share.championship))
        if share.session:
            return cls(session=DatedSession.of(share.session))
        return cls(name=str(share))

    def __str__(self) -> str:
        return str(self.championship or self.session or self.name)


class SeasonChanged(Line, frozen=True):
    old: SeasonInBrief
    new: SeasonInBrief

    def __str__(self) -> str:
        return _("Changed the season %(old)s to %(new)s.") % {"old": self.old, "new": self.new}


class SeasonDeleted(Line, frozen=True):
    season: SeasonInBrief

    def __str__(self) -> str:
        return _("Deleted the season %(season)s.") % {"season": self.season}


class ResultShared(Line, frozen=True):
    subject: SharedSubject

    def __str__(self) -> str:
        # Translators: the result is a championship's or a season's name, a date or a year.
        return _("Shared a link to %(result)s.") % {"result": self.subject}


class ResultLinkRevoked(Line, frozen=True):
    subject: SharedSubject

    def __str__(self) -> str:
        return _("Revoked the link to %(result)s.") % {"result": self.subject}
