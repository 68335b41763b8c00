"""In a sheet with a column for each player: which columns are the players'?

A heading can mislead ("Beers", or a player called Tag), so a column is also judged by whether
the rows make more sense as rounds with it or without it.
"""

from collections.abc import Sequence
from itertools import pairwise

from games.names import name_key
from games.sheets.layouts.frame import TOTALS, Frame, Guess, is_name, share, unused
from games.sheets.layouts.marks import fits
from games.sheets.table import Column, Row, spread
from games.sheets.words import Role, is_mark, number, role_of, token
from games.standings import MAX_TABLE


def guess_columns(frame: Frame) -> dict[int, Guess]:
    if frame.reading.own_export:
        return _own_columns(frame)
    guesses = frame.common_guesses()
    sample = spread(frame.body, 200)
    rest = [column for column in frame.columns if column.index not in guesses]
    players = _likely_players(rest, sample)
    marks = {token(text) for column in players for text in column.values}
    for column in rest:
        others = [other for other in players if other is not column]
        if not column.values:
            guesses[column.index] = unused(column)
        elif len(others) < len(players):
            guesses[column.index] = _confirm(column, others, sample)
        else:
            guesses[column.index] = _reconsider(column, others, marks, sample)
    return guesses | _second_table(rest, players, sample)


def _second_table(
    columns: Sequence[Column], players: Sequence[Column], sample: Sequence[Row]
) -> dict[int, Guess]:
    """The same names again may head their totals, or else more rounds, which must not be lost."""
    names = {name_key(player.heading) for player in players}
    again = [c for c in columns if c not in players and name_key(c.heading) in names]
    rows = [cells for row in sample if any(cells := [row.cells[c.index] for c in again])]
    if len(again) < 2 or len(rows) < 2 or sum(map(fits, rows)) < 0.8 * len(rows):
        return {}
    text = "seems to be part of a second table. Move that below the first, or leave it out."
    return {column.index: Guess(None, text) for column in again}


def _own_columns(frame: Frame) -> dict[int, Guess]:
    """In our own export a player may have any name, "Date" and "Total" included."""
    guesses = {0: unused(frame.columns[0]), 1: Guess(Role.DATE)}
    guesses[2] = Guess(Role.IGNORE, "Imported rounds belong to no championship.")
    for column in frame.columns[3:]:
        is_player = share(column, lambda cell: is_mark(cell) and number(cell) is None) > 0.5
        guesses[column.index] = Guess(Role.PLAYER) if is_player else unused(column)
    return guesses


def _likely_players(columns: Sequence[Column], sample: Sequence[Row]) -> list[Column]:
    """Those with a name of their own above marks, or above the same texts as another column."""
    named: dict[str, Column] = {}
    for column in columns:
        if column.heading and role_of(column.heading) is None:
            named.setdefault(name_key(column.heading), column)
    holders: dict[str, int] = {}
    for column in named.values():
        for mark in set(map(token, column.values)):
            holders[mark] = holders.get(mark, 0) + 1
    return [
        column
        for column in named.values()
        if share(column, lambda cell: is_mark(cell) or holders[token(cell)] > 1) >= 0.5
        and not _counts_up(column, sample, past=MAX_TABLE)
    ]


def _confirm(column: Column, others: Sequence[Column], sample: Sequence[Row]) -> Guess:
    with_it, without = _fit(column, others, sample)
    if len(others) < 2 or without < 0.8 or with_it > without - 0.15:
        return Guess(Role.PLAYER)
    if _counts_up(column, sample, past=2):
        return Guess(Role.IGNORE, "It numbers the rounds.")
    return Guess(None, "does not fit the other players' marks. Is it a player's?")


def _reconsider(
    column: Column, players: Sequence[Column], marks: set[str], sample: Sequence[Row]
) -> Guess:
    role = role_of(column.heading)
    if role in (Role.LOSER, Role.WINNER) and share(column, is_name) > 0.5:
        return Guess(role)
    if role is Role.DRAW:
        return Guess(Role.IGNORE, "A round with no loser or winner is a draw anyway.")
    with_it, without = _fit(column, players, sample)
    like_marks = share(column, lambda cell: token(cell) in marks)
    # Someone who never lost changes no row's fit, and neither does a stray figure off to the side.
    beside = bool(column.heading) or any(abs(column.index - each.index) == 1 for each in players)
    harmless = beside and with_it == without and like_marks > 0.8 and (with_it or not role)
    guest = column.heading and not role and 0 < like_marks < 0.5  # a few marks among notes
    if with_it > without or harmless or guest:
        what = "has marks like a player's" if column.heading else "has marks but no name"
        return Guess(None, f"{what}. What does it hold?")
    if _counts_up(column, sample, past=1):
        return Guess(Role.IGNORE, "It numbers the rounds.")
    if any(name_key(column.heading) == name_key(player.heading) for player in players):
        return Guess(Role.IGNORE, f"It repeats a player's name. {TOTALS}")
    return unused(column)


def _fit(column: Column, others: Sequence[Column], sample: Sequence[Row]) -> tuple[float, float]:
    """Of the rows that use this column, how many are plainly a round with it, and without it."""
    with_it = without = rows = 0
    for row in sample:
        if own := row.cells[column.index]:
            cells = [cell for other in others if (cell := row.cells[other.index])]
            with_it += fits([*cells, own]) and bool(cells)
            without += fits(cells)
            rows += bool(cells)
    return with_it / (rows or 1), without / (rows or 1)


def _counts_up(column: Column, sample: Sequence[Row], past: int) -> bool:
    """1, 2, 3 and so on, perhaps starting again each evening, or downwards."""
    values = [n for row in sample[:100] if (n := number(row.cells[column.index])) is not None]
    steps = [abs(b - a) == 1 or b == 1 for a, b in pairwise(values)]
    return bool(steps) and max(values) > past and sum(steps) >= 0.9 * len(steps)
