"""The names in a cell, apart from the notes and scores that are written with them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from games.transfer.sheets.layouts.column_map import ColumnMap
from games.transfer.sheets.layouts.marks import Cells
from games.transfer.sheets.reading import quote
from games.transfer.sheets.table import Column, Row
from games.transfer.sheets.words import NOBODY, Role, is_error, is_remark, plain, token
from games.words import I_SOUND, gettext

TIE = "\t"  # parts the names in a cell once its notes are out, as no cell has one of its own
SEPARATOR = re.compile(r"\s*(?:->|[,;|>→、·•\t])\s*")
_FIGURE = re.compile(r"(?:(?<![\d ])-|(?<=[,;] )-)?\d+(?:\.\d+)?")
_CONJUNCTION = re.compile(
    r"\s*[&+/=]\s*|(?:^|\s+)(?:and|und|og|et|vs?\.?)\s+|\n"
    rf"|\s+(?:(?-i:y)|(?-i:e)(?=\s+{I_SOUND}))\s+",  # a capital Y or E is an initial
    re.I,
)
_NUMBERING = re.compile(
    r"(?<![^\s,;])[#=]?(\d{1,2})"
    r"(?:(?:st|nd|rd|th|er?|[º°ª]|(?<=#\d))[:.]?(?:\s+|$|(?=[,;]))|[.):]\s*(?=[^\W\d]))"
)
_TIMES = re.compile(r" \(?[x×] ?([2-9])\)?$", re.I)
_ADDITION = re.compile(r"[(\[*!?:,]| [-–—] | [-+]?\d+$")
_SCORE = re.compile(
    r"(?<=[^\d\s,;>])(?: ?[:=] ?| [-–] | ?[(\[]| |(?<=[a-z]{2}))([-+−]?\d+(?:\.\d+)?)"
    r"(?: ?p(?:ts?|oints?|unkte)?\b)?[)\]]?(?![\w.)])|^(\d+) (?=\D)"
)


def split(cell: str) -> list[str]:
    parts = SEPARATOR.split(cell if re.fullmatch(r"\D+ #\d", cell) else _NUMBERING.sub(",", cell))
    names = [name.strip() for part in parts for name in _CONJUNCTION.split(part)]
    return [cell] if is_error(cell) else [name for name in names if name.strip(" -–")]


def each_time(cell: str) -> list[str]:
    """The names in a cell, where "Ann x2" is Ann twice."""
    counted = ((name, _TIMES.search(name)) for name in split(before_remark(cell)))
    return [n for name, x in counted for n in ([name[: x.start()]] * int(x[1]) if x else [name])]


def is_order(cell: str) -> bool:
    """Like "1st Ann, 2nd Bo" or "Ann > Bo"."""
    return ">" in cell or len(_NUMBERING.findall(cell)) > 1


@lru_cache(maxsize=8192)
def names_in(cell: str) -> frozenset[str]:
    """For comparing columns."""
    return frozenset(map(str.casefold, split(_SCORE.sub("", cell))))


def cast_of(columns: Iterable[Column]) -> Counter[str]:
    """Each name, and in how many of the columns it stands."""
    return Counter(name for c in columns for name in set().union(*map(names_in, c.common)))


def split_note(cell: str) -> tuple[str, str]:
    """The name and what is added to it in "Ann (again!)", "Ann - late" or "Ann*"."""
    found = _ADDITION.search(cell, 1)
    return (cell[: found.start()].strip(), cell[found.start() :].strip()) if found else (cell, "")


def before_remark(cell: str) -> str:
    """The Ann of "Ann (again)" or "Ann!", but "Ann (B)" and "Ann, Bo" stay as they are."""
    name, note = split_note(cell)
    return name if note and ((is_remark(note) and note[0] != ",") or not plain(note)) else cell


def with_scores_apart(
    sheet: ColumnMap, rows: list[Row], columns: Sequence[Column]
) -> tuple[list[Row], list[Cells]]:
    """Where most names have a figure, as in "Ann 12", those are scores. "Guest 2" is a name."""
    if own := sheet.having(Role.SCORE):  # Score 2 is Player 2's, wherever it stands
        seats = [plain(column.heading)[-1:] for column in columns]
        if sorted(seats) == sorted(plain(column.heading)[-1:] for column in own):
            own.sort(key=lambda column: seats.index(plain(column.heading)[-1:]))
        figures = [[cell for c in own if (cell := row.cells[c.index])] for row in rows]
        if not own[1:]:
            figures = [_FIGURE.findall("".join(cells).replace("½", "0.5")) for cells in figures]
        return rows, [*map(tuple, figures)]
    used = [column.index for column in columns]
    cells = [cell for row in rows[:200] for at in used if (cell := row.cells[at])]
    scored = [cell for cell in cells if _SCORE.search(cell)]
    stems = Counter(name for cell in set(scored) for name in names_in(cell))  # "ann92" is a name
    if len(scored) < len(cells) / 2 or len(stems) < 2 or max(stems.values()) < 2:
        return rows, []
    sheet.reading.say(
        gettext("The figure in a cell like %(text)s is a score, not a name's.")
        % {"text": quote(scored[0])}
    )
    scores = [tuple(a or b for at in used for a, b in _SCORE.findall(r.cells[at])) for r in rows]
    return [row.changed({at: _SCORE.sub("", row.cells[at]) for at in used}) for row in rows], scores


class Splitter:
    """Splits a list of names, even where a separator was forgotten or only spaces were used."""

    def __init__(
        self, rows: Sequence[Row], lists: Sequence[Column], ends: Sequence[Column]
    ) -> None:
        self.whole = {row.cells[column.index].casefold() for column in ends for row in rows}
        listed = Counter(row.cells[column.index] for column in lists for row in rows)
        common = [split(text) for text, _ in listed.most_common(300)]
        self.known = self.whole | {name.casefold() for names in common for name in names}
        lone = len(lists) == 1 and not lists[0].others
        self.by_spaces = lone and all(len(names) < 2 for names in common)

    def __call__(self, cell: str) -> list[str]:
        names = []
        for name in split(cell) if token(cell) not in NOBODY else ():
            if (bare := before_remark(name)).casefold() in self.known:
                name = bare
            run_together = self.by_spaces or self.known.issuperset(name.casefold().split())
            names += name.split() if run_together and name.casefold() not in self.whole else [name]
        return names

    def ties(self, cell: str) -> list[list[str]]:
        """An order in one cell, where the middle two of "Ann, Bo/Cy, Di" share a place."""
        before, *numbered = _NUMBERING.split(cell)
        if numbered[2:] and not (before.strip() and numbered[-1].strip()):
            texts = [before, *numbered[1:-1:2]] if before.strip() else numbered[1::2]  # "Ann 1st"
            places = defaultdict[int, list[str]](list)
            for place, names in zip(numbered[::2], texts, strict=True):
                places[int(place)] += self(names)
            return [places[place] for place in sorted(places)]
        parts = SEPARATOR.split(cell)
        tied = [part for part in parts if parts[1:] and re.search("[/=]", part)]
        return [t for p in parts for t in ([self(p)] if p in tied else [[n] for n in self(p)])]
