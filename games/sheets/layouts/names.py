"""The names in a cell, apart from the notes and scores that are written with them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from games.names import tidy
from games.sheets.layouts.column_map import ColumnMap
from games.sheets.layouts.lines import Line
from games.sheets.layouts.marks import Cells
from games.sheets.reading import Refused, quote
from games.sheets.table import Column, Row
from games.sheets.words import is_error, is_mark, is_name, is_remark, looks_like_name, plain

SEPARATOR = re.compile(r"\s*(?:->|[,;|>→、·•])\s*")
FIGURE = re.compile(r"(?:(?<![\d ])-|(?<=[,;] )-)?\d+(?:\.\d+)?")
_CONJUNCTION = re.compile(r"\s*[&+/=]\s*|(?:^|\s+)(?:and|und|og|et|vs?\.?)\s+|\n", re.I)
_NUMBERING = re.compile(r"^\d{1,2}[.)]\s+")
_ADDITION = re.compile(r"[(\[*!?:,]| [-–—] | [-+]?\d+$")
_SCORE = re.compile(
    r"(?<=[^\d\s,;>])(?: ?[:=] ?| [-–] | ?[(\[]| |(?<=[a-z]{2}))([-+−]?\d+(?:\.\d+)?)"
    r"(?: ?p[a-z]*)?[)\]]?(?![\w.)])|^(\d+) (?=\D)"
)
_TEXTS = {"player": "A player", "note": "A note"}
_MOST_ASKED = 40


def split(cell: str) -> list[str]:
    parts = (name for part in SEPARATOR.split(cell) for name in _CONJUNCTION.split(part))
    names = [_NUMBERING.sub("", name.strip()) for name in parts if name.strip(" -–")]
    return [cell] if is_error(cell) else names


@lru_cache(maxsize=8192)
def names_in(cell: str) -> frozenset[str]:
    """For comparing columns."""
    return frozenset(map(str.casefold, split(_SCORE.sub("", cell))))


@lru_cache(maxsize=8192)
def may_be_name(cell: str) -> bool:
    return (
        is_name(cell)
        and len(cell.split()) <= 3
        and len(cell) <= 30
        and not re.search("[:!?]$|>", cell)
    )


def _split_note(cell: str) -> tuple[str, str]:
    """The name and what is added to it in "Ann (again!)", "Ann - late" or "Ann*"."""
    found = _ADDITION.search(cell, 1)
    return (cell[: found.start()].strip(), cell[found.start() :].strip()) if found else (cell, "")


def before_remark(cell: str) -> str:
    """The Ann of "Ann (again)" or "Ann!", but "Ann (B)" and "Ann, Bo" stay as they are."""
    name, note = _split_note(cell)
    return name if note and ((is_remark(note) and note[0] != ",") or not plain(note)) else cell


def without_scores(
    sheet: ColumnMap, lines: list[Line], columns: Sequence[Column]
) -> tuple[list[Line], list[Cells]]:
    """Where most names have a figure, as in "Ann 12", those are scores. "Guest 2" is a name."""
    used = [column.index for column in columns]
    rows = [[cell for at in used if (cell := line.row.cells[at])] for line in lines[:200]]
    cells = [cell for row in rows for cell in row]
    scored = [cell for cell in cells if _SCORE.search(cell)]
    stems = [{name for cell in row for name in names_in(cell)} for row in rows]
    varied = len(set(scored)) > len(set(map(names_in, scored)))  # "ann92" is a name too
    if (
        not varied
        or len(scored) < len(cells) / 2
        or sum(len(each) > 1 for each in stems) <= len(rows) / 2
    ):
        return lines, []
    sheet.reading.say(f"The figure in a cell like {quote(scored[0])} is a score, not a name's.")
    bare, scores = [], []
    for row, when in lines:
        scores.append(tuple(a or b for at in used for a, b in _SCORE.findall(row.cells[at])))
        names = [_SCORE.sub("", cell) if at in used else cell for at, cell in enumerate(row.cells)]
        bare.append(Line(Row(row.number, names), when))
    return bare, scores


class Splitter:
    """Splits a list of names, even where a separator was forgotten or only spaces were used."""

    def __init__(
        self, lines: Sequence[Line], lists: Sequence[Column], ends: Sequence[Column]
    ) -> None:
        self.whole = {line.row.cells[c.index].casefold() for c in ends for line in lines}
        listed = Counter(line.row.cells[column.index] for column in lists for line in lines)
        common = [split(text) for text, _ in listed.most_common(300)]
        self.known = self.whole | {name.casefold() for names in common for name in names}
        self.by_spaces = len(lists) == 1 and all(len(names) < 2 for names in common)

    def __call__(self, cell: str) -> list[str]:
        names = []
        for name in split(cell):
            if (bare := before_remark(name)).casefold() in self.known:
                name = bare
            run_together = self.by_spaces or self.known.issuperset(name.casefold().split())
            names += name.split() if run_together and name.casefold() not in self.whole else [name]
        return names

    def ties(self, cell: str) -> list[list[str]]:
        """An order in one cell, where the middle two of "Ann, Bo/Cy, Di" share a place."""
        parts = SEPARATOR.split(cell)
        tied = [part for part in parts if parts[1:] and re.search("[/=]", part)]
        return [t for p in parts for t in ([self(p)] if p in tied else [[n] for n in self(p)])]


@dataclass
class _Text:
    """Everywhere that one text stands in a finishing order."""

    row: Row  # the first
    columns: set[int] = field(default_factory=set)  # where no gap parts it from the names
    beside: set[str] = field(default_factory=set)
    count: int = 0
    apart: bool = False


def places_in(
    sheet: ColumnMap, lines: Sequence[Line], rows: Sequence[Cells]
) -> dict[str, list[str]]:
    """The names in each cell of a finishing order, where a note would be read as the loser."""
    reading, (texts, sure) = sheet.reading, _survey(lines, rows)
    names = {cell: [cell] if cell else [] for cells in dict.fromkeys(rows) for cell in cells}
    known = {text.casefold() for text in texts if may_be_name(text)}
    lower_case = sum(text.islower() for text in texts) > len(texts) / 2
    asked = 0
    for text, seen in texts.items():
        where, options, tied = sheet.where(seen.row), _TEXTS, split(text)
        name, remark = _split_note(text)
        missing = name.casefold() in sure and name.casefold() not in seen.beside
        if len(tied) > 1 and names_in(text) & (known - seen.beside) and all(map(may_be_name, tied)):
            options = _TEXTS | {"tie": "Players who share the place"}
            guess = "tie" if names_in(text) <= known - seen.beside and not seen.apart else None
        elif remark and missing and seen.count <= 2:
            options = _TEXTS | {"name": f"{name}, with a note"}
            sign = remark.lstrip("([-–—:, ")[:1]  # "Ann (B)" or "Ann 2" may be a second Ann
            guess = None if sign.isupper() or remark.isdigit() else "name"
        elif text.casefold() in sure or is_error(text):
            continue
        else:
            guess = _player_or_note(text, seen, sure, lower_case, bool(sheet.headers))
        key = f"text:{tidy(text)}"
        if asked < _MOST_ASKED or guess is None or reading.answer(key):
            asked += guess is None or asked < _MOST_ASKED
            guess = reading.choose(key, f"{where}: what is {quote(text)}?", options, guess)
        if asked > 2 * _MOST_ASKED:
            raise Refused("Notes and names cannot be told apart. Move the notes one column right.")
        if guess == "tie":
            names[text] = tied
        elif guess in ("note", "name"):
            names[text] = [name] if guess == "name" else []
            note = remark if guess == "name" else text
            reading.leave_out(f"{where}, {quote(note)}", "It is a note.", matters=may_be_name(note))
        elif guess and seen.count == 1 < len(sure) and not reading.answer(key):
            reading.warnings.append(
                f"{where}: {quote(text)} occurs nowhere else. It is taken as a guest who lost "
                "that round, but may be a note."
            )
    return names


def _survey(lines: Sequence[Line], rows: Sequence[Cells]) -> tuple[dict[str, _Text], set[str]]:
    """Every text in a round, and those that are surely names, since more names follow them."""
    texts: dict[str, _Text] = {}
    sure = set()
    first_line = dict(zip(rows[::-1], lines[::-1], strict=True))
    for cells, count in Counter(rows).items():
        filled = [index for index, cell in enumerate(cells) if cell]
        table = set(map(str.casefold, cells))
        for index in filled if len(filled) > 1 else ():
            cell = cells[index]
            seen = texts.get(cell) or texts.setdefault(cell, _Text(first_line[cells].row))
            seen.count += count
            seen.beside |= table
            gaps = [at for at in range(filled[0] + 1, index) if not cells[at]]
            if any(len(names_in(cells[at - 1])) < 2 for at in gaps):  # a tie may skip a place
                seen.apart = True
                continue
            seen.columns.add(index)
            after = cells[index + 1] if index < filled[-1] else ""
            # Two notes may follow one another, but no name follows a note.
            named = not is_remark(cell) or (may_be_name(after) and not is_remark(after))
            if after and named and may_be_name(cell):
                sure.add(cell.casefold())
    return texts, sure


def _player_or_note(
    text: str, seen: _Text, sure: set[str], lower: bool, headed: bool
) -> str | None:
    if not seen.columns:
        return None if looks_like_name(text) and headed and not is_remark(text) else "note"
    if set(text.casefold().split()) & (sure - seen.beside) and not looks_like_name(text):
        return None  # "Ann lost again" may be the only word of Ann in its row
    if is_remark(text):
        return None if 0 in seen.columns else "note"
    if not may_be_name(text):
        # A long or odd name, such as 007, is known by leading a row or by moving about.
        return None if 0 in seen.columns or len(seen.columns) > 1 or is_mark(text) else "note"
    plain_name = looks_like_name(text) or (lower and " " not in text)
    return "player" if plain_name and not seen.apart else None
