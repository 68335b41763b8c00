"""The parts that messages about a file share, in the reader's language."""

from collections.abc import Mapping
from datetime import date

from games.words import gettext as _
from games.words import pgettext


def translated(options: Mapping[str, str]) -> dict[str, str]:
    """A question's options, whose meanings were marked with `gettext_noop`."""
    return {answer: _(meaning) for answer, meaning in options.items()}


def row_label(number: int) -> str:
    return pgettext("of a sheet", "Row %(number)s") % {"number": number}


def column_label(letter: str) -> str:
    return _("Column %(letter)s") % {"letter": letter}


def in_figures(day: date) -> str:
    parts = dict(zip(("year", "month", "day"), day.isoformat().split("-"), strict=True))
    return pgettext("a date in figures", "%(year)s-%(month)s-%(day)s") % parts
