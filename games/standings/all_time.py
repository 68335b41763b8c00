"""The long-run table: losses against chance, or wins where few rounds name a loser."""

from collections.abc import Sequence
from fractions import Fraction

from games.standings.outcome import Result, Who
from games.standings.ranking import Ranked, rank
from games.standings.records import Record

ENOUGH_ROUNDS = 20


def rounds_to_qualify(records: Sequence[Record[Who]]) -> int:
    """Twenty rounds or half the busiest player's count, whichever is less."""
    busiest = max((record.rounds for record in records), default=0)
    return min(ENOUGH_ROUNDS, (busiest + 1) // 2)


def measure_of(records: Sequence[Record[Who]]) -> Result:
    """Losses, unless under half the rounds name a loser and there are more wins to go by."""
    rounds = sum(record.chance for record in records)
    losses = sum(record.losses for record in records)
    wins = sum(record.wins for record in records)
    return Result.WON if 2 * losses < rounds and losses < wins else Result.LOST


def against_chance(record: Record[Who], measure: Result) -> Fraction | None:
    return record.against_chance if measure is Result.LOST else record.wins_against_chance


def all_time_table(records: Sequence[Record[Who]]) -> list[Ranked[Record[Who]]]:
    needed, measure = rounds_to_qualify(records), measure_of(records)
    sign = 1 if measure is Result.LOST else -1
    return rank(
        records,
        [lambda record: sign * (against_chance(record, measure) or 0)],
        lambda record: record.rounds >= needed and against_chance(record, measure) is not None,
    )
