"""Standings, always worked out from the rounds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from math import inf
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Exists, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Championship, Group, HiddenBatch, Player, Round, Seat, Session
from games.models.staging import not_hidden
from games.scoring import hooks
from games.scoring.rounds.queries import as_played, outcomes
from games.standings import (
    ForPlayoff,
    Outcome,
    Part,
    Progress,
    Ranked,
    Record,
    Result,
    SeatCount,
    Ties,
    add_up,
    all_time_table,
    progress,
    rounds_to_qualify,
)
from games.standings.all_time import measure_of
from games.words import figure


class Fact(NamedTuple):
    """A round that stands. Players are primary keys."""

    pk: int
    uuid: UUID
    playoff: bool
    date: date | None
    played_at: datetime | None
    moment: datetime | None  # its place in time, if it has one
    table: UUID | None
    outcome: Outcome[int]


def facts_of(rounds: QuerySet[Round], most: int | None = None) -> list[Fact]:
    """Of those that stand, in the order given."""
    standing = rounds.filter(voided=False).annotate(moment=Coalesce("played_at", "placed_at"))
    columns = ("pk", "uuid", "playoff", "session__date", "played_at", "moment", "table")
    rows = list(standing.values_list(*columns)[:most])
    pks = [row[0] for row in rows]  # a few keys cost less than a subquery
    found = dict(outcomes(pks if most or len(pks) < 200 else rounds.order_by()))
    return [Fact._make((*row, found[row[0]])) for row in rows if row[0] in found]


@dataclass(frozen=True)
class Reckoning:
    """A championship's rounds in the order played, and what follows from them."""

    facts: list[Fact]
    progress: Progress[int]

    @cached_property
    def parts(self) -> dict[int, Part]:
        """By each round's primary key."""
        return {fact.pk: part for fact, part in zip(self.facts, self.progress.parts, strict=True)}

    @property
    def table_names(self) -> dict[UUID, str]:
        """Such as "Heat 1, table 2", by each table's id. Only a night has any."""
        return {}

    def playing(self, *parts: Part) -> list[Fact]:
        return [fact for fact in self.facts if self.parts[fact.pk] in parts]

    def dropped_since(self, before: "Reckoning") -> str:
        """Says how much of the playoff a correction has stopped from counting, if any."""
        later = [self.parts.get(fact.pk) for fact in before.playing(Part.PLAYOFF)]
        dropped = sum(not part.counts for part in later if part)
        if dropped == 1:
            return _("one playoff round would no longer count.")
        words = ngettext(
            "%(count)s playoff round would no longer count.",
            "%(count)s playoff rounds would no longer count.",
            dropped,
        )
        return words % {"count": figure(dropped)} if dropped else ""


def reckon(championship: Championship) -> Reckoning:
    if championship.table_size:
        return hooks.nights.reckon(championship)
    order = ["playoff", "pk"] if championship.as_logged else as_played()
    facts = facts_of(championship.rounds.order_by(*order))
    played = [ForPlayoff(fact.outcome) if fact.playoff else fact.outcome for fact in facts]
    ends_after = championship.ended_at and _played_by(championship.ended_at, facts)
    state = progress(championship.terms, played, ends_after=ends_after or None)
    if state.left or championship.ties == Ties.SHARED:
        return Reckoning(facts, state)
    walkovers = {each.player_id: _before(each.at, facts) for each in championship.walkovers.all()}
    if walkovers:
        state = progress(
            championship.terms, played, ends_after=ends_after or None, walkovers=walkovers
        )
    return Reckoning(facts, state)


def _before(moment: datetime, facts: list[Fact]) -> int:
    """How many there are before the first that is known to be later."""
    return next((n for n, f in enumerate(facts) if f.moment and f.moment > moment), len(facts))


def _played_by(end: datetime, facts: list[Fact]) -> int:
    """How many there are, up to the last ordinary one that is not known to be later."""
    by_then = (n for n, f in enumerate(facts, 1) if not f.playoff and (f.moment or end) <= end)
    return max(by_then, default=0)


def progress_of(championship: Championship) -> Progress[int]:
    return reckon(championship).progress


def with_parts(rounds: Iterable[Round]) -> list[Round]:
    """Gives each its `part` and its `where`. Select their championships with them."""
    rounds = list(rounds)
    parts: dict[int, Part] = {}
    tables: dict[UUID, str] = {}
    championships = {round_.championship for round_ in rounds if round_.championship}
    standing = Round.objects.filter(championship__in=championships, voided=False)
    sizes = dict(standing.values_list("championship").annotate(size=Count("*")))
    for championship in championships:
        size = sizes.get(championship.pk, 0)
        # Or else none can be past the target.
        if championship.table_size or championship.may_end_within(size - 1):
            reckoning = reckon(championship)
            parts |= reckoning.parts
            tables |= reckoning.table_names
    for round_ in rounds:
        round_.where = tables.get(round_.table_id, "") if round_.table_id else ""
        round_.part = parts.get(round_.pk, Part.IDLE_PLAYOFF if round_.playoff else Part.ORDINARY)
    return rounds


def named(state: Progress[int], players: Mapping[int, Player]) -> Progress[Player]:
    """With players for primary keys. Equals are listed in the order that they joined the group."""
    rows = sorted(state.table, key=lambda row: (row.rank or inf, row.entry.player))
    table = [Ranked(row.rank, _named(row.entry, players)) for row in rows]
    still_in = set(state.contenders)
    contenders = [row.entry.player for row in table if row.entry.player.pk in still_in]
    gone = [players[pk] for pk in state.walkovers]
    return replace(state, table=table, contenders=contenders, walkovers=gone)  # type: ignore[arg-type,return-value]


def standings_of(championship: Championship) -> Progress[Player]:
    state = progress_of(championship)
    return named(state, Player.objects.in_bulk([row.entry.player for row in state.table]))


@dataclass(frozen=True)
class LongRun:
    """Everyone's record over some stretch of a group's history."""

    rounds: int
    records: list[Record[Player]]
    counts: list[SeatCount[int]]  # what the records were added up from

    @cached_property
    def table(self) -> list[Ranked[Record[Player]]]:
        return all_time_table(self.records)

    @cached_property
    def measure(self) -> Result:
        return measure_of(self.records)

    @property
    def rounds_to_qualify(self) -> int:
        return rounds_to_qualify(self.records)

    @cached_property
    def guests(self) -> set[Player]:
        """Those who have played too little for a rank."""
        needed = self.rounds_to_qualify
        return {record.player for record in self.records if record.rounds < needed}


def all_time(group: Group, since: date | None = None, until: date | None = None) -> LongRun:
    """Undated rounds fall in no period, so they count only when none is given."""
    seats = Seat.objects.filter(player__in=group.players.values("pk"))
    if since:
        seats = seats.filter(date__gte=since)
    if until:
        seats = seats.filter(date__lte=until)
    # Looking at each seat's round is slow, and needed only while the group has hidden rounds.
    quick = _long_run(seats.filter(~Exists(HiddenBatch.objects.filter(staging__group=group))))
    return quick if quick.records else _long_run(seats.filter(not_hidden("round__")))


def of_session(session: Session) -> LongRun:
    return _long_run(Seat.objects.filter(round__in=session.rounds.values("pk")))


def _long_run(seats: QuerySet[Seat]) -> LongRun:
    kind = ["player", "result", "table_size", "had_loser", "had_winner"]
    rows = seats.filter(voided=False).values_list(*kind).annotate(n=Count("*")).order_by(*kind)
    counts = [SeatCount(pk, Result(result), *rest) for pk, result, *rest in rows]
    records = add_up(counts)
    players = Player.objects.in_bulk([record.player for record in records])
    rounds = round(sum(seats.count / seats.table_size for seats in counts))
    return LongRun(rounds, [_named(record, players) for record in records], counts)


def _named(record: Record[int], players: Mapping[int, Player]) -> Record[Player]:
    return replace(record, player=players[record.player])  # type: ignore[arg-type,return-value]
