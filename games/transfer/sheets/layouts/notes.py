"""Telling names from notes, where no list of players would show that a note is not one of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import pairwise, takewhile

from games.names import tidy
from games.transfer.sheets import words
from games.transfer.sheets.layouts.column_map import ColumnMap
from games.transfer.sheets.layouts.marks import Cells
from games.transfer.sheets.layouts.names import TIE, before_remark, names_in, split, split_note
from games.transfer.sheets.reading import Refused, quote
from games.transfer.sheets.table import Column, Row
from games.transfer.sheets.words import NOBODY, is_error, is_remark, looks_like_name, may_be_name
from games.words import gettext

Guesses = Mapping[str, str | None]  # what each doubtful text is taken for, or None to ask

_MOST_ASKED = 8
_MOST_OFFERED = 40


def cleaned_log(sheet: ColumnMap, rows: list[Row], columns: Sequence[Column]) -> list[Row]:
    """For columns of losers, winners and the others, in which any text would become a player."""
    texts = Counter[str]()
    for cell, count in Counter(row.cells[c.index] for row in rows for c in columns).items():
        texts.update(dict.fromkeys(_logged(cell), count))
    capitals = sum(n for text, n in texts.items() if text[0].isupper()) > texts.total() / 2
    test = looks_like_name if capitals else may_be_name
    usual = (t for t, n in texts.items() if n > 1 or (test(t) and not _adds_to_a_name(t, texts)))
    sure = {text.casefold() for text in usual if words.plain(text) and not is_remark(text)}
    # With no header, what stands first and never again may be a title or a heading.
    top = [] if sheet.headers or not rows or rows[0].when else [*texts][:2]
    doubts = [*takewhile(lambda text: texts[text] == 1, top)]
    for text in texts:
        name = before_remark(text).casefold()
        run_together = all(word in sure or len(word) == 1 < len(name) for word in name.split())
        if not (name in sure or run_together or name in NOBODY or is_error(text)):
            doubts.append(text)
    return _settled(sheet, rows, columns, dict.fromkeys(doubts), _logged)


def _logged(cell: str) -> list[str]:
    return [cell] if cell and words.token(cell) in NOBODY else split(before_remark(cell))


def _adds_to_a_name(text: str, names: Container[str]) -> bool:
    """Like "ann again", and unlike "Ann Smith"."""
    first, _, rest = text.partition(" ")
    return bool(rest) and first in names and not rest.istitle()


def cleaned_order(sheet: ColumnMap, rows: list[Row], places: Sequence[Column]) -> list[Row]:
    """For a finishing order, where a note would be read as the loser."""
    orders = dict.fromkeys(tuple([_or_blank(row.cells[c.index]) for c in places]) for row in rows)
    tables = [cells for cells in orders if len(cells) - cells.count("") > 1]
    homes = defaultdict(list)
    for cells in tables:
        for cell in filter(None, cells):
            homes[cell].append(cells)
    # Two notes may follow one another, but no name follows a note.
    pairs = {(a, b) for cells in tables for a, b in pairwise(cells) if b and may_be_name(a)}
    usual = {text for text in homes if may_be_name(text) and not is_remark(text)}
    sure = {a.casefold() for a, b in pairs if a in usual or b in usual}
    known = {text.casefold() for text in homes if may_be_name(text)}
    guesses = {text: _guess(text, seen, known, sure) for text, seen in homes.items()}
    guesses = {text: guess for text, guess in guesses.items() if guess != "sure"}
    for text in (text for text in guesses if guesses[text] == "player"):
        if len(homes[text]) == 1 < len(sure) and not sheet.reading.answer(_key(text)):
            sheet.reading.warn_of(
                _key(text),
                gettext(
                    "%(text)s occurs nowhere else. It is taken as a guest who lost that round, but "
                    "may be a note."
                )
                % {"text": quote(text)},
            )
    return _settled(sheet, rows, places, guesses, lambda cell: [cell] * bool(_or_blank(cell)))


def _guess(text: str, seen: Sequence[Cells], known: set[str], sure: set[str]) -> str | None:
    """What a text in a finishing order is, going by the rows that it is in."""
    beside = {cell.casefold() for cells in seen for cell in cells}
    before = [cells[: cells.index(text)] for cells in seen]
    # A tie may skip a place. Any other gap parts it from the names.
    gaps = [any(a and not b and len(names_in(a)) < 2 for a, b in pairwise(each)) for each in before]
    (name, remark), tied = split_note(text), split(text)
    if tied[1:] and names_in(text) & (known - beside) and all(map(may_be_name, tied)):
        return "tie" if names_in(text) <= known - beside and not any(gaps) else None
    if remark and name.casefold() in sure - beside and len(seen) <= 2:
        second = remark.lstrip("([-–—:, ")[:1].isupper() or remark.isdigit()  # "Ann (B)", "Ann 2"
        return None if second else "name"
    if text.casefold() in sure or is_error(text):
        return "sure"
    if all(gaps):
        return None if looks_like_name(text) and not is_remark(text) else "note"
    if set(text.casefold().split()) & (sure - beside) and not looks_like_name(text):
        return None  # "Ann lost again" may be the only word of Ann in its row
    if is_remark(text) or not may_be_name(text):  # but a name such as 007 may lead a row
        return None if text.isdecimal() or not all(before) else "note"
    lower = " " not in text and all(cell.islower() for cell in seen[0] if cell)
    return "player" if (looks_like_name(text) or lower) and not any(gaps) else None


def _settled(
    sheet: ColumnMap,
    rows: list[Row],
    columns: Sequence[Column],
    guesses: Guesses,
    parts: Callable[[str], list[str]],
) -> list[Row]:
    """The rows with only names in these columns. `parts` gives the texts that a cell holds."""
    reading, meant = sheet.reading, dict[str, list[str]]()
    first = {row.cells[column.index]: row for row in reversed(rows) for column in columns}
    first_with = {text: row for cell, row in first.items() for text in parts(cell)}
    if (asked := [*guesses.values()].count(None)) > _MOST_ASKED:
        sheet.doubt(gettext("Names cannot be told from other text."), columns)
    if asked > _MOST_OFFERED:
        raise Refused(
            gettext("Names cannot be told from notes. Give the notes a column of their own.")
        )
    for count, (text, guess) in enumerate(guesses.items()):
        name, remark = split_note(text) if split_note(text)[1] else text.partition(" ")[::2]
        options = {"player": gettext("A player"), "note": gettext("A note")}
        options |= {"name": gettext("%(name)s, with a note") % {"name": name}} if remark else {}
        options |= {"tie": gettext("Players who share the place")} if split(text)[1:] else {}
        where, kind = sheet.where(first_with[text]), guess
        if count < _MOST_OFFERED or guess is None or reading.answer(_key(text)):
            kind = reading.choose(
                _key(text),
                gettext("%(where)s: what is %(text)s?") % {"where": where, "text": quote(text)},
                options,
                guess,
            )
        meant[text] = {"tie": split(text), "name": [name], "player": [text]}.get(kind or "", [])
        if note := {"note": text, "name": remark}.get(kind or ""):
            reading.leave_out(
                f"{where}, {quote(note)}", gettext("It is a note."), matters=may_be_name(note)
            )
    stale = [cell for cell in first if cell and (not parts(cell) or meant.keys() & parts(cell))]
    new = {cell: TIE.join(n for t in parts(cell) for n in meant.get(t, [t])) for cell in stale}
    used = [column.index for column in columns]
    changes = ({at: new[row.cells[at]] for at in used if row.cells[at] in new} for row in rows)
    return [row.changed(texts) if texts else row for row, texts in zip(rows, changes, strict=True)]


def _or_blank(cell: str) -> str:
    return "" if words.MARKS.get(cell) is words.Mark.ABSENT else cell


def _key(text: str) -> str:
    return f"text:{tidy(text)}"
