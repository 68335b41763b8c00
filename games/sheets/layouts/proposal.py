"""A likely role for each column, from its heading and its cells.

A column that could change the standings is never left out on a guess: it is asked about.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from games.names import name_key
from games.sheets.layouts.column_map import ENDS, LAYOUTS, ColumnMap, Guess, Layout
from games.sheets.layouts.lines import DITTO, TOTALS, is_total
from games.sheets.layouts.marks import fits, mark_key
from games.sheets.layouts.named import OTHERS
from games.sheets.layouts.names import SEPARATOR, may_be_name, names_in
from games.sheets.reading import quote
from games.sheets.spelled_dates import is_weekday
from games.sheets.table import Column, Row
from games.sheets.words import (
    YES,
    Mark,
    Role,
    is_date,
    is_label,
    is_mark,
    is_number,
    is_remark,
    is_seat,
    looks_like_name,
    number,
    plain,
    token,
)
from games.standings import MAX_TABLE

Columns = Sequence[Column]
Guesses = dict[Column, Guess]

_COUNTERS = (Role.ROUND, Role.SESSION, Role.GAME)
_LISTS = (Role.PLAYER, Role.PLAYERS)
_RESULTS = (Role.PLACE, Role.RESULT, Role.SCORE, *ENDS)
_COUNTER = Guess(Role.IGNORE, "It numbers the rounds or the sessions.")
_WHOSE = Guess(None, "holds players' names. What are they?")


def propose(sheet: ColumnMap) -> tuple[Layout, dict[int, Guess]]:
    guesses = _summaries(sheet)
    sheet.summary = {column.index for column in guesses}
    guesses |= _dates_and_game([column for column in sheet.columns if column not in guesses])
    rest = [column for column in sheet.columns if column not in guesses]
    players = _likely_players(rest, sheet.sample)
    likely = _layout(rest, players) if sheet.table.rows[1:] or guesses else None
    text = "The sheet has one row and no rounds below it. If it is a round, in which layout?"
    layout = Layout(sheet.reading.require("layout", "Layout" if likely else text, LAYOUTS, likely))
    if layout is Layout.GRID:
        guesses |= {column: _in_grid(column, players, sheet) for column in rest}
    elif layout is Layout.SEATS:
        guesses |= _in_seats(rest, sheet)
    else:
        guesses |= _in_names(rest, layout, sheet)
    return layout, {c.index: guesses.get(c) or _unused(c) for c in sheet.columns}


def _dates_and_game(columns: Columns) -> Guesses:
    guesses = {}
    titled = {column.word: column for column in reversed(columns)}
    dates = [column for column in columns if _holds_dates(column)]
    if sum(column.share(is_number) > 0.5 for column in dates if column.heading) > 1:
        dates = [column for column in dates if column.share(is_number) <= 0.5]  # the rest: scores
    dates.sort(key=lambda column: (column.word is not Role.DATE, -column.values.total()))
    day = titled.get(Role.DAY) or titled.get(Role.DATE)
    if dates:
        guesses = dict.fromkeys(dates, Guess(Role.IGNORE, "It is a second date."))
        guesses[dates[0]] = Guess(Role.DATE)
    elif day and Role.MONTH in titled and day.share(is_number) > 0.5:
        guesses = {day: Guess(Role.DAY), titled[Role.MONTH]: Guess(Role.MONTH)}
    elif Role.DATE in titled and titled[Role.DATE].share(is_mark) < 0.5:
        guesses[titled[Role.DATE]] = Guess(Role.DATE)
    if guesses and Role.YEAR in titled:
        guesses.setdefault(titled[Role.YEAR], Guess(Role.YEAR))
    game = titled.get(Role.GAME)
    if game and game.share(lambda cell: not is_mark(cell) and not is_label(cell)) > 0.5:
        guesses.setdefault(game, Guess(Role.GAME))
    return guesses


def _holds_dates(column: Column) -> bool:
    """The score 11-7 and a winner "Jan 12" only look like dates."""
    if column.word in (Role.TOTAL, *_RESULTS) or column.place:
        return False
    neutral = column.share(lambda cell: cell.lower() in DITTO or is_total(cell))
    counter = column.word is Role.ROUND and column.share(is_number)
    return not counter and 0 < column.share(is_date) >= (1 - neutral) / 2


def _summaries(sheet: ColumnMap) -> Guesses:
    """A league table beside the rounds: each name once, with its figures."""
    guesses: Guesses = {}
    at = {column.index: column for column in sheet.columns}
    for names in sheet.columns:
        block = [names]
        while (beside := at.get(block[-1].index + 1)) and beside.of_marks:
            block.append(beside)
        if not block[1:] and (beside := at.get(names.index - 1)) and beside.of_marks:
            block.insert(0, beside)
        counts = [column.values.total() for column in block]
        if block[1:] and names.of_names and 1 < len(names.values) == names.values.total():
            apart = not at.keys() & {block[0].index - 1, block[-1].index + 1}
            short = max(counts) < len(sheet.body) or Role.TOTAL in {c.word for c in block}
            listed = short and names.word in _LISTS and len(at) > len(block) + 1
            if max(counts[:2]) - min(counts[:2]) < 2 and (
                (apart and len(at) > len(block)) or listed
            ):
                guesses |= dict.fromkeys(block, Guess(Role.IGNORE, TOTALS))
    return guesses


def _layout(columns: Columns, players: Columns) -> Layout:
    names = [c for c in columns if c.of_names and c not in players and c.word not in _COUNTERS]
    ends = [column for column in columns if column.word in ENDS]
    seats = [column for column in names if is_seat(column.heading)]
    lists = [column for column in names if column.word in _LISTS]
    places = [column for column in names if column.place]
    named = _cast([column for column in ends if column.of_names])
    results = any(column.word in _RESULTS for column in columns)
    if len(ends) == 2:  # the names between Winner and Loser need no heading
        places += [c for c in names if ends[0].index < c.index < ends[1].index and not c.heading]
    if any(column.word is Role.ORDER for column in names):
        return Layout.NAMED
    if len(seats) > 1 or (lists and named) or len(places) + bool(named) > 1:
        return Layout.NAMED if ends and (seats or lists) else Layout.ORDER
    if (
        len(lists) == 1
        and lists[0].share(SEPARATOR.search) < 0.5
        and (results or len(players) == 1)
    ):
        return Layout.SEATS
    headings = {column.heading.casefold() for column in players}
    moving = sum(bool(_cast([c]) & _cast([o for o in names if o is not c])) for c in names)
    paired = moving == len(players) and not _cast(names) & headings  # as Host, Guest, HG, GG
    if len(players) > 1 and (named & headings or not named) and not paired:
        return Layout.GRID
    if named or lists:
        return Layout.NAMED
    if len(names) == 1 and results and names[0].heading:
        return Layout.SEATS
    lone = (
        len(players) == 1
        and all(c.values for c in columns)
        and any(c.share(looks_like_name) > 0.5 for c in names)
    )
    return Layout.ORDER if moving or lone or (names and not players) else Layout.GRID


def _cast(columns: Columns) -> set[str]:
    return set().union(*(names_in(cell) for column in columns for cell in column.common))


def _unused(column: Column) -> Guess:
    if not column.values:
        return Guess(Role.IGNORE, "It is empty.")
    if column.word is Role.TOTAL:
        return Guess(Role.IGNORE, TOTALS)
    if column.word in _COUNTERS:
        return _COUNTER
    marks = column.of_marks and column.word in (None, *_RESULTS) and bool(column.heading)
    return Guess(
        Role.IGNORE, f"It is not used. It holds {quote(next(iter(column.values)))}.", marks
    )


def _likely_players(columns: Columns, sample: Sequence[Row]) -> list[Column]:
    """Those with a name of their own above marks, or above the same few words as another."""
    named: dict[str, Column] = {}
    for column in columns:
        if (
            column.heading
            and column.values
            and column.word is None
            and not (column.of_names and (is_seat(column.heading) or column.place))
        ):
            named.setdefault(name_key(column.heading), column)
    holders = Counter(mark for column in named.values() for mark in set(map(token, column.common)))
    rows = [[cell for c in named.values() if (cell := row.cells[c.index])] for row in sample]
    repeats = sum(len(set(cells)) < len(cells) or len(cells) == 1 for cells in rows) > len(rows) / 2
    marked = [
        column
        for column in named.values()
        if column.share(lambda cell: is_mark(cell) or (repeats and holders[token(cell)] > 1)) >= 0.5
    ]

    def counts(column: Column) -> bool:
        with_it, without = _fit(column, [c for c in marked if c is not column], sample)
        return _counts_up(column, sample, past=2 if with_it < 0.8 <= without else MAX_TABLE)

    return [column for column in marked if not counts(column)]


def _in_grid(column: Column, players: Columns, sheet: ColumnMap) -> Guess:
    """A heading can mislead, so ask whether the rows are better rounds with it or without it."""
    others = [other for other in players if other is not column]
    inside = others and others[0].index < column.index < others[-1].index
    if not column.values:
        blank = sheet.reading.recall(mark_key("")) not in (None, Mark.ABSENT, Mark.SKIP)
        if column.word or not (blank or len(players) == 1):
            return _unused(column)
        return Guess(Role.PLAYER if inside else None, "is empty. Is it a player who never lost?")
    if column.word in ENDS and column.of_names:
        return Guess(column.word)
    with_it, without = _fit(column, others, sheet.sample)
    marks = {token(text) for other in others for text in other.common}
    if column in players:
        misfit = len(others) > 1 and without >= 0.8 and with_it <= without - 0.15
        misfit |= with_it < 0.5 and (
            _is_flag(column, others) or _counts_up(column, sheet.sample, 3)
        )
        question = "does not fit the other players' marks. Is it a player's?"
        return Guess(None if misfit else Role.PLAYER, question)
    if with_it < 0.8 and _counts_up(column, sheet.sample, past=1):
        return _COUNTER
    names = {name_key(player.heading) for player in players}
    if name_key(column.heading) in names and with_it <= without:
        again = [c for c in sheet.columns if c not in players and name_key(c.heading) in names]
        rows = [cells for row in sheet.sample if any(cells := [row.cells[c.index] for c in again])]
        if len(again) > 1 and len(rows) > 1 and sum(map(fits, rows)) >= 0.8 * len(rows):
            return Guess(None, "seems to be in a second table. Move that below, or leave it out.")
        return Guess(Role.IGNORE, f"It repeats a player's name. {TOTALS}")
    if column.word is None and column.share(lambda cell: name_key(cell) in names) > 0.5:
        no_loser = len(marks) <= 2 and (without < 0.5 or "w" in marks) and "l" not in marks
        no_loser &= not any(other.word is Role.LOSER for other in sheet.columns)
        return _WHOSE if no_loser else Guess(Role.IGNORE, "It holds players' names.", True)
    like_marks = column.share(lambda cell: token(cell) in marks)
    # Someone who never lost changes no row's fit, and neither does a stray figure off to the side.
    beside = bool(column.heading) or any(abs(column.index - each.index) == 1 for each in players)
    harmless = beside and with_it == without and like_marks > 0.8 and (with_it or not column.word)
    guest = column.heading and not column.word and 0 < like_marks < 0.5  # a few marks among notes
    if column.word is not Role.DRAW and (
        with_it > without
        or harmless
        or guest
        or (inside and column.of_marks and column.word in _RESULTS)
    ):
        what = "has marks like a player's" if column.heading else "has marks but no name"
        return Guess(None, f"{what}. What does it hold?")
    return _unused(column)


def _is_flag(column: Column, others: Columns) -> bool:
    """Yes and no, or a tick, beside columns of many numbers."""
    own = set(map(token, column.values))
    numbers = [other for other in others if other.share(is_number) > 0.9 and len(other.values) > 2]
    theirs = {token(text) for other in numbers for text in other.common}
    binary = own <= {"0", "1"} and len(theirs) > 5 and column.values.total() > 2
    worded = not any(map(is_number, own)) and not own & theirs
    return len(numbers) > max(1, len(others) / 2) and (binary or worded)


def _fit(column: Column, others: Columns, sample: Sequence[Row]) -> tuple[float, float]:
    """Of the rows that use this column, how many are plainly a round with it, and without it."""
    with_it = without = rows = 0
    for row in sample:
        if own := row.cells[column.index]:
            cells = [cell for other in others if (cell := row.cells[other.index])]
            with_it += (fitting := fits([*cells, own]))
            without += fits(cells)
            rows += bool(cells) or fitting
    return with_it / (rows or 1), without / (rows or 1)


def _counts_up(column: Column, sample: Sequence[Row], past: int) -> bool:
    """1, 2, 3 and so on, perhaps starting again each evening, or downwards."""
    values = [n for row in sample[:100] if (n := number(row.cells[column.index])) is not None]
    steps = [abs(b - a) == 1 or b == 1 for a, b in pairwise(values)]
    return bool(steps) and max(values) > past and sum(steps) >= 0.9 * len(steps)


def _in_seats(columns: Columns, sheet: ColumnMap) -> Guesses:
    guesses, found = {}, dict[Role, Column]()
    for column in sorted(columns, key=lambda column: column.word is None):
        if column.word in _COUNTERS:
            if 0 < len(column.values) < len(sheet.body) * 0.9:  # or else it counts rows
                guesses[column] = Guess(Role.ROUND)
        elif column.word in (None, *_LISTS) and column.of_names:
            found.setdefault(Role.PLAYER, column)
        elif column.word in _RESULTS and set(map(token, column.values)) - {"0"}:
            if column.word is Role.RESULT or column.of_marks:
                found.setdefault(Role(column.word), column)
        elif column.word is None and column.of_marks and not found.keys() & {*_RESULTS}:
            guesses[column] = Guess(None, "may hold the results. What is it?")
    # Of several accounts of the result, take the fullest. Scores need a question, so come last.
    if Role.PLACE in found:
        found.pop(Role.RESULT, None)
    pairs = Role.WINNER in found and found[Role.WINNER].share(lambda c: token(c) in YES) * found[
        Role.WINNER
    ].values.total() > 0.4 * len(sheet.body)
    if pairs or found.keys() - {Role.PLAYER, Role.SCORE, Role.WINNER}:
        found.pop(Role.SCORE, None)
    return guesses | {column: Guess(role) for role, column in found.items()}


def _in_names(columns: Columns, layout: Layout, sheet: ColumnMap) -> Guesses:
    """Headings give what roles they can. Those columns' names then show what the others are."""
    guesses: Guesses = {}
    ended = any(
        c.heading and c.word not in ENDS and sheet.reading.recall(c.key) in ENDS for c in columns
    )
    everyone = any(c.word is Role.PLAYERS and plain(c.heading) not in OTHERS for c in columns)
    columns = [c for c in columns if not (everyone and c.word is Role.PLAYER)]  # who filled it in
    for before, column in zip([None, *columns], columns, strict=False):
        seat = is_seat(column.heading) or (column.word in _LISTS and layout is Layout.NAMED)
        continued = guesses.get(before) == Guess(Role.PLAYERS) if before else False
        if column.word in ENDS:
            guesses[column] = Guess(column.word)
        elif column.place and not column.of_marks:
            guesses[column] = Guess(Role.PLACE)
        elif not column.of_names:
            continue
        elif column.word is Role.ORDER or column.share(lambda cell: ">" in cell) > 0.5:
            guesses[column] = Guess(Role.ORDER if layout is Layout.NAMED else Role.PLACE)
        elif seat or (continued and not column.heading and _is_one_seat(before, column)):
            guesses[column] = Guess(Role.PLAYERS if layout is Layout.NAMED or ended else Role.PLACE)
    at = [column.index for column, guess in guesses.items() if guess.role in ENDS]
    if layout is Layout.ORDER and len(at) == 2:
        guesses |= {
            c: Guess(Role.PLACE)
            for c in columns
            if at[0] < c.index < at[1] and c.of_names and not c.heading
        }
    headed, cast = dict(guesses), _cast(list(guesses))
    roles = {guess.role for guess in headed.values()}
    only_ends, only_winners = roles <= {*ENDS}, roles == {Role.WINNER}
    for column in columns:
        if column not in headed and column.word in (None, Role.RESULT, *_LISTS):
            if layout is Layout.ORDER and (guess := _in_order(column, columns, sheet)):
                guesses[column] = guess
            elif column.share(lambda cell: names_in(cell) & cast) > (0 if only_ends else 0.5) or (
                only_winners and column.heading and column.share(looks_like_name) > 0.5
            ):
                guesses[column] = _bystander(column, headed, sheet.sample)
    return guesses | _scores(columns, guesses, sheet.sample)


def _is_one_seat(*columns: Column | None) -> bool:
    """One heading can stand over several columns, with a name in each."""
    return all(
        c and c.share(SEPARATOR.search) < 0.2 and c.share(may_be_name) > 0.5 for c in columns
    )


def _bystander(column: Column, headed: Guesses, sample: Sequence[Row]) -> Guess:
    """Players' names under a heading that we do not know: a nickname for the loser, perhaps."""
    ends = [other for other, guess in headed.items() if guess.role in ENDS]
    same = sum(
        row.cells[column.index] == row.cells[end.index] != "" for row in sample for end in ends
    )
    one_name = column.share(lambda cell: len(names_in(cell)) == 1) > 0.5
    ordered = any(guess.role in (Role.PLACE, Role.ORDER) for guess in headed.values())
    end = one_name and len(ends) < 2 and same <= len(sample) / 10 and not ordered
    if end or len(ends) == len(headed):
        return _WHOSE
    return Guess(Role.IGNORE, "It holds players' names.", True)


def _in_order(column: Column, columns: Columns, sheet: ColumnMap) -> Guess | None:
    """In a finishing order the same names move from column to column."""
    at, others = column.index, [other for other in columns if other is not column]
    cast = _cast([other for other in others if not other.of_marks])
    rows = [row.cells for row in sheet.sample if row.cells[at] and row.filled[1:]]
    named = [cells for cells in rows if names_in(cells[at]) <= cast and not is_mark(cells[at])]
    apart = not all(cells[at - 1] for cells in rows) and any(
        c.of_names for c in others if c.index < at
    )
    if sum(cells[at] in cells[:at] for cells in named) > len(named) / 4 and (
        apart or column.heading
    ):
        return _WHOSE if column.heading and not _ranked(others) else None  # the host, perhaps
    # The largest table may be rare, so that its last column is mostly notes.
    follows = any(
        names_in(c[at - 1]) <= cast and c[at - 1] and looks_like_name(c[at]) for c in named
    )
    if column.share(lambda cell: names_in(cell) & cast) >= 0.3 or follows:
        if not column.heading or column.word:
            return Guess(Role.PLACE)
        if not _ranked(others):
            return _WHOSE
        last = not any(c.index > at and (c.word is Role.LOSER or _ranked([c])) for c in others)
        return Guess(Role.LOSER if last else Role.PLACE)
    hidden = [c for c in rows if cast.difference(*map(names_in, c)) & set(c[at].casefold().split())]
    if len(hidden) > len(sheet.sample) / 2:
        return Guess(None, "holds players' names among other words. Clear those, or leave it out.")
    names = column.share(lambda cell: may_be_name(cell) and not is_remark(cell)) >= 0.5
    # One "Mo" or "Sam" is a name, though it starts a day's name too.
    days = column.share(is_weekday) == 1 and len(" ".join(column.values)) > 4
    labels = column.share(is_label) > 0.9 and len(column.values) > 2
    if labels and sum(other.of_names and other.share(is_label) > 0.9 for other in others):
        return Guess(Role.PLACE)  # "Ann 9" beside "Bo 4"
    if not (names and rows) or days or labels or apart or (column.heading and _ranked(others)):
        return None
    if len(sheet.body) <= 3 and column.share(looks_like_name) == 1 and not column.heading:
        return Guess(Role.PLACE)
    example = quote(next(iter(column.common)))
    return Guess(None, f"holds {example}, which is in no other column. Are these players?")


def _ranked(columns: Columns) -> bool:
    return any(column.word in ENDS or (column.place and not column.of_marks) for column in columns)


def _scores(columns: Columns, guesses: Guesses, sample: Sequence[Row]) -> Guesses:
    """Where no heading says who lost, a figure for each name may."""
    seats = [c for c in guesses if guesses[c].role in (Role.PLAYERS, Role.PLACE, None)]
    figures = [
        column
        for column in columns
        if column not in guesses
        and column.word in (None, Role.TOTAL, *_RESULTS)
        and (column.of_marks or (column.word and column.values and not column.of_names))
        and not _counts_up(column, sample, past=3)
    ]
    if _ranked(columns) or not seats:
        return {}
    if len(figures) == len(seats) or [(c.word in _RESULTS, c.of_marks) for c in figures] == [
        (True, False)
    ]:
        return dict.fromkeys(seats, Guess(Role.PLAYERS)) | dict.fromkeys(figures, Guess(Role.SCORE))
    headed = [column for column in figures if column.heading and seats[0].heading]
    return dict.fromkeys(headed, Guess(None, "may hold the results. What is it?"))
