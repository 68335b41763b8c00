"""A night's standings, worked out from its seating and its rounds."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby
from typing import NamedTuple, cast
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Championship, Place
from games.nights.labels import HeatLabel
from games.scoring.championships.standings import Reckoning, facts_of
from games.standings import Part, Ties
from games.standings.heats import Heat, HeatProgress, heat_progress


class Seating(NamedTuple):
    """One table of one heat."""

    id: UUID
    heat: int
    number: int
    playoff: bool
    players: list[int]
    after_heats: int | None


@dataclass(frozen=True)
class NightReckoning(Reckoning):
    progress: HeatProgress[int]
    seating: list[Seating]
    heats: list[Heat[int]]

    @cached_property
    def labels(self) -> dict[int, HeatLabel]:
        """By each heat's number."""
        places = {False: count(1), True: count(1)}
        return {h.number: HeatLabel(h.playoff, next(places[h.playoff])) for h in self.heats}

    @property
    def table_names(self) -> dict[UUID, str]:
        return {t.id: self.labels[t.heat].with_table(t.number) for t in self.seating}

    @property
    def current(self) -> Heat[int] | None:
        """The latest heat, leaving aside any that a correction has made needless."""
        awaited = self.progress.awaited
        return next(
            (h for h in reversed(self.in_force) if h.number in awaited or not h.playing), None
        )

    @property
    def in_force(self) -> list[Heat[int]]:
        """Without any playoff that was seated before the number of heats changed."""
        return [heat for heat in self.heats if not heat.superseded]

    @cached_property
    def playoffs(self) -> set[int]:
        """The playoff heats that count, or will once they are finished."""
        counted = {fact.table for fact in self.playing(Part.PLAYOFF)}
        awaited = self.progress.awaited
        return {
            t.heat for t in self.seating if t.playoff and (t.id in counted or t.heat in awaited)
        }

    def dropped_since(self, before: Reckoning) -> str:
        earlier = cast(NightReckoning, before).playoffs
        dropped = [h for h in self.heats if h.number in earlier - self.playoffs]
        if not dropped:
            return ""
        first, last = (self.labels[heat.number].place for heat in (dropped[0], dropped[-1]))
        if len(dropped) > 1:
            return ngettext(
                "%(count)s playoff would no longer count, "
                "from Playoff %(first)s to Playoff %(last)s.",
                "%(count)s playoffs would no longer count, "
                "from Playoff %(first)s to Playoff %(last)s.",
                len(dropped),
            ) % {"count": len(dropped), "first": first, "last": last}
        if dropped[0].playing:
            words = _("Playoff %(heat)s, which is being played, would no longer count.")
        else:
            words = _("Playoff %(heat)s would no longer count.")
        return words % {"heat": first}


def seating_of(championship: Championship) -> list[Seating]:
    places = Place.objects.filter(table__championship=championship)
    rows = places.order_by("table__heat", "table__number", "player_id")
    seated = groupby(rows.values_list("table__heat", "table__number", "player"), lambda r: r[:2])
    players = {key: [row[2] for row in own] for key, own in seated}
    tables = championship.tables.values_list("pk", "heat", "number", "playoff", "after_heats")
    return [Seating(*t[:4], players[t[1:3]], t[4]) for t in tables if t[1:3] in players]


def reckon(championship: Championship) -> NightReckoning:
    """Its rounds are in the order of their heats and tables, whenever they were reported."""
    results = {fact.table: fact for fact in facts_of(championship.rounds.all())}
    seating, facts, heats = seating_of(championship), [], []
    length = min(championship.target, championship.ended_after_heats or championship.target)
    walkovers = list(championship.walkovers.all()) if championship.ties == Ties.PLAYOFF else []
    for (number, playoff), own in groupby(seating, lambda table: (table.heat, table.playoff)):
        tables = list(own)
        played = [results[table.id] for table in tables if table.id in results]
        playing = [table.players for table in tables if table.id not in results]
        byes = [each.bye_id for each in walkovers if each.bye_id and each.heat == number]
        superseded = tables[0].after_heats not in (None, length)
        heats.append(
            Heat(number, playoff, [fact.outcome for fact in played], playing, byes, superseded)
        )
        facts += played
    leavers = {each.player_id: each.heat or 0 for each in walkovers}
    state = heat_progress(replace(championship.terms, target=length), heats, leavers)
    return NightReckoning(facts, state, seating, heats)
