"""How a sheet is read: a role for each column. A guess only proposes one; a person may overrule."""

from collections.abc import Iterable
from enum import StrEnum

from games.transfer.sheets.reading import Excerpt, Reading, Refused, Unanswered, quote_all
from games.transfer.sheets.table import Column, Row, TextTable, spread
from games.transfer.sheets.words import LISTS, Role, is_day
from games.words import gettext, gettext_noop, pgettext

Roles = dict[Column, Role]

ROLES = set(Role) - {Role.TOTAL}  # those that a person may pick
_SHOWN_ROWS = 4


class Layout(StrEnum):
    GRID = gettext_noop("A column for each player")
    NAMED = gettext_noop("Columns that name the players and the loser or winner")
    ORDER = gettext_noop("Names in finishing order")
    SEATS = gettext_noop("A row for each player in each round")


_MISFITS = {
    Layout.GRID: gettext_noop(
        "%(which)s needs another role in this layout: a column for each player."
    ),
    Layout.NAMED: gettext_noop(
        "%(which)s needs another role in this layout: columns that name the players "
        "and the loser or winner."
    ),
    Layout.ORDER: gettext_noop(
        "%(which)s needs another role in this layout: names in finishing order."
    ),
    Layout.SEATS: gettext_noop(
        "%(which)s needs another role in this layout: a row for each player in each round."
    ),
}


def _role_options(of_names: bool) -> dict[str, str]:
    labels = {
        Role.PLAYER: pgettext("a column holds", "A player"),
        Role.PLAYERS: pgettext("a column holds", "Who played"),
        Role.LOSER: pgettext("a column holds", "Loser"),
        Role.WINNER: pgettext("a column holds", "Winner"),
        Role.PLACE: pgettext("a column holds", "Place"),
        Role.ORDER: pgettext("a column holds", "Whole order"),
        Role.SCORE: pgettext("a column holds", "Score"),
        Role.RESULT: pgettext("a column holds", "Lost or won"),
        Role.ROUND: pgettext("a column holds", "Round's number"),
        Role.DATE: pgettext("a column holds", "Date"),
        Role.DAY: pgettext("a column holds", "Day"),
        Role.MONTH: pgettext("a column holds", "Month"),
        Role.YEAR: pgettext("a column holds", "Year"),
        Role.GAME: pgettext("a column holds", "Game's name"),
        Role.IGNORE: pgettext("a column holds", "Leave out"),
    }
    if of_names:
        labels[Role.PLAYER] = pgettext("a column holds", "Row's player")
        labels[Role.PLACE] = pgettext("a column holds", "Next to finish")
    return {role.value: label for role, label in labels.items()}


class ColumnMap:
    """A table's columns, and once it is settled, the role of each that is used."""

    def __init__(
        self, table: TextTable, headers: list[Row], body: list[Row], reading: Reading
    ) -> None:
        self.table, self.headers, self.body, self.reading = table, headers, body, reading
        rounds = [row for row in body if not row.is_date_line] or body
        columns = (Column(at, headers, rounds, table.turned) for at in range(table.width))
        self.columns = [column for column in columns if column.heading or column.values]
        if Role.MONTH not in {column.word for column in self.columns}:
            for column in self.columns:  # Day, Tag and Dag are names too
                if column.word is Role.DAY and not (column.share(is_day) or column.counts_up):
                    column.word = None
        self.sample = spread(rounds, 200)
        self.picked: Roles = {}  # by the person, for this sheet or an earlier one like it
        self.roles: Roles = {}
        self.summary: set[Column] = set()  # a league table beside the rounds
        self.labels: list[str] = []  # of the rows that hold totals

    def where(self, row: Row) -> str:
        return self.table.row_name(row.number)

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if self.roles.get(column) in roles]

    def stated(self, column: Column) -> Role | None:
        """The role that the person or the heading gives it."""
        return self.picked.get(column) or (Role.PLACE if column.place else column.word)

    @property
    def layout(self) -> Layout:
        if players := self.having(Role.PLAYER):
            return Layout.GRID if len(players) > 1 else Layout.SEATS
        return Layout.ORDER if self.having(Role.PLACE, Role.ORDER) else Layout.NAMED

    def settle(self, guesses: Roles) -> None:
        """Give each column the role that the person picked, or else the guess."""
        reading, grid = self.reading, [*guesses.values()].count(Role.PLAYER) > 1
        for column in self.columns:
            options = _role_options(column.of_names and not grid)
            guess = guesses.get(column, Role.IGNORE)
            role = reading.choose(column.key, str(column), options, guess)
            if role and role != Role.IGNORE:
                self.roles[column] = Role(role)
        keys = [reading.scoped(column.key) for column in self.columns]
        rows = [[row.cells[c.index] for c in self.columns] for row in self.body[:_SHOWN_ROWS]]
        headings = [column.heading for column in self.columns]
        reading.excerpts.append(Excerpt(reading.scope, keys, headings, rows))
        reading.stop_if_asked()
        if self.having(Role.PLAYERS) and self.layout is not Layout.GRID:  # Player, Opponent, W/L
            for column in self.having(*LISTS, Role.RESULT):
                self.roles[column] = Role.PLAYERS if self.roles[column] in LISTS else Role.WINNER

    def refuse(self, *roles: Role) -> None:
        """A role that the layout has no use for must not be passed over."""
        for column in self.having(*roles):
            raise Refused(gettext(_MISFITS[self.layout]) % {"which": column})

    def doubt(self, need: str, columns: Iterable[Column]) -> None:
        """Ask for the roles of these columns, unless the person has picked them all."""
        if unsure := [column for column in columns if column not in self.picked]:
            for column in unsure:
                self.reading.reopen(column.key, _question_about(column))
            self.reading.need = " ".join([need, gettext("Pick what each marked column holds.")])
            raise Unanswered


def examples(column: Column) -> str:
    return quote_all([*column.common][:3])


def _question_about(column: Column) -> str:
    if column.values:
        return gettext("%(column)s has cells like %(cells)s. What is it?") % {
            "column": column,
            "cells": examples(column),
        }
    return gettext("%(column)s is empty. What is it?") % {"column": column}
