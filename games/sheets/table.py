"""A rectangle of text: what every kind of spreadsheet file is turned into."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.sheets import limits
from games.sheets.export_cells import unguard
from games.sheets.reading import Refused, quote
from games.sheets.words import ENDS, Role, is_mark, is_name, is_seat, place_in_heading, role_of

_NOISE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: Sequence[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Table:
    """Rows of equal length, without the empty ones."""

    name: str
    rows: list[Row]
    turned: bool = False

    @classmethod
    def of(cls, name: str, lines: Iterable[Sequence[str]]) -> "Table":
        tidied = _Tidied()
        rows, width = [], 0
        for number, line in enumerate(lines, 1):
            if number > limits.MAX_ROWS:
                raise Refused(limits.TOO_MANY_CELLS)
            cells = list(map(tidied.__getitem__, line))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(number, cells))
                width = max(width, len(cells))
                if len(rows) * width > limits.MAX_CELLS:
                    raise Refused(limits.TOO_MANY_CELLS)
        for index, (number, short) in enumerate(rows):
            rows[index] = Row(number, (*short, *[""] * (width - len(short))))
        return cls(name, rows)

    @property
    def width(self) -> int:
        return len(self.rows[0].cells) if self.rows else 0

    @cached_property
    def sample(self) -> list[Row]:
        return spread(self.rows)

    def turn(self) -> "Table":
        """Rows become columns."""
        columns = zip(*(row.cells for row in self.rows), strict=True)
        rows = [Row(number, cells) for number, cells in enumerate(columns, 1) if any(cells)]
        return Table(self.name, rows, turned=True)

    def row_name(self, number: int) -> str:
        return f"Column {letters(number - 1)}" if self.turned else f"Row {number}"


@dataclass(eq=False)
class Column:
    """One column of the rows below a header."""

    index: int
    heading: str
    values: Counter[str]  # how often each text occurs, blanks apart
    turned: bool = False

    def __post_init__(self) -> None:
        self.letter = letters(self.index)
        self.key = f"column:{self.letter}"
        self.word: Role | None = role_of(self.heading)
        self.common = dict(self.values.most_common(300))
        self.of_marks = self.share(is_mark) > 0.5
        self.place = None if self.of_marks else place_in_heading(self.heading)
        self.seat = is_seat(self.heading) and not self.of_marks
        self.ranked = bool(self.place) or self.word in ENDS  # and so its "Jan 12" is no date
        self.of_names = self.share(lambda c: not is_mark(c) if self.ranked else is_name(c)) >= 0.5

    def share(self, test: Callable[[str], object]) -> float:
        """How much of the column passes the test, judged by its commonest texts."""
        passed = sum(count for text, count in self.common.items() if test(text))
        return passed / (sum(self.common.values()) or 1)

    def __str__(self) -> str:
        place = f"Line {self.index + 1}" if self.turned else f"Column {self.letter}"
        return f"{place} ({quote(self.heading)})" if self.heading else place


def columns_of(table: Table, headers: Sequence[Row], body: Sequence[Row]) -> list[Column]:
    """The columns that have a heading or a value."""
    columns = []
    for index in range(table.width):
        values = Counter([row.cells[index] for row in body])
        del values[""]
        heading = next((row.cells[index] for row in headers if row.cells[index]), "")
        if heading or values:
            columns.append(Column(index, heading, values, table.turned))
    return columns


def spread(rows: Sequence[Row], most: int = 600) -> list[Row]:
    """Enough rows to judge a sheet by: its first ones, and others from all the way down."""
    half = most // 2
    return [*rows[:half], *rows[half :: max(1, len(rows) // half)]]


def letters(index: int) -> str:
    """A spreadsheet's name for a column: A, B, ... Z, AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class _Tidied(dict[str, str]):
    """A sheet repeats a few texts many times, so each is tidied once and stored once."""

    def __missing__(self, cell: str) -> str:
        text = cell[: limits.MAX_CELL_LENGTH]
        if not (text.isascii() and text.isalnum()):
            text = unicodedata.normalize("NFC", _NOISE.sub("", unguard(text)))
            text = "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()
        self[cell] = text
        return text
