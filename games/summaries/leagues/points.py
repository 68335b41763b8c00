"""The arithmetic of a league. Points are counted in halves, so that they add up exactly."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.words import figure, ngettext


class Score(NamedTuple):
    """What one night gave one player."""

    rank: int
    halves: int
    counted: bool


def halves_by_rank(ranks: Mapping[int, int]) -> dict[int, int]:
    """A point for being ranked, one for each player below, and a half for each who is level."""
    below, halves = len(ranks), {}
    for rank, level in sorted(Counter(ranks.values()).items()):
        below -= level
        halves[rank] = 2 + 2 * below + (level - 1)
    return halves


def scores(nights: Sequence[Mapping[int, int]], best: int | None) -> dict[int, dict[int, Score]]:
    """From each night's ranks by player, to each player's scores by the night's index.

    Of two equal nights the earlier counts, so a new night drops an old one only by beating it.
    """
    earned: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for night, ranks in enumerate(nights):
        halves = halves_by_rank(ranks)
        for player, rank in ranks.items():
            earned[player].append((-halves[rank], night, rank))
    return {
        player: {
            night: Score(rank, -minus_halves, best is None or place < best)
            for place, (minus_halves, night, rank) in enumerate(sorted(own))
        }
        for player, own in earned.items()
    }


def in_figures(halves: int) -> str:
    """15 halves are 7½."""
    return figure(halves // 2) + "½" * (halves % 2)


def in_words(halves: int) -> str:
    # Translators: a league's points. The number may end in ½.
    points = ngettext("%(count)s point", "%(count)s points", (halves + 1) // 2)
    return points % {"count": in_figures(halves)}
