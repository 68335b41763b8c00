"""A row for each round, with its players' names in finishing order."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from games.names import tidy
from games.sheets.layouts.frame import (
    Frame,
    Guess,
    Line,
    is_date,
    is_name,
    looks_like_name,
    share,
    unused,
)
from games.sheets.reading import Refused, quote
from games.sheets.spelled_dates import is_weekday
from games.sheets.table import Column, Row
from games.sheets.words import (
    LOSING_FIRST,
    MARKS,
    Mark,
    Role,
    is_label,
    is_mark,
    is_seat,
    place_in_heading,
    role_of,
)
from games.standings import BadOutcome, Outcome

_FIRST = {
    "winner": "The winner, and the loser is last",
    "loser": "The loser, and the winner is last",
}
_TEXTS = {"player": "A player", "note": "A note"}
_MOST_ASKED = 40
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
    used = [column.index for column in columns]
    rows = [tuple([_or_blank(line.row.cells[index]) for index in used]) for line in lines]
    notes = _notes(frame, lines, rows, backwards)
    known: dict[tuple[str, ...], Outcome[str]] = {}

    def outcome_at(index: int) -> Outcome[str] | str:
        cells = rows[index]
        if cells not in known:
            names = [cell for cell in cells if cell and cell not in notes]
            if len(names) < 2 and (not names or len(lines[index].row.filled) == 1):
                return f"It is a title or a note: {quote(lines[index].row.filled[0])}."
            if ranked and not cells[0]:
                raise BadOutcome("Its first place is empty.")
            order = names[::-1] if backwards else names
            known[cells] = Outcome.from_order(map(frame.reading.player, order))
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
    if share(column, lambda cell: cell.casefold() in elsewhere) >= 0.3:
        return Guess(Role.PLACE)
    if share(column, _may_be_name) < 0.5 or share(column, is_weekday) == 1 < len(column.values):
        return unused(column)
    if share(column, is_label) > 0.9 and len(column.values) > 2:
        return Guess(Role.IGNORE, "It numbers the rounds.")
    if column.heading and all(_rank(other) for other in others if share(other, is_name) > 0.5):
        return unused(column)
    rows = [row for row in body if row.cells[column.index]]
    if all(len(row.filled) == 1 for row in rows):
        return unused(column)  # titles
    before = [row.cells[max(0, column.index - 1)] for row in rows]
    if not all(before) and any(share(c, is_name) for c in others if c.index < column.index):
        return unused(column)  # set apart from the names by an empty cell
    if len(body) <= 3 and share(column, looks_like_name) == 1:
        return Guess(Role.PLACE)
    example = quote(column.values.most_common(1)[0][0])
    return Guess(None, f"holds {example}, which is in no other column. Are these players?")


def _may_be_name(cell: str) -> bool:
    return is_name(cell) and len(cell.split()) <= 3 and len(cell) <= 30 and cell[-1] not in ":!?"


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


def _notes(
    frame: Frame, lines: Sequence[Line], rows: Sequence[tuple[str, ...]], backwards: bool
) -> set[str]:
    """A remark straight after the last name would be read as the loser, so each is weighed."""
    inner: set[str] = set()  # followed by more, so surely names
    closing: Counter[str] = Counter()
    homes: defaultdict[str, set[int]] = defaultdict(set)
    first_row: dict[str, Row] = {}
    for cells, line in dict(zip(rows[::-1], lines[::-1], strict=True)).items():
        cells = cells[::-1] if backwards else cells
        filled = [index for index, cell in enumerate(cells) if cell]
        for index in filled if len(filled) > 1 else ():
            cell = cells[index]
            first_row[cell] = line.row
            if index > filled[0] and not all(cells[filled[0] : index]):
                continue
            homes[cell].add(index)
            if index < filled[-1] and cells[index + 1] and _may_be_name(cell):
                inner.add(cell.casefold())
            else:
                closing[cell] += 1
    lower_case = sum(text.islower() for text in first_row) > len(first_row) / 2
    notes, asked = set(), 0
    for text, row in first_row.items():
        if text.casefold() in inner:
            continue
        guess: str | None = None
        if text not in closing:
            guess = None if looks_like_name(text) and frame.header else "note"
        elif not _may_be_name(text):
            # A long or odd name, such as 007, is known by leading a row or by moving about.
            guess = None if 0 in homes[text] or len(homes[text]) > 1 or is_mark(text) else "note"
        elif looks_like_name(text.title() if lower_case else text):
            guess = "player"
        if asked < _MOST_ASKED or guess is None:
            asked += 1
            question = f"{frame.where(row)}: is {quote(text)} a player or a note?"
            guess = frame.reading.choose(f"text:{tidy(text)}", question, _TEXTS, guess)
        if guess == "note":
            notes.add(text)
            frame.reading.leave_out(f"{frame.where(row)}, {quote(text)}", "It is a note.")
        if asked > 2 * _MOST_ASKED:
            raise Refused("Notes and names cannot be told apart. Move the notes one column right.")
    return notes
