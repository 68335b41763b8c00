"""CSV that a spreadsheet opens correctly, and in which nobody's text runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

Cell = str | int | float | None

CONTENT_TYPE = "text/csv; charset=utf-8"

# Without this mark Excel reads UTF-8 in the system's code page.
_BYTE_ORDER_MARK = "\ufeff"
_CHUNK = 64 * 1024
# Text that only looks guarded is guarded too, so that taking one apostrophe off is always right.
_FORMULA = re.compile(r"'*[\t\r\n]|['\s]*[=+\-@＝＋－＠]")
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_INNER_FORMULA = re.compile(r"([;\t])(?=['\s\"]*[=+\-@＝＋－＠])")
_INNER_GUARD = re.compile(r"([;\t])'(?=['\s\"]*[=+\-@＝＋－＠])")


def guard(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet would start a formula."""
    guarded = _INNER_FORMULA.sub(r"\1'", text)
    return f"'{guarded}" if _FORMULA.match(text) else guarded


def unguard(text: str) -> str:
    """The text that `guard` was given."""
    if "'" not in text:
        return text
    plain = _INNER_GUARD.sub(r"\1", text)
    return plain[1:] if plain.startswith("'") and _FORMULA.match(plain) else plain


def csv_chunks(rows: Iterable[Iterable[Cell]]) -> Iterator[bytes]:
    """The file, piece by piece. Pass numbers as numbers: only text is guarded."""
    buffer = io.StringIO()
    buffer.write(_BYTE_ORDER_MARK)
    writer = csv.writer(buffer)
    for row in rows:
        writer.writerow([guard(cell) if isinstance(cell, str) else cell for cell in row])
        if buffer.tell() >= _CHUNK:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    return b"".join(csv_chunks(rows))
