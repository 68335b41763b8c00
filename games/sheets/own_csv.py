"""The CSV that a group is exported as: a row for each round and a column for each player."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from games import limits as table_limits
from games.names import name_key
from games.sheets.dates import read_dates
from games.sheets.export_cells import Cell, unguard
from games.sheets.reading import Reading, Refused, SheetRound
from games.standings import MAX_TABLE, BadOutcome, Outcome

OWN_HEADINGS = ("Round", "Date", "Championship")
OWN_START = ",".join(OWN_HEADINGS)

_ORDINALS = ["1st", "2nd", "3rd", *(f"{place}th" for place in range(4, MAX_TABLE + 1))]
_WORDS = {"lost", "won", "played", "draw"}


def own_rows(
    players: Sequence[str], rounds: Iterable[tuple[SheetRound, str]]
) -> Iterator[Sequence[Cell]]:
    """Each round comes with its championship's name. Results are words, so none is ambiguous."""
    yield [*OWN_HEADINGS, *players]
    for number, ((day, outcome), championship) in enumerate(rounds, 1):
        words = {player: _word(outcome, player) for player in outcome.players}
        yield [number, day.isoformat() if day else None, championship, *map(words.get, players)]


def _word(outcome: Outcome[str], player: str) -> str:
    if place := outcome.place(player):
        return _ORDINALS[place - 1]
    return "draw" if outcome.draw else outcome.result(player).value


def read_own(lines: Iterable[tuple[int, Sequence[str]]], reading: Reading) -> bool:
    """Read numbered rows, unless they hold something that `own_rows` would not write."""
    lines = iter(lines)
    header = next(lines, (0, ()))[1]
    names = [unguard(name) for name in header[3:]]
    if tuple(header[:3]) != OWN_HEADINGS or len(set(filter(name_key, names))) < len(names):
        return False
    outcome_of, rows = cache(lambda seats: _outcome(seats, names, reading)), []
    for number, cells in lines:
        if seats := tuple((seat, cell) for seat, cell in enumerate(cells[3:]) if cell):
            if (outcome := outcome_of(seats)) is None:
                return False
            rows.append((f"Row {number}", cells[1], unguard(cells[2]), outcome))
        if len(rows) > table_limits.MAX_ROUNDS:
            raise Refused(f"A group holds at most {table_limits.MAX_ROUNDS:,} rounds.")
    if not rows:
        return False
    reading.say("A group's rounds, as Palace exports them.")
    reading.roster = [reading.player(name) for name in names]
    days = read_dates([row[1] for row in rows], lambda index: rows[index][0], reading)
    for index, day in days.items():
        where, _, _, outcome = rows[index]
        if isinstance(outcome, BadOutcome):
            reading.fault(where, outcome)
            continue
        reading.rounds.append(SheetRound(day, outcome))
    return True


def _outcome(
    seats: Sequence[tuple[int, str]], names: Sequence[str], reading: Reading
) -> Outcome[str] | BadOutcome | None:
    words = {word for _, word in seats}
    if seats[-1][0] >= len(names) or not (words <= _WORDS or words <= set(_ORDINALS)):
        return None
    reading.own_export = True  # before any name is read: "Jo" and "Jo." are two players here
    players = [reading.player(names[seat]) for seat, _ in seats]
    said = list(zip(players, (word for _, word in seats), strict=True))
    losers = [name for name, word in said if word == "lost"]
    try:
        outcome = Outcome.of(players, *losers[:1] or [None], [n for n, w in said if w == "won"])
    except BadOutcome as error:
        return error
    if words <= _WORDS:
        return BadOutcome("It has more than one loser.") if losers[1:] else outcome
    return Outcome.from_places({name: _ORDINALS.index(word) for name, word in said})
