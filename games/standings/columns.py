"""The columns of people's tables. static/scoring/counting.js holds the phone's copy."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor
from typing import Any, Literal, NamedTuple

from games import words
from games.standings.outcome import Result
from games.standings.records import Record
from games.words import gettext as _
from games.words import pgettext


class Column(NamedTuple):
    name: Callable[[], str]  # called for each reader, in their language
    figure: Callable[[Record[Any]], object]
    # The score is the figure that ranks. An extra goes on a narrow screen, and a roomy one first.
    weight: Literal["score", "extra", "roomy"] = "extra"
    explained: bool = False  # on the page about ranking

    @property
    def heading(self) -> str:
        return self.name()


def decimal(value: Fraction | None) -> str:
    """To two places, with halves rounded up."""
    return "–" if value is None else words.figure(_nearest(100 * value) / 100, 2)


def percent(value: Fraction) -> str:
    return words.percent(_nearest(100 * value) / 100)


def _nearest(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


PLAYED = Column(lambda: pgettext("column", "Played"), lambda record: record.rounds)
WON = Column(lambda: pgettext("column", "Won"), lambda record: record.wins)
LOST = Column(lambda: pgettext("column", "Lost"), lambda record: record.losses)
MISSED = Column(
    lambda: pgettext("column", "Missed"),
    lambda record: f"+{decimal(record.missed)}" if record.missed else "–",
)
TOTAL = Column(
    lambda: pgettext("column", "Lost + missed"),
    lambda record: decimal(record.charged),
    "score",
    explained=True,
)


def as_score(column: Column) -> Column:
    return column._replace(weight="score")


def if_roomy(column: Column) -> Column:
    return column._replace(weight="roomy")


def worth_showing(columns: Sequence[Column], records: Sequence[Record[Any]]) -> list[Column]:
    """A group that names only losers has no use for a column of wins."""
    nobody_won = not any(record.wins for record in records)
    idle = (WON, if_roomy(WON)) if nobody_won else ()
    return [column for column in columns if column not in idle]


def long_run_columns(measure: Result) -> list[Column]:
    """They have no score: `in_words` says what the table is ranked by."""
    return [PLAYED, WON] if measure is Result.WON else [PLAYED, if_roomy(WON), LOST]


def rates(record: Record[Any], measure: Result) -> tuple[str, str]:
    """The percentage of their rounds that they lost, or won, and what luck alone would give."""
    expected = record.expected_wins if measure is Result.WON else record.expected
    rounds = record.rounds or 1
    return percent(Fraction(record.count(measure), rounds)), percent(expected / rounds)


def in_words(record: Record[Any], measure: Result) -> tuple[str, str]:
    own, luck = rates(record, measure)
    # Translators: the share is a percentage, with its sign.
    rate = _("won %(share)s of rounds") if measure is Result.WON else _("lost %(share)s of rounds")
    return rate % {"share": own}, _("luck alone gives %(share)s") % {"share": luck}


def long_run_score(measure: Result) -> Column:
    """As `in_words`, where a row has room for only a short figure."""

    def figure(record: Record[Any]) -> str:
        own, luck = rates(record, measure)
        # Translators: two percentages: a player's own, and what luck alone would give.
        return _("%(share)s (luck %(luck)s)") % {"share": own, "luck": luck}

    def name() -> str:
        return _("Rounds won") if measure is Result.WON else _("Rounds lost")

    return Column(name, figure, "score")
