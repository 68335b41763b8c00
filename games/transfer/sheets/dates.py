"""A column of dates, read as a whole: which part is the day, and which year is meant."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from itertools import groupby, pairwise

from games.transfer.sheets import limits
from games.transfer.sheets.reading import Reading, Refused, quote
from games.transfer.sheets.spelled_dates import FIRST_YEAR, LAST_YEAR, Spelled, full_year, spell
from games.transfer.sheets.wording import in_figures, translated
from games.transfer.sheets.words import MARKS, Mark, token
from games.words import figure, gettext, gettext_noop, ngettext

_ORDERS = {
    "dmy": gettext_noop("Day first: 3/1 is 3 January"),
    "mdy": gettext_noop("Month first: 3/1 is 1 March"),
}
_YEAR_FIRST = {"ymd": gettext_noop("Year first: 26-01-03 is 3 January 2026")}
_ORDER_TAKEN = {
    "dmy": gettext_noop("Dates have the day first."),
    "mdy": gettext_noop("Dates have the month first."),
    "ymd": gettext_noop("Dates have the year first."),
}
_UNREADABLE = {
    "undated": gettext_noop("Import those rounds without a date"),
    "skip": gettext_noop("Leave those rounds out"),
}
_ODD = {
    "same-year": gettext_noop("No, all are in the same year"),
    "next-year": gettext_noop("Yes, a year went by"),
}
_SWAPPED = {"yes": gettext_noop("Yes, swap them back"), "no": gettext_noop("No, they are right")}
_DATE_CELL = re.compile(r"\d{4}-\d\d-\d\d")
_SHORT_TRIPLE = re.compile(r"(\d\d)[-./](\d\d)[-./](\d\d)")
# A step back of up to this many days is a row out of order, and not most of a year going by.
_OUT_OF_ORDER = 45


def read_dates(
    texts: Sequence[str], where: Callable[[int], str], reading: Reading
) -> dict[int, date | None]:
    """The date of each round by its index, without those left out.

    While a question is open the dates mean nothing, but reading can go on to find more questions.
    """
    if len(texts) > limits.MAX_ROUNDS and not reading.own_export:
        raise Refused(limits.too_many_rounds())
    runs = [(text, list(run)) for text, run in groupby(range(len(texts)), texts.__getitem__)]
    spelled = {text: each for text, _ in runs if (each := spell(text))}
    settled = _with_swaps_undone(_settle_order(spelled, reading), reading)
    dated = [(text, indexes) for text, indexes in runs if text in settled]
    days = _settle_years([(text, settled[text]) for text, _ in dated], reading)
    result: dict[int, date | None] = dict.fromkeys(range(len(texts)))
    if reading.questions:
        return result
    for (_, indexes), day in zip(dated, days, strict=True):
        result.update(dict.fromkeys(indexes, day))
    blank = {text for text, _ in runs if MARKS.get(token(text)) is Mark.ABSENT} | {"0000-00-00"}
    if unreadable := [at for at, day in result.items() if not day and texts[at] not in blank]:
        first = unreadable[0]
        place, cell = where(first), quote(texts[first])
        if more := len(unreadable) - 1:
            question = ngettext(
                "%(where)s: %(text)s cannot be read as a date, nor can %(count)s more.",
                "%(where)s: %(text)s cannot be read as a date, nor can %(count)s more.",
                more,
            ) % {"where": place, "text": cell, "count": figure(more)}
        else:
            question = gettext("%(where)s: %(text)s cannot be read as a date.") % {
                "where": place,
                "text": cell,
            }
        if reading.choose("bad-dates", question, translated(_UNREADABLE)) == "skip":
            for index in unreadable:
                reading.leave_out(
                    where(index), gettext("%(text)s is not a date.") % {"text": quote(texts[index])}
                )
                del result[index]
    return result


def _settle_order(spelled: dict[str, Spelled], reading: Reading) -> dict[str, Spelled]:
    """The same dates with the day first."""
    open_ = {text: each for text, each in spelled.items() if not each.settled}
    if not open_:
        return spelled
    day_first = next((text for text, each in open_.items() if each.first > 12), None)
    month_first = next((text for text, each in open_.items() if each.second > 12), None)
    doubtful = next((text for text, each in open_.items() if each.first != each.second), None)
    closed = any(each.settled and text.endswith(".") for text, each in spelled.items())
    guess, options = None, _ORDERS
    if doubtful and _may_be_year_first(open_):
        text = gettext("Does the year come first or last in dates like %(text)s?") % {
            "text": quote(doubtful)
        }
        options = _ORDERS | _YEAR_FIRST
    elif day_first and month_first:
        text = gettext("%(one)s has the day first, %(other)s the month. Which holds?") % {
            "one": quote(day_first),
            "other": quote(month_first),
        }
    elif day_first or month_first or closed or not doubtful:
        text, guess = gettext("Order of dates"), "mdy" if month_first else "dmy"
    else:
        text = gettext("Does the day or the month come first in dates like %(text)s?") % {
            "text": quote(doubtful)
        }
    order = reading.choose("dates", text, translated(options), guess)
    if order:
        reading.say(gettext(_ORDER_TAKEN[order]))
    return spelled | {text: _ordered(text, each, order) for text, each in open_.items()}


def _ordered(text: str, each: Spelled, order: str | None) -> Spelled:
    if order == "ymd" and (parts := _SHORT_TRIPLE.match(text)):
        return Spelled(int(parts[3]), int(parts[2]), full_year(parts[1]), True)
    day, month = (each.second, each.first) if order == "mdy" else each[:2]
    return Spelled(day, month, each.year, True)


def _may_be_year_first(open_: dict[str, Spelled]) -> bool:
    """25-12-13 and 25-12-20 are more likely a week apart than seven years."""
    triples = [found for text in open_ if (found := _SHORT_TRIPLE.match(text))]
    if len(triples) < len(open_) or any(int(t[2]) > 12 or int(t[3]) > 31 for t in triples):
        return False
    firsts, lasts = [int(t[1]) for t in triples], [int(t[3]) for t in triples]
    return max(lasts) - min(lasts) > max(firsts) - min(firsts)


def _settle_years(dates: list[tuple[str, Spelled]], reading: Reading) -> list[date | None]:
    """A date with no year follows on from the one above, across New Year if need be."""
    if not dates:
        return []
    year = dates[0][1].year or _first_year(dates[0][0], reading)
    if year is None or reading.questions:
        return []
    spelled = _with_octobers(dates)
    steps = [_day_of_year(b) - _day_of_year(a) for a, b in pairwise(spelled)]
    back = sum(step % 372 > 186 for step in steps)
    direction = -1 if back >= 2 and back > 2 * (len(steps) - back - steps.count(0)) else 1
    _forgive_slips(dates, steps, direction, reading)
    days, late = [], []
    for (text, _), each, step in zip(dates, spelled, [0, *steps], strict=True):
        if each.year:
            year = each.year
        elif step * direction < -_OUT_OF_ORDER:
            year += direction
        elif step * direction < 0:
            late.append(text)
        elif step * direction > 372 - _OUT_OF_ORDER:
            year -= direction
        days.append(_date(year, each))
    if late:
        reading.warnings.append(
            gettext(
                "%(text)s is taken as a date out of order. If nearly a year went by before it, "
                "write its year."
            )
            % {"text": quote(late[0])}
        )
    known = [day for day in days if day]
    if known and any(each.year is None for each in spelled):
        reading.say(
            gettext("Dates with no year were taken to run from %(first)s to %(last)s.")
            % {"first": in_figures(known[0]), "last": in_figures(known[-1])}
        )
    return days


def _forgive_slips(
    dates: list[tuple[str, Spelled]], steps: list[int], direction: int, reading: Reading
) -> None:
    """One wrong month between two close dates would put every later date a year out."""
    for index, (out, back) in enumerate(pairwise(steps)):
        text, spelled = dates[index + 1]
        far = _OUT_OF_ORDER < abs(out) < 372 - _OUT_OF_ORDER
        if far and spelled.year is None and 0 <= (out + back) * direction <= _OUT_OF_ORDER:
            question = gettext("%(text)s is far from the dates around it. Did a year go by?") % {
                "text": quote(text)
            }
            if reading.choose("odd-dates", question, translated(_ODD)) == "same-year":
                steps[index] = steps[index + 1] = 0


def _with_swaps_undone(settled: dict[str, Spelled], reading: Reading) -> dict[str, Spelled]:
    """A spreadsheet set to another country misreads 3/1, but leaves 13/1 as text."""
    cells = {text for text in settled if _DATE_CELL.match(text)}
    typed = [each.first for text, each in settled.items() if text not in cells]
    if not cells or min(typed, default=0) <= 12 or any(settled[text].first > 12 for text in cells):
        return settled
    swapped = settled | {text: _ordered(text, settled[text], "mdy") for text in cells}
    if swapped == settled:
        return settled
    text = gettext("Did a spreadsheet swap the day and the month in dates like %(text)s?") % {
        "text": quote(min(cells))
    }
    return swapped if reading.choose("swapped", text, translated(_SWAPPED)) == "yes" else settled


def _first_year(example: str, reading: Reading) -> int | None:
    question = gettext("Dates like %(text)s have no year. In which year is the first one?") % {
        "text": quote(example)
    }
    if (year := reading.choose("year", question, {})) is None:
        return None
    if not re.fullmatch(r"[0-9]{4}", year) or not FIRST_YEAR <= int(year) <= LAST_YEAR:
        raise Refused(
            gettext("The year must be from %(first)s to %(last)s, not %(text)s.")
            % {"first": FIRST_YEAR, "last": LAST_YEAR, "text": quote(year)}
        )
    return int(year)


def _with_octobers(dates: list[tuple[str, Spelled]]) -> list[Spelled]:
    """A spreadsheet takes 29.10 for a number and saves 29.1, but the dates around it tell."""
    runs = [list(run) for _, run in groupby(dates, lambda pair: pair[1].second)]
    months = [0, *(run[0][1].second for run in runs), 0]
    spelled = []
    for before, run, after in zip(months, runs, months[2:], strict=False):
        autumn = before <= 10 and (after in (10, 11) or (before >= 8 and after == 12))
        for text, each in run:
            lost_zero = autumn and re.fullmatch(r"\d+\.1", text) and each.second == 1
            spelled.append(each._replace(second=10) if lost_zero else each)
    return spelled


def _day_of_year(each: Spelled) -> int:
    return each.second * 31 + each.first


def _date(year: int, each: Spelled) -> date | None:
    try:
        return date(year, each.second, each.first) if year <= LAST_YEAR else None
    except ValueError:
        return None
