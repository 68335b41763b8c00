"""From text to a table: CSV, TSV, and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from games.transfer.sheets import limits
from games.transfer.sheets.own_csv import OWN_START
from games.transfer.sheets.reading import Reading, Refused
from games.transfer.sheets.table import TextTable
from games.transfer.sheets.words import is_date, is_mark, is_number, role_of
from games.words import gettext, pgettext

# Rarest in ordinary text first, which is the order of preference.
_SEPARATORS = {"tabs": "\t", "semicolons": ";", "bars": "|", "commas": ",", "spaces": " "}
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.I)
# A line such as "Monday, 13 January:" or "# 13/1/2025". But "Jan 12" may be a player's score.
_DATE_LINE = re.compile(
    r"^[#* ]*+(?!\w+ \d+\s*$)((?=.*[^\W\d]{3}|[\d./-]+:?\r?$)(?:[\w ./-]|, ){5,40})[:*]*(?=\r?$)",
    re.M,
)
_DATED_NAME = re.compile(r"^(.{5,40})(?::| [-–—]) (?=[^\W\d]{2,}\r?$)", re.M)  # "3 May - Ann"
_BULLET = re.compile(r"^ {0,8}[-*•–] (?=(\w+))", re.M)


def read_delimited(text: str, reading: Reading) -> TextTable:
    if text.count("\n") > limits.MAX_ROWS:
        raise Refused(limits.too_many_cells())
    declared = "commas" if text.startswith(OWN_START) else None
    if line := _DECLARATION.match(text):
        text = text[line.end() :]
        declared = next((name for name, sign in _SEPARATORS.items() if sign == line[1]), None)
    if len(_BULLET.findall(text[:100_000])) > text[:100_000].count("\n") / 4:
        text = _BULLET.sub(lambda line: line[0] if is_mark(line[1]) else "", text)
    start = _DATE_LINE.sub(lambda line: "" if is_date(line[1]) else line[0], text[:100_000])
    if start != text[:100_000] and '"' not in text:  # keep each date line in one cell
        text = _DATE_LINE.sub(lambda line: f'"{line[1]}"' if is_date(line[1]) else line[0], text)
    texts = _separators_in_words()
    options = {name: label for name, (label, _) in texts.items()}
    name = reading.require("separator", gettext("Separator"), options, declared or _guess(start))
    reading.say(texts[name][1])
    text = re.sub(r"\*\*|`", "", text) if name == "bars" else text  # Markdown's bold and code
    return TextTable.of("", _checked_lines(text, _SEPARATORS[name]))


def _separators_in_words() -> dict[str, tuple[str, str]]:
    """Each as an answer, and as a line about the reading."""
    return {
        "tabs": (pgettext("separator", "Tabs"), gettext("Cells are separated by tabs.")),
        "semicolons": (
            pgettext("separator", "Semicolons"),
            gettext("Cells are separated by semicolons."),
        ),
        "bars": (pgettext("separator", "Bars"), gettext("Cells are separated by bars.")),
        "commas": (pgettext("separator", "Commas"), gettext("Cells are separated by commas.")),
        "spaces": (pgettext("separator", "Spaces"), gettext("Cells are separated by spaces.")),
    }


def _unclosed(row: int) -> Refused:
    return Refused(
        gettext(
            'Row %(number)s has a cell that runs on. Look for a quotation mark (") that is '
            "never closed."
        )
        % {"number": row}
    )


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _guess(start: str) -> str:
    """The separator that shows known headings, or else the one that splits the most lines."""
    split, headings, even = {}, {}, {}
    for name, sign in _SEPARATORS.items():
        if sign != " ":
            lines = [line for line in islice(_lines(start, sign), 300) if len(line) > 1]
            split[name] = len(lines)
            even[name] = len(set(map(len, lines))) == 1
            headings[name] = any(sum(map(bool, map(role_of, line[:50]))) > 1 for line in lines[:5])
    most = max(split.values())
    if most == 0:
        return "spaces" if _is_spaced(start) else "commas"
    likely = [name for name in split if split[name] >= most / 2]
    if titled := [name for name in likely if headings[name]]:
        return titled[0]
    whole = [name for name in likely if split[name] == most and even[name]]
    first = next(name for name in likely if split[name] >= most * 0.75)
    return whole[0] if whole and split[first] < most else first


def _is_spaced(text: str) -> bool:
    """Are its words cells? In a list with a name on each line, they are one person's."""
    text = _DATED_NAME.sub(lambda line: "" if is_date(line[1]) else line[0], text)
    lines = [line.split() for line in text.splitlines()[:300] if line.strip()]
    firsts, rest = {line[0] for line in lines}, {word for line in lines for word in line[1:]}
    several = sum(len(line) > 1 for line in lines) > len(lines) / 2
    return (
        several
        and bool(firsts & rest or any(map(is_mark, rest)) or any(map(is_number, firsts)))
        and not {*'">'} & {*text}
    )


def _checked_lines(text: str, separator: str) -> Iterator[list[str]]:
    """A stray quotation mark swallows the rows below it into one cell, and must not go unseen."""
    # Prose and lists of names put a space after a comma, or end a line with a word and a comma.
    bare_separator = re.compile(rf"{re.escape(separator)}(?! )(?!(?<=[^\W\d].)[\r\n])")
    number = 0
    try:
        for number, line in enumerate(_lines(text, separator), 1):
            joined = "".join(line)
            if "\n" in joined or "\r" in joined:
                for index, cell in enumerate(line):
                    breaks = len(re.findall(r"\r\n|\r|\n", cell))
                    if breaks and len(bare_separator.findall(cell)) >= max(breaks, min(index, 2)):
                        raise _unclosed(number)
            yield line
    except csv.Error:
        raise _unclosed(number + 1) from None
