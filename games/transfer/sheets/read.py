"""From the bytes of any file that we read to a `Reading`."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from games.transfer.sheets import limits
from games.transfer.sheets.apps.bg_stats import needed_parts, read_bg_stats
from games.transfer.sheets.apps.bgg import read_bgg
from games.transfer.sheets.export_format import FAMILY
from games.transfer.sheets.files.delimited import read_delimited
from games.transfer.sheets.files.text import decode
from games.transfer.sheets.files.workbook import is_workbook, read_workbook
from games.transfer.sheets.group_export import is_group_export, read_group_export
from games.transfer.sheets.layouts.check import check_whole
from games.transfer.sheets.layouts.read import read_table
from games.transfer.sheets.own_csv import OWN_START, read_own
from games.transfer.sheets.reading import (
    KeptMap,
    Reading,
    Refused,
    Unanswered,
    worksheet_label,
)
from games.transfer.sheets.spellings import warn_of_slips
from games.transfer.sheets.table import TextTable
from games.words import gettext as _

_FENCE = re.compile(r"\A\s*```\w*[ \t]*(?=[\r\n])|(?<=[\r\n])```\s*\Z")
_JSON = re.compile(r'\s*(?://[^\n]*\s*)?(?:\{\s*["}/]|\[\s*[\[{\]])')
_XML = re.compile(r"\s*<(?:\?xml|!--|!doctype|plays|html|table|error)", re.I)
_ALL = "*"


def read_sheet(
    data: bytes, answers: Mapping[str, str] | None = None, earlier: Sequence[KeptMap] = ()
) -> Reading:
    """Never raises: what is wrong is in the reading's `refusal` or `questions`."""
    reading = Reading(dict(answers or {}), earlier)
    with reading.attempt():
        _read(data, reading)
        reading.stop_if_asked()
        check_whole(reading)
        if not reading.own_export:
            warn_of_slips(reading)
    if not reading.ready:
        reading.rounds.clear()
    return reading


def size_limit(start: bytes) -> int:
    """How long a file that starts like this may be."""
    ours = FAMILY.encode() in start[:200] or OWN_START.encode() in start[:200]
    return limits.MAX_EXPORT_BYTES if ours else limits.MAX_BYTES


def check_size(start: bytes, size: int) -> None:
    if size > (limit := size_limit(start)):
        raise Refused(limits.too_big(limit))


def without_private_parts(data: bytes) -> bytes:
    """The file as it may be stored while its preview is open. Raises `Refused`."""
    if is_workbook(data) or data.startswith(f'{{"format":"{FAMILY}'.encode()):
        return data
    document = _parse_json(_text(data, Reading({"encoding": "cp1252"})))
    if document is None or is_group_export(document):
        return data
    kept = needed_parts(document)
    return json.dumps(kept, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")


def _read(data: bytes, reading: Reading) -> None:
    check_size(data, len(data))
    if is_workbook(data):
        return _read_worksheets(read_workbook(data, reading), reading)
    document = _parse_json(text := _text(data, reading))
    if is_group_export(document):
        return read_group_export(document, reading)
    with suppress(
        csv.Error
    ):  # with no `TextTable`, which a large group's empty cells would overfill
        lines = csv.reader(io.StringIO(text, newline="")) if text.startswith(OWN_START) else ()
        if read_own(enumerate(lines, 1), reading):
            return None
    check_size(b"", len(data))
    if document is not None:
        return read_bg_stats(document, reading)
    if _XML.match(text) or "boardgamegeek.com/using_the_xml_api" in text[:100]:
        return read_bgg(text, reading)
    return read_table(read_delimited(text, reading), reading)


def _text(data: bytes, reading: Reading) -> str:
    text = decode(data, reading)
    return _FENCE.sub("", text) if "```" in text[:100] else text


def _parse_json(text: str) -> Any:
    if not _JSON.match(text):
        return None
    try:
        # The hook does nothing, but calling it lets other threads run during a large file.
        document = json.loads(text, strict=False, object_hook=lambda fields: fields)
    except (ValueError, RecursionError) as error:
        raise Refused(_("The JSON is damaged: %(why)s.") % {"why": str(error)[:200]}) from None
    if not (is_group_export(document) or (isinstance(document, dict) and "plays" in document)):
        raise Refused(_("This JSON is neither a BG Stats export nor a Palace export."))
    return document


def _read_worksheets(tables: list[TextTable], reading: Reading) -> None:
    if not tables:
        raise Refused(_("The workbook is empty."))
    chosen, objections = tables, {}
    if len(tables) > 1:
        objections = {table.name: _objection(table) for table in tables}
        likely = [table for table in tables if not objections[table.name]] or tables
        options = {table.name: table.name for table in tables}
        options[_ALL] = _("All of these: %(names)s") % {
            "names": ", ".join(table.name for table in likely)
        }
        guess = likely[0].name if len(likely) == 1 else None
        text = (
            _("Worksheet")
            if guess
            else _("Several worksheets may hold rounds. Which should be read?")
        )
        name = reading.require("sheet", text, options, guess)
        chosen = likely if name == _ALL else [table for table in tables if table.name == name]
    for table in tables:
        if table not in chosen:
            reason = objections[table.name] or _("It was not chosen.")
            reading.leave_out(worksheet_label(table.name), reason, not objections[table.name])
    for table in chosen:
        reading.say(f"{worksheet_label(table.name)}.")
        reading.scope = table.name if len(chosen) > 1 else ""
        with suppress(Unanswered):
            read_table(table, reading)
        reading.scope = ""


def _objection(table: TextTable) -> str | None:
    """Why a worksheet cannot hold rounds, going by its first rows."""
    with (trial := Reading()).attempt():
        read_table(TextTable(table.name, table.rows[:300]), trial)
        check_whole(trial)
    return trial.refusal
