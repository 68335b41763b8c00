"""Whether a file is a copy of an earlier one: the same, longer, shorter or corrected.

Equal rounds are common, so a row is never skipped just because an earlier file has one like it.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import Enum

from games.transfer.imports.pairing import Row, common_ends
from games.words import gettext_noop

_FEW = 6  # fewer undated rows than this can agree by chance
_RUN = 24  # this many equal rows in a run do not
_COMPARED = 200  # rows, to recognise a renamed player by


class Likeness(Enum):
    """Each value says how the file is like the earlier one, which it calls `file`."""

    COPY = gettext_noop("Some rows are also in %(file)s.")
    UNSURE = gettext_noop("Part of the file looks like %(file)s.")
    REDATED = gettext_noop("The file has the same results as %(file)s, under other dates.")
    REREAD = gettext_noop("The file has the rows of %(file)s, but with other results.")
    REVERSED = gettext_noop(
        "The file has the rows of %(file)s, but with winners and losers the other way round."
    )


def likeness(
    rows: Sequence[Row], before: Sequence[Row], same_name: bool, has_ids: bool
) -> Likeness | None:
    shorter, dated = min(len(rows), len(before)), bool(rows[0].day)
    if not dated and len(rows) == len(before) < 3 and rows[0].players != before[0].players:
        return None
    start, end = common_ends(rows, before, Row.agrees)
    if start == shorter or start + end == shorter >= 4:
        if has_ids:  # an app's next page can begin on the day that its last page ended
            sure = len({row.day for row in rows[:shorter]}) > 1
        else:
            again = same_name and len(rows) >= min(3, len(before))
            sure = dated or again or [row[:4] for row in rows] == [row[:4] for row in before]
        return Likeness.COPY if sure or shorter >= _FEW else Likeness.UNSURE

    keys, keys_before = (Counter(row.key for row in each) for each in (rows, before))
    days = {row.day for row in rows} & {row.day for row in before} - {0}
    on_those_days = min(sum(row.day in days for row in each) for each in (rows, before))
    shared_days = {row.day for row in rows if row.key in keys_before} - {0}
    level, runs = sum(map(Row.agrees, rows, before)), _rows_in_shared_runs(rows, before)
    if (
        (len(shared_days) > 1 and (keys & keys_before).total() >= 0.8 * on_those_days)
        or max(start + end, level, runs) >= max(_FEW, 0.8 * shorter)
        or (dated and same_name and level > shorter / 2)
    ):
        return Likeness.COPY
    altered = _alteration(rows, before, same_name) if level < shorter / 2 else None
    if altered and not (altered is Likeness.REREAD and keys_before <= keys):
        return altered
    doubt = (
        shared_days
        or keys == keys_before
        or _gained_rows(rows, before)
        or start + end >= min(shorter, max(3, 0.3 * shorter))
        or level >= 0.7 * shorter > 2
        or runs >= 0.1 * shorter
        or (same_name and (days or level == shorter - 1 > 1))
    )
    return Likeness.UNSURE if doubt else None


def _alteration(rows: Sequence[Row], before: Sequence[Row], same_name: bool) -> Likeness | None:
    """How the file differs in nearly every row, if it still has the same rows."""
    pairs = list(zip(rows, before, strict=False))
    if any(a.day != b.day for a, b in pairs):
        enough = len(pairs) >= (8 if rows[0].day and before[0].day else 4)
        return Likeness.REDATED if enough and all(a.result == b.result for a, b in pairs) else None
    swapped = sum(a.loser in b.winners or b.loser in a.winners for a, b in pairs)
    one_has_no_losers = bool(rows[0].loser) != bool(before[0].loser)
    if swapped >= 0.9 * len(pairs) and (len(pairs) >= 4 or one_has_no_losers):
        return Likeness.REVERSED
    dated = len({a.day for a, _ in pairs}) > 1 or (rows[0].day and same_name)
    same_winners = all(a.winners and a.winners == b.winners for a, b in pairs)
    return Likeness.REREAD if len(pairs) >= 4 and (dated or same_winners) else None


def _gained_rows(rows: Sequence[Row], before: Sequence[Row]) -> bool:
    """Has it all the earlier rows in order, with too few others between them to be chance?"""
    rest = (row.key for row in rows)
    return 4 <= len(before) >= len(rows) / 2 and all(row.key in rest for row in before)


def _rows_in_shared_runs(rows: Sequence[Row], before: Sequence[Row]) -> int:
    new, old = (tuple(hash(row.key) for row in each) for each in (rows, before))
    runs = {hash(new[at : at + _RUN]) for at in range(len(new) - _RUN + 1)}
    return _RUN * sum(hash(old[at : at + _RUN]) in runs for at in range(0, len(old), _RUN))


def former_names(
    rows: Sequence[Row], before: Sequence[Row], new_names: Collection[str]
) -> dict[str, str]:
    """For each new name, the missing name that had the same results, round for round."""
    names = frozenset[str]().union(*{row.players for row in rows})
    for step in (1, -1):
        compared = min(len(rows), len(before), _COMPARED)
        now, was = rows[::step][:compared], before[::step][:compared]
        if [row.day for row in now] != [row.day for row in was] or (
            compared < 2 and not now[0].day
        ):
            continue
        old_names = {name for row in was for name in row.players}
        kept = old_names & names
        gone = {_record(name, was): name for name in sorted(old_names - names)}
        found = {name: gone.pop(own) for name in new_names if (own := _record(name, now)) in gone}
        others_agree = all(_record(name, now)[1] == _record(name, was)[1] for name in kept)
        if found and others_agree and (kept or compared >= _FEW):
            return found
    return {}


def _record(name: str, rows: Sequence[Row]) -> tuple[tuple[bool, ...], tuple[bool, ...]]:
    """In which rows the player sat, and in which they are the result."""
    sat = tuple(name in row.players for row in rows)
    return sat, tuple(name == row.loser if row.loser else name in row.winners for row in rows)
