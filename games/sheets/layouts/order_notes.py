"""Telling names from notes in a finishing order, where a note would be read as the loser."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.names import tidy
from games.sheets.layouts.frame import Frame, Line, is_name, looks_like_name
from games.sheets.reading import Refused, quote
from games.sheets.table import Row
from games.sheets.words import is_mark, is_remark, split_note

_TEXTS = {"player": "A player", "note": "A note"}
_MOST_ASKED = 40


@dataclass
class _Text:
    """Everywhere that one text stands."""

    row: Row  # the first
    columns: set[int] = field(default_factory=set)  # where no gap parts it from the names
    beside: set[str] = field(default_factory=set)
    count: int = 0
    apart: bool = False


def may_be_name(cell: str) -> bool:
    return is_name(cell) and len(cell.split()) <= 3 and len(cell) <= 30 and cell[-1] not in ":!?"


def without_notes(
    frame: Frame, lines: Sequence[Line], rows: Sequence[tuple[str, ...]]
) -> dict[str, str]:
    """The texts that are not simply names, each with the name in it, or "" if it is all note."""
    texts, sure = _survey(lines, rows)
    lower_case = sum(text.islower() for text in texts) > len(texts) / 2
    names, asked = {}, 0
    for text, seen in texts.items():
        where, options = frame.where(seen.row), _TEXTS
        name, remark = split_note(text)
        missing = name.casefold() in sure and name.casefold() not in seen.beside
        if remark and missing and seen.count <= 2:
            options = _TEXTS | {"name": f"{name}, with a note"}
            # "Ann (B)" may be a second Ann.
            guess = None if remark.lstrip("([-–—:, ")[:1].isupper() else "name"
        elif text.casefold() in sure:
            continue
        else:
            guess = _guess(text, seen, sure, lower_case, headed=frame.header is not None)
        key = f"text:{tidy(text)}"
        if asked < _MOST_ASKED or guess is None or frame.reading.answer(key):
            asked += guess is None or asked < _MOST_ASKED
            question = f"{where}: is {quote(text)} a player or a note?"
            guess = frame.reading.choose(key, question, options, guess)
        if asked > 2 * _MOST_ASKED:
            raise Refused("Notes and names cannot be told apart. Move the notes one column right.")
        if guess in ("note", "name"):
            names[text] = name if guess == "name" else ""
            note = text.removeprefix(names[text]).strip()
            frame.reading.leave_out(f"{where}, {quote(note)}", "It is a note.")
        elif guess and seen.count == 1 < len(sure) and not frame.reading.answer(key):
            frame.reading.warnings.append(
                f"{where}: {quote(text)} occurs nowhere else. It is taken as a guest who lost "
                "that round, but may be a note."
            )
    return names


def _survey(
    lines: Sequence[Line], rows: Sequence[tuple[str, ...]]
) -> tuple[dict[str, _Text], set[str]]:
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
            if not all(cells[filled[0] : index]):
                seen.apart = True
                continue
            seen.columns.add(index)
            followed = cells[index + 1] if index < filled[-1] else ""
            if followed and cell.casefold() not in sure and _is_name_before(cell, followed):
                sure.add(cell.casefold())
    return texts, sure


def _is_name_before(cell: str, following: str) -> bool:
    """Two notes may follow one another, but no name follows a note."""
    return may_be_name(cell) and (not is_remark(cell) or _is_plain_name(following))


def _is_plain_name(cell: str) -> bool:
    return may_be_name(cell) and not is_remark(cell)


def _guess(text: str, seen: _Text, sure: set[str], lower_case: bool, headed: bool) -> str | None:
    if not seen.columns:
        return None if looks_like_name(text) and headed and not is_remark(text) else "note"
    first = text.split()[0].casefold()
    if first in sure and first not in seen.beside and not looks_like_name(text):
        return None  # "Ann lost again" may be the only word of Ann in its row
    if is_remark(text):
        return None if 0 in seen.columns else "note"
    if not may_be_name(text):
        # A long or odd name, such as 007, is known by leading a row or by moving about.
        return None if 0 in seen.columns or len(seen.columns) > 1 or is_mark(text) else "note"
    plain_name = looks_like_name(text) or (lower_case and " " not in text)
    return "player" if plain_name and not seen.apart else None
