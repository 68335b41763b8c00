"""A program that turns a workbook on standard input into JSON on standard output.

It runs as a process of its own because a few bytes can claim billions of cells, and the parser
ends its process when it cannot have the memory for them. It does not know the reader's language,
so it only names a fault, and `workbook.py` words it.
"""

import io
import json
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from games.transfer.sheets import limits
from games.transfer.sheets.files.cells import UnpacksTooLarge, fill, uncover


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else repr(value)
    if isinstance(value, date):
        return value.isoformat()
    return str(value.value if isinstance(value, CellError) else value)[: limits.MAX_CELL_LENGTH]


def _unpack(data: bytes) -> dict[str, object]:
    data, in_ods = uncover(data)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    found = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if len(found) > limits.MAX_WORKSHEETS:
        return {"fault": "worksheets"}
    sheets, cells = [], 0
    for each in found:
        sheet = workbook.get_sheet_by_name(each.name, load_merged_cells=in_ods is None)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if cells > limits.MAX_CELLS or last_row >= limits.MAX_ROWS:
            return {"fault": "cells"}
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        rows = [list(map(_text, row)) for row in values]
        fill(rows, sheet.merged_cell_ranges if in_ods is None else in_ods.get(each.name, []))
        hidden = each.visible != SheetVisibleEnum.Visible
        sheets.append({"name": each.name, "hidden": hidden, "rows": rows})
    return {"sheets": sheets}


def _has_password(data: bytes) -> bool:
    """The parser says so only of a file whose name tells it the format."""
    with TemporaryDirectory() as folder:
        for kind in ("xlsx", "xls", "ods"):
            (path := Path(folder, f"workbook.{kind}")).write_bytes(data)
            try:
                CalamineWorkbook.from_path(path).close()
            except (CalamineError, OSError) as error:
                if isinstance(error, PasswordError):
                    return True
    return False


def _explain(error: BaseException, data: bytes) -> dict[str, object]:
    if isinstance(error, UnpacksTooLarge):
        return {"fault": "size", "detail": error.args[0]}
    if isinstance(error, MemoryError) or "limit exceeded" in str(error):
        return {"fault": "cells"}
    if isinstance(error, CalamineError) and _has_password(data):
        return {"fault": "password"}
    if b"opendocument.spreadsheet" in data[:200]:  # the parser does not say what is wrong
        return {"fault": "ods"}
    return {"fault": "damaged", "detail": str(error)[:120]}


def main() -> None:
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (limits.MAX_WORKBOOK_MEMORY,) * 2)
    data = sys.stdin.buffer.read()
    try:
        result = _unpack(data)
    except BaseException as error:  # the parser's panics are not Exceptions
        result = _explain(error, data)
    sys.stdout.write(json.dumps(result))


if __name__ == "__main__":
    main()
