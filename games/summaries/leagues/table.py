"""A league's table, worked out from its championships' final ranks whenever it is asked for."""

from dataclasses import dataclass
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.reading import one_moment
from games.limits import SESSION_BREAK
from games.models import Championship, Player
from games.names import alphabetical
from games.scoring.championships.ranks import ranks_of
from games.standings import Ranked, most, rank
from games.summaries.leagues.points import Score, in_figures, in_words, scores
from games.summaries.models import Season
from games.words import figure, listed

MOST_NAMED = 3  # more leaders than these are only counted
MOST_OFFERED = 3  # leagues, on a championship's pages


@dataclass(frozen=True)
class Entry:
    player: Player
    scores: dict[int, Score]  # by the night's index, for the nights in which they were ranked
    halves: int

    @property
    def points(self) -> str:
        return in_figures(self.halves)

    @property
    def in_words(self) -> str:
        return in_words(self.halves)


@dataclass(frozen=True)
class League:
    season: Season
    nights: list[Championship]  # oldest first
    table: list[Ranked[Entry]]
    today: date  # in the group's time zone

    @property
    def finished(self) -> bool:
        return self.today > self.season.until

    @property
    def leaders(self) -> list[Player]:
        return [row.entry.player for row in self.table if row.rank == 1]

    @property
    def champions(self) -> list[Player]:
        return self.leaders if self.finished else []

    @property
    def headline(self) -> str:
        if not (count := len(self.leaders)):
            return _("No nights were played") if self.finished else _("All to play for")
        if count <= MOST_NAMED:
            who = listed(self.leaders)
        else:
            who = ngettext("%(count)s player", "%(count)s players", count) % {
                "count": figure(count)
            }
        if self.finished:
            told = ngettext(
                "%(players)s is the league champion", "%(players)s share the league title", count
            )
        else:
            told = ngettext("%(players)s leads the league", "%(players)s share the lead", count)
        return told % {"players": who}

    @property
    def top_score(self) -> str:
        return self.table[0].entry.in_words if self.table else ""

    @property
    def length(self) -> str:
        count = len(self.nights)
        return ngettext("%(count)s night", "%(count)s nights", count) % {"count": figure(count)}

    @property
    def what_counts(self) -> str:
        if (best := self.season.best) is None:
            return _("every night counts")
        if best == 1:
            return _("best night counts")
        rule = ngettext("best %(count)s night counts", "best %(count)s nights count", best)
        return rule % {"count": figure(best)}


def league_of(season: Season) -> League:
    with one_moment():
        nights = list(season.championships.order_by("decided_on", "number").defer("rules"))
        earned = scores([ranks_of(night) for night in nights], season.best)
        players = season.group.players.in_bulk()
    entries = [
        Entry(players[pk], own, sum(score.halves for score in own.values() if score.counted))
        for pk, own in earned.items()
    ]
    entries.sort(key=lambda entry: alphabetical(entry.player.name))
    table = rank(entries, [most(lambda entry: entry.halves)])
    return League(season, nights, table, season.group.today())


def leagues_around(championship: Championship) -> list[Season]:
    """Those that it counts in, or would if it were decided now. The latest to start is first."""
    group = championship.group
    if championship.finished:
        first = last = championship.decided_on
    else:  # an evening keeps its date past midnight
        first, last = timezone.localdate(timezone.now() - SESSION_BREAK, group.zone), group.today()
    if first is None:
        return []
    leagues = group.seasons.filter(league=True, since__lte=last, until__gte=first)
    return list(leagues.order_by("-since", "until", "name")[:MOST_OFFERED])
