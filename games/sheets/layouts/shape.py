"""Where a table's columns, header and rounds are, before any column has a role."""

import re
from collections import Counter
from collections.abc import Sequence

from games.sheets import limits
from games.sheets.layouts.names import may_be_name, names_in
from games.sheets.reading import Reading, Refused, quote, quote_all
from games.sheets.table import Row, Table
from games.sheets.words import (
    RESULTS,
    Role,
    is_date,
    is_label,
    is_mark,
    is_name,
    is_seat,
    looks_like_name,
    number,
    place_in_heading,
    role_of,
)

ONLY_TOTALS = (
    "The sheet has one row for each player, so it holds totals. Totals cannot be imported: "
    "they do not say who lost each round."
)
_TOP = 40  # how far down a header is looked for
_RULE = re.compile(r"[-:=+]{3,}|:-|-:")
_LEAD = re.compile(r"(.*:|.*\d\w*[.)]?)[-–— ]+(\D+)|(.*:)(\D+)")


def untangled(table: Table) -> Table:
    """Typed text as cells: without Markdown's rules, and "3 May, game 1: Ann > Bo" taken apart."""
    ruled = any(_is_rule(row) for row in table.rows[:_TOP])
    plain = [{*map(role_of, row.cells)} for row in table.sample if ">" not in row.filled[-1]]
    headed = any(Role.ORDER in roles or len(roles - {None}) > 1 for roles in plain)
    arrows = len(plain) < len(table.sample) / 2 and not headed
    known = {
        name.strip(" -").casefold()
        for row in table.sample
        for cell in row.filled
        for name in cell.split(">")
        if is_name(name)
    }

    def parts(row: Row) -> list[str]:
        cells = [cell.strip("*`") if ruled else cell for cell in row.cells]
        return [n.strip(" -") for cell in cells for n in cell.split(">")] if arrows else cells

    led = any(any(_without_lead(parts(row), known)[:2]) for row in table.sample[:_TOP])
    if not (ruled or arrows or led):
        return table
    lines: list[list[str]] = [[] for _ in range(table.rows[-1].number)]
    for row in table.rows:
        if not _is_rule(row):
            lines[row.number - 1] = _without_lead(parts(row), known) if led else parts(row)
    return Table.of(table.name, lines)


def _is_rule(row: Row) -> bool:
    return all(map(_RULE.fullmatch, row.filled))


def _without_lead(cells: list[str], names: set[str]) -> list[str]:
    """The date and the label that stand in one cell with a row's first name, then the cells."""
    at = next((index for index, cell in enumerate(cells) if cell and not is_date(cell)), 0)
    found = _LEAD.fullmatch(cells[at])
    if not found or not any(cell.casefold() in names for cell in cells[at + 1 :]):
        return ["", "", *cells]
    words, name = (found[1] or found[3]).split(), found[2] or found[4]
    if " " in name and is_date(" ".join([*words, name.split()[0]])):  # "3 May Ann"
        month, name = name.split(" ", 1)
        words.append(month)
    heads = (" ".join(words[:end]).rstrip(":") for end in range(min(8, len(words)), 0, -1))
    day = next(filter(is_date, heads), "")
    label = " ".join(words[len(day.split()) :])
    plain = day or re.search(r"\d", label) or (name.casefold() in names and not role_of(label))
    if not plain or role_of(name) or label.isdecimal():
        return ["", "", *cells]
    return [day, label and f"{label.rstrip(':')}:", *cells[:at], name, *cells[at + 1 :]]


def refuse_totals(table: Table) -> None:
    """A league table: each name once, under headings such as Games and Losses."""
    counts = {*RESULTS, Role.TOTAL, Role.ROUND, Role.DRAW}
    for index, header in enumerate(table.rows[:10] if len(table.rows) < limits.MAX_COLUMNS else ()):
        roles = [role_of(cell) for cell in header.filled]
        others = [role for role in roles if role not in counts]
        if Role.TOTAL in roles and len(others) <= 1 and Role.DATE not in others:
            names = [tuple(filter(is_name, row.cells)) for row in table.rows[index + 1 :]]
            if all(len(each) == 1 for each in names) and len(set(names)) == len(names) > 1:
                raise Refused(ONLY_TOTALS)
        if len(set(roles) - {None, Role.GAME}) > 1:
            return  # what stands further down is under the rounds


def is_turned(table: Table) -> bool:
    """Do the players run down the side, and the rounds across?"""
    top = table.rows[:_TOP]
    side = min(next(i for i, cell in enumerate(row.cells) if cell) for row in top)
    roles = {
        role_of(row.cells[side]) for row in top if row.filled[1:] and not role_of(row.filled[1])
    }
    if Role.PLAYERS in roles and roles & {Role.LOSER, Role.WINNER}:
        return True
    players: list[str] = []
    for row in table.rows[:200]:
        name, rest = row.cells[side], [cell for cell in row.cells[side + 1 : 200] if cell]
        headings = [cell for cell in rest if is_name(cell) and not is_label(cell)]
        if not players and (
            sum(role_of(cell) is None for cell in headings) >= max(2, len(rest) / 2)
            or {role_of(cell) for cell in (rest if role_of(name) else headings)} & {*RESULTS}
        ):
            return False
        if rest and len(headings) < len(rest) / 2 and may_be_name(name) and role_of(name) is None:
            players.append(name)
    named = [name for name in players if not is_label(name)]
    return len(named) >= max(2, len(table.rows) / 3) and len(set(players)) == len(players)


def headers_and_body(table: Table, reading: Reading) -> tuple[list[Row], list[Row]]:
    """A header may come again further down, perhaps with other players or in another order."""
    likely = _likely_header(table.rows[: _TOP + 60], reading.answer("layout") == "order")
    rows = {str(row.number): row for row in table.rows[:12] + ([likely] if likely else [])}
    options = {n: f"{table.row_name(int(n))}: {quote_all(r.filled, 3)}" for n, r in rows.items()}
    named = sum(any(map(is_name, row.cells)) for row in table.sample) >= len(table.sample) / 2
    guess = str(likely.number) if likely else "none" if named else None
    text = "Header" if guess else "No row is plainly the one with the players' names. Which is it?"
    header = rows.get(reading.require("header", text, options | {"none": "There is none"}, guess))
    start = table.rows.index(header) if header else _first_round(table.rows)
    for row in table.rows[:start]:
        reason = f"It is above the rounds: {quote(' '.join(row.filled))}."
        reading.leave_out(table.row_name(row.number), reason, matters=len(row.filled) > 2)
    if not header and table.width < 2:
        raise Refused(
            "The file has only one column. A sheet needs to say who played each round and who "
            "lost it, in cells separated by commas, semicolons or tabs."
        )
    if not header:
        return [], table.rows[start:]
    headers, body, known = [header], [], set(map(str.casefold, header.filled))
    for row in table.rows[start + 1 :]:
        if known.isdisjoint(map(str.casefold, row.cells)) or not _heads_again(row, known):
            body.append(row)
        else:
            headers.append(row)
            known.update(map(str.casefold, row.filled))
            reading.leave_out(table.row_name(row.number), "It is a header.", matters=False)
    if not body:
        raise Refused("The sheet has a header but no rounds below it.")
    return headers, body


def _heads_again(row: Row, known: set[str]) -> bool:
    cells = set(map(str.casefold, row.filled))
    plain = len(cells & known) > 1 or (len(cells) > 1 and all(map(looks_like_name, row.filled)))
    return plain and not any(map(is_mark, cells - known)) and not all(map(is_mark, cells & known))


def _likely_header(rows: Sequence[Row], in_order: bool) -> Row | None:
    """The row with the most headings, down to the first results."""
    seen = Counter(cell for row in rows for cell in set(map(str.casefold, row.filled)))
    best, most, at = None, 0, 0
    for index, row in enumerate(rows[:_TOP]):
        score = _headings(row, rows[index + 1 :], seen)
        if score > most or (score and score == most and index == at + 1):
            best, most, at = row, score, index
        elif best:
            under = [c for c, top in zip(row.cells, best.cells, strict=True) if top and c]
            if any(map(is_mark, under)) and sum(map(is_name, under)) < len(under) / 2:
                break
    if best or in_order or len(rows) < 3:
        return best
    first = rows[0].filled  # words that we do not know, and that never come again
    below = {name for row in rows[1:] for cell in row.filled for name in names_in(cell)}
    strange = all(is_name(cell) and not names_in(cell) & below for cell in first)
    return rows[0] if strange and len(first) >= max(2, len(rows[1].filled)) else None


def _headings(row: Row, below: Sequence[Row], seen: Counter[str]) -> int:
    """How many of its cells are headings: known words, or names above marks. 0 for no header."""
    words, names, results, plain = set(), set(), 0, False
    for index, cell in enumerate(row.cells):
        column = [each.cells[index] for each in below if each.cells[index].strip("-–")] * bool(cell)
        of_names = sum(map(is_name, column)) > len(column) / 2
        role, again = role_of(cell), seen[cell.casefold()] > 1
        if not cell or column.count(cell) > max(1, len(column) / 2):
            results += bool(cell)
        elif of_names and (place_in_heading(cell) or (is_seat(cell) and cell not in column)):
            words.add(cell)
            plain = True
        elif role and not (is_mark(cell) and again and not of_names and not words):
            words.add(cell)
            plain |= role in (Role.PLAYER, Role.PLAYERS, Role.ORDER)
            if role in (Role.DATE, Role.ROUND) and column and not of_names:
                results, plain = -len(row.cells), True
        elif is_name(cell) and column and not of_names:
            names.add(cell)
        else:
            results += again or is_date(cell) or number(cell) is not None
    short = len(row.filled) < min((len(each.filled) for each in below[-3:]), default=0)
    plain |= sum(role_of(cell) is not Role.GAME for cell in words) > 1 or len(names) > 1
    title = len(row.filled) < min(2, len(row.cells)) or (short and not plain)
    return 0 if title or len(words | names) <= results else len(words | names)


def _first_round(rows: Sequence[Row]) -> int:
    """With no header, titles are the leading rows that share no names with the rest."""
    counts = Counter(word for row in rows[:200] for word in " ".join(row.cells).casefold().split())
    for index, row in enumerate(rows[:20]):
        names = [cell.casefold().split()[0] for cell in row.cells if is_name(cell)]
        dated = any(map(is_date, row.filled)) and len(names) != 1
        if dated or sum(counts[name] > 1 for name in names) > (len(names) > 3):
            return index
    return 0
