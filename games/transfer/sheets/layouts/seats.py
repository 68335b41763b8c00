"""A row for each player in each round."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise
from statistics import median

from games.standings import MAX_TABLE, BadOutcome, Outcome
from games.transfer.sheets.layouts import lines
from games.transfer.sheets.layouts.column_map import ColumnMap
from games.transfer.sheets.layouts.marks import Hints, Key
from games.transfer.sheets.reading import Refused
from games.transfer.sheets.table import Column, Row
from games.transfer.sheets.wording import translated
from games.transfer.sheets.words import ENDS, MARKS, NO, NOBODY, YES, Mark, Role, number, token
from games.words import gettext, gettext_noop

_BREAKS = {"repeat": gettext_noop("A round ends where a name would come twice, or at an empty row")}
_RUNNING = {
    "last": gettext_noop("Running totals: only the last of each game counts"),
    "each": gettext_noop("Each round’s own"),
}


def read_seats(sheet: ColumnMap) -> list[lines.Found]:
    [name], flags = sheet.having(Role.PLAYER), sheet.having(*ENDS)
    results = sheet.having(Role.PLACE, Role.RESULT, Role.SCORE)
    sheet.refuse(Role.ORDER)
    if not (results or flags):
        raise Refused(
            gettext("No rounds were found: no column holds results, and totals are not enough.")
        )
    if results[1:]:
        raise Refused(
            gettext("%(column)s and %(other)s both hold results. Leave one out.")
            % {"column": results[0], "other": results[1]}
        )
    rounds = _rounds(sheet, lines.result_rows(sheet, [name, *results, *flags]), name.index)
    role, at = (sheet.roles[results[0]], results[0].index) if results else (None, None)
    if role is Role.SCORE:
        rounds = _without_running_totals(sheet, rounds, name, results[0])
    firsts = [seats[0] for seats in rounds]
    days = lines.dates_of(sheet, firsts)
    unranked = ("", "0") if role is Role.PLACE and flags else ("",)  # apps write 0 for no rank
    people = {token(text).rstrip(".") for text in name.values} - {*YES, *NO} | NOBODY
    meanings = [(c.index, Mark.LOST if sheet.roles[c] is Role.LOSER else Mark.WON) for c in flags]

    def flagged(cells: Sequence[str]) -> str:
        """A flag is yes or no, or a name. To have a row is to have played, so a blank is no."""
        said = []
        for index, meaning in meanings:
            flag, own = (token(cells[at]).rstrip(".") for at in (index, name.index))
            if flag in YES or MARKS.get(flag) is meaning or flag == own:
                said.append(meaning.value)
            elif flag not in NO and flag not in people:
                said.append(flag)
        return " and ".join(said) or Mark.PLAYED.value

    def mark(cells: Sequence[str]) -> str:
        return flagged(cells) if at is None or cells[at] in unranked else cells[at]

    marks = [tuple([mark(row.cells) for row in seats]) for seats in rounds]
    where = str(results[0]) if results else ""
    hints = Hints(True, points=role is Role.SCORE, places=role is Role.PLACE or None, where=where)
    marked = cache(Key(marks, hints, sheet.reading).outcome)

    def outcome_at(index: int) -> Outcome[str] | str:
        table = tuple([row.cells[name.index] for row in rounds[index]])
        outcome = marked(table, marks[index])
        if results and flags and not isinstance(outcome, str):
            for player, row in zip(table, rounds[index], strict=True):
                result = outcome.result(sheet.reading.player(player))
                if flagged(row.cells) not in (Mark.PLAYED, result.value):
                    raise BadOutcome(
                        gettext("Its columns disagree on how %(name)s did.") % {"name": player}
                    )
        return outcome

    found = lines.rounds_of(sheet, firsts, days, outcome_at)
    alone = [seats[0] for seats in rounds if not seats[1:] and seats[0].filled[1:]]
    if alone and found:  # a slip in its number would change a neighbour's result too
        text = gettext("%(where)s is alone in its round, and may be missing from another.") % {
            "where": sheet.where(alone[0])
        }
        sheet.reading.confirm("partial", text, gettext("Import the rest anyway?"))
    return found


def _rounds(sheet: ColumnMap, rows: Sequence[Row], name: int) -> list[list[Row]]:
    counters = [column.index for column in sheet.having(Role.ROUND)]
    numbers = [[token(row.cells[at]) for row in rows] for at in counters]
    # Where a round's number is only on its first row, the rows below have it too.
    numbers = [n if n.count("") < len(n) / 3 else lines.filled_down(n) for n in numbers]
    keys = list(zip((row.when for row in rows), *numbers, strict=True))

    def repeats(seats: Sequence[Row]) -> bool:
        return len({row.cells[name].casefold() for row in seats}) < len(seats)

    together: dict[tuple[str, ...], list[Row]] = {}
    for key, row in zip(keys, rows, strict=True):
        together.setdefault(key, []).append(row)
    runs = [[rows[at] for at in run] for _, run in groupby(range(len(rows)), keys.__getitem__)]
    if len(together) == 1 and not any(keys[0]) and not repeats(rows):
        raise Refused(
            gettext("With one row for each player it holds totals: not who lost each round.")
        )
    # Rows sorted by player belong together by key; round numbers that start again do not.
    if not any(map(repeats, together.values())) or median(map(len, runs)) == 1:
        runs = list(together.values())
    if sum(map(repeats, runs)) <= (len(runs) / 4 if counters else 0):
        return runs
    text = gettext(
        "No column tells one round from the next. Add a Round column, or say where each ends."
    )
    sheet.doubt(text, (c for c in sheet.columns if c.numbers and c not in sheet.roles))
    sheet.reading.require("rounds", text, translated(_BREAKS))
    rounds: list[list[Row]] = []
    for run in runs:
        for at, row in enumerate(run):
            gap = not at or row.number > run[at - 1].number + 1
            if gap or repeats([*rounds[-1][-MAX_TABLE:], row]):
                rounds.append([])
            rounds[-1].append(row)
    return rounds


def _without_running_totals(
    sheet: ColumnMap, rounds: list[list[Row]], name: Column, score: Column
) -> list[list[Row]]:
    """Scores that never fall within a game, an evening or the whole sheet may be totals so far."""
    counters = [column.index for column in sheet.having(Role.ROUND)]
    for at in [*counters, None]:
        games: dict[tuple[str, str], list[list[Row]]] = {}
        for seats in rounds:
            game = seats[0].when, "" if at is None else seats[0].cells[at]
            games.setdefault(game, []).append(seats)
        steps = []
        for before, after in (pair for hands in games.values() for pair in pairwise(hands)):
            was = {row.cells[name.index]: number(row.cells[score.index]) or 0 for row in before}
            now = {row.cells[name.index]: number(row.cells[score.index]) or 0 for row in after}
            steps += [now[player] - was[player] for player in now.keys() & was.keys()]
        enough = 1 if score.word is Role.TOTAL else 6
        if len(steps) >= enough and sum(step < 0 for step in steps) <= len(steps) / 10 < sum(steps):
            text = gettext(
                "The scores in %(column)s keep rising, like running totals. What are they?"
            ) % {"column": score}
            last = sheet.reading.require("totals", text, translated(_RUNNING)) == "last"
            return [hands[-1] for hands in games.values()] if last else rounds
    return rounds
