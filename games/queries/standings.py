"""Standings, always worked out from the rounds."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from math import inf

from django.db.models import Count, QuerySet

from games.models import Championship, Group, Player, Seat, Session
from games.queries.rounds import outcomes
from games.standings import (
    Outcome,
    Progress,
    Ranked,
    Record,
    Result,
    Seats,
    add_up,
    all_time_table,
    progress,
    rounds_to_qualify,
)


@dataclass(frozen=True)
class Played:
    """The rounds that stand in a championship, oldest first. Players are primary keys."""

    rounds: list[Outcome[int]]
    playoffs: list[Outcome[int]]


def played_in(championship: Championship) -> Played:
    standing = championship.rounds.filter(voided=False)
    playoffs = standing.filter(playoff=True) if championship.ties == "playoff" else None
    return Played(
        [outcome for _, outcome in outcomes(standing.filter(playoff=False))],
        [] if playoffs is None else [outcome for _, outcome in outcomes(playoffs)],
    )


def progress_of(championship: Championship) -> Progress[int]:
    played = played_in(championship)
    return progress(championship.terms, played.rounds, played.playoffs)


def named(state: Progress[int], players: dict[int, Player]) -> Progress[Player]:
    """With players for primary keys. Equals are listed in the order that they joined the group."""
    rows = sorted(state.table, key=lambda row: (row.rank or inf, row.entry.player))
    table = [Ranked(row.rank, _named(row.entry, players)) for row in rows]
    contenders = [row.entry.player for row in table if row.entry.player.pk in state.contenders]
    return Progress(table, state.rounds, state.reached, state.left, contenders, state.finished)


def standings_of(championship: Championship) -> Progress[Player]:
    state = progress_of(championship)
    return named(state, Player.objects.in_bulk([row.entry.player for row in state.table]))


@dataclass(frozen=True)
class LongRun:
    """Everyone's record over some stretch of a group's history."""

    rounds: int
    records: list[Record[Player]]

    @cached_property
    def table(self) -> list[Ranked[Record[Player]]]:
        return all_time_table(self.records)

    @property
    def rounds_to_qualify(self) -> int:
        return rounds_to_qualify(self.records)


def all_time(group: Group, since: date | None = None, until: date | None = None) -> LongRun:
    """Undated rounds fall in no period, so they count only when none is given."""
    seats = Seat.objects.filter(player__in=group.players.values("pk"))
    if since:
        seats = seats.filter(date__gte=since)
    if until:
        seats = seats.filter(date__lte=until)
    return _long_run(seats)


def of_session(session: Session) -> LongRun:
    return _long_run(Seat.objects.filter(round__in=session.rounds.values("pk")))


def _long_run(seats: QuerySet[Seat]) -> LongRun:
    kind = ["player", "result", "table_size", "had_loser"]
    rows = seats.filter(voided=False).values_list(*kind).annotate(n=Count("*")).order_by(*kind)
    counts = [Seats(pk, Result(result), size, lost, n) for pk, result, size, lost, n in rows]
    records = add_up(counts)
    players = Player.objects.in_bulk([record.player for record in records])
    rounds = round(sum(seats.count / seats.table_size for seats in counts))
    return LongRun(rounds, [_named(record, players) for record in records])


def _named(record: Record[int], players: dict[int, Player]) -> Record[Player]:
    return replace(record, player=players[record.player])  # type: ignore[arg-type,return-value]
