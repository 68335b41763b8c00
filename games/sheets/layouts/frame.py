"""What every layout shares: columns' roles, dates, totals rows and other games."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from games.names import BadName
from games.sheets import limits
from games.sheets.dates import read_dates
from games.sheets.game import choose_games
from games.sheets.reading import Reading, Refused, quote
from games.sheets.spelled_dates import is_weekday, spell
from games.sheets.table import Column, Row, Table, columns_of
from games.sheets.words import Role, is_label, is_mark, number, plain, role_of
from games.standings import BadOutcome, Outcome

TOTALS = "It holds totals."
_COMMON = {Role.DATE: "The date", Role.GAME: "The game's name", Role.IGNORE: "Leave it out"}
_DATE_PARTS = {Role.DAY: "The day", Role.MONTH: "The month", Role.YEAR: "The year"}
_BLANK_DATES = {"above": "The date above it", "undated": "No date"}
_DITTO = {'"', "''", "〃", "”", "“", "„", "ditto", "same", "^"}
_TALLIES = {"lost", "won", "played", "rounds", "score", "points", "rank", "place", "draws"}
_TOTAL_LABEL = re.compile(r"(?:\w+ )?(?:totals?|subtotal|sum|summe|gesamt)(?: \w+){0,3}")


class Guess(NamedTuple):
    """What a column holds. With no role, `reason` is the question to ask."""

    role: Role | None
    reason: str = "It is not needed."


class Line(NamedTuple):
    """A row that should hold a result."""

    row: Row
    when: str


class Frame:
    """A table with its header found."""

    def __init__(
        self, table: Table, header: Row | None, body: Sequence[Row], reading: Reading
    ) -> None:
        self.table, self.header, self.body, self.reading = table, header, body, reading
        self.columns = columns_of(table, header, body)
        self.roles: dict[int, Role] = {}
        self.labels: list[str] = []  # of the rows that hold totals

    def where(self, row: Row) -> str:
        return self.table.row_name(row.number)

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if self.roles.get(column.index) in roles]

    def common_guesses(self) -> dict[int, Guess]:
        """The columns that give the date or the game."""
        guesses = {}
        titled = {role_of(column.heading): column for column in reversed(self.columns)}
        dates = [column for column in self.columns if _holds_dates(column)]
        if sum(share(column, _is_number) > 0.5 for column in dates if column.heading) > 1:
            dates = [column for column in dates if share(column, _is_number) <= 0.5]  # scores
        dates.sort(key=lambda c: (role_of(c.heading) is not Role.DATE, -c.values.total()))
        day = titled.get(Role.DAY) or titled.get(Role.DATE)
        if dates:
            guesses = {c.index: Guess(Role.IGNORE, "It is a second date.") for c in dates[1:]}
            guesses[dates[0].index] = Guess(Role.DATE)
        elif day and Role.MONTH in titled and share(day, _is_number) > 0.5:
            guesses = {day.index: Guess(Role.DAY), titled[Role.MONTH].index: Guess(Role.MONTH)}
        elif Role.DATE in titled and share(titled[Role.DATE], is_mark) < 0.5:
            guesses[titled[Role.DATE].index] = Guess(Role.DATE)
        if guesses and Role.YEAR in titled:
            guesses.setdefault(titled[Role.YEAR].index, Guess(Role.YEAR))
        game = titled.get(Role.GAME)
        if game and share(game, lambda cell: not is_mark(cell) and not is_label(cell)) > 0.5:
            guesses.setdefault(game.index, Guess(Role.GAME))
        return guesses

    def assign(self, guesses: Mapping[int, Guess], offered: Mapping[Role, str]) -> None:
        """Give each column its role: the one that the person chose, or else the guess."""
        for column in self.columns:
            guess = guesses.get(column.index, Guess(Role.IGNORE))
            roles = {**offered, **_COMMON}
            if guess.role in _DATE_PARTS:
                roles |= _DATE_PARTS
            options = {role.value: label for role, label in roles.items()}
            text = str(column) if guess.role else f"{column} {guess.reason}"
            answer = self.reading.choose(column.key, text, options, guess.role)
            if answer == Role.IGNORE:
                reason = guess.reason if guess.role is Role.IGNORE else "You left it out."
                self.reading.leave_out(str(column), reason)
            elif answer:
                self.roles[column.index] = Role(answer)
        self.reading.stop_if_asked()

    def lines(self, results: Collection[Column], names: bool = False) -> list[Line]:
        """The rows with something in these columns. Say if they hold `names`, not marks."""
        used = sorted(column.index for column in results)
        totals = {} if self.reading.own_export else self._total_labels(used, names)
        date_of = self._date_reader()
        headings = self.header and [plain(self.header.cells[index]) for index in used]
        lines, section, sections = [], "", {}
        for row in self.body:
            cells = row.cells
            filled = [cells[index] for index in used if cells[index]]
            if totals and (label := self._total_label(row, totals, used)):
                self.labels.append(label)
                self.reading.leave_out(self.where(row), TOTALS)
            elif len(filled) < 2 and len(row.filled) == 1 and is_date(row.filled[0]):
                section = row.filled[0]
            elif not filled:
                section = date_of(cells) if is_date(date_of(cells)) else section
                self.reading.leave_out(self.where(row), "It holds no result.")
            elif (
                names
                and headings
                and all(
                    plain(cells[index]) == word for index, word in zip(used, headings, strict=True)
                )
            ):
                self.reading.leave_out(self.where(row), "It repeats the header.")
            else:
                if section:
                    sections[row.number], section = section, ""
                lines.append(Line(row, date_of(cells)))
        return self._of_our_game(self._with_dates_filled(lines, sections))

    def days(self, lines: Sequence[Line]) -> dict[int, date | None]:
        if len(lines) > limits.MAX_ROUNDS:
            raise Refused(limits.TOO_MANY_ROUNDS)
        texts = [line.when for line in lines]
        if not any(texts):
            self.reading.say("There are no dates, so the rounds stay undated, in order.")
        return read_dates(texts, lambda index: self.where(lines[index].row), self.reading)

    def add_rounds(
        self,
        lines: Sequence[Line],
        days: Mapping[int, date | None],
        outcome_at: Callable[[int], Outcome[str] | str],
    ) -> None:
        """`outcome_at` gives a line's round, or the reason why it is not meant as one."""
        self.reading.stop_if_asked()
        for index, day in days.items():
            try:
                outcome = outcome_at(index)
            except (BadOutcome, BadName) as error:
                self.reading.fault(self.where(lines[index].row), error)
                continue
            if isinstance(outcome, str):
                self.reading.leave_out(self.where(lines[index].row), outcome)
            else:
                self.reading.add(day, outcome)

    def remarks(self) -> Iterator[str]:
        """What the sheet says about itself: its name, titles, legends and the labels of totals."""
        yield self.table.name
        for row in self.table.rows:
            if row.number >= (self.header or self.body[0]).number:
                break
            yield " ".join(row.filled)
        yield from self.labels
        for column in self.columns:
            yield from (text for text in column.values if re.search(r"\b[1xX] ?[=:]", text))
            if column.index not in self.roles:
                yield column.heading

    def _total_labels(self, used: list[int], names: bool) -> dict[int, set[str]]:
        """The cells that mark a row of totals. A note to the right of a round never does."""
        dates = {column.index for column in self.having(Role.DATE)}
        found = {}
        for column in self.columns:
            labels = {text for text in column.values if _is_total(text)}
            if not names and column.index not in used:
                labels |= {text for text in column.values if plain(text) in _TALLIES}
            if names and column.index in used and column.values.total() > len(self.body) / 2:
                elsewhere = [c for c in self.columns if c.index in used and c is not column]
                labels = {text for text in labels if not any(text in c.values for c in elsewhere)}
            if labels and (column.index <= used[-1] or column.index in dates):
                found[column.index] = labels
        return found

    @staticmethod
    def _total_label(row: Row, totals: dict[int, set[str]], used: list[int]) -> str | None:
        for index, labels in totals.items():
            if row.cells[index] in labels:
                others = (row.cells[other] for other in used if other != index)
                if index not in used or all(is_mark(cell) for cell in others):
                    return row.cells[index]
        return None

    def _date_reader(self) -> Callable[[Sequence[str]], str]:
        at = {role: index for index, role in reversed(self.roles.items())}

        def date_of(cells: Sequence[str]) -> str:
            text = cells[at[Role.DATE]] if Role.DATE in at else ""
            if Role.DAY in at and Role.MONTH in at and cells[at[Role.DAY]]:
                text = f"{cells[at[Role.DAY]]}.{cells[at[Role.MONTH]]}."
            if Role.YEAR in at and (spelled := spell(text)) and spelled.year is None:
                year = cells[at[Role.YEAR]]
                if spelled.settled and year:
                    return f"{year}-{spelled.second}-{spelled.first}"
                return f"{text} {year}".strip()
            return text

        return date_of

    def _with_dates_filled(self, lines: list[Line], sections: dict[int, str]) -> list[Line]:
        """Many sheets give the date once for an evening, on its first row or on a row above."""
        above = ""
        if sections and self.header:
            titles = [row.filled for row in self.table.rows[:40] if row.number < self.header.number]
            above = next((cells[0] for cells in titles[::-1] if is_date(" ".join(cells))), "")
        fill = not self.having(Role.DATE, Role.DAY) or self._blank_means_above(lines, sections)
        filled, in_section = [], bool(above)
        for line in lines:
            if line.row.number in sections:
                above, in_section = sections[line.row.number], True
            if line.when and line.when.lower() not in _DITTO:
                above, in_section = line.when, False
            elif line.when or fill or in_section:
                line = Line(line.row, above)
            filled.append(line)
        return filled

    def _blank_means_above(self, lines: list[Line], sections: dict[int, str]) -> bool:
        first = next((index for index, line in enumerate(lines) if line.when), len(lines))
        blanks = [line for line in lines[first:] if not line.when]
        if not blanks:
            return False
        days = [spell(line.when) for line in lines[first:]]
        repeats = sum(a is not None and a == b for a, b in pairwise(days))
        dated = len(days) - len(blanks)
        guess = None
        if self.reading.own_export or repeats > dated / 4:
            guess = "undated"
        elif sections or len(blanks) >= dated / 3:
            guess = "above"
        text = f"{self.where(blanks[0].row)} has no date. What does a blank date mean?"
        answer = self.reading.choose("blank-dates", text, _BLANK_DATES, guess)
        if answer:
            self.reading.say(f"A round with a blank date has {_BLANK_DATES[answer].lower()}.")
        return answer == "above"

    def _of_our_game(self, lines: list[Line]) -> list[Line]:
        if not (columns := self.having(Role.GAME)) or not lines:
            return lines
        games, above = [], ""
        for line in lines:
            above = line.row.cells[columns[0].index] or above
            games.append(above)
        kept = choose_games(games, self.reading)
        return [line for line, game in zip(lines, games, strict=True) if game in kept]


def share(column: Column, test: Callable[[str], object]) -> float:
    """How much of the column passes the test, judged by its commonest texts."""
    common = column.values.most_common(300)
    return sum(count for text, count in common if test(text)) / (sum(dict(common).values()) or 1)


def is_date(cell: str) -> bool:
    return spell(cell) is not None


def is_name(cell: str) -> bool:
    return not is_mark(cell) and not is_date(cell)


def looks_like_name(cell: str) -> bool:
    """One or two capitalised words."""
    words = cell.split()
    capitals = not any(word[0].islower() for word in words)
    return is_name(cell) and len(words) <= 2 and capitals and not set(cell) & set("!?:()")


def unused(column: Column) -> Guess:
    if not column.values:
        return Guess(Role.IGNORE, "It is empty.")
    role = role_of(column.heading)
    if role is Role.TOTAL:
        return Guess(Role.IGNORE, TOTALS)
    if role in (Role.ROUND, Role.SESSION, Role.GAME):
        return Guess(Role.IGNORE, "It numbers the rounds or the sessions.")
    if share(column, is_weekday) > 0.9 and len(column.values) > 2:
        return Guess(Role.IGNORE, "It holds days of the week.")
    return Guess(Role.IGNORE, f"It holds no results: {quote(next(iter(column.values)))}.")


def _holds_dates(column: Column) -> bool:
    role = role_of(column.heading)
    if role in (Role.SCORE, Role.TOTAL) or (role is Role.ROUND and share(column, _is_number)):
        return False
    dates = share(column, is_date)
    neutral = share(column, lambda cell: cell.lower() in _DITTO or _is_total(cell))
    return dates > 0 and dates >= (1 - neutral) / 2


def _is_number(cell: str) -> bool:
    return number(cell) is not None


def _is_total(cell: str) -> bool:
    if cell.isdigit() or len(cell) > 40:
        return False
    return role_of(cell) is Role.TOTAL or bool(_TOTAL_LABEL.fullmatch(plain(cell)))
