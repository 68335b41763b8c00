"""A row for each round, with its players' names in finishing order."""

from collections import Counter
from collections.abc import Sequence

from games.sheets.layouts.frame import (
    Frame,
    Guess,
    is_date,
    is_name,
    looks_like_name,
    share,
    unused,
)
from games.sheets.layouts.order_notes import may_be_name, without_notes
from games.sheets.reading import Refused, quote
from games.sheets.spelled_dates import is_weekday
from games.sheets.table import Column, Row, spread
from games.sheets.words import (
    LOSING_FIRST,
    MARKS,
    Mark,
    Role,
    is_label,
    is_remark,
    is_seat,
    place_in_heading,
    role_of,
)
from games.standings import BadOutcome, Outcome

_FIRST = {
    "winner": "The winner, and the loser is last",
    "loser": "The loser, and the winner is last",
}
_LAST = 1000


def read_order(frame: Frame) -> None:
    guesses = frame.common_guesses()
    rest = [column for column in frame.columns if column.index not in guesses]
    guesses |= {column.index: _guess(column, rest, frame.body) for column in rest}
    frame.assign(guesses, {Role.PLACE: "A name in the finishing order"})
    columns = frame.having(Role.PLACE)
    if len(columns) < 2:
        raise Refused("No rounds were found: fewer than two columns hold players' names.")
    ranked = all(_rank(column) for column in columns)
    if ranked:
        columns.sort(key=_rank)
    lines = frame.lines(columns, names=True)
    days = frame.days(lines)
    backwards = not ranked and _first_is(frame, columns) == "loser"
    used = [column.index for column in (columns[::-1] if backwards else columns)]
    rows = [tuple([_or_blank(line.row.cells[index]) for index in used]) for line in lines]
    name_in = without_notes(frame, lines, rows)
    known: dict[tuple[str, ...], Outcome[str]] = {}

    def outcome_at(index: int) -> Outcome[str] | str:
        cells = rows[index]
        if cells not in known:
            names = [name for cell in cells if (name := name_in.get(cell, cell))]
            if len(names) < 2 and (not names or len(lines[index].row.filled) == 1):
                return f"It is a title or a note: {quote(lines[index].row.filled[0])}."
            if ranked and not cells[0]:
                raise BadOutcome("Its first place is empty.")
            known[cells] = Outcome.from_order(map(frame.reading.player, names))
        return known[cells]

    frame.add_rounds(lines, days, outcome_at)


def first_round(rows: Sequence[Row]) -> int:
    """With no header, titles are the leading rows that share no two names with the rest."""
    counts = Counter(cell.casefold() for row in rows[:200] for cell in row.cells if is_name(cell))
    for index, row in enumerate(rows[:20]):
        names = [cell.casefold() for cell in row.cells if is_name(cell)]
        dated = any(map(is_date, row.filled)) and len(names) != 1
        if dated or sum(counts[name] > 1 for name in names) >= min(2, max(1, len(names) - 1)):
            return index
    return 0


def _rank(column: Column) -> int:
    role = role_of(column.heading)
    by_role = 1 if role is Role.WINNER else _LAST if role is Role.LOSER else 0
    return by_role or place_in_heading(column.heading) or 0


def _or_blank(cell: str) -> str:
    return "" if MARKS.get(cell) is Mark.ABSENT else cell


def _guess(column: Column, columns: Sequence[Column], body: Sequence[Row]) -> Guess:
    if _rank(column) or is_seat(column.heading):
        return Guess(Role.PLACE)
    if role_of(column.heading) not in (None, Role.ORDER, Role.PLAYERS) or not column.values:
        return unused(column)
    others = [other for other in columns if other is not column]
    elsewhere = {text.casefold() for other in others for text in other.values if is_name(text)}
    rows = [row for row in body if row.cells[column.index]]
    if _continues_order(column, rows, elsewhere):
        return Guess(Role.PLACE)
    if share(column, lambda cell: may_be_name(cell) and not is_remark(cell)) < 0.5:
        return unused(column)
    # One "Mo" or "Sam" is a name, though it starts a day's name too.
    if share(column, is_weekday) == 1 and len(" ".join(column.values)) > 4:
        return unused(column)
    if share(column, is_label) > 0.9 and len(column.values) > 2:
        return Guess(Role.IGNORE, "It numbers the rounds.")
    if column.heading and all(_rank(other) for other in others if share(other, is_name) > 0.5):
        return unused(column)
    if all(len(row.filled) == 1 for row in rows):
        return unused(column)  # titles
    before = [row.cells[max(0, column.index - 1)] for row in rows]
    if not all(before) and any(share(c, is_name) for c in others if c.index < column.index):
        return unused(column)  # set apart from the names by an empty cell
    if len(body) <= 3 and share(column, looks_like_name) == 1:
        return Guess(Role.PLACE)
    example = quote(column.values.most_common(1)[0][0])
    return Guess(None, f"holds {example}, which is in no other column. Are these players?")


def _continues_order(column: Column, rows: Sequence[Row], names: set[str]) -> bool:
    """Names from other columns show it, even among notes: the largest table may be rare."""
    at = column.index
    named = [row.cells for row in spread(rows) if row.cells[at].casefold() in names]
    again = sum(cells[at] in cells[:at] for cells in named)
    if again > len(named) / 4 and not all(cells[at - 1] for cells in named):
        return False  # set apart, and naming one of the round's players: its host, perhaps
    return share(column, lambda cell: cell.casefold() in names) >= 0.3 or any(
        looks_like_name(cells[at])
        and not is_remark(cells[at])
        and cells[at] not in cells[:at]
        and cells[at - 1].casefold() in names
        for cells in (named if at else ())
    )


def _first_is(frame: Frame, columns: Sequence[Column]) -> str:
    """The winner, unless the sheet is mirrored or its header speaks only of seats."""
    ranks = [_rank(column) for column in columns]
    mirrored = any(date.index > columns[-1].index for date in frame.having(Role.DATE))
    guess: str | None = "winner"
    if ranks[0] == _LAST or ranks[-1] == 1:
        guess = "loser"
    elif ranks[0] != 1 and ranks[-1] != _LAST:
        seats = any(is_seat(c.heading) or role_of(c.heading) is Role.PLAYERS for c in columns)
        ragged_left = columns[0].values.total() < columns[-1].values.total() / 1.5
        titled = any(map(LOSING_FIRST.search, frame.remarks()))
        guess = None if mirrored or seats or ragged_left or titled else guess
    text = "The first name in a row is"
    if guess is None:
        text = "If the names are in finishing order, whose comes first in a row?"
    first = frame.reading.require("first", text, _FIRST, guess)
    frame.reading.say(f"The first name in a row is the {first}'s.")
    return first
