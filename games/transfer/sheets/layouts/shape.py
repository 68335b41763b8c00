"""Where a table's columns, header and rounds are, before any column has a role."""

import re
from collections import Counter
from collections.abc import Sequence

from games.transfer.sheets import words
from games.transfer.sheets.layouts.names import is_order, names_in
from games.transfer.sheets.reading import Reading, Refused, quote, quote_all
from games.transfer.sheets.table import Row, TextTable
from games.transfer.sheets.wording import translated
from games.transfer.sheets.words import ENDS, Role, is_date, is_label, is_mark, is_name, role_of
from games.words import gettext, gettext_noop, labelled, pgettext

_TOP = 40  # how far down a header is looked for
_OF_WORDS = (*ENDS, Role.IGNORE)  # a Loser or Notes line below the players' own
_AFTER_DATES = {
    "round": gettext_noop("A round’s result"),
    "note": gettext_noop("A note, such as where you played"),
}
_NAME = r"[^\W\d][^\d:]*(?::? ?[(\[]?-?\d+[)\]]?)?"  # perhaps with its score
_LEAD = re.compile(rf"(.*:|.*\d\w*[.)\]]?)[-–—:(@ ]+({_NAME})|(.*:)({_NAME})")


def untangled(table: TextTable, reading: Reading) -> TextTable:
    """With the date or label taken off the front of lines such as "3 May, game 1: Ann, Bo"."""
    cells = {cell for row in table.sample for cell in row.filled if is_name(cell)}
    known = {name for cell in cells for name in names_in(cell)}
    if not any(_without_lead(row, known) for row in table.sample[:_TOP]):
        return table
    rows = [_without_lead(row, known) or row for row in table.rows]
    dated = [was for was, row in zip(table.rows, rows, strict=True) if row.when]
    if table.width == 1 and 0 < len(dated) < 0.75 * len(rows) and ">" not in dated[0].cells[0]:
        text = gettext("What follows the date in a line such as %(text)s?") % {
            "text": quote(dated[0].cells[0])
        }
        if reading.require("after-dates", text, translated(_AFTER_DATES)) == "note":
            rows = [Row(row.number, [row.when]) if row.when else row for row in rows]
    return TextTable(table.name, rows)


def _without_lead(row: Row, names: set[str]) -> Row | None:
    """None unless a date or a label stands in one cell with the first name."""
    cells = row.cells
    at = next((index for index, cell in enumerate(cells) if cell and not is_date(cell)), 0)
    found = _LEAD.fullmatch(cells[at])
    alone = len(cells) == 1 and not is_date(cells[0])  # in a list of losers
    listed = ">" in cells[at] or any(names_in(cell) & names for cell in cells[at + 1 :])
    numbered = ">" not in cells[at] and is_order(cells[at])  # "1st Ann, 2nd" is no label
    if not found or numbered or not (alone or listed):
        return None
    lead, name = found[1] or found[3], found[2] or found[4]
    word, _, rest = name.partition(" ")
    if rest and (names_in(rest) <= names or not is_date(lead)) and is_date(f"{lead} {word}"):
        lead, name = f"{lead} {word}", rest  # "3 May Ann", but not "3/5 Sam B"
    parts = [*filter(None, cells[:at]), *lead.split()][:8]
    heads = (" ".join(parts[:end]).strip("[]: ") for end in range(len(parts), 0, -1))
    day = next(filter(is_date, [*heads, *(w.strip("()[]:") for w in parts if w[7:])]), "")
    if listed:
        leads = bool(re.search(r"\d", lead)) or (name.casefold() in names and not role_of(lead))
    else:
        leads = bool(day) or words.is_counter(lead.strip(":) "))
    other = role_of(name) or (lead.isdecimal() and len(lead) < 4)  # "12 Ann" is a score
    rest_of_row = (name, *cells[at + 1 :], *[""] * at)
    return Row(row.number, rest_of_row, day) if leads and not other else None


def is_turned(table: TextTable) -> bool:
    """Do the players run down the side, and the rounds across?"""
    top = table.rows[:_TOP]
    side = min(next(i for i, cell in enumerate(row.cells) if cell) for row in top)
    roles = {role_of(r.cells[side]) for r in top if r.filled[1:] and not role_of(r.filled[1])}
    if Role.PLAYERS in roles and roles & {Role.LOSER, Role.WINNER}:
        return True
    players: list[str] = []
    for row in table.rows[:200]:
        name, rest = row.cells[side], [cell for cell in row.cells[side + 1 : 200] if cell]
        headings = [cell for cell in rest if is_name(cell) and not is_label(cell)]
        strangers = {cell for cell in headings if role_of(cell) is None}
        results = {*map(role_of, rest if role_of(name) else headings)} & {*words.RESULTS}
        # Names side by side head a table, even below a list of players and their ratings.
        if len(strangers) >= max(2, len(rest) / 2) and not (players and role_of(name) in _OF_WORDS):
            return False
        # So do headings such as "Date, Loser", whose columns hold results.
        only_headings = bool(rest) and all(map(role_of, (name, *rest)))
        if (results and not players) or (only_headings and (results or role_of(name) in ENDS)):
            return False
        marks = sum(map(is_name, rest)) < len(rest) / 2
        if marks and words.may_be_name(name) and role_of(name) is None:
            players.append(name)
    named = [name for name in players if not is_label(name)]
    return len(named) >= max(2, len(table.rows) / 3) and len(set(players)) == len(players)


def headers_and_body(table: TextTable, reading: Reading) -> tuple[list[Row], list[Row]]:
    """A header may come again further down, perhaps with other players or in another order."""
    header, later = _choose_header(table, reading)
    start = table.rows.index(header) if header else _first_round(table.rows) * (table.width > 1)
    for row in table.rows[:start]:
        reason = gettext("It is above the rounds: %(text)s.") % {
            "text": quote(" ".join(row.filled))
        }
        reading.leave_out(table.row_name(row.number), reason, matters=len(row.filled) > 2)
    if not header:
        lines = [row.cells[0] for row in table.rows if not (row.when or row.is_date_line)]
        if table.width < 2 and len({*lines}) == len(table.rows) and not any(map(is_order, lines)):
            raise Refused(
                gettext("The file has one column, so no rounds. Part cells with commas or tabs.")
            )
        return [], table.rows[start:]
    headers, body, tops, inside = [header], [], {row.number for row in later}, True
    for row in table.rows[start + 1 :]:
        if row.number in tops and (inside := _alike(row, header)):
            headers.append(row)
            reading.leave_out(table.row_name(row.number), gettext("It is a header."), matters=False)
        elif inside:
            body.append(row)
        else:
            where = table.row_name(row.number)
            reading.leave_out(where, gettext("It is in another table."), matters=row.number in tops)
    if not body:
        raise Refused(gettext("The sheet has a header but no rounds below it."))
    return headers, body


def _choose_header(table: TextTable, reading: Reading) -> tuple[Row | None, list[Row]]:
    """The header of the rounds, and any headers below it."""
    likely = _likely_header([row for row in table.rows[: _TOP + 60] if not row.is_date_line])
    later = _headers_below(likely, table.rows) if likely else []
    others = [row for row in later if likely and not _alike(row, likely) and not _of_totals(row)]
    answer = reading.answer("header")
    given = [row for row in table.rows if answer and str(row.number) == answer]
    rows = {str(r.number): r for r in [*table.rows[:12], likely, *others[:12], *given] if r}
    options = {n: labelled(table.row_name(int(n)), quote_all(r.filled, 3)) for n, r in rows.items()}
    named = sum(any(map(is_name, row.cells)) for row in table.sample) >= len(table.sample) / 2
    guess = None
    if others:
        text = gettext(
            "The sheet holds more than one table. Which row is the header of the rounds?"
        )
    elif not (likely or named):
        text = gettext("No row is plainly the one with the players' names. Which is it?")
    else:
        text, guess = pgettext("of a sheet", "Header"), str(likely.number) if likely else "none"
    options["none"] = gettext("There is none")
    header = rows.get(reading.require("header", text, options, guess))
    return header, _headers_below(header, table.rows) if header and header is not likely else later


def _headers_below(header: Row, rows: Sequence[Row]) -> list[Row]:
    """Rows that repeat some of a header's cells, or begin with a heading and have no figure."""
    found, known = [], set(map(str.casefold, header.filled))
    texts = {cell for row in rows for cell in row.cells if cell[:1].isalpha() and not cell[30:]}
    headings = {text for text in texts if role_of(text) and not is_mark(text)}
    hints = headings | {text for text in texts if text.casefold() in known} | {*header.filled}
    for row in (r for r in rows if r.number > header.number and not hints.isdisjoint(r.cells)):
        cells = set(map(str.casefold, row.filled))
        names = all(words.looks_like_name(cell) and not words.is_seat(cell) for cell in row.filled)
        new_marks = any(is_mark(cell) and cell != "no" for cell in cells - known)
        marks = new_marks or all(map(is_mark, cells & known))
        again = (len(cells & known) > 1 or (names and len(cells) > 1)) and not marks
        roles = [role_of(cell) for cell in row.filled]
        figures = any(words.is_number(cell) or is_date(cell) for cell in cells)
        anew = roles[0] and len(headings & {*row.cells}) > (
            roles[0] not in (Role.DATE, *words.LISTS)
        )
        if again or (anew and len(cells) > 1 and not figures):
            found.append(row)
            known |= cells
            hints.update(row.filled)
    return found


def _alike(row: Row, header: Row) -> bool:
    """Would its columns have the same roles?"""
    pairs = zip(row.cells, header.cells, strict=True)
    return all(role_of(cell) is role_of(top) for cell, top in pairs if cell and top)


def _of_totals(header: Row) -> bool:
    """Like "Player, Games, Losses", over a league table."""
    roles = set(map(role_of, header.filled))
    return Role.TOTAL in roles and None not in roles


def _likely_header(rows: Sequence[Row]) -> Row | None:
    """The row with the most headings, down to the first results."""
    seen = Counter(cell for row in rows for cell in _texts(*row.filled))
    best, most, at = None, 0, 0
    for index, row in enumerate(rows[:_TOP]):
        score = _headings(row, rows[index + 1 :], seen)
        if score > most or (score and score == most and index == at + 1):
            best, most, at = row, score, index
        elif best:
            under = [c for c, top in zip(row.cells, best.cells, strict=True) if top and c]
            whole = {Role.PLAYERS, Role.LOSER} <= set(map(role_of, best.cells)) and under[1:]
            if whole or (any(map(is_mark, under)) and sum(map(is_name, under)) < len(under) / 2):
                break
    if best or len(rows) < 3:
        return best
    first, *rest = [row for row in rows if row.filled[1:]] or rows
    # Words that we do not know, and that never come again.
    below = {name for row in rest for cell in row.filled for name in names_in(cell)}
    strange = all(is_name(cell) and not names_in(cell) & below for cell in first.filled)
    return first if strange and rest and len(first.filled) >= max(2, len(rest[0].filled)) else None


def _texts(*cells: str) -> set[str]:
    """Each cell, or each name in a list."""
    return {name.strip() for cell in cells for name in cell.casefold().split(",")}


def _headings(row: Row, below: Sequence[Row], seen: Counter[str]) -> int:
    """How many of its cells are headings: known words, or names above marks. 0 for no header."""
    known, names, results, plain = set(), set(), 0, False
    for index, cell in enumerate(row.cells):
        column = [each.cells[index] for each in below if each.cells[index].strip("-–")] * bool(cell)
        of_names = sum(map(is_name, column)) > len(column) / 2
        role, again = role_of(cell), any(seen[text] > 1 for text in _texts(cell))
        usual = column.count(cell) > max(1, len(column) / 2) or (cell == "no" and "yes" in column)
        if not cell or usual:
            results += bool(cell)
        elif of_names and (words.place_in(cell) or (words.is_seat(cell) and cell not in column)):
            known.add(cell)
            plain = True
        elif role and not (is_mark(cell) and again and not of_names and not known):
            known.add(cell)
            plain |= role in (Role.PLAYER, Role.PLAYERS, Role.ORDER)
            if role in (Role.DATE, Role.ROUND) and column and not of_names:
                results, plain = -len(row.cells), True
        elif is_name(cell) and column and not of_names and row.cells[1:]:
            names.add(cell)
        else:
            results += again or is_date(cell) or words.is_number(cell)
    short = len(row.filled) < min((len(each.filled) for each in below[-3:]), default=0)
    plain |= sum(role_of(cell) is not Role.GAME for cell in known) > 1 or len(names) > 1
    title = len(row.filled) < min(2, len(row.cells)) or (short and not plain)
    return 0 if title or len(known | names) <= results else len(known | names)


def _first_round(rows: Sequence[Row]) -> int:
    """With no header, titles are the leading rows that share no names with the rest."""
    counts = Counter(name for row in rows[:200] for cell in row.filled for name in names_in(cell))
    for index, row in enumerate(rows[:20]):
        names = [name for cell in row.filled if is_name(cell) for name in names_in(cell)]
        dated = any(map(is_date, row.filled)) and len(names) != 1
        if dated or sum(counts[name] > 1 for name in names) > (len(names) > 3):
            return index
    return 0
