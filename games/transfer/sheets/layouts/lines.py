"""The rows that hold results, each with its date: without totals and other games."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from games.names import BadName
from games.standings import BadOutcome, Outcome
from games.transfer.sheets.dates import read_dates
from games.transfer.sheets.game import choose_games
from games.transfer.sheets.layouts.column_map import ColumnMap
from games.transfer.sheets.spelled_dates import spell
from games.transfer.sheets.table import Column, Row
from games.transfer.sheets.wording import translated
from games.transfer.sheets.words import DITTO, Role, is_date, is_mark, is_number, is_total, plain
from games.words import gettext, gettext_noop

Days = dict[int, date | None]

TOTALS = gettext_noop("It holds totals.")
_BLANK_DATES = {"above": gettext_noop("The date above it"), "undated": gettext_noop("No date")}
_TALLIES = {"lost", "won", "played", "rounds", "rank", "place", "draws"}


class Found(NamedTuple):
    row: Row
    day: date | None
    outcome: Outcome[str]


def result_rows(sheet: ColumnMap, results: Collection[Column]) -> list[Row]:
    """The rows with something in these columns."""
    used = sorted(column.index for column in results)
    totals, date_of = _total_labels(sheet, used), _date_reader(sheet)
    rows, sections = list[Row](), {}
    for row in sheet.body:
        cells = row.cells
        filled = [cells[index] for index in used if cells[index]]
        label = next((cells[at] for at, labels in totals.items() if cells[at] in labels), None)
        if label and _is_total(label, filled):
            sheet.labels.append(label)
            sheet.reading.leave_out(sheet.where(row), gettext(TOTALS), matters=False)
        elif len(filled) < 2 and row.is_date_line:
            sections[len(rows)] = row.filled[0]
        elif filled:
            rows.append(Row(row.number, cells, date_of(cells) or row.when))
        else:
            if is_date(date_of(cells)):
                sections[len(rows)] = date_of(cells)
            sheet.reading.leave_out(sheet.where(row), gettext("It holds no result."), matters=False)
    rows = _with_dates_filled(sheet, rows, sections)
    for column in sheet.having(Role.GAME)[: len(rows) > 0]:
        games = filled_down([row.cells[column.index] for row in rows])
        kept = choose_games(games, sheet.reading)
        rows = [row for row, game in zip(rows, games, strict=True) if game in kept]
    return rows


def filled_down(cells: Sequence[str]) -> list[str]:
    above = ""
    return [above := cell or above for cell in cells]


def dates_of(sheet: ColumnMap, rows: Sequence[Row]) -> Days:
    texts = [row.when for row in rows]
    if not any(texts):
        sheet.reading.say(gettext("There are no dates, so the rounds stay undated, in order."))
    return read_dates(texts, lambda index: sheet.where(rows[index]), sheet.reading)


def rounds_of(
    sheet: ColumnMap, rows: Sequence[Row], days: Days, at: Callable[[int], Outcome[str] | str]
) -> list[Found]:
    """`at` gives a row's round, or the reason why it is not meant as one."""
    sheet.reading.stop_if_asked()
    found = []
    for index, day in days.items():
        try:
            outcome = at(index)
        except (BadOutcome, BadName) as error:
            sheet.reading.fault(sheet.where(rows[index]), error)
            continue
        if isinstance(outcome, str):
            sheet.reading.leave_out(sheet.where(rows[index]), outcome)
        else:
            found.append(Found(rows[index], day, outcome))
    return found


def remarks(sheet: ColumnMap) -> Iterator[str]:
    """What the sheet says about itself: its name, titles, legends and the labels of totals."""
    yield from (sheet.table.name, *sheet.labels, *_titles(sheet))
    for column in sheet.columns:
        yield from (text for text in column.values if re.search(r"\b[1xX] ?[=:]", text))
        if column not in sheet.roles:
            yield column.heading


def _titles(sheet: ColumnMap) -> list[str]:
    start = (sheet.headers or sheet.body)[0].number
    return [" ".join(row.filled) for row in sheet.table.rows[:40] if row.number < start]


def _total_labels(sheet: ColumnMap, used: list[int]) -> dict[int, set[str]]:
    """The cells that may mark a row of totals. A note to the right of a round never does."""
    found = {}
    for column in set(sheet.columns) - sheet.summary:
        if column.index <= used[-1] or sheet.roles.get(column) is Role.DATE:
            once = {text for text, count in column.values.items() if count == 1 and text.isalpha()}
            tallies = {text for text in once if plain(text) in _TALLIES and column.index < used[0]}
            if labels := tallies | set(filter(is_total, column.values)):
                found[column.index] = labels
    return found


def _is_total(label: str, results: Sequence[str]) -> bool:
    """A player may be called Count, and "Won" may be said of a round."""
    rest = [cell for cell in results if cell != label]
    if plain(label) in _TALLIES:
        return all(map(is_number, rest))
    return label not in results or all(map(is_mark, rest))


def _date_reader(sheet: ColumnMap) -> Callable[[Sequence[str]], str]:
    at = {role: column.index for column, role in reversed(sheet.roles.items())}
    whole, day, month, year = map(at.get, (Role.DATE, Role.DAY, Role.MONTH, Role.YEAR))

    def date_of(cells: Sequence[str]) -> str:
        text = "" if whole is None else cells[whole]
        if day is not None and month is not None and cells[day]:
            text = f"{cells[day]}.{cells[month]}."
        if year is not None and cells[year] and (spelled := spell(text)) and not spelled.year:
            settled = f"{cells[year]}-{spelled.second}-{spelled.first}"
            return settled if spelled.settled else f"{text} {cells[year]}"
        return text

    return date_of


def _with_dates_filled(sheet: ColumnMap, rows: list[Row], sections: dict[int, str]) -> list[Row]:
    """Many sheets give the date once for an evening, on its first row or on a row above."""
    dated = sheet.having(Role.DATE, Role.DAY)
    above = next(filter(is_date, reversed(_titles(sheet))), "") if sections or not dated else ""
    fill = not dated or _blank_means_above(sheet, rows, bool(sections))
    in_section = bool(above)
    for at, row in enumerate(rows):
        if at in sections:
            above, in_section = sections[at], True
        if row.when and row.when.lower() not in DITTO:
            above, in_section = row.when, False
        elif above != row.when and (row.when or fill or in_section):
            rows[at] = Row(row.number, row.cells, above)
    return rows


def _blank_means_above(sheet: ColumnMap, rows: list[Row], sections: bool) -> bool:
    first = next((index for index, row in enumerate(rows) if row.when), len(rows))
    blanks = [row for row in rows[first:] if not row.when]
    if not blanks:
        return False
    days = [spell(row.when) for row in rows[first:]]
    repeats = sum(a is not None and a == b for a, b in pairwise(days))
    dated = len(days) - len(blanks)
    guess = "above" if sections or len(blanks) >= dated / 3 else None
    guess = "undated" if repeats > dated / 4 else guess
    text = gettext("%(where)s has no date. What does a blank date mean?") % {
        "where": sheet.where(blanks[0])
    }
    if answer := sheet.reading.choose("blank-dates", text, translated(_BLANK_DATES), guess):
        sheet.reading.say(
            gettext("A round with a blank date has the date above it.")
            if answer == "above"
            else gettext("A round with a blank date has no date.")
        )
    return answer == "above"
