"""From an XLSX, XLS or ODS workbook to its tables."""

import io
import json
import subprocess
import sys
import zipfile

from games.sheets import limits
from games.sheets.reading import Reading, Refused, quote
from games.sheets.table import Table

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(data: bytes, reading: Reading) -> list[Table]:
    """The worksheets that are neither empty nor hidden."""
    if data.startswith(_ZIP):
        _check_unpacked_size(data)
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", "games.sheets.files.unpack"],
            input=data,
            capture_output=True,
            timeout=limits.MAX_WORKBOOK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Refused("The workbook takes too long to open. Save the sheet as CSV.") from None
    if child.returncode != 0:
        raise Refused(f"The workbook is too large to open. {limits.TOO_MANY_CELLS}")
    result = json.loads(child.stdout)
    if "refusal" in result:
        raise Refused(result["refusal"])
    tables = []
    for sheet in result["sheets"]:
        table = Table.of(sheet["name"], sheet.pop("rows"))
        if table.rows and sheet["hidden"]:
            reading.leave_out(f"Worksheet {quote(table.name)}", "It is hidden.")
        elif table.rows:
            tables.append(table)
    return tables


def _check_unpacked_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise Refused("The workbook is damaged or cut short. Save it again.") from None
    if size > limits.MAX_UNPACKED_BYTES:
        raise Refused(
            f"The workbook unpacks to {size // limits.MEGABYTE:,} MB, and the limit is "
            f"{limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB. Save the sheet as CSV."
        )
