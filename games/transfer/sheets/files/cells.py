"""What the workbook parser leaves empty: formulas never worked out, and merged cells.

An empty cell means that a player was absent, so each of these must arrive as text.
"""

import io
import re
import zipfile
from itertools import product

from defusedxml.ElementTree import iterparse

from games.transfer.sheets.limits import MAX_UNPACKED_BYTES, MEGABYTE
from games.transfer.sheets.words import is_mark

Span = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell, as row and column

_XLSX_UNSAVED = re.compile(
    rb"<(?P<x>(?:\w+:)?)c\b(?P<given>[^<>]*)>\s*<(?P=x)f\b[^<>]*(?:/>|>[^<]*</(?P=x)f>)\s*"
    rb"(?P<empty><(?P=x)v\s*/>|<(?P=x)v></(?P=x)v>)?\s*</(?P=x)c>"
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class UnpacksTooLarge(Exception):
    """Its argument is the size in megabytes."""


def fill(rows: list[list[str]], merged: list[Span]) -> None:
    """A merged value is repeated in rows and columns that hold something of their own.

    So a tall row or a wide column stays one. Only a mark is repeated sideways, not a note.
    """
    used_rows, used_columns = list(map(any, rows)), list(map(any, zip(*rows, strict=True)))
    for (top, left), (bottom, right) in merged:
        inside = range(len(rows))[top : bottom + 1], range(len(used_columns))[left : right + 1]
        for row, column in product(*inside):
            sideways = used_columns[column] and is_mark(rows[top][left])
            if used_rows[row] and (column == left or sideways):
                rows[row][column] = rows[top][left]


def uncover(data: bytes) -> tuple[bytes, dict[str, list[Span]] | None]:
    """The workbook to give the parser. For an ODS, also the merged cells that it cannot find."""
    if not data.startswith(b"PK"):
        return data, None
    copy, merged = io.BytesIO(), None
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        if (size := sum(each.file_size for each in source.infolist())) > MAX_UNPACKED_BYTES:
            raise UnpacksTooLarge(size // MEGABYTE)
        for name in source.namelist():
            content = source.read(name)
            if name == "content.xml":
                merged = _merged_in_ods(content) if b"-spanned=" in content else {}
            elif name.endswith(".xml") and re.search(rb"[<:]f[ >]", content):
                content = _XLSX_UNSAVED.sub(_unsaved, content)
            target.writestr(name, content)
    return copy.getvalue(), merged


def _unsaved(cell: re.Match[bytes]) -> bytes:
    if cell["empty"] and b't="str"' in cell["given"]:  # it was worked out, and gave no text
        return cell[0]
    given = re.sub(rb'\st="\w*"', b"", cell["given"])
    return b'<%bc%b t="str"><%bv>#FORMULA!</%bv></%bc>' % (cell["x"], given, *[cell["x"]] * 3)


def _merged_in_ods(content: bytes) -> dict[str, list[Span]]:
    merged, found, row = {}, list[Span](), 0
    for _, element in iterparse(io.BytesIO(content)):
        if element.tag == f"{_TABLE}table":
            merged[element.get(f"{_TABLE}name", "")], found, row = found, [], 0
        elif element.tag == f"{_TABLE}table-row":
            column = 0
            for cell in element:
                across, high, wide = (
                    int(cell.get(f"{_TABLE}number-{what}", 1))
                    for what in ("columns-repeated", "rows-spanned", "columns-spanned")
                )
                if high * wide > 1:
                    found.append(((row, column), (row + high - 1, column + wide - 1)))
                column += across
            row += int(element.get(f"{_TABLE}number-rows-repeated", 1))
            element.clear()
    return merged
