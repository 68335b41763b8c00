"""The geometry of the interval chart and the head-to-head grid. Templates do the drawing."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from tournaments.arena import Meeting
from tournaments.queries.results import Results, Row

_MOST_TICKS = 5
_TICK_STEPS = (1, 2, 5, 10, 20, 25)  # per cent
_SHADES = (0.02, 0.08, 0.2)  # how far from par a cell's loss rate is, for each deeper shade


@dataclass(frozen=True)
class Bar:
    """Places are percentages of the chart's width."""

    row: Row
    low: float
    middle: float
    high: float


@dataclass(frozen=True)
class IntervalChart:
    bars: list[Bar]
    ticks: list[tuple[float, int]]  # a place, and the loss rate there in per cent
    par: float


@dataclass(frozen=True)
class Cell:
    rival: Row
    meeting: Meeting | None
    shade: str = ""
    link: str | None = None


def par_loss_rate(seats: int, ending: str) -> float:
    """Each seat's loss rate at a table of equals."""
    return (seats - 1) / seats if ending == "first_out" else 1 / seats


def interval_chart(results: Results, par: float) -> IntervalChart:
    rows = [row for row in results.rows if row.standing.games]
    ends = [100 * end for row in rows for end in row.standing.interval] + [100 * par]
    for step in _TICK_STEPS:
        first = max(0, math.ceil(min(ends) / step - 1) * step)
        last = min(100, math.floor(max(ends) / step + 1) * step)
        if (last - first) / step < _MOST_TICKS:
            break

    def place(rate: float) -> float:
        return round(100 * (100 * rate - first) / (last - first), 2)

    bars = []
    for row in rows:
        low, high = row.standing.interval
        bars.append(Bar(row, place(low), place(row.standing.loss_rate), place(high)))
    ticks = [(place(tick / 100), tick) for tick in range(first, last + 1, step)]
    return IntervalChart(bars, ticks, place(par))


def grid(
    results: Results, par: float, link: Callable[[int, int], str | None]
) -> list[tuple[Row, list[Cell]]]:
    """For each row, its loss rate against each rival, in the order of the standings."""

    def cell(row: Row, rival: Row) -> Cell:
        pair = (row.standing.entrant, rival.standing.entrant)
        meeting = results.meetings.get(pair)
        if meeting is None:
            return Cell(rival, None)
        depth = sum(abs(meeting.loss_rate - par) >= edge for edge in _SHADES)
        side = "ahead" if meeting.loss_rate < par else "behind"
        return Cell(rival, meeting, f"{side}-{depth}", link(*pair))

    return [(row, [cell(row, rival) for rival in results.rows]) for row in results.rows]
