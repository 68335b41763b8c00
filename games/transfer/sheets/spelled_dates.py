"""One cell's date, as far as the cell alone tells it."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

_MONTHS = [
    "january januar januari janvier enero gennaio janner",
    "february februar februari fevrier febrero febbraio",
    "march marz maerz mrz maart mrt marts mars marzo",
    "april avril abril aprile",
    "may mai maj mei mayo maggio",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august augustus augusti aout agosto",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember desember decembre diciembre dicembre",
]
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag"
)
# Short forms of these are months or names too ("mar", "Dom"), so they count only in a date's lead.
_LEADING_WEEKDAYS = (
    "lunes martes miercoles jueves viernes sabado domingo "
    "lundi mardi mercredi jeudi vendredi samedi dimanche"
)
_FILLERS = {"st", "nd", "rd", "th", "er", "of", "the", "de", "del", "le", "den", "年", "月", "日"}
_TIME = re.compile(
    r"(?:t|\bat |\b)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?|uhr)? ?"
    r"(?:z|utc|gmt|[bcemnpw]e?[sd]?t\b)?(?:[+-]\d\d?(?::?\d\d)?(?![\d:]))?"
)
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_SHAPE = re.compile(r"[\w ,./\-–'’()]+")
FIRST_YEAR, LAST_YEAR = 1900, 2100


class Spelled(NamedTuple):
    """The day and month, in that order if `settled`, and as written if not."""

    first: int
    second: int
    year: int | None
    settled: bool


@lru_cache(maxsize=8192)
def spell(cell: str) -> Spelled | None:
    if len(cell) > 60 or not any(letter.isdecimal() for letter in cell):
        return None
    letters = unicodedata.normalize("NFKD", cell.casefold())
    text = _TIME.sub(" ", "".join(c for c in letters if not unicodedata.combining(c))).strip()
    if serial := _SERIAL.fullmatch(text):
        day = _SERIAL_ZERO + timedelta(int(serial[1]))
        return Spelled(day.day, day.month, day.year, True)
    if compact := _COMPACT.fullmatch(text):
        text = "-".join(compact.groups())
    if not _SHAPE.fullmatch(text) or re.search(r"\d{5}", text):
        return None
    numbers = re.findall(r"\d+", text)
    words = [word for word in re.findall(r"[^\W\d]+", text) if word not in _FILLERS]
    if words and _is_leading_weekday(words[0], text):
        del words[0]
    if len(months := [word for word in words if not is_weekday(word)]) > 1:
        return None
    spelled = _with_month(months[0], numbers) if months else _from_numbers(numbers, text)
    if spelled is None or not FIRST_YEAR <= (spelled.year or FIRST_YEAR) <= LAST_YEAR:
        return None
    low, high = sorted(spelled[:2])
    return spelled if 1 <= low <= 12 and high <= 31 else None


def is_weekday(word: str) -> bool:
    return len(word) >= 2 and any(day.startswith(word.lower()) for day in _WEEKDAYS.split())


def _is_leading_weekday(word: str, text: str) -> bool:
    """The "mar" of "mar. 13 janv." or "mar 13/1/26", but not of "Mar 13, 2026"."""
    known = len(word) > 2 and f" {word}" in f" {_LEADING_WEEKDAYS}"
    return known and bool(re.match(rf"(?:le )?{word}\W+\d+(?:\W\d+\W\d|er |\W+[a-z]{{2}})", text))


def _with_month(word: str, numbers: list[str]) -> Spelled | None:
    months = [month for month, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
    if len(word) < 3 or len(months) != 1 or not 1 <= len(numbers) <= 2:
        return None
    day, *year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return Spelled(int(day), months[0], full_year(year[0]) if year else None, True)


def _from_numbers(numbers: list[str], text: str) -> Spelled | None:
    if len(numbers) == 3 and len(numbers[0]) == 4:
        return Spelled(int(numbers[2]), int(numbers[1]), int(numbers[0]), True)
    if len(numbers) == 3 and len(numbers[2]) in (2, 4):
        return Spelled(int(numbers[0]), int(numbers[1]), full_year(numbers[2]), False)
    if len(numbers) == 2:
        # Only day-first languages close a date with a full stop; "月" follows the month.
        if "月" in text:
            return Spelled(int(numbers[1]), int(numbers[0]), None, True)
        closed = bool(re.search(r"\d\. ?\d+\.", text))
        return Spelled(int(numbers[0]), int(numbers[1]), None, closed)
    return None


def full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < 70 else 1900)
