"""Ranking by an ordered list of metrics, with shared ranks and eligibility."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

Entry = TypeVar("Entry")

# Never a float: 1/3 + 1/3 + 1/3 must tie with 1.
Score = int | Fraction
Metric = Callable[[Entry], Score]


@dataclass(frozen=True)
class Ranked(Generic[Entry]):
    """One line of a table. `rank` is None for an entry that has not qualified."""

    rank: int | None
    entry: Entry


def fewest(score: Metric[Entry]) -> Metric[Entry]:
    """A metric on which less is better."""
    return score


def most(score: Metric[Entry]) -> Metric[Entry]:
    """A metric on which more is better."""
    return lambda entry: -score(entry)


def rank(
    entries: Iterable[Entry],
    metrics: Sequence[Metric[Entry]],
    qualified: Callable[[Entry], bool] = lambda entry: True,
) -> list[Ranked[Entry]]:
    """Best first; entries equal on every metric share a rank (1, 1, 3) and keep their order.

    Those who have not qualified follow, unranked.
    """
    scored = [([metric(entry) for metric in metrics], entry) for entry in entries]
    scored.sort(key=lambda pair: pair[0])
    ranked: list[Ranked[Entry]] = []
    unranked: list[Ranked[Entry]] = []
    place, previous = 0, None
    for scores, entry in scored:
        if not qualified(entry):
            unranked.append(Ranked(None, entry))
            continue
        if scores != previous:
            place, previous = len(ranked) + 1, scores
        ranked.append(Ranked(place, entry))
    return ranked + unranked


def leaders(table: Iterable[Ranked[Entry]]) -> list[Entry]:
    """Everyone ranked first; more than one means a tie."""
    return [row.entry for row in table if row.rank == 1]
