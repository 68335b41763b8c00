"""A player's runs of results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from games.standings.outcome import Result


@dataclass(frozen=True)
class Streaks:
    longest_safe: int  # rounds in a row without losing
    longest_losing: int
    longest_winning: int
    current: int  # the length of the run that they are on
    losing_now: bool


def streaks(results: Sequence[Result]) -> Streaks:
    """From the rounds that a player sat in, oldest first. Sitting out breaks no run."""

    def longest(belongs: Callable[[Result], bool]) -> int:
        return max((len(list(run)) for yes, run in groupby(results, belongs) if yes), default=0)

    losing_now = bool(results) and results[-1] == Result.LOST
    current = takewhile(lambda result: (result == Result.LOST) == losing_now, reversed(results))
    return Streaks(
        longest_safe=longest(lambda result: result != Result.LOST),
        longest_losing=longest(lambda result: result == Result.LOST),
        longest_winning=longest(lambda result: result == Result.WON),
        current=len(list(current)),
        losing_now=losing_now,
    )
