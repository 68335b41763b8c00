"""The ladder's standings, pooled from the pairings between the versions now on it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast
from uuid import UUID

from django.core.cache import cache
from django.db.models import Count, Q, QuerySet

from tournaments import arena
from tournaments.models import PLAYING, Pairing, Rung, Status
from tournaments.queries.results import Results

_FINISHED = Q(tournament__status=Status.FINISHED)


@dataclass(frozen=True)
class Ladder:
    results: Results
    pairings: Mapping[tuple[int, int], UUID]  # by two entrants' numbers, in either order
    pairings_left: int


def ladder() -> Ladder:
    rungs = Rung.objects.filter(bot__retired=False).select_related("bot__author", "version")
    rungs = rungs.defer("version__source", "version__report").order_by("bot__created_at")
    players = [(rung.bot, rung.version) for rung in rungs if rung.version]
    numbers = {version.pk: number for number, (_, version) in enumerate(players)}
    pairings = Pairing.objects.filter(first__in=numbers, second__in=numbers)
    counts = pairings.aggregate(
        finished=Count("pk", filter=_FINISHED),
        left=Count("pk", filter=Q(tournament__status__in=PLAYING)),
    )
    # A finished pairing never changes or goes, so their number says whether the sum is current.
    key = hashlib.sha256(f"ladder {list(numbers)} {counts['finished']}".encode()).hexdigest()
    tally = cache.get_or_set(key, lambda: _pooled(pairings.filter(_FINISHED), numbers))
    links = {}
    for pk, first, second in pairings.values_list("pk", "first", "second"):
        links[numbers[first], numbers[second]] = links[numbers[second], numbers[first]] = pk
    names = arena.unique_names([bot.name for bot, _ in players])
    return Ladder(Results(cast(arena.Tally, tally), names, players), links, counts["left"])


def _pooled(pairings: QuerySet[Pairing], numbers: Mapping[UUID, int]) -> arena.Tally:
    rows = pairings.values_list("first", "second", "tournament__tally").iterator(100)
    return arena.Tally.merged(
        arena.Tally.from_json(tally).renumbered([numbers[first], numbers[second]])
        for first, second, tally in rows
    )
