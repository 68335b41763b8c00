"""From one table to its rounds."""

from games.sheets import limits
from games.sheets.layouts import detect
from games.sheets.layouts.detect import Layout
from games.sheets.layouts.frame import Frame, is_name
from games.sheets.layouts.grid import read_grid
from games.sheets.layouts.named import read_named
from games.sheets.layouts.order import first_round, read_order
from games.sheets.layouts.seats import ONLY_TOTALS, read_seats
from games.sheets.reading import Reading, Refused, quote, quote_all
from games.sheets.table import Row, Table
from games.sheets.words import Role, role_of

_LAYOUTS = {
    Layout.GRID.value: "A column for each player",
    Layout.NAMED.value: "Columns that name the players and the loser or winner",
    Layout.ORDER.value: "Names in finishing order",
    Layout.SEATS.value: "A row for each player in each round",
}
_DIRECTIONS = {"down": "Down the sheet", "across": "Across the sheet"}
_NO_HEADER = "none"
_OFFERED_HEADERS = 12


def read_table(table: Table, reading: Reading) -> None:
    if not table.rows:
        raise Refused("The sheet is empty.")
    if detect.is_own_export(table):
        reading.own_export = True
        reading.say("A group's rounds, as Palace exports them.")
        read_grid(table, table.rows[0], table.rows[1:], reading)
        return
    table = _with_orders_spread(table)
    _refuse_totals(table)
    guess = "across" if detect.is_turned(table) else "down"
    if reading.require("direction", "Rounds run", _DIRECTIONS, guess) == "across":
        reading.say("The rounds run across the sheet.")
        table = table.turn()
    if table.width > limits.MAX_COLUMNS:
        raise Refused(f"The sheet has {table.width:,} columns; the limit is {limits.MAX_COLUMNS}.")
    likely, header = detect.detect(table)
    text = "Layout" if likely else "The layout of the sheet is not plain. Which is it?"
    if not likely and len(table.rows) == 1:
        text = "The sheet has one row and no rounds below it. If it is a round, in which layout?"
    layout = Layout(reading.require("layout", text, _LAYOUTS, likely))
    reading.say(f"{_LAYOUTS[layout]}.")
    if layout is not Layout.SEATS and len(table.rows) > 2 * limits.MAX_ROUNDS:
        raise Refused(limits.TOO_MANY_ROUNDS)
    header = _header(table, layout, header, reading)
    start = table.rows.index(header) + 1 if header else 0
    if header is None and layout is Layout.ORDER:
        start = first_round(table.rows)
    for row in table.rows[: start - bool(header)]:
        shown = quote(" ".join(row.filled))
        reading.leave_out(table.row_name(row.number), f"It is above the rounds: {shown}.")
    body = table.rows[start:]
    if not body:
        raise Refused("The sheet has a header but no rounds below it.")
    if layout is Layout.GRID and header:
        read_grid(table, header, body, reading)
    else:
        readers = {Layout.NAMED: read_named, Layout.ORDER: read_order, Layout.SEATS: read_seats}
        readers[layout](Frame(table, header, body, reading))


def _header(table: Table, layout: Layout, header: Row | None, reading: Reading) -> Row | None:
    find = detect.header_of_grid if layout is Layout.GRID else detect.header_by_headings
    header = header or find(table)
    offered = table.rows[: max(_OFFERED_HEADERS, table.rows.index(header) + 1 if header else 0)]
    rows = {str(row.number): row for row in offered}
    options = {
        n: f"{table.row_name(int(n))}: {quote_all(row.filled, 3)}" for n, row in rows.items()
    }
    guess = str(header.number) if header else None
    if layout is not Layout.GRID:
        options[_NO_HEADER], guess = "There is none", guess or _NO_HEADER
    elif table.width < 2:
        raise Refused(
            "The file has only one column. A sheet needs to say who played each round and who "
            "lost it, in cells separated by commas, semicolons or tabs."
        )
    text = "Header" if guess else "No row is plainly the one with the players' names. Which is it?"
    return rows.get(reading.require("header", text, options, guess))


def _refuse_totals(table: Table) -> None:
    """A league table: each name once, under headings such as Games and Losses."""
    counts = {Role.TOTAL, Role.SCORE, Role.LOSER, Role.WINNER, Role.ROUND, Role.PLACE, Role.DRAW}
    for index, header in enumerate(table.rows[:10]):
        roles = [role_of(cell) for cell in header.filled]
        below = table.rows[index + 1 :]
        if Role.TOTAL not in roles or len(below) < 2 or len(below) > limits.MAX_COLUMNS:
            continue
        if sum(role not in counts for role in roles) <= 1 and Role.DATE not in roles:
            names = [tuple(filter(is_name, row.cells)) for row in below]
            if all(len(each) == 1 for each in names) and len(set(names)) == len(names):
                raise Refused(ONLY_TOTALS)


def _with_orders_spread(table: Table) -> Table:
    """ "Ann > Mo > Priya" in the last cell of rows with no header becomes a cell for each."""
    if not all(len(row.filled[-1].split(">")) > 1 for row in table.sample):
        return table
    lines: list[list[str]] = [[] for _ in range(table.rows[-1].number)]
    for row in table.rows:
        lines[row.number - 1] = [n.strip(" -") for cell in row.cells for n in cell.split(">")]
    return Table.of(table.name, lines)
