"""From one table to its rounds: find the header, guess the roles, read by them, and check."""

from games.transfer.sheets import limits
from games.transfer.sheets.layouts import shape
from games.transfer.sheets.layouts.check import check_columns, checked_rounds
from games.transfer.sheets.layouts.column_map import ColumnMap, Layout
from games.transfer.sheets.layouts.grid import read_grid
from games.transfer.sheets.layouts.guess import guess_roles
from games.transfer.sheets.layouts.named import read_named
from games.transfer.sheets.layouts.remembered import follow_columns, recall, remember
from games.transfer.sheets.layouts.seats import read_seats
from games.transfer.sheets.own_csv import read_own
from games.transfer.sheets.reading import Reading, Refused
from games.transfer.sheets.table import TextTable
from games.transfer.sheets.wording import translated
from games.words import figure, gettext, gettext_noop

_DIRECTIONS = {"down": gettext_noop("Down the sheet"), "across": gettext_noop("Across the sheet")}
_READERS = {Layout.GRID: read_grid, Layout.SEATS: read_seats}


def read_table(table: TextTable, reading: Reading) -> None:
    if read_own(((row.number, row.cells) for row in table.rows), reading):
        return
    table = shape.untangled(table, reading)
    if not table.rows:
        raise Refused(gettext("The sheet is empty."))
    headings = recall(table, reading)
    guess = "across" if shape.is_turned(table) else "down"
    if (
        reading.require("direction", gettext("Rounds run"), translated(_DIRECTIONS), guess)
        == "across"
    ):
        reading.say(gettext("The rounds run across the sheet."))
        table = table.turn()
    if table.width > limits.MAX_COLUMNS:
        raise Refused(
            gettext("The sheet has %(count)s columns; the limit is %(limit)s.")
            % {"count": figure(table.width), "limit": limits.MAX_COLUMNS}
        )
    sheet = ColumnMap(table, *shape.headers_and_body(table, reading), reading)
    follow_columns(sheet, headings)
    sheet.settle(guess_roles(sheet))
    check_columns(sheet)
    reading.say(gettext(sheet.layout.value) + ".")
    for _, day, outcome in checked_rounds(sheet, _READERS.get(sheet.layout, read_named)(sheet)):
        reading.add(day, outcome)
    remember(sheet)
