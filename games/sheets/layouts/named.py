"""A row for each round, with names in it: the players, their order, the loser, the winner."""

from collections.abc import Collection, Sequence
from functools import cache

from games.names import name_key
from games.sheets.layouts.column_map import ColumnMap
from games.sheets.layouts.lines import Line, add_rounds, dates_of, lines_of, remarks
from games.sheets.layouts.marks import Cells, Hints, Key
from games.sheets.layouts.names import (
    FIGURE,
    Splitter,
    before_remark,
    places_in,
    split,
    without_scores,
)
from games.sheets.reading import Refused, quote, quote_all
from games.sheets.table import Column, Row
from games.sheets.words import (
    ENDS,
    LOSING_FIRST,
    MARKS,
    NOBODY,
    Mark,
    Role,
    is_error,
    is_number,
    is_seat,
    plain,
    token,
)
from games.standings import BadOutcome, Outcome

_TABLES = {"everyone": "Everyone named anywhere in the sheet", "named": "Only those in its row"}
_BLANK_TABLES = {"above": "The players of the round above", "skip": "Leave those rounds out"}
_FIRST = {
    "winner": "The winner, and the loser is last",
    "loser": "The loser, and the winner is last",
}
OTHERS = ("others", "opponent", "opponents", "other players")


def read_named(sheet: ColumnMap) -> None:
    reading, ends = sheet.reading, sheet.having(*ENDS)
    lists, orders, places = map(sheet.having, (Role.PLAYERS, Role.ORDER, Role.PLACE))
    used = [*lists, *orders, *places, *ends]
    lines = lines_of(sheet, used, names=True) if used else []
    lines, scores = without_scores(sheet, _with_seats_named(sheet, lines), used)
    ranked = ends or orders or any(column.place for column in places)
    columns = sheet.having(Role.SCORE)
    scores = (
        [_figures(line.row, columns) for line in lines] if columns else [] if ranked else scores
    )
    if not (ranked or len(places) > 1 or (scores and used)):
        raise Refused("No column says who lost. Give one the role Loser or Winner, or head it so.")
    lines = _with_tables_filled(sheet, lines)
    days = dates_of(sheet, lines)
    if places and not scores:
        places = _winner_first(sheet, places)
    rows = [tuple([_or_blank(line.row.cells[c.index]) for c in places]) for line in lines]
    in_place = places_in(sheet, lines, rows)
    in_list = Splitter(lines, [*lists, *orders], ends)
    whence = quote_all(column.heading for column in columns) or "the figures beside the names"
    key = Key(scores, Hints(winning=True, whence=whence), reading) if scores else None
    always = [] if lists or orders or key else _who_sat(sheet, lines, rows, in_place)
    others = not places and all(plain(column.heading) in OTHERS for column in lists)

    @cache
    def outcome_of(cells: Cells, placed: Cells, marks: Cells, alone: bool) -> Outcome[str] | str:
        players = [reading.player(n) for c in lists for n in in_list(cells[c.index])]
        order = [tie for cell in placed if (tie := in_place[cell])]
        order += [tie for c in orders[:1] for tie in in_list.ties(cells[c.index])]
        order = [[reading.player(name) for name in tie] for tie in order]
        named = [name for tie in order for name in tie]
        if alone and len(players + named) < 2 and not always:
            return f"It is a title or a note: {quote(next(filter(None, cells), ''))}."
        if key:
            if len(marks) != len(players + named):
                raise BadOutcome("It does not have one score for each player.")
            scored = key.outcome(players + named, marks)
            if isinstance(scored, str) or not ends:
                return scored
            return agreed(scored, named_in(cells, players + named, sheet))
        if ranked and places and not placed[0]:
            raise BadOutcome("Its first place is empty.")
        if places:
            has_loser = places[-1] in sheet.having(Role.LOSER) and bool(placed[-1])
            return _in_order(order, players or always, has_loser)
        if named:
            told = named_in(cells, players or named, sheet)
            Outcome.reported(players, told.loser, next(iter(told.winners), None), named)
            return _in_order(order, players, True)
        if others:
            ended = _people(cells, ends, (), sheet)
            players = list(dict.fromkeys([*always, *ended, *players]))
        return named_in(cells, players, sheet)

    kept = {column.index for column in used}

    def outcome_at(index: int) -> Outcome[str] | str:
        row = lines[index].row
        cells = tuple([cell if at in kept else "" for at, cell in enumerate(row.cells)])
        return outcome_of(cells, rows[index], scores[index] if key else (), len(row.filled) < 2)

    add_rounds(sheet, lines, days, outcome_at)


def _figures(row: Row, columns: Sequence[Column]) -> Cells:
    cells = [row.cells[column.index] for column in columns]
    return tuple(FIGURE.findall(cells[0]) if len(cells) == 1 else filter(None, cells))


def _or_blank(cell: str) -> str:
    return "" if MARKS.get(cell) is Mark.ABSENT else cell


def _in_order(order: list[list[str]], table: Sequence[str], to_the_loser: bool) -> Outcome[str]:
    """The order may be only the podium of a larger table."""
    if len(order) > 2 and order[-1] == order[-2] and to_the_loser:
        order = order[:-1]  # the Loser column repeats the last place
    names = [name for tie in order for name in tie]
    if table and set(names) != set(table):
        Outcome.of(table, winners=names)  # refuses a name that did not sit
        rest = names[-1:] if to_the_loser else [name for name in table if name not in names]
        return Outcome.of(table, rest[0] if len(rest) == 1 else None, order[0] if order else ())
    whole = Outcome.from_order(names)
    ties = {name: place for place, tie in enumerate(order) for name in tie}
    return whole if len(order) == len(names) else Outcome.from_places(ties)


def _winner_first(sheet: ColumnMap, places: list[Column]) -> list[Column]:
    """All the columns of the order. It is in doubt if it is mirrored, or headed only by seats."""
    losers, winners = sheet.having(Role.LOSER), sheet.having(Role.WINNER)
    ranks = [column.place or 0 for column in places]
    if all(ranks):
        places = [places[at] for at in sorted(range(len(places)), key=ranks.__getitem__)]
        return [*winners[: min(ranks) > 1], *places, *losers[:1]]
    first, last = places[0], places[-1]
    guess: str | None = "winner"
    if any(c.index < first.index for c in losers) or any(c.index > last.index for c in winners):
        guess = "loser"
    elif not (losers or winners or ranks[0] == 1) and (
        any(date.index > last.index for date in sheet.having(Role.DATE))
        or any(column.seat or column.word is Role.PLAYERS for column in places)
        or first.values.total() < last.values.total() / 1.5
        or any(map(LOSING_FIRST.search, remarks(sheet)))
    ):
        guess = None
    text = "If the names are in finishing order, whose comes first in a row?"
    end = sheet.reading.require(
        "first", "The first name in a row is" if guess else text, _FIRST, guess
    )
    sheet.reading.say(f"The first name in a row is the {end}'s.")
    return [*winners[:1], *places[:: 1 if end == "winner" else -1], *losers[:1]]


def _who_sat(
    sheet: ColumnMap, lines: Sequence[Line], rows: Sequence[Cells], in_place: dict[str, list[str]]
) -> list[str]:
    """Those who sat in every round, named in it or not, where no column lists the players."""
    reading, ends = sheet.reading, sheet.having(*ENDS)
    cells = {c: None for line in lines for end in ends if (c := line.row.cells[end.index])}
    names = [n for c in cells if token(c) not in NOBODY and not is_error(c) for n in split(c)]
    width = len(ends)
    if sheet.having(Role.PLACE):  # a podium is mostly full, and short or ends in Loser
        names = [name for names in in_place.values() for name in names]
        width, full = len(rows[0]) if rows else 0, sum(map(all, rows)) > 0.6 * len(rows)
        if not (full and sheet.headers and (sheet.having(Role.LOSER) or width <= 3)):
            return []
    if len(set(map(name_key, names))) <= width > 1:
        return []
    options = _TABLES if width > 1 else {"everyone": _TABLES["everyone"]}
    text = "No column lists the players. Who sat in each round?"
    if reading.require("players", text, options) == "named":
        return []
    reading.seats_assumed = True
    return list(dict.fromkeys(map(reading.player, names)))


def _with_seats_named(sheet: ColumnMap, lines: list[Line]) -> list[Line]:
    """A Winner cell may point to a seat, as 2 or "Player 2" does, in place of a name."""
    seats = {column.letter: column for column in sheet.having(Role.PLAYERS)}
    options = {letter: f"The player in {seat}" for letter, seat in seats.items()}
    for end in sheet.having(*ENDS) if len(seats) > 1 else ():
        pointed = {}
        for text in [text for text in end.common if token(text) not in NOBODY][:20]:
            word = plain(text).split()[-1:] if is_seat(text) else [plain(token(text))]
            same = [at for at, seat in seats.items() if _points_to(word[0], seat.heading)]
            if (same or is_number(text)) and not any(text in c.values for c in seats.values()):
                guess = same[0] if len(same) == 1 and "0" not in end.values else None
                question = f"Whom does {quote(text)} stand for in {end}?"
                key = f"seat:{end.letter}:{token(text)}"
                letter = sheet.reading.choose(key, question, options | {"draw": "Nobody"}, guess)
                pointed[text] = seats.get(letter or "")
        for at, (row, when) in enumerate(lines if pointed else ()):
            if (cells := list(row.cells))[end.index] in pointed:
                seat = pointed[cells[end.index]]
                cells[end.index] = (cells[seat.index] or cells[end.index]) if seat else ""
                lines[at] = Line(Row(row.number, cells), when)
    return lines


def _points_to(word: str, heading: str) -> bool:
    word = word.removeprefix("player").removeprefix("p") if word[-1:].isdigit() else word
    return word in (plain(heading), plain(heading)[-1:]) and bool(word)


def _with_tables_filled(sheet: ColumnMap, lines: list[Line]) -> list[Line]:
    """Some sheets list the players only when they change."""
    lists, ends = sheet.having(Role.PLAYERS), sheet.having(*ENDS)
    filled, above = [], None
    for row, when in lines:
        cells = list(row.cells)
        named = [cells[column.index].casefold() for column in ends if cells[column.index]]
        if any(cells[column.index] for column in lists):
            above = cells
        elif above and named and any(named[0] in above[c.index].casefold() for c in lists):
            text = f"{sheet.where(row)} has a result but no players. Who sat in such rounds?"
            if sheet.reading.require("blank-players", text, _BLANK_TABLES) == "above":
                for column in lists:
                    cells[column.index] = above[column.index]
                row = Row(row.number, cells)
        filled.append(Line(row, when))
    return filled


def named_in(cells: Sequence[str], players: Sequence[str], sheet: ColumnMap) -> Outcome[str]:
    """The round as the row's Loser and Winner cells tell it."""
    lost, won = (_people(cells, sheet.having(role), players, sheet) for role in ENDS)
    if len(lost) > 1 and not (won and {*won, *lost} == set(players)):
        raise BadOutcome(f"It has more than one loser: {quote_all(lost)}.")
    return Outcome.of(players, lost[0] if len(lost) == 1 else None, won)


def agreed(marked: Outcome[str], named: Outcome[str]) -> Outcome[str]:
    """One round from its marks or scores, and from its Loser or Winner column."""
    if marked.draw or named.draw:
        return named if marked.draw else marked
    if not marked.resembles(named):
        raise BadOutcome("Its marks and the name beside them disagree.")
    if marked.places:
        return marked
    return Outcome.of(marked.players, marked.loser or named.loser, marked.winners or named.winners)


def _people(
    cells: Sequence[str], columns: Sequence[Column], players: Collection[str], sheet: ColumnMap
) -> list[str]:
    people, known = [], {name_key(name): name for name in players}
    for cell in (cells[column.index] for column in columns):
        if name := known.get(name_key(cell)) or known.get(name_key(before_remark(cell))):
            people.append(name)
        elif token(cell) not in NOBODY:
            people += map(sheet.reading.player, split(cell))
    return list(dict.fromkeys(people))
