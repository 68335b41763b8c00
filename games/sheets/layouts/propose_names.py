"""In a sheet with names in its cells: headings give what roles they can, and names the rest."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.sheets.layouts.column_map import NAMES_ASIDE, WHOSE, ColumnMap, Guess, Layout
from games.sheets.layouts.named import OTHERS
from games.sheets.layouts.names import SEPARATOR, may_be_name, names_in
from games.sheets.layouts.propose_grid import counts_up
from games.sheets.reading import quote
from games.sheets.spelled_dates import is_weekday
from games.sheets.table import Column
from games.sheets.words import (
    ENDS,
    LISTS,
    RESULTS,
    Role,
    is_label,
    is_remark,
    looks_like_name,
    plain,
)

Guesses = dict[Column, Guess]
UNKNOWN_RESULT = Guess(None, "may hold the results. What is it?")


def cast(columns: Iterable[Column]) -> Counter[str]:
    """Each name, and in how many of the columns it stands."""
    return Counter(name for c in columns for name in set().union(*map(names_in, c.common)))


def in_names(columns: Sequence[Column], layout: Layout, sheet: ColumnMap) -> Guesses:
    if any(c.word is Role.PLAYERS and plain(c.heading) not in OTHERS for c in columns):
        columns = [c for c in columns if c.word is not Role.PLAYER]  # whoever filled a form in
    headed = _by_headings(columns, layout, sheet)
    guesses, roles = dict(headed), {guess.role for guess in headed.values()}
    known, everyone = set(cast(headed)), cast(c for c in columns if not c.of_marks)
    for column in columns:
        if column in headed or column.word not in (None, Role.RESULT, *LISTS):
            continue
        # With no list of players, a loser under a nickname may be one who never won.
        least = 0.2 if roles <= {*ENDS} else 0.5
        unmet = roles == {Role.WINNER} and column.heading and column.share(looks_like_name) > 0.5
        others = set(everyone - cast([column]))
        if layout is Layout.ORDER and (guess := _in_order(column, others, sheet)):
            guesses[column] = guess
        elif unmet or column.share(lambda cell: names_in(cell) & known) > least:
            guesses[column] = WHOSE if _could_matter(column, headed, sheet) else NAMES_ASIDE
    return guesses | _scores(columns, guesses, sheet)


def _by_headings(columns: Sequence[Column], layout: Layout, sheet: ColumnMap) -> Guesses:
    ends = [column.index for column in columns if column.word in ENDS]
    picked = any(sheet.reading.recall(c.key) in ENDS for c in columns if c.heading and not c.ranked)
    seat = Role.PLAYERS if layout is Layout.NAMED or picked else Role.PLACE
    roles: dict[Column, Role] = {}
    for before, column in zip([*columns[:1], *columns], columns, strict=False):
        # One heading can stand over several columns, with a name in each.
        under = not column.heading and roles.get(before) is Role.PLAYERS
        if column.word in ENDS:
            roles[column] = Role(column.word)
        elif column.place or (layout is Layout.ORDER and between(column, ends)):
            roles[column] = Role.PLACE
        elif not column.of_names:
            continue
        elif column.word is Role.ORDER or column.share(lambda cell: ">" in cell) > 0.5:
            roles[column] = Role.ORDER if layout is Layout.NAMED else Role.PLACE
        elif column.seat or (column.word in LISTS and layout is Layout.NAMED):
            roles[column] = seat
        elif under and before.share(SEPARATOR.search) < 0.2 and column.share(may_be_name) > 0.5:
            roles[column] = Role.PLAYERS
    return {column: Guess(role) for column, role in roles.items()}


def between(column: Column, ends: Sequence[int]) -> bool:
    """The names between Winner and Loser need no heading."""
    return (
        column.of_names
        and not column.heading
        and len(ends) == 2
        and ends[0] < column.index < ends[1]
    )


def _could_matter(column: Column, headed: Guesses, sheet: ColumnMap) -> bool:
    """Could these names be the players, or else the loser or the winner that no column gives?"""
    ends = [other.index for other, guess in headed.items() if guess.role in ENDS]
    same = sum(
        row.cells[column.index] == row.cells[at] != "" for row in sheet.sample for at in ends
    )
    one_name = column.share(lambda cell: len(names_in(cell)) == 1) > 0.5
    whole = len(ends) > 1 or any(each.role in (Role.PLACE, Role.ORDER) for each in headed.values())
    return len(ends) == len(headed) or (one_name and not whole and same <= len(sheet.sample) / 10)


def _in_order(column: Column, others: set[str], sheet: ColumnMap) -> Guess | None:
    """In a finishing order the same names move from column to column."""
    at, ranked = column.index, [other.index for other in sheet.columns if other.ranked]
    rows = [
        row.cells for row in sheet.sample if row.cells[at] and any(row.cells[:at] or row.cells[1:])
    ]
    named = [cells for cells in rows if names_in(cells[at]) <= others and not column.of_marks]
    after_names = any(other.of_names for other in sheet.columns if other.index < at)
    apart = after_names and not all(cells[at - 1] for cells in rows)
    if sum(cells[at] in cells[:at] for cells in named) > len(named) / 4 and (
        apart or column.heading
    ):
        return WHOSE if column.heading and not ranked else None  # the host, perhaps
    # The largest table may be rare, so that its last column is mostly notes.
    follows = any(names_in(c[at - 1]) & others and looks_like_name(c[at]) for c in named)
    if follows or column.share(lambda cell: names_in(cell) & others) >= 0.3:
        if not column.heading or column.word:
            return Guess(Role.PLACE)
        return Guess(Role.LOSER if at > ranked[-1] else Role.PLACE) if ranked else WHOSE
    hidden = [
        c for c in rows if (others & {*c[at].casefold().split()}).difference(*map(names_in, c))
    ]
    if len(hidden) > len(sheet.sample) / 2:
        return Guess(None, "holds players' names among other words. Clear those, or leave it out.")
    if column.share(is_label) > 0.9 and len(column.values) > 2:  # "Game 9", or "Ann 9" by "Bo 4"
        alike = sum(other.of_names and other.share(is_label) > 0.9 for other in sheet.columns)
        return Guess(Role.PLACE) if column.of_names and alike > 1 else None
    names = column.share(lambda cell: may_be_name(cell) and not is_remark(cell)) >= 0.5
    # One "Mo" or "Sam" is a name, though it starts a day's name too.
    days = column.share(is_weekday) == 1 and len(" ".join(column.values)) > 4
    if not (names and rows) or days or apart or (column.heading and ranked):
        return None
    plain_name = len(sheet.body) <= 3 and column.share(looks_like_name) == 1 and not column.heading
    text = f"holds {quote(rows[0][at])}, which is in no other column. Are these players?"
    return Guess(Role.PLACE if plain_name else None, text)


def _scores(columns: Sequence[Column], guesses: Guesses, sheet: ColumnMap) -> Guesses:
    """Where no heading says who lost, a figure for each name may, or one cell such as 11-7."""
    seats = [c for c in guesses if guesses[c].role in (Role.PLAYERS, Role.PLACE, None)]
    if not seats or any(column.ranked for column in columns):
        return {}
    rest = [c for c in columns if c not in guesses and not counts_up(c, sheet.sample, past=3)]
    figures = [c for c in rest if c.of_marks and c.word in (None, Role.TOTAL, *RESULTS)]
    joined = [c for c in rest if c.word in RESULTS and c.values and not (c.of_marks or c.of_names)]
    if scores := figures if len(figures) == len(seats) else joined[:1]:
        return dict.fromkeys(seats, Guess(Role.PLAYERS)) | dict.fromkeys(scores, Guess(Role.SCORE))
    return {column: UNKNOWN_RESULT for column in figures if column.heading and seats[0].heading}
