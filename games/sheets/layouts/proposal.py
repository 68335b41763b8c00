"""A likely role for each column, from its heading and its cells.

A column that could change the standings is never left out on a guess: it is asked about.
"""

from collections.abc import Sequence

from games.sheets.layouts.column_map import COUNTER, LAYOUTS, ColumnMap, Guess, Layout
from games.sheets.layouts.lines import DITTO, TOTALS, is_total
from games.sheets.layouts.names import SEPARATOR
from games.sheets.layouts.propose_grid import in_grid, likely_players
from games.sheets.layouts.propose_names import UNKNOWN_RESULT, Guesses, between, cast, in_names
from games.sheets.reading import quote
from games.sheets.table import Column
from games.sheets.words import (
    ENDS,
    LISTS,
    RESULTS,
    YES,
    Role,
    is_date,
    is_label,
    is_mark,
    is_number,
    looks_like_name,
    token,
)

Columns = Sequence[Column]

_COUNTERS = (Role.ROUND, Role.SESSION, Role.GAME)


def propose(sheet: ColumnMap) -> tuple[Layout, dict[int, Guess]]:
    guesses = _summaries(sheet)
    sheet.summary = {column.index for column in guesses}
    guesses |= _dates_and_game([column for column in sheet.columns if column not in guesses])
    rest = [column for column in sheet.columns if column not in guesses]
    players = likely_players(rest, sheet.sample)
    likely = _layout(rest, players) if sheet.table.rows[1:] or guesses else None
    text = "The sheet has one row and no rounds below it. If it is a round, in which layout?"
    layout = Layout(sheet.reading.require("layout", "Layout" if likely else text, LAYOUTS, likely))
    if layout is Layout.GRID:
        guesses |= {c: guess for c in rest if (guess := in_grid(c, players, sheet))}
    elif layout is Layout.SEATS:
        guesses |= _in_seats(rest, sheet)
    else:
        guesses |= in_names(rest, layout, sheet)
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
    if column.word in (Role.TOTAL, *RESULTS) or column.place:
        return False
    neutral = column.share(lambda cell: cell.lower() in DITTO or is_total(cell))
    counter = column.word is Role.ROUND and column.share(is_number)
    return not counter and 0 < column.share(is_date) >= (1 - neutral) / 2


def _summaries(sheet: ColumnMap) -> Guesses:
    """A league table beside the rounds: each name once, with its figures."""
    guesses: Guesses = {}
    at = {column.index: column for column in sheet.columns}
    for names in (c for c in sheet.columns if c.of_names and 1 < len(c.values) == c.values.total()):
        block = [names]
        while (beside := at.get(block[-1].index + 1)) and beside.of_marks:
            block.append(beside)
        if not block[1:] and (beside := at.get(names.index - 1)) and beside.of_marks:
            block.insert(0, beside)
        apart = not at.keys() & {block[0].index - 1, block[-1].index + 1} and len(at) > len(block)
        short = len(names.values) < len(sheet.body) or Role.TOTAL in {c.word for c in block}
        listed = short and names.word in LISTS and len(at) > len(block) + 1
        if (
            (apart or listed)
            and block[1:]
            and abs(block[0].values.total() - block[1].values.total()) < 2
        ):
            guesses |= dict.fromkeys(block, Guess(Role.IGNORE, TOTALS))
    return guesses


def _layout(columns: Columns, players: Columns) -> Layout:
    names = [c for c in columns if c.of_names and c not in players and c.word not in _COUNTERS]
    ends = [column.index for column in columns if column.word in ENDS]
    lists = [column for column in names if column.word in LISTS]
    seats = sum(column.seat for column in names)
    places = sum(bool(column.place) or between(column, ends) for column in names)
    named, everyone = set(cast(c for c in names if c.word in ENDS)), cast(names)
    results = any(column.word in RESULTS for column in columns)
    if any(column.word is Role.ORDER for column in names):
        return Layout.NAMED
    if seats > 1 or (lists and named) or places + bool(named) > 1:
        return Layout.NAMED if ends and (seats or lists) else Layout.ORDER
    one_name = len(lists) == 1 and lists[0].share(SEPARATOR.search) < 0.5
    if one_name and (results or len(players) == 1):
        return Layout.SEATS
    headings = {column.heading.casefold() for column in players}
    moving = sum(any(everyone[name] > 1 for name in cast([column])) for column in names)
    paired = moving == len(players) and not headings & {*everyone}  # as in Host, Guest, HG, GG
    if len(players) > 1 and (named & headings or not named) and not paired:
        return Layout.GRID
    if named or lists:
        return Layout.NAMED
    if len(names) == 1 and results and names[0].heading:
        return Layout.SEATS
    no_grid = len(players) == 1 and all(column.values for column in columns)
    people = any(column.share(looks_like_name) > 0.5 or not players for column in names)
    return Layout.ORDER if moving or (people and (no_grid or not players)) else Layout.GRID


def _in_seats(columns: Columns, sheet: ColumnMap) -> Guesses:
    guesses, found, rows = {}, dict[Role, Column](), len(sheet.body)
    for column in sorted(columns, key=lambda column: column.word is None):
        if column.word in _COUNTERS:
            if 0 < len(column.values) < rows * 0.9:  # or else it counts rows
                guesses[column] = Guess(Role.ROUND)
        elif column.word in (None, *LISTS) and column.of_names:
            found.setdefault(Role.PLAYER, column)
        elif column.word in RESULTS and set(map(token, column.values)) - {"0"}:
            if column.word is Role.RESULT or column.of_marks:
                found.setdefault(Role(column.word), column)
        elif column.word is None and column.of_marks and not found.keys() & {*RESULTS}:
            guesses[column] = UNKNOWN_RESULT
    # Take the fullest account of the result. Scores need a question, so only if no loser is known.
    if Role.PLACE in found:
        found.pop(Role.RESULT, None)
    score, winner = found.get(Role.SCORE), found.get(Role.WINNER)
    wins = sum(n for cell, n in winner.values.items() if token(cell) in YES) if winner else 0
    enough = wins > 0.4 * rows or (wins and score and score.values.total() < rows)
    if enough or found.keys() & {Role.PLACE, Role.RESULT, Role.LOSER}:
        found.pop(Role.SCORE, None)
    return guesses | {column: Guess(role) for role, column in found.items()}


def _unused(column: Column) -> Guess:
    if column.word in _COUNTERS:
        return COUNTER
    if column.word is Role.TOTAL or not column.values:
        return Guess(Role.IGNORE, TOTALS if column.values else "It is empty.")
    marks = column.of_marks and column.word in (None, *RESULTS) and bool(column.heading)
    return Guess(Role.IGNORE, f"It is not used: {quote(next(iter(column.values)))}.", marks)
