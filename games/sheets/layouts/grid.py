"""A row for each round and a column for each player, holding marks or places."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence

from games.names import name_key
from games.sheets.layouts.frame import TOTALS, Frame, Line, is_name, looks_like_name
from games.sheets.layouts.grid_columns import guess_columns
from games.sheets.layouts.marks import Cells, Hints, Key, as_marks, fits
from games.sheets.layouts.named import NAMED_ROLES, named_in
from games.sheets.reading import Reading, Refused, quote
from games.sheets.table import Column, Row, Table
from games.sheets.words import (
    LOSING_FIRST,
    MARKS,
    POINTS,
    WINNING,
    Mark,
    Role,
    is_mark,
    number,
    role_of,
    token,
)
from games.standings import BadOutcome, Outcome

_TRAILING = {"draws": "They are draws", "unused": "They are unused rows: leave them out"}


def read_grid(table: Table, header: Row, body: list[Row], reading: Reading) -> None:
    headers = [header] if reading.own_export else [header, *_later_headers(header, body)]
    numbers = [each.number for each in headers]
    for later in headers[1:]:
        reading.leave_out(table.row_name(later.number), "It names the players below it.")
    skipped = set(numbers)
    first_names = [
        next(filter(None, cells), "") for cells in zip(*(h.cells for h in headers), strict=True)
    ]
    body = [row for row in body if row.number not in skipped]
    frame = Frame(table, Row(header.number, first_names), body, reading)
    frame.assign(guess_columns(frame), {Role.PLAYER: "A player's results", **NAMED_ROLES})
    players = _players(frame)
    lines, rows = _results(frame, players)
    days = frame.days(lines)
    key = Key(rows, _hints(frame), reading)
    if key.numbers == "running":
        reading.say("The numbers are running totals of losses.")
        rows = as_marks(rows)
        key = Key(rows, Hints(), reading)
    names = [[each.cells[column.index] for column in players] for each in headers]
    losers, winners = frame.having(Role.LOSER), frame.having(Role.WINNER)
    known: dict[tuple[int, Cells], Outcome[str] | str] = {}

    def outcome_at(index: int) -> Outcome[str] | str:
        row = lines[index].row
        block, cells = bisect(numbers, row.number) - 1, rows[index]
        if (block, cells) not in known:
            known[block, cells] = key.outcome(names[block], cells)
        outcome = known[block, cells]
        if isinstance(outcome, str) or not (losers or winners):
            return outcome
        return _agreed(outcome, named_in(row, outcome.players, losers, winners, reading))

    frame.add_rounds(lines, days, outcome_at)


def _later_headers(header: Row, body: Sequence[Row]) -> list[Row]:
    """A header that comes again, perhaps with other players or in another order."""
    known = {cell.casefold() for cell in header.cells if cell}
    found = []
    for row in body:
        if known.isdisjoint(map(str.casefold, row.cells)):
            continue
        cells = [cell.casefold() for cell in row.filled]
        new = [cell for cell in cells if cell not in known]
        old = set(cells) & known
        capitals = len(set(cells)) > 1 and all(map(looks_like_name, row.filled))
        if (
            (len(old) >= 2 or capitals)
            and not any(map(is_mark, new))
            and not all(map(is_mark, old))
        ):
            found.append(row)
            known.update(new)
    return found


def _players(frame: Frame) -> list[Column]:
    players = frame.having(Role.PLAYER)
    if not frame.body:
        raise Refused("The sheet has a header but no rounds below it.")
    if len(players) < 2:
        raise Refused(
            "No rounds were found. A sheet needs a column for each player, or Players and Loser "
            "columns, or each round's names in finishing order. Totals alone are not enough."
        )
    seen: dict[str, Column] = {}
    for column in players:
        if not column.heading:
            raise Refused(f"{column} has no name. Write the player's name above it.")
        if (first := seen.setdefault(name_key(column.heading), column)) is not column:
            raise Refused(f"{first} and {column} name the same player. Rename or leave out one.")
    return players


def _results(frame: Frame, players: Sequence[Column]) -> tuple[list[Line], list[Cells]]:
    """The lines that are rounds, and their cells: without notes and unlabelled totals."""
    used = [column.index for column in players]
    texts = sum((column.values for column in players), Counter[str]())
    notes = {
        text for text, count in texts.items() if count <= 2 and len(text) > 3 and is_name(text)
    }
    absent = {text for text in texts if MARKS.get(token(text)) is Mark.ABSENT} | {""}
    lines: list[Line] = []
    rows: list[Cells] = []
    for line in frame.lines(players):
        cells = tuple([line.row.cells[index] for index in used])
        said = set(cells) - absent
        if not said:
            frame.reading.leave_out(frame.where(line.row), "It holds no result.")
        elif said <= notes and (len(said) == 1 or not lines):
            frame.reading.leave_out(frame.where(line.row), f"It is a note: {quote(min(said))}.")
        else:
            lines.append(line)
            rows.append(cells)
    for index, reason in sorted(_not_rounds(frame, lines, rows).items(), reverse=True):
        frame.reading.leave_out(frame.where(lines.pop(index).row), reason)
        del rows[index]
    if not lines and frame.labels:
        raise Refused("The sheet holds only totals, which do not say who lost each round.")
    if not lines:
        raise Refused("The sheet names players but holds no results.")
    return lines, rows


def _not_rounds(frame: Frame, lines: Sequence[Line], rows: Sequence[Cells]) -> dict[int, str]:
    """Totals and other sums above or below the rounds, and rows of zeros made ready for more."""
    edges = {*range(min(3, len(rows))), *range(max(0, len(rows) - 6), len(rows))}
    odd = {index for index in edges if not fits(rows[index])}
    found: dict[int, str] = {}
    if odd and len(rows) - len(odd) >= 2:
        counted = Counter(rows)
        for index in sorted(odd):
            block = _run_around(index, odd)
            rounds = counted - Counter(rows[each] for each in block)
            if _are_sums(rows[index], rounds) or _are_sums(
                rows[index], counted - Counter([rows[index]])
            ):
                at_edge = 0 in block or len(rows) - 1 in block
                summary = [i for i in block if at_edge and not set(rows[i]) <= {"", "0"}]
                found |= dict.fromkeys([index, *summary], TOTALS)
    kept = [index for index in range(len(rows)) if index not in found]
    zeros = []
    while kept and set(map(token, rows[kept[-1]])) == {"0"}:
        zeros.append(kept.pop())
    if len(zeros) >= 3:
        text = f"From {frame.where(lines[zeros[-1]].row).lower()} on, everyone has 0. Why?"
        if frame.reading.choose("zeros", text, _TRAILING) == "unused":
            found |= dict.fromkeys(zeros, "It is unused.")
    return found


def _run_around(index: int, indexes: set[int]) -> range:
    start = end = index
    while start - 1 in indexes:
        start -= 1
    while end + 1 in indexes:
        end += 1
    return range(start, end + 1)


def _are_sums(totals: Cells, rounds: Counter[Cells]) -> bool:
    """Is each cell its column's sum, or else the number of losses in its column?"""
    sums, losses = [0.0] * len(totals), [0.0] * len(totals)
    for cells, count in rounds.items():
        for index, mark in enumerate(map(token, cells)):
            sums[index] += (number(mark) or 0) * count
            losses[index] += (mark in ("1", "x") or MARKS.get(mark) is Mark.LOST) * count
    given = [number(token(cell or "0")) for cell in totals]
    return (given == sums and sum(sums) > 1) or (given == losses and sum(losses) > 1)


def _hints(frame: Frame) -> Hints:
    remarks = list(frame.remarks())
    return Hints(
        winning=any(map(WINNING.search, remarks)),
        points=any(POINTS.search(text) and role_of(text) is None for text in remarks),
        presence=bool(frame.having(Role.WINNER)) or _loser_not_marked(frame),
        upside_down=any(map(LOSING_FIRST.search, remarks)),
        columns=True,
    )


def _loser_not_marked(frame: Frame) -> bool:
    players = [column.index for column in frame.having(Role.PLAYER)]
    marked = sum(fits(row.cells[index] for index in players) for row in frame.body[:50])
    return bool(frame.having(Role.LOSER)) and marked < len(frame.body[:50]) / 2


def _agreed(marked: Outcome[str], named: Outcome[str]) -> Outcome[str]:
    """One round from its marks and from its Loser or Winner column."""
    if marked.draw or named.draw:
        return named if marked.draw else marked
    if not marked.resembles(named):
        raise BadOutcome("Its marks and the name beside them disagree.")
    if marked.places:
        return marked
    return Outcome.of(marked.players, marked.loser or named.loser, marked.winners or named.winners)
