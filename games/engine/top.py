"""The top of the pile: what may go on it, and whether it burns.

A *top* is one number that holds all that the pile's order means to the rules. From its lowest
bits: the rank to beat, the low mode, and the rank and length of the run towards four of a kind.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from games.engine.cards import SEVEN
from games.engine.options import Options
from games.engine.packed import EVERY_RANK, at_least, only, up_to

if TYPE_CHECKING:
    from mypy_extensions import i64

EMPTY: Final = 0
NO_RANK: Final = 0

_RANK: Final = 15
_LOW_MODE: Final = 16
_RUN_RANK_SHIFT: Final = 5
_RUN_SHIFT: Final = 9


def to_beat(top: i64) -> i64:
    return top & _RANK


def run_rank(top: i64) -> i64:
    return (top >> _RUN_RANK_SHIFT) & _RANK


def run_length(top: i64) -> i64:
    return top >> _RUN_SHIFT


def in_low_mode(top: i64) -> bool:
    return top & _LOW_MODE != 0


def with_low_mode(top: i64, on: bool) -> i64:
    return top | _LOW_MODE if on and to_beat(top) else top & ~_LOW_MODE


def laid(options: Options, top: i64, rank: i64, count: i64) -> i64:
    """The top with those cards on it, before any burn."""
    card = only(rank)
    if card & options.passed_over:
        return top
    new = top & (_RANK | _LOW_MODE) if card & options.invisible else (top & _LOW_MODE) | rank
    if card & options.switches_low:
        new ^= _LOW_MODE
    if not card & options.makes_four:
        return new
    if rank == run_rank(top):
        count += top >> _RUN_SHIFT
    return new | (rank << _RUN_RANK_SHIFT) | (count << _RUN_SHIFT)


def is_four_of_a_kind(top: i64) -> bool:
    return top >> _RUN_SHIFT >= 4


def burns(options: Options, top: i64) -> bool:
    rank = to_beat(top)
    return is_four_of_a_kind(top) or (rank != NO_RANK and only(rank) & options.burns != 0)


def ceiling(options: Options, top: i64) -> i64:
    """While play goes downward, the highest rank that fits; else `NO_RANK`."""
    rank = to_beat(top)
    if rank == NO_RANK or only(rank) & options.resets:
        return NO_RANK
    if only(rank) & options.lowers:
        return rank
    return SEVEN if in_low_mode(top) else NO_RANK


def playable(options: Options, top: i64) -> i64:
    """A filter for the ranks that may go on the pile."""
    rank = to_beat(top)
    if rank == NO_RANK or only(rank) & options.resets:
        return EVERY_RANK
    highest = ceiling(options, top)
    return up_to(highest) | options.on_anything if highest else at_least(rank) | options.wild
