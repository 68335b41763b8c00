"""People's results as JSON, in the one shape that the API and the command line share."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from games.standings.outcome import Who
from games.standings.ranking import Ranked
from games.standings.records import Record


def as_json(table: Iterable[Ranked[Record[Who]]], rounds: int) -> dict[str, Any]:
    return {"rounds": rounds, "standings": [_row(row.rank, row.entry) for row in table]}


def _row(rank: int | None, record: Record[Who]) -> dict[str, Any]:
    return {
        "rank": rank,
        "name": str(record.player),
        "rounds": record.rounds,
        "losses": record.losses,
        "wins": record.wins,
        "missed": _number(record.missed),
        "loss_rate": _number(record.loss_rate),
        "against_chance": _number(record.against_chance),
        "wins_against_chance": _number(record.wins_against_chance),
    }


def _number(exact: Fraction | None) -> float | None:
    return None if exact is None else round(float(exact), 6)
