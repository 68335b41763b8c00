"""A championship at several tables, as its pages and the API show it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import cast
from uuid import UUID

from django.db.models import QuerySet

from games.models import Championship, Player, Table
from games.names import alphabetical
from games.nights.labels import HeatLabel
from games.nights.standings import Seating, reckon
from games.scoring.championships.standings import named
from games.scoring.rounds.queries import with_seats
from games.standings import Outcome
from games.standings.heats import HeatProgress


@dataclass(frozen=True)
class TableView:
    id: UUID
    number: int
    players: list[Player]
    round: UUID | None
    outcome: Outcome[Player] | None

    @property
    def winners_json(self) -> str:
        return json.dumps([player.name for player in self.outcome.winners] if self.outcome else [])


@dataclass(frozen=True)
class HeatView:
    number: int
    playoff: bool
    label: HeatLabel
    tables: list[TableView]
    awaited: bool
    idle: bool  # it has results, and none of them counts

    @property
    def playing(self) -> list[TableView]:
        return [table for table in self.tables if table.round is None]

    @property
    def numbers_playing(self) -> list[int]:
        return [table.number for table in self.playing]

    @property
    def unplayed(self) -> bool:
        return len(self.playing) == len(self.tables)

    @property
    def is_crowded(self) -> bool:
        """Whether a name is easier to find in one list than among the tables."""
        return len(self.tables) > 8

    @property
    def by_name(self) -> list[tuple[Player, TableView]]:
        seats = [(player, table) for table in self.tables for player in table.players]
        return sorted(seats, key=lambda seat: alphabetical(seat[0].name))


@dataclass(frozen=True)
class Night:
    progress: HeatProgress[Player]
    heats: list[HeatView]
    present: list[Player]
    current: HeatView | None

    @property
    def earlier(self) -> list[HeatView]:
        """Played heats before the current one, latest first, less playoffs that do not count."""
        now = self.current.number if self.current else 0
        played = (heat for heat in reversed(self.heats) if heat.number < now and not heat.unplayed)
        return [heat for heat in played if not (heat.playoff and heat.idle)]

    @property
    def overdue(self) -> list[HeatView]:
        """Earlier heats in which a result has been voided."""
        return [heat for heat in self.heats if heat.awaited and heat is not self.current]

    @property
    def idle_playoff(self) -> list[HeatView]:
        """The latest playoff heats, if a correction has left the tied to play them again."""
        if not (
            self.progress.in_playoff and self.can_seat and self.current and self.current.playoff
        ):
            return []
        now = self.current.number  # an ordinary heat after it was cut short by an early finish
        played = [
            h for h in reversed(self.heats) if not h.unplayed and (h.playoff or h.number < now)
        ]
        return list(takewhile(lambda heat: heat.playoff and heat.idle, played))[::-1]

    @property
    def displaced(self) -> list[tuple[Player, TableView]]:
        """Those who are kept at one table, and are to play at another."""
        seats = self.current.by_name if self.current else []
        return [
            (who, at)
            for who, at in seats
            if not at.round and who.kept_table not in (None, at.number)
        ]

    @property
    def tied_but_gone(self) -> list[Player]:
        tied = self.progress.contenders if self.progress.in_playoff else []
        if playing := [table for heat in self.heats if heat.awaited for table in heat.playing]:
            tied = [player for player in tied if any(player in table.players for table in playing)]
        return [player for player in tied if player not in self.present]

    @property
    def can_seat(self) -> bool:
        return not (self.progress.finished or self.progress.awaited)


def night_of(championship: Championship) -> Night:
    reckoning = reckon(championship)
    present = list(championship.present.values_list("pk", flat=True))
    players = championship.group.players.in_bulk()  # last, so that it holds whoever has just come
    state = cast(HeatProgress[Player], named(reckoning.progress, players))
    results = {fact.table: fact for fact in reckoning.facts}
    place = {each.pk: n for n, each in enumerate(_by_name(players.values()))}

    def in_order(pks: Iterable[int]) -> list[Player]:
        return [players[pk] for pk in sorted(place.keys() & pks, key=place.__getitem__)]

    def view(table: Seating) -> TableView:
        fact = results.get(table.id)
        outcome = fact.outcome.renamed(players.__getitem__) if fact else None
        return TableView(
            table.id, table.number, in_order(table.players), fact.uuid if fact else None, outcome
        )

    heats = {}
    seating = groupby(reckoning.seating, lambda table: table.heat)
    for heat, (number, own) in zip(reckoning.heats, seating, strict=True):
        tables = [view(table) for table in own]
        parts = [reckoning.parts[results[table.id].pk] for table in tables if table.round]
        idle = bool(parts) and not any(part.counts for part in parts)
        label, awaited = reckoning.labels[number], number in state.awaited
        heats[number] = HeatView(number, heat.playoff, label, tables, awaited, idle)
    current = heats[reckoning.current.number] if reckoning.current else None
    return Night(state, list(heats.values()), in_order(present), current)


def table_view(tables: QuerySet[Table]) -> TableView | None:
    """The first of these, without reading the rest of the night."""
    table = tables.first()
    if table is None:
        return None
    round_ = with_seats(table.rounds.filter(voided=False)).first()
    result = (round_.uuid, round_.outcome) if round_ else (None, None)
    return TableView(table.pk, table.number, _by_name(table.players.all()), *result)


def _by_name(players: Iterable[Player]) -> list[Player]:
    return sorted(players, key=lambda each: alphabetical(each.name))
