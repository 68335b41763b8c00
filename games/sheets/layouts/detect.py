"""Telling which layout a table has, which way round it is, and where its header is."""

from collections import defaultdict
from enum import StrEnum

from games.sheets.layouts.frame import is_date, is_name
from games.sheets.layouts.marks import fits
from games.sheets.own_csv import OWN_HEADINGS
from games.sheets.table import Row, Table
from games.sheets.words import (
    MARKS,
    Role,
    is_label,
    is_mark,
    is_seat,
    ordinal,
    place_in_heading,
    role_of,
    token,
)

HEADER_ROWS = 40  # how far down a header is looked for
_RESULTS = {Role.RESULT, Role.PLACE, Role.SCORE, Role.LOSER, Role.WINNER}


class Layout(StrEnum):
    GRID = "columns"
    NAMED = "loser"
    ORDER = "order"
    SEATS = "rows"


def is_own_export(table: Table) -> bool:
    """Our headings, above results that are all words."""
    results = [cell for row in table.rows[1:20] for cell in row.cells[3:] if cell]
    words = sum(token(cell) in MARKS or bool(ordinal(token(cell))) for cell in results)
    return (
        tuple(table.rows[0].cells[:3]) == OWN_HEADINGS
        and words > 0.9 * len(results) > 0
        and (not any(cell.isdigit() or len(cell) == 1 for cell in results))
    )


def is_turned(table: Table) -> bool:
    """Do the players run down the side, and the rounds across?"""
    top = table.rows[:HEADER_ROWS]
    side = min(next(i for i, cell in enumerate(row.cells) if cell) for row in top)
    labelled = [row for row in top if len(row.filled) > 1 and role_of(row.filled[1]) is None]
    roles = {role_of(row.cells[side]) for row in labelled}
    if Role.PLAYERS in roles and roles & {Role.LOSER, Role.WINNER}:
        return True
    players: list[str] = []
    for row in table.rows[:200]:
        name, rest = row.cells[side], [cell for cell in row.cells[side + 1 : 200] if cell]
        headings = [cell for cell in rest if is_name(cell) and not is_label(cell)]
        if not players and (
            sum(role_of(cell) is None for cell in headings) >= max(2, len(rest) / 2)
            or {role_of(cell) for cell in (rest if role_of(name) else headings)} & _RESULTS
        ):
            return False
        if rest and len(headings) < len(rest) / 2 and is_name(name) and role_of(name) is None:
            players.append(name)
    named = [name for name in players if not is_label(name)]
    return len(named) >= max(2, len(table.rows) / 3) and len(set(players)) == len(players)


def detect(table: Table) -> tuple[Layout | None, Row | None]:
    """The layout if it is plain, and the header if its headings show it."""
    found: list[tuple[Layout, Row]] = []
    for index, row in enumerate(table.rows[:HEADER_ROWS]):
        if layout := _by_headings(row, table.rows[index + 1 : index + 60]):
            found.append((layout, row))
        elif found:
            break
        marks = [cell for cell in row.filled if is_mark(cell) and not is_date(cell)]
        if len(marks) > len(row.filled) / 2 and len(marks) > 1:
            break  # the results have begun
    if found:  # the last of a run: a title can look like a header too
        return max(reversed(found), key=lambda pair: sum(map(bool, map(role_of, pair[1].filled))))
    return _by_content(table), None


def _by_headings(header: Row, below: list[Row]) -> Layout | None:
    if len(header.filled) < min(2, len(header.cells)):
        return None
    if len(set(header.filled)) < len(header.filled) and all(map(is_mark, header.filled)):
        return None
    dated = [index for index, cell in enumerate(header.cells) if is_date(cell)]
    if any(is_date(row.cells[index]) for index in dated for row in below):
        return None  # a round, though a name or a note in it reads like a heading
    names: list[Role | None] = []
    marks: list[Role | None] = []
    seats = places = 0
    for index, heading in enumerate(header.cells):
        if heading and _holds_names(below, index):
            names.append(role_of(heading))
            seats += is_seat(heading)
            places += bool(place_in_heading(heading))
        elif heading:
            marks.append(role_of(heading))
    ends = Role.LOSER in names or Role.WINNER in names
    listed = Role.PLAYERS in names or Role.PLAYER in names or seats > 1
    if listed and ends:
        return Layout.NAMED
    if places > 1 or (places and ends) or seats > 1:
        return Layout.ORDER
    if listed and (_RESULTS.intersection(marks) or Role.RESULT in names):
        lists = any("," in cell for row in below for cell in row.cells)
        return Layout.NAMED if lists and Role.PLAYERS in names else Layout.SEATS
    if _is_title(header, below):
        return None
    if ends and marks.count(None) >= 2:
        return Layout.GRID
    if ends or (Role.ORDER in names and _lists_an_order(below)):
        return Layout.NAMED
    return None


def _is_title(row: Row, below: list[Row]) -> bool:
    """Too short to be the header, though it may hold its words, as "Game, Shithead" does."""
    return len(row.filled) < min((len(each.filled) for each in below[-3:]), default=0)


def _holds_names(rows: list[Row], index: int) -> bool:
    cells = [cell for row in rows for cell in row.cells[index : index + 1] if cell.strip("-–")]
    return bool(cells) and sum(map(is_name, cells)) > len(cells) / 2


def _lists_an_order(rows: list[Row]) -> bool:
    return (
        sum(any("," in cell or ">" in cell for cell in row.cells) for row in rows) > len(rows) / 2
    )


def _by_content(table: Table) -> Layout | None:
    """In a finishing order the same names move from column to column, and none comes twice."""
    rows = [row for row in table.sample if len(row.filled) > 1 or _is_lone_mark(row)]
    homes: defaultdict[str, set[int]] = defaultdict(set)
    for row in rows:
        for index, cell in enumerate(row.cells):
            if is_name(cell):
                homes[cell.casefold()].add(index)
    moving = orders = dated = marked = 0
    for row in rows:
        names = [cell.casefold() for cell in row.cells if is_name(cell)]
        marks = [cell for cell in row.filled if is_mark(cell) and not is_date(cell)]
        marked += len(marks) > len(names) or (len(marks) > 1 and fits(marks))
        if len(set(names)) == len(names) >= 2:
            orders += 1
            moving += sum(len(homes[name]) > 1 for name in names) >= 2
            dated += any(map(is_date, row.filled))
    if not rows or orders < len(rows) * 0.6 or marked >= len(rows) / 2:
        return Layout.GRID
    first = [cell for cell in rows[0].cells if is_name(cell) and role_of(cell) is None]
    strangers = len(first) >= 2 and all(len(homes[cell.casefold()]) == 1 for cell in first)
    if strangers and moving and not any(map(is_date, rows[0].filled)):
        return None  # it may be players' names above words that we do not know as marks
    return Layout.ORDER if max(moving, dated) >= len(rows) / 2 else None


def _is_lone_mark(row: Row) -> bool:
    return is_mark(row.filled[0]) and not is_date(row.filled[0])


def header_by_headings(table: Table) -> Row | None:
    """The first row with a heading that we know, above anything like a round."""
    for index, row in enumerate(table.rows[:HEADER_ROWS]):
        if any(map(is_date, row.filled)):
            if len(row.filled) > 2:
                return None
            continue
        known = [role_of(cell) or place_in_heading(cell) or is_seat(cell) for cell in row.filled]
        title = len(known) < 2 or _is_title(row, table.rows[index + 1 : index + 60])
        if not title and sum(map(bool, known)) >= len(known) / 2:
            return row
    return None


def header_of_grid(table: Table) -> Row | None:
    """The row with the most names above columns of marks, unless two rows tie."""
    marked = {
        i for row in table.sample for i, cell in enumerate(row.cells) if cell and is_mark(cell)
    }
    marked = marked or set(range(table.width))
    best: list[Row] = []
    most = (0, 0)
    for row in table.rows[:HEADER_ROWS]:
        cells = [row.cells[index] for index in marked]
        titled = any(role_of(cell) in (Role.DATE, Role.ROUND) for cell in row.filled)
        if best and len(best[0].filled) >= len(row.filled) - 1 and _is_round(cells):
            break
        names = {cell for cell in cells if is_name(cell) and role_of(cell) is None}
        score = (len(names) + titled, int(titled))
        if len(row.filled) < 2 or not any(score):
            continue
        if score > most:
            best, most = [row], score
        elif score == most and row.cells != best[0].cells:
            best.append(row)
    return best[0] if len(best) == 1 else None


def _is_round(cells: list[str]) -> bool:
    marks = [cell for cell in cells if cell and not is_date(cell)]
    return len(marks) > 1 and (all(map(is_mark, marks)) or fits(marks))
