"""A row for each round and a column for each player, holding marks or places."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from functools import cache

from games.names import name_key
from games.standings import Outcome
from games.transfer.sheets import words
from games.transfer.sheets.layouts import lines
from games.transfer.sheets.layouts.column_map import ColumnMap
from games.transfer.sheets.layouts.marks import Cells, Hints, Key, as_marks, fits
from games.transfer.sheets.layouts.named import agreed
from games.transfer.sheets.reading import Refused, quote, quote_all
from games.transfer.sheets.table import Column, Row
from games.transfer.sheets.words import ENDS, MARKS, Mark, Role, number, token
from games.words import gettext


def read_grid(sheet: ColumnMap) -> list[lines.Found]:
    reading, players = sheet.reading, sheet.having(Role.PLAYER)
    sheet.refuse(Role.PLAYERS, Role.PLACE, Role.ORDER, Role.SCORE, Role.RESULT)
    seen: dict[str, Column] = {}
    for column in players:
        if not column.heading:
            raise Refused(
                gettext("%(column)s has no name. Write the player's name above it.")
                % {"column": column}
            )
        if (first := seen.setdefault(name_key(column.heading), column)) is not column:
            raise Refused(
                gettext("%(column)s and %(other)s name the same player. Rename or leave out one.")
                % {"column": first, "other": column}
            )
    rows, marks = _results(sheet, players)
    days = lines.dates_of(sheet, rows)
    key = Key(marks, _hints(sheet, rows, marks), reading)
    if key.numbers == "running":
        reading.say(gettext("The numbers are running totals of losses."))
        marks = list(as_marks(marks))
        key = Key(marks, Hints(), reading)
    reading.seats_assumed |= key.meanings.get("") is Mark.PLAYED
    starts = [header.number for header in sheet.headers]
    names = [words.names_over(top.cells[c.index] for c in players) for top in sheet.headers]
    marked, ends = cache(key.outcome), sheet.having(*ENDS)

    def outcome_at(index: int) -> Outcome[str] | str:
        outcome = marked(names[bisect(starts, rows[index].number) - 1], marks[index])
        return agreed(outcome, rows[index].cells, sheet) if ends else outcome

    return lines.rounds_of(sheet, rows, days, outcome_at)


def _results(sheet: ColumnMap, players: Sequence[Column]) -> tuple[list[Row], list[Cells]]:
    """The rows that are rounds, and their marks."""
    used, leave_out = [column.index for column in players], sheet.reading.leave_out
    texts = sum((column.values for column in players), Counter[str]())
    notes = {text for text, n in texts.items() if n <= 2 < len(text) - 1 and words.is_name(text)}
    absent = {text for text in texts if MARKS.get(token(text)) is Mark.ABSENT} | {""}
    rows, marks = list[Row](), list[Cells]()
    for row in lines.result_rows(sheet, players):
        cells = tuple([row.cells[index] for index in used])
        if not (said := set(cells) - absent):
            leave_out(sheet.where(row), gettext("It holds no result."), matters=False)
        elif len(said) == 1 and said <= notes:
            leave_out(
                sheet.where(row), gettext("It is a note: %(text)s.") % {"text": quote(min(said))}
            )
        else:
            rows.append(row)
            marks.append(cells)
    for index in sorted(_unlabelled_totals(marks), reverse=True):
        leave_out(sheet.where(rows.pop(index)), gettext(lines.TOTALS))
        del marks[index]
    if not rows:
        raise Refused(
            gettext("The sheet names players but holds no results of rounds, or only totals.")
        )
    return rows, marks


def _unlabelled_totals(rows: Sequence[Cells]) -> set[int]:
    """Sums above or below the rounds, and the rows of other figures that go with them."""
    edges = {*range(min(3, len(rows))), *range(max(0, len(rows) - 6), len(rows))}
    odd, found = {index for index in edges if not fits(rows[index])}, set[int]()
    counted = Counter(rows if odd else ())
    for index in odd if len(rows) - len(odd) >= 2 else ():
        block = {i for i in odd if odd.issuperset(range(min(i, index), max(i, index)))}
        rests = (counted - Counter(rows[each] for each in without) for without in (block, [index]))
        if any(_are_sums(rows[index], rest) for rest in rests):
            at_edge = block & {0, len(rows) - 1}
            found |= {index, *(i for i in block if at_edge and not set(rows[i]) <= {"", "0"})}
    return found


def _are_sums(totals: Sequence[str], rounds: Counter[Cells]) -> bool:
    """Is each cell its column's sum, or else the number of losses in its column?"""
    sums, losses = [0.0] * len(totals), [0.0] * len(totals)
    for cells, count in rounds.items():
        for index, mark in enumerate(map(token, cells)):
            sums[index] += (number(mark) or 0) * count
            losses[index] += (mark in words.YES or MARKS.get(mark) is Mark.LOST) * count
    given = [number(token(cell or "0")) for cell in totals]
    return any(given == each and sum(each) > max(1, rounds.total() / 2) for each in (sums, losses))


def _hints(sheet: ColumnMap, rows: Sequence[Row], marks: Sequence[Cells]) -> Hints:
    players, rounds = sheet.having(Role.PLAYER), {row.number for row in rows}
    said, labels = " | ".join(lines.remarks(sheet)), " ".join(sheet.labels).split()
    labels += set.intersection(*({*words.words_of(column.heading)} for column in players))
    others = [row.cells for row in sheet.table.rows if row.number not in rounds]
    asides, counted = " | ".join([said, *map(" ".join, others)]), Counter(marks)
    figures = ([cells[column.index] for column in players] for cells in others[:4] + others[-4:])
    summed = not words.PLACES.search(asides) and any(_are_sums(c, counted) for c in figures)
    unmarked = sum(map(fits, marks[:50])) < len(marks[:50]) / 2
    return Hints(
        winning=bool(words.WINNING.search(said)),
        points=bool(words.POINTS.search(asides)) or Role.SCORE in map(words.role_of, labels),
        places=False if summed or words.LOSING_FIRST.search(said) else None,
        presence=bool(sheet.having(Role.WINNER) or (sheet.having(Role.LOSER) and unmarked)),
        columns=True,
        where=quote_all((column.heading for column in players), 20),
    )
