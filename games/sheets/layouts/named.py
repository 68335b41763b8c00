"""A row for each round, with columns that name its players and its loser or winner."""

import re
from collections.abc import Collection, Sequence

from games.names import name_key
from games.sheets.layouts.frame import Frame, Guess, Line, is_name, share, unused
from games.sheets.reading import Reading, Refused, quote, quote_all
from games.sheets.table import Column, Row
from games.sheets.words import NOBODY, Role, is_remark, is_seat, plain, role_of, split_note, token
from games.standings import BadOutcome, Outcome

NAMED_ROLES = {Role.LOSER: "The loser's name", Role.WINNER: "The winner's name"}
_ROLES = {
    Role.PLAYERS: "One or more players' names",
    Role.ORDER: "Everyone in finishing order, winner first",
    **NAMED_ROLES,
}
_TABLES = {"everyone": "Everyone named anywhere in the sheet", "named": "Only those in its row"}
_BLANK_TABLES = {"above": "The players of the round above", "skip": "Leave those rounds out"}
_SEPARATOR = re.compile(r"\s*(?:->|[,;|>→、·•])\s*")
_CONJUNCTION = re.compile(r"\s*[&+/]\s*|(?:^|\s+)(?:and|und|og|et|vs?\.?)\s+|\n", re.I)
_NUMBERING = re.compile(r"^\d{1,2}[.)]\s+")


def read_named(frame: Frame) -> None:
    reading = frame.reading
    guesses = {column.index: _guess(column, frame) for column in frame.columns}
    frame.assign(guesses | frame.common_guesses(), _ROLES)
    lists, orders = frame.having(Role.PLAYERS), frame.having(Role.ORDER)
    losers, winners = frame.having(Role.LOSER), frame.having(Role.WINNER)
    if not (losers or winners or orders):
        raise Refused("No column names the loser or the winner. Head one “Loser” or “Winner”.")
    lines = frame.lines([*lists, *orders, *losers, *winners], names=True)
    lines = _with_tables_filled(frame, lines, lists, [*losers, *winners])
    days = frame.days(lines)
    split = _Splitter([*lists, *orders], [*losers, *winners])
    always = [] if lists or orders else _who_played(frame, lines, [*losers, *winners])
    only_others = not (lists or orders) or all(_lists_the_others(column) for column in lists)
    used = [column.index for column in (*lists, *orders, *losers, *winners)]
    known: dict[tuple[str, ...], Outcome[str] | str] = {}

    def outcome_of(row: Row) -> Outcome[str] | str:
        players = [reading.player(n) for c in lists for n in split(row.cells[c.index])]
        order = [reading.player(n) for c in orders[:1] for n in split(row.cells[c.index])]
        if len(row.filled) == 1 and len(players + order) < 2 and not always:
            return f"It is a note: {quote(row.filled[0])}."
        if only_others and not order:
            ends = _people(row, [*winners, *losers], (), reading)
            players = list(dict.fromkeys([*always, *ends, *players]))
        named = named_in(row, players or order, losers, winners, reading)
        if not order:
            return named
        winner = named.winners[0] if named.winners else None
        return Outcome.reported(players, named.loser, winner, order)

    def outcome_at(index: int) -> Outcome[str] | str:
        row = lines[index].row
        cells = tuple([row.cells[at] for at in used])
        if cells not in known:
            known[cells] = outcome_of(row)
        return known[cells]

    frame.add_rounds(lines, days, outcome_at)


def _with_tables_filled(
    frame: Frame, lines: list[Line], lists: Sequence[Column], ends: Sequence[Column]
) -> list[Line]:
    """Some sheets list the players only when they change."""
    filled, above, answer = [], None, None
    for line in lines:
        cells = list(line.row.cells)
        named = [cells[column.index].casefold() for column in ends if cells[column.index]]
        if any(cells[column.index] for column in lists):
            above = cells
        elif above and named and any(named[0] in above[c.index].casefold() for c in lists):
            text = f"{frame.where(line.row)} has a result but no players. Who sat in such rounds?"
            answer = answer or frame.reading.require("blank-players", text, _BLANK_TABLES)
            for column in lists if answer == "above" else ():
                cells[column.index] = above[column.index]
            line = Line(Row(line.row.number, cells), line.when)
        filled.append(line)
    return filled


def named_in(
    row: Row,
    players: Sequence[str],
    losers: Sequence[Column],
    winners: Sequence[Column],
    reading: Reading,
) -> Outcome[str]:
    """The round as the row's Loser and Winner cells tell it."""
    lost, won = _people(row, losers, players, reading), _people(row, winners, players, reading)
    if len(lost) > 1 and not (won and {*won, *lost} == set(players)):
        raise BadOutcome(f"It has more than one loser: {quote_all(lost)}.")
    return Outcome.of(players, lost[0] if len(lost) == 1 else None, won)


def _people(
    row: Row, columns: Sequence[Column], players: Collection[str], reading: Reading
) -> list[str]:
    people = []
    for cell in (row.cells[column.index] for column in columns):
        if cell in players:
            people.append(cell)
        elif cell and (same := _named(cell, players) or _named(_before_remark(cell), players)):
            people += same
        elif token(cell) not in NOBODY:
            people += map(reading.player, _split(cell))
    return list(dict.fromkeys(people))


def _named(cell: str, players: Collection[str]) -> list[str]:
    return [each for each in players if name_key(each) == name_key(cell)]


def _before_remark(cell: str) -> str:
    """The Ann of "Ann (again)" or "Ann!", but "Ann (B)" and "Ann, Bo" stay as they are."""
    name, note = split_note(cell)
    return name if note and ((is_remark(note) and note[0] != ",") or not plain(note)) else cell


def _guess(column: Column, frame: Frame) -> Guess:
    role = role_of(column.heading)
    if role in (Role.LOSER, Role.WINNER):
        return Guess(role)
    if share(column, is_name) >= 0.5:
        if role is Role.ORDER or share(column, lambda cell: ">" in cell) > 0.5:
            return Guess(Role.ORDER)
        if role in (Role.PLAYERS, Role.PLAYER) or is_seat(column.heading):
            return Guess(Role.PLAYERS)
        if not column.heading and _continues_players(column, frame):
            return Guess(Role.PLAYERS)
        if role is None and _lists_known_names(column, frame):
            return Guess(None, "holds players' names. What are they?")
    return unused(column)


def _continues_players(column: Column, frame: Frame) -> bool:
    """One heading can stand over several columns, with a name in each."""
    titled = [other for other in frame.columns if other.index < column.index and other.heading]
    return (
        bool(titled)
        and role_of(titled[-1].heading) is Role.PLAYERS
        and share(titled[-1], _SEPARATOR.search) < 0.2
        and share(column, lambda cell: len(cell.split()) <= 2) > 0.5
    )


def _lists_known_names(column: Column, frame: Frame) -> bool:
    """Under a heading that we do not know, when no other column says who played."""
    roles = {other.index: role_of(other.heading) for other in frame.columns}
    if Role.PLAYERS in roles.values() or any(is_seat(other.heading) for other in frame.columns):
        return False
    ends = [other for other in frame.columns if roles[other.index] in NAMED_ROLES]
    known = {text.casefold() for other in ends for text in other.values}
    return share(column, lambda cell: known.intersection(_split(cell.casefold()))) > 0.5


def _lists_the_others(column: Column) -> bool:
    return plain(column.heading) in ("others", "opponents", "other players")


def _who_played(frame: Frame, lines: Sequence[Line], ends: Sequence[Column]) -> list[str]:
    text = "No column lists the players. Who sat in each round?"
    both = frame.having(Role.LOSER) and frame.having(Role.WINNER)
    options = _TABLES if both else {"everyone": _TABLES["everyone"]}
    if frame.reading.require("players", text, options) == "named":
        return []
    cells = dict.fromkeys(line.row.cells[column.index] for line in lines for column in ends)
    return [frame.reading.player(n) for c in cells if token(c) not in NOBODY for n in _split(c)]


def _split(cell: str) -> list[str]:
    parts = (name for part in _SEPARATOR.split(cell) for name in _CONJUNCTION.split(part))
    return [_NUMBERING.sub("", name.strip()) for name in parts if name.strip(" -–")]


class _Splitter:
    """Splits a list of names, even where a separator was forgotten or only spaces were used."""

    def __init__(self, lists: Sequence[Column], ends: Sequence[Column]) -> None:
        self.whole = {text.casefold() for column in ends for text in column.values}
        self.known = self.whole | {
            name.casefold()
            for column in lists
            for text, _ in column.values.most_common(300)
            for name in _split(text)
        }
        self.by_spaces = len(lists) == 1 and not share(lists[0], lambda c: len(_split(c)) > 1)

    def __call__(self, cell: str) -> list[str]:
        names = []
        for name in _split(cell):
            if (bare := _before_remark(name)).casefold() in self.known:
                name = bare
            words = name.split()
            run_together = self.by_spaces or self.known.issuperset(name.casefold().split())
            names += words if run_together and name.casefold() not in self.whole else [name]
        return names
