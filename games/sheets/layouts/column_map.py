"""How a sheet is read: a role for each column. A guess only proposes one; a person may overrule."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.sheets.reading import Excerpt, Reading, Refused
from games.sheets.table import Column, Row, Table, columns_of, spread
from games.sheets.words import Role


class Layout(StrEnum):
    GRID = "columns"
    NAMED = "loser"
    ORDER = "order"
    SEATS = "rows"


LAYOUTS = {
    Layout.GRID.value: "A column for each player",
    Layout.NAMED.value: "Columns that name the players and the loser or winner",
    Layout.ORDER.value: "Names in finishing order",
    Layout.SEATS.value: "A row for each player in each round",
}
_LABELS = {
    Role.PLAYER: "A player",
    Role.PLAYERS: "Who played",
    Role.LOSER: "Loser",
    Role.WINNER: "Winner",
    Role.PLACE: "Place",
    Role.ORDER: "Whole order",
    Role.SCORE: "Score",
    Role.RESULT: "Lost or won",
    Role.ROUND: "Round's number",
    Role.DATE: "Date",
    Role.DAY: "Day",
    Role.MONTH: "Month",
    Role.YEAR: "Year",
    Role.GAME: "Game's name",
    Role.IGNORE: "Leave out",
}
_LABELS_OF_NAMES = _LABELS | {Role.PLAYER: "Row's player", Role.PLACE: "Next to finish"}
_NO_USE_FOR = {
    Layout.GRID: (Role.PLAYERS, Role.PLACE, Role.ORDER, Role.SCORE, Role.RESULT),
    Layout.SEATS: (Role.PLAYERS, Role.ORDER),
}
_SHOWN_ROWS = 4


class Guess(NamedTuple):
    """With no role, `reason` is the question to ask. If the column is left out, it is why."""

    role: Role | None
    reason: str = ""
    matters: bool = False  # leaving it out could change the standings


COUNTER = Guess(Role.IGNORE, "It numbers the rounds or the sessions.")
WHOSE = Guess(None, "holds players' names. What are they?")
NAMES_ASIDE = Guess(Role.IGNORE, "It holds players' names.", matters=True)


class ColumnMap:
    """A table's columns, and once it is settled, the role of each."""

    def __init__(
        self, table: Table, headers: Sequence[Row], body: Sequence[Row], reading: Reading
    ) -> None:
        self.table, self.headers, self.body, self.reading = table, headers, body, reading
        self.columns = columns_of(table, headers, body)
        self.sample = spread(body, 200)
        self.roles: dict[int, Role] = {}
        self.summary: set[int] = set()  # the columns of a league table beside the rounds
        self.labels: list[str] = []  # of the rows that hold totals

    def where(self, row: Row) -> str:
        return self.table.row_name(row.number)

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if self.roles.get(column.index) in roles]

    @property
    def layout(self) -> Layout:
        if players := self.having(Role.PLAYER):
            return Layout.GRID if len(players) > 1 else Layout.SEATS
        return Layout.ORDER if self.having(Role.PLACE, Role.ORDER) else Layout.NAMED

    def settle(self, likely: Layout, guesses: Mapping[int, Guess]) -> None:
        """Give each column the role that the person chose, or else the guess."""
        reading = self.reading
        keys = []
        for column in self.columns:
            guess = guesses[column.index]
            labels = _LABELS_OF_NAMES if column.of_names and likely != Layout.GRID else _LABELS
            options = {role.value: label for role, label in labels.items()}
            text = str(column) if guess.role else f"{column} {guess.reason}"
            role = reading.choose(column.key, text, options, guess.role)
            keys.append(reading.scoped(column.key))
            if role == guess.role == Role.IGNORE:
                reading.leave_out(str(column), guess.reason, matters=guess.matters)
            elif role == Role.IGNORE:
                reading.leave_out(str(column), "You left it out.")
            elif role:
                self.roles[column.index] = Role(role)
        rows = [[row.cells[c.index] for c in self.columns] for row in self.body[:_SHOWN_ROWS]]
        headings = [column.heading for column in self.columns]
        reading.excerpts.append(Excerpt(reading.scope, keys, headings, rows))
        reading.stop_if_asked()
        for column in self.having(*_NO_USE_FOR.get(self.layout, (Role.RESULT,))):
            raise Refused(
                f"{column} cannot be “{_LABELS[self.roles[column.index]]}” in this layout: "
                f"{LAYOUTS[self.layout].lower()}. Give it another role, or leave it out."
            )
