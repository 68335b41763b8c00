"""In a sheet with a column for each player: which columns are the players'?

A heading can mislead ("Beers", or a player called Tag), so a column is also judged by whether
the rows make more sense as rounds with it or without it.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from games.names import name_key
from games.sheets.layouts.column_map import COUNTER, NAMES_ASIDE, WHOSE, ColumnMap, Guess
from games.sheets.layouts.marks import fits, mark_key
from games.sheets.table import Column, Row
from games.sheets.words import ENDS, RESULTS, Mark, Role, is_mark, is_number, number, token
from games.standings import MAX_TABLE


def likely_players(columns: Sequence[Column], sample: Sequence[Row]) -> list[Column]:
    """Those with a name of their own above marks, or above the same few words as another."""
    named: dict[str, Column] = {}
    for column in columns:
        if column.heading and column.values and not (column.word or column.seat or column.place):
            named.setdefault(name_key(column.heading), column)
    holders = Counter(mark for column in named.values() for mark in set(map(token, column.common)))
    rows = [[cell for c in named.values() if (cell := row.cells[c.index])] for row in sample]
    repeats = sum(len(set(cells)) < len(cells) or len(cells) == 1 for cells in rows) > len(rows) / 2
    words = {mark for mark, count in holders.items() if count > 1 and repeats}
    marked = [
        c for c in named.values() if c.share(lambda x: is_mark(x) or token(x) in words) >= 0.5
    ]

    def counts(column: Column) -> bool:
        with_it, without = _fit(column, marked, sample)
        return with_it < 0.8 <= without or counts_up(column, sample, past=MAX_TABLE)

    return [c for c in marked if not (counts_up(c, sample, past=2) and counts(c))]


def in_grid(column: Column, players: Sequence[Column], sheet: ColumnMap) -> Guess | None:
    inside = players and players[0].index < column.index < players[-1].index
    if not column.values:
        blank = sheet.reading.recall(mark_key("")) not in (None, Mark.ABSENT, Mark.SKIP)
        guess = Guess(Role.PLAYER if inside else None, "is empty. Is it a player who never lost?")
        return guess if not column.word and (blank or len(players) == 1) else None
    if column.word in ENDS and column.of_names:
        return Guess(column.word)
    with_it, without = _fit(column, players, sheet.sample)
    if column in players:
        worse = len(players) > 2 and without >= 0.8 and with_it <= without - 0.15
        odd = with_it < 0.5 and (_is_flag(column, players) or counts_up(column, sheet.sample, 3))
        question = "does not fit the other players' marks. Is it a player's?"
        return Guess(None if worse or odd else Role.PLAYER, question)
    if with_it < 0.8 and counts_up(column, sheet.sample, past=1):
        return COUNTER
    names = {name_key(player.heading) for player in players}
    marks = {token(text) for player in players for text in player.common}
    if name_key(column.heading) in names and with_it <= without:
        again = [c for c in sheet.columns if c not in players and name_key(c.heading) in names]
        rows = [cells for row in sheet.sample if any(cells := [row.cells[c.index] for c in again])]
        if len(again) > 1 and len(rows) > 1 and sum(map(fits, rows)) >= 0.8 * len(rows):
            return Guess(None, "seems to be in a second table. Move that below, or leave it out.")
        return Guess(Role.IGNORE, "It repeats a player's name. It holds totals.")
    if column.word is None and column.share(lambda cell: name_key(cell) in names) > 0.5:
        loser = "l" in marks or Role.LOSER in {other.word for other in sheet.columns}
        ticks = len(marks) <= 2 and (without < 0.5 or "w" in marks)
        return WHOSE if ticks and not loser else NAMES_ASIDE
    like_marks = column.share(lambda cell: token(cell) in marks)
    # Someone who never lost changes no row's fit, and neither does a stray figure off to the side.
    beside = bool(column.heading) or any(abs(column.index - each.index) == 1 for each in players)
    harmless = beside and with_it == without and like_marks > 0.8 and (with_it or not column.word)
    guest = column.heading and not column.word and 0 < like_marks < 0.5  # a few marks among notes
    among = inside and column.of_marks and column.word in RESULTS
    if column.word is not Role.DRAW and (with_it > without or harmless or guest or among):
        what = "has marks like a player's" if column.heading else "has marks but no name"
        return Guess(None, f"{what}. What does it hold?")
    return None


def counts_up(column: Column, sample: Sequence[Row], past: int) -> bool:
    """1, 2, 3 and so on, perhaps starting again each evening, or downwards."""
    values = [n for row in sample[:100] if (n := number(row.cells[column.index])) is not None]
    steps = [abs(b - a) == 1 or b == 1 for a, b in pairwise(values)]
    return bool(steps) and max(values) > past and sum(steps) >= 0.9 * len(steps)


def _is_flag(column: Column, players: Sequence[Column]) -> bool:
    """Yes and no, or a tick, beside columns of many numbers."""
    own = set(map(token, column.values))
    if len(own) > 2:
        return False
    numbers = [other for other in players if len(other.values) > 2 and other.share(is_number) > 0.9]
    theirs = {token(text) for other in numbers for text in other.common}
    binary = own <= {"0", "1"} and len(theirs) > 5 and column.values.total() > 2
    worded = not any(map(is_number, own)) and not own & theirs
    return len(numbers) >= max(2, len(players) / 2) and (binary or worded)


def _fit(column: Column, players: Sequence[Column], sample: Sequence[Row]) -> tuple[float, float]:
    """Of the rows that use this column, how many are plainly a round with it, and without it."""
    others = [other.index for other in players if other is not column]
    with_it = without = rows = 0
    for row in sample[: 20_000 // (len(others) + 1)]:
        if own := row.cells[column.index]:
            cells = [cell for index in others if (cell := row.cells[index])]
            with_it += (fitting := fits([*cells, own]))
            without += fits(cells)
            rows += bool(cells) or fitting
    return with_it / (rows or 1), without / (rows or 1)
