"""A row for each player in each round."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from games.sheets.layouts.frame import Frame, Guess, Line, is_name, share, unused
from games.sheets.layouts.marks import Hints, Key
from games.sheets.reading import Refused, quote
from games.sheets.table import Column
from games.sheets.words import MARKS, NO, YES, Mark, Role, is_mark, role_of, token
from games.standings import BadOutcome, Outcome

_ROLES = {
    Role.PLAYER: "The player's name",
    Role.ROUND: "Tells one round from the next",
    Role.RESULT: "The result, such as lost or won",
    Role.PLACE: "The finishing place",
    Role.SCORE: "The score",
    Role.LOSER: "Whether the player lost",
    Role.WINNER: "Whether the player won",
}
_BREAKS = {"repeat": "A round ends where a name would come twice, or at an empty row"}
_STRAYS = {"above": "In the round above", "below": "In the round below", "skip": "Leave them out"}
ONLY_TOTALS = (
    "The sheet has one row for each player, so it holds totals. Totals cannot be imported: "
    "they do not say who lost each round."
)


def read_seats(frame: Frame) -> None:
    frame.assign(_guesses(frame), _ROLES)
    names = frame.having(Role.PLAYER)
    results = frame.having(Role.PLACE, Role.RESULT, Role.SCORE)[:1]
    flags = frame.having(Role.LOSER, Role.WINNER)
    if not names or not (results or flags):
        raise Refused("A row for each player needs a Player column and a Result or Place column.")
    lines = frame.lines([names[0], *results, *flags], names=True)
    rounds = _rounds(frame, lines, names[0].index)
    firsts = [seats[0] for seats in rounds]
    days = frame.days(firsts)
    flagged = [(column.index, frame.roles[column.index] is Role.LOSER) for column in flags]
    at = results[0].index if results else None
    marks = [tuple([_mark(line.row.cells, at, flagged) for line in seats]) for seats in rounds]
    role = None if at is None else frame.roles[at]
    hints = Hints(winning=True, points=role is Role.SCORE, places=role is Role.PLACE)
    key = Key(marks, hints, frame.reading)
    known: dict[tuple[tuple[str, ...], ...], Outcome[str] | str] = {}

    def outcome_at(index: int) -> Outcome[str] | str:
        seats = rounds[index]
        table = tuple([line.row.cells[names[0].index] for line in seats])
        if (table, marks[index]) not in known:
            known[table, marks[index]] = key.outcome(table, marks[index])
        outcome = known[table, marks[index]]
        if at is not None and flagged and not isinstance(outcome, str):
            for name, line in zip(table, seats, strict=True):
                flag = _mark(line.row.cells, None, flagged)
                result = outcome.result(frame.reading.player(name))
                if flag not in (Mark.PLAYED, result.value):
                    raise BadOutcome(f"Its columns disagree on how {name} did.")
        return outcome

    frame.add_rounds(firsts, days, outcome_at)


def _guesses(frame: Frame) -> dict[int, Guess]:
    guesses = {column.index: unused(column) for column in frame.columns}
    found: dict[Role, Column] = {}
    for column in frame.columns:
        role = role_of(column.heading)
        if role in (Role.ROUND, Role.SESSION, Role.GAME) and column.values:
            # A number that is new on every row counts rows, not rounds.
            if len(column.values) < len(frame.body) * 0.9:
                guesses[column.index] = Guess(Role.ROUND)
        elif role in (Role.PLAYER, Role.PLAYERS):
            if share(column, is_name) >= 0.5:
                found.setdefault(Role.PLAYER, column)
        elif role in _ROLES and (role is Role.RESULT or share(column, is_mark) >= 0.5):
            found.setdefault(role, column)
    # Of several accounts of the result, take the fullest. Scores need a question, so come last.
    if Role.PLACE in found:
        found.pop(Role.RESULT, None)
    if found.keys() - {Role.PLAYER, Role.SCORE}:
        found.pop(Role.SCORE, None)
    guesses |= {column.index: Guess(role) for role, column in found.items()}
    return guesses | frame.common_guesses()


def _mark(cells: Sequence[str], result: int | None, flags: Sequence[tuple[int, bool]]) -> str:
    """Having a row means having played, so a blank is never an absence."""
    if result is not None and cells[result]:
        return cells[result]
    said = []
    for index, means_lost in flags:
        flag, meaning = token(cells[index]), Mark.LOST if means_lost else Mark.WON
        if flag in YES or MARKS.get(flag) is meaning:
            said.append(meaning.value)
        elif flag not in NO:
            said.append(flag)
    return " and ".join(said) or Mark.PLAYED.value


def _rounds(frame: Frame, lines: Sequence[Line], name: int) -> list[list[Line]]:
    counters = [column.index for column in frame.having(Role.ROUND)]
    numberings = [_numbering([token(line.row.cells[at]) for line in lines]) for at in counters]
    keys = list(zip((line.when for line in lines), *numberings, strict=True))

    def repeats(seats: Sequence[Line]) -> bool:
        return len({line.row.cells[name].casefold() for line in seats}) < len(seats)

    together: dict[tuple[str, ...], list[Line]] = {}
    for key, line in zip(keys, lines, strict=True):
        together.setdefault(key, []).append(line)
    runs = [[line for _, line in run] for _, run in groupby(zip(keys, lines, strict=True), _key)]
    if len(together) == 1 and not any(keys[0]) and not repeats(lines):
        raise Refused(ONLY_TOTALS)
    # Rows sorted by player belong together by key; round numbers that start again do not.
    sizes = Counter(len(run) > 1 for run in runs)
    if not any(map(repeats, together.values())) or sizes[False] > sizes[True]:
        runs = list(together.values())
    if sum(map(repeats, runs)) <= (len(runs) / 4 if counters else 0):
        return _without_strays(frame, runs, name)
    text = "No column tells one round from the next. Add a Round column, or say where each ends."
    frame.reading.require("rounds", text, _BREAKS)
    return [seats for run in runs for seats in _split_at_repeats(run, name)]


def _numbering(numbers: list[str]) -> list[str]:
    """Where a round's number is only on its first row, the rows below have it too."""
    if numbers.count("") < len(numbers) / 3:
        return numbers
    filled = numbers[:1]
    for number in numbers[1:]:
        filled.append(number or filled[-1])
    return filled


def _without_strays(frame: Frame, rounds: list[list[Line]], name: int) -> list[list[Line]]:
    """A row alone in its round may have a slip in its number, and be missing from a neighbour."""
    strays = [index for index, seats in enumerate(rounds) if len(seats) == 1]
    strays = [index for index in strays if len(rounds[index][0].row.filled) > 1]
    if not strays or len(strays) == len(rounds):
        return rounds
    row = rounds[strays[0]][0].row
    text = (
        f"{frame.where(row)} ({quote(row.cells[name])}) is alone in its round. "
        f"Where do such rows belong? There are {len(strays):,}."
    )
    step = {"above": -1, "below": 1}.get(frame.reading.require("strays", text, _STRAYS), 0)
    for index in strays[:: step or 1]:
        if step and 0 <= index + step < len(rounds):
            rounds[index + step] += rounds[index]
            rounds[index] = []
    return [seats for seats in rounds if seats]


def _key(pair: tuple[tuple[str, ...], Line]) -> tuple[str, ...]:
    return pair[0]


def _split_at_repeats(lines: Sequence[Line], name: int) -> list[list[Line]]:
    rounds: list[list[Line]] = []
    seated: set[str] = set()
    for line in lines:
        player = line.row.cells[name].casefold()
        if not rounds or player in seated or line.row.number > rounds[-1][-1].row.number + 1:
            rounds.append([])
            seated.clear()
        rounds[-1].append(line)
        seated.add(player)
    return rounds
