"""A rectangle of text: what every kind of spreadsheet file is turned into."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from games.transfer.sheets import limits, words
from games.transfer.sheets.export_cells import unguard
from games.transfer.sheets.reading import Refused, quote
from games.transfer.sheets.wording import column_label, row_label
from games.transfer.sheets.words import ENDS, is_mark, is_name, is_seat, place_in, plain, role_of
from games.words import gettext

_RULE = re.compile(r"[-:=+]{3,}|:-|-:")  # a line that Markdown draws under a header
_NOISE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: Sequence[str]
    when: str = ""  # its date, once that is known

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def changed(self, texts: Mapping[int, str]) -> "Row":
        """With other texts at these indexes."""
        return self._replace(cells=[texts.get(at, cell) for at, cell in enumerate(self.cells)])

    @property
    def is_date_line(self) -> bool:
        """A date alone, above an evening's rounds."""
        return len(self.cells) - self.cells.count("") == 1 and words.is_date(self.filled[0])


@dataclass(eq=False)
class TextTable:
    """Rows of equal length, without those that are empty or only draw a line."""

    name: str
    rows: list[Row]
    turned: bool = False

    @classmethod
    def of(cls, name: str, lines: Iterable[Sequence[str]]) -> "TextTable":
        tidied = cache(_tidied)  # a sheet repeats a few texts many times, so each is stored once
        rows, width = [], 0
        for number, line in enumerate(lines, 1):
            if number > limits.MAX_ROWS:
                raise Refused(limits.too_many_cells())
            cells = list(map(tidied, line))
            while cells and not cells[-1]:
                cells.pop()
            if not all(map(_RULE.fullmatch, filter(None, cells))):
                rows.append(Row(number, cells))
                width = max(width, len(cells))
                if len(rows) * width > limits.MAX_CELLS:
                    raise Refused(limits.too_many_cells())
        for index, (number, short, _) in enumerate(rows):
            rows[index] = Row(number, (*short, *[""] * (width - len(short))))
        return cls(name, rows)

    @property
    def width(self) -> int:
        return len(self.rows[0].cells) if self.rows else 0

    @cached_property
    def sample(self) -> list[Row]:
        return spread(self.rows)

    def turn(self) -> "TextTable":
        """Rows become columns."""
        columns = zip(*(row.cells for row in self.rows), strict=True)
        rows = [Row(number, cells) for number, cells in enumerate(columns, 1) if any(cells)]
        return TextTable(self.name, rows, turned=True)

    def row_name(self, number: int) -> str:
        return column_label(letters(number - 1)) if self.turned else row_label(number)


class Column:
    """One column of the rows below a header."""

    def __init__(self, index: int, headers: list[Row], body: list[Row], turned: bool) -> None:
        self.index, self.turned, self.letter = index, turned, letters(index)
        self.key = f"column:{self.letter}"
        self.heading = next((row.cells[index] for row in headers if row.cells[index]), "")
        self.values = Counter([cell for row in body if (cell := row.cells[index])])
        self._first_rows = body[:200]
        self.word = role_of(self.heading)
        self.others = plain(self.heading) in words.OTHERS
        self.common = dict(self.values.most_common(300))
        self.of_marks = self.share(is_mark) > 0.5
        self.place = None if self.of_marks else place_in(self.heading)
        self.seat = is_seat(self.heading) and not self.of_marks
        self.ranked = bool(self.place) or self.word in ENDS  # and so its "Jan 12" is no date
        self.of_names = self.share(lambda c: not is_mark(c) if self.ranked else is_name(c)) >= 0.5

    def share(self, test: Callable[[str], object]) -> float:
        """How much of the column passes the test, judged by its commonest texts."""
        return share(self.common, test)

    @cached_property
    def numbers(self) -> list[float]:
        """Its first figures, in order."""
        cells = (row.cells[self.index] for row in self._first_rows)
        return [value for cell in cells if (value := words.number(cell)) is not None]

    @cached_property
    def counts_up(self) -> bool:
        """Like 1, 2, 3, or 3, 2, 1, or 1, 1, 2, 2, perhaps from 1 again each evening."""
        steps = [(after - before, after) for before, after in pairwise(self.numbers)]
        if {step for step, _ in steps} in ({1}, {-1}):
            return max(self.numbers) > 1
        by_one = sum(step in (0, 1) or after == 1 for step, after in steps) >= 0.9 * len(steps)
        return by_one and len(set(self.numbers)) > 2 and 0 not in self.numbers[1:]

    @property
    def numbers_rows(self) -> bool:
        """Each row has the next number, as no player's places do for long."""
        steps = [after - before for before, after in pairwise(self.numbers)]
        return len(steps) > 2 and set(steps) in ({1}, {-1})

    def __str__(self) -> str:
        place = (
            gettext("Line %(number)s") % {"number": self.index + 1}
            if self.turned
            else column_label(self.letter)
        )
        return f"{place} ({quote(self.heading)})" if self.heading else place


def share(counts: Mapping[Any, int], test: Callable[[Any], object]) -> float:
    return sum(count for each, count in counts.items() if test(each)) / (sum(counts.values()) or 1)


def spread(rows: Sequence[Row], most: int = 600) -> list[Row]:
    """Enough rows to judge a sheet by: its first ones, and others from all the way down."""
    half = most // 2
    return [*rows[:half], *rows[half :: max(1, len(rows) // half)]]


def letters(index: int) -> str:
    """A spreadsheet's name for a column: A, B, ... Z, AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _tidied(cell: str) -> str:
    text = unicodedata.normalize("NFC", _NOISE.sub("", unguard(cell[: limits.MAX_CELL_LENGTH])))
    return "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()
