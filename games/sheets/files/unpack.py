"""A program that turns a workbook on standard input into JSON on standard output.

It runs as a process of its own because a few bytes can claim billions of cells, and the parser
ends its process when it cannot have the memory for them.
"""

import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from datetime import date

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from games.sheets import limits

if sys.platform != "win32":
    import resource

_ERROR_CELL = re.compile(rb'(<(?:\w+:)?c\b[^<>]*?\bt=)"e"')


def _limit_memory() -> None:
    if sys.platform != "win32":
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (limits.MAX_WORKBOOK_MEMORY,) * 2)


def _with_errors_as_text(data: bytes) -> bytes:
    """The parser reads "#REF!" as an empty cell, which would mean that a player was absent."""
    if not data.startswith(b"PK"):
        return data
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        for member in source.infolist():
            content = source.read(member)
            if b't="e"' in content:
                content = _ERROR_CELL.sub(rb'\1"str"', content)
            target.writestr(member.filename, content)
    return copy.getvalue()


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else repr(value)
    if isinstance(value, date):
        return value.isoformat()
    return str(value)[: limits.MAX_CELL_LENGTH]


def _unpack(data: bytes) -> dict[str, object]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(_with_errors_as_text(data)))
    found = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if len(found) > limits.MAX_WORKSHEETS:
        return {"refusal": f"The workbook has more than {limits.MAX_WORKSHEETS} worksheets."}
    sheets, cells = [], 0
    for each in found:
        sheet = workbook.get_sheet_by_name(each.name)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if cells > limits.MAX_CELLS or last_row >= limits.MAX_ROWS:
            return {"refusal": limits.TOO_MANY_CELLS}
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        hidden = each.visible != SheetVisibleEnum.Visible
        sheets.append({"name": each.name, "hidden": hidden, "rows": rows})
    return {"sheets": sheets}


def _explain(error: str, data: bytes) -> str:
    if "limit exceeded" in error:
        return limits.TOO_MANY_CELLS
    if (
        b"opendocument.spreadsheet" in data[:200]
    ):  # the parser does not say what is wrong with these
        return f"The workbook is damaged, or spans more than {limits.MAX_CELLS:,} cells."
    return (
        f"The file is damaged, or is not a workbook ({error[:120]}). "
        "Save the sheet as CSV, XLSX or ODS and try again."
    )


def main() -> None:
    _limit_memory()
    data = sys.stdin.buffer.read()
    try:
        result = _unpack(data)
    except PasswordError:
        result = {"refusal": "The workbook has a password. Save a copy without one."}
    except MemoryError:
        raise
    except BaseException as error:  # the parser's panics are not Exceptions
        result = {"refusal": _explain(str(error), data)}
    sys.stdout.write(json.dumps(result))


if __name__ == "__main__":
    main()
