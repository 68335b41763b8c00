"""The long-run table: losses against chance."""

from collections.abc import Sequence

from games.standings.outcome import Who
from games.standings.ranking import Metric, Ranked, fewest, rank
from games.standings.records import Record

ENOUGH_ROUNDS = 20


def rounds_to_qualify(records: Sequence[Record[Who]]) -> int:
    """Twenty rounds or half the busiest player's count, whichever is less."""
    busiest = max((record.rounds for record in records), default=0)
    return min(ENOUGH_ROUNDS, (busiest + 1) // 2)


def all_time_table(records: Sequence[Record[Who]]) -> list[Ranked[Record[Who]]]:
    needed = rounds_to_qualify(records)
    metrics: list[Metric[Record[Who]]] = [fewest(lambda record: record.against_chance or 0)]
    return rank(
        records,
        metrics,
        qualified=lambda record: record.rounds >= needed and record.against_chance is not None,
    )
