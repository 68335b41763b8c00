"""Reading a group's history out again."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import astuple
from datetime import date, datetime, timedelta
from functools import cache
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from games.common.languages import in_english
from games.common.steps import pieces
from games.models import Alias, Group, Player, Round, Session
from games.scoring.championships.sequels import DAWN
from games.scoring.championships.standings import all_time
from games.scoring.rounds.queries import as_played, outcomes
from games.standings import Outcome, SeatCount
from games.transfer.imports.corrections import Stored
from games.transfer.imports.models import Import
from games.transfer.sheets.own_csv import IN_HEATS
from games.transfer.sheets.reading import SheetRound


def imports_of(group: Group) -> QuerySet[Import]:
    return group.imports.defer("memory", "players", "maps", "links")


def players_by_id(group: Group) -> dict[str, Player]:
    """The id of a player who was merged into another leads to that other player."""
    aliases = Alias.objects.filter(player__group=group).select_related("player")
    merged = {str(alias.uuid): alias.player for alias in aliases}
    return merged | {str(player.uuid): player for player in group.players.all()}


class Standing(NamedTuple):
    """A round that counts, with its championship's name."""

    pk: int
    round: SheetRound
    title: str


def named_outcomes(group: Group, rounds: QuerySet[Round] | None = None) -> dict[int, Outcome[str]]:
    """Of these rounds, or else of all, voided or not. They are given by primary key."""
    names = dict(group.players.values_list("pk", "name"))

    @cache
    def named(outcome: Outcome[int]) -> Outcome[str]:
        return outcome.renamed(names.__getitem__)

    wanted = group.rounds.all() if rounds is None else rounds
    return {pk: named(outcome) for pk, outcome in outcomes(wanted)}


def standing_rounds(group: Group) -> Iterator[Standing]:
    """In the order they were played."""
    named = named_outcomes(group)
    titles = _distinct_names(group)
    rounds = group.rounds.filter(voided=False).order_by(*as_played())
    for pk, day, title in rounds.values_list("pk", "session__date", "championship").iterator():
        yield Standing(pk, SheetRound(day, named[pk]), titles[title] if title else "")


def seats_by_name(group: Group) -> list[SeatCount[str]]:
    """What its all-time table is added up from."""
    run = all_time(group)
    names = {record.player.pk: record.player.name for record in run.records}
    return [SeatCount(names[each.player], *astuple(each)[1:]) for each in run.counts]


def stored_rounds(group: Group, pks: Iterable[int]) -> dict[int, Stored]:
    """In the order given, without those that are gone."""
    found: dict[int, Stored] = {}
    columns = ("pk", "uuid", "session__date", "voided", "championship")
    for piece in pieces(pks):
        rounds = group.rounds.filter(pk__in=piece)
        named = named_outcomes(group, rounds)
        own = {
            pk: Stored(pk, uuid, SheetRound(day, named[pk]), voided, title)
            for pk, uuid, day, voided, title in rounds.values_list(*columns)
        }
        found |= {pk: own[pk] for pk in piece if pk in own}
    return found


def places_in_evening(group: Group, pks: Iterable[int]) -> dict[int, tuple[Session, datetime]]:
    """The session and the moment of each of these rounds that has a moment."""
    rounds = group.rounds.annotate(moment=Coalesce("played_at", "placed_at")).exclude(moment=None)
    return {
        round_.pk: (round_.session, round_.moment)
        for piece in pieces(pks)
        for round_ in rounds.filter(pk__in=piece).select_related("session")
    }


def rounds_on(
    group: Group, days: Collection[date], but: Collection[int]
) -> tuple[dict[int, Stored], dict[int, date]]:
    """In the order they were played, voided or not, with the other dates that some go by.

    A sheet may put a round that was played after midnight on that day, or on the evening before.
    """
    if not days:
        return {}, {}
    span = (min(days) - timedelta(days=1), max(days) + timedelta(days=1))
    rounds = group.rounds.filter(session__date__range=span).order_by(*as_played())
    pks, others = [], {}
    for pk, day, moment in rounds.values_list("pk", "session__date", "played_at"):
        local = moment and moment.astimezone(group.zone)
        other = local and (local - DAWN if local.date() == day else local).date()
        if pk not in but and (day in days or other in days):
            pks.append(pk)
            if other and other != day:
                others[pk] = other
    return stored_rounds(group, pks), others


def _distinct_names(group: Group) -> dict[UUID, str]:
    """Championships that share a name get their numbers too, or a CSV would make them one."""
    titles = group.championships.only("name", "number", "group", "table_size")
    with in_english():
        uses = Counter(map(str, titles))
        names = {t: f"{t} ({t.number})" if uses[str(t)] > 1 else str(t) for t in titles}
    return {t.pk: name + IN_HEATS * bool(t.table_size) for t, name in names.items()}
