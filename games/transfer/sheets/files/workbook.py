"""From an XLSX, XLS or ODS workbook to its tables."""

import json
import subprocess
import sys
from typing import Any

from games.transfer.sheets import limits
from games.transfer.sheets.reading import Reading, Refused, worksheet_label
from games.transfer.sheets.table import TextTable
from games.words import figure
from games.words import gettext as _


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))  # a zip, or an old Office file


def read_workbook(data: bytes, reading: Reading) -> list[TextTable]:
    """The worksheets that are neither empty nor hidden."""
    command = [sys.executable, "-P", "-m", "games.transfer.sheets.files.unpack"]
    seconds = limits.MAX_WORKBOOK_SECONDS
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise Refused(_("The workbook takes too long to open. Save the sheet as CSV.")) from None
    if child.returncode != 0:
        raise Refused(" ".join([_("The workbook is too large to open."), limits.too_many_cells()]))
    result = json.loads(child.stdout)
    if "fault" in result:
        raise Refused(_refusal(result["fault"], result.get("detail")))
    tables = []
    for sheet in result["sheets"]:
        table = TextTable.of(sheet["name"], sheet.pop("rows"))
        if table.rows and sheet["hidden"]:
            reading.leave_out(worksheet_label(table.name), _("It is hidden."))
        elif table.rows:
            tables.append(table)
    return tables


def _refusal(fault: str, detail: Any) -> str:
    if fault == "size":
        return _(
            "The workbook unpacks to %(size)s MB, and the limit is %(limit)s MB. Save the "
            "sheet as CSV."
        ) % {"size": figure(detail), "limit": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE}
    return {
        "worksheets": _("The workbook has more than %(limit)s worksheets.")
        % {"limit": limits.MAX_WORKSHEETS},
        "cells": limits.too_many_cells(),
        "password": _("The workbook has a password. Save a copy without one."),
        "ods": _("The workbook is damaged, or spans more than %(limit)s cells.")
        % {"limit": figure(limits.MAX_CELLS)},
        "damaged": _("The file is damaged, or is not a workbook (%(why)s). Save the sheet as CSV.")
        % {"why": detail},
    }[fault]
