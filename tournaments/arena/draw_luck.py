"""How far the draw of rivals may have moved a loss rate from what every combination would give.

A bot's tables are a sample of those that it could have sat at, so the spread of its loss rates
from table to table is the measure. Two parts of that spread are taken out: what the deals alone
would cause, which the interval counts already; and what the rivals' strength explains, so far as
meeting every rival evenly cancels it.
"""

from collections.abc import Sequence
from itertools import chain
from math import comb, fsum
from statistics import StatisticsError, correlation, fmean, variance

from tournaments.arena.intervals import NO_DRAW, UNKNOWN, Luck, loss_rate, luck_of_deals
from tournaments.arena.tally import WHOLE_LOSS, AtTable, Sums

# For each of a bot's tables: how much weaker than usual its rivals were, and how much more it lost.
Points = list[tuple[float, float]]

_FEWEST_TO_FIT = 8  # tables; a bot with fewer takes the fit of the whole field
# Halving the weight of a noisy variance would give it four times the degrees of freedom, if the
# other half were exact.
_STEADIER = 3


def luck_of_draw(field: Sequence[Sums]) -> list[Luck]:
    """For each entrant, from the sums of all.

    A few tables can miss the one rival that would have told. So where a bot's own tables show less
    luck than the field's do, for a loss rate like its own, it is given half of the difference.
    """
    points = {
        entrant: _points(entrant, field)
        for entrant, own in enumerate(field)
        if len(own.tables) > 1 and len(own.games) > 1
    }
    in_field = _share_explained(list(points.values()))
    seen, scales = {}, {}
    for entrant, tables in points.items():
        share = _share_explained([tables]) if len(tables) >= _FEWEST_TO_FIT else in_field
        seen[entrant] = _variance(field[entrant], len(field) - 1, share)
        scales[entrant] = loss_rate(field[entrant]) * (1 - loss_rate(field[entrant]))
    usual = fsum(seen.values()) / (fsum(scales.values()) or 1)
    lucks = [UNKNOWN if own.tables else NO_DRAW for own in field]
    for entrant, own in seen.items():
        steadied = max(own, (own + usual * scales[entrant]) / 2)
        lucks[entrant] = Luck(steadied, _STEADIER * (len(points[entrant]) - 1))
    return lucks


def _variance(own: Sums, rivals: int, share_explained: float) -> float:
    count, seats = len(own.tables), len(next(iter(own.tables))) + 1
    spread = variance(map(_rate, own.tables.values()))
    explained = spread * share_explained
    rest = max(0.0, spread - explained - _noise(own, seats))
    unplayed = 1 - count / comb(rivals, seats - 1)
    return (rest * unplayed + explained * _unevenness(own, rivals, seats)) / count


def _rate(there: AtTable) -> float:
    return there.losses / (WHOLE_LOSS * there.games)


def _noise(own: Sums, seats: int) -> float:
    """The variance that the deals alone give one table's rate, beyond what all tables share."""
    noises = []
    for there in own.tables.values():
        deals = there.games / seats
        mean_square = there.squares / deals / (WHOLE_LOSS * seats) ** 2
        noises.append((mean_square - _rate(there) ** 2) / max(deals - 1, 1))
    count = len(noises)
    return max(0.0, fmean(noises) - luck_of_deals(own).variance) * count / (count - 1)


def _points(entrant: int, field: Sequence[Sums]) -> Points:
    """Rivals are judged by their other tables, since a loss here is one that they escaped."""
    tables = field[entrant].tables
    weakness = [
        fsum(_rate_elsewhere(field[rival], {entrant, *rivals} - {rival}) for rival in rivals)
        for rivals in tables
    ]
    return list(zip(_centred(weakness), _centred(list(map(_rate, tables.values()))), strict=True))


def _centred(values: Sequence[float]) -> list[float]:
    mean = fmean(values)
    return [value - mean for value in values]


def _share_explained(bots: Sequence[Points]) -> float:
    """The adjusted R squared of one slope through all these bots' points."""
    points = list(chain.from_iterable(bots))
    freedom = len(points) - len(bots)
    if freedom < _FEWEST_TO_FIT - 1:
        return 0.0
    try:
        fit = correlation(*zip(*points, strict=True)) ** 2
    except StatisticsError:  # one of the two does not vary
        return 0.0
    return max(0.0, 1 - (1 - fit) * freedom / (freedom - 1))


def _rate_elsewhere(sums: Sums, others: set[int]) -> float:
    there = sums.tables[tuple(sorted(others))]
    games = sums.games.total() - there.games
    return (sums.losses.total() - there.losses) / (WHOLE_LOSS * games) if games else 0.0


def _unevenness(own: Sums, rivals: int, seats: int) -> float:
    """0 if every rival was met equally often; 1 if no more evenly than at tables picked blindly."""
    games = own.games.total()
    even = (seats - 1) / rivals
    squares = fsum((met / games) ** 2 for met in own.games_with.values()) - rivals * even**2
    return max(0.0, squares) * len(own.tables) / ((seats - 1) * (1 - even))
