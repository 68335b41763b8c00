"""The CSV that a group is exported as: a row for each round and a column for each player."""

from collections.abc import Iterable, Iterator, Sequence

from games.sheets.export_cells import Cell
from games.sheets.reading import SheetRound
from games.standings import Outcome

OWN_HEADINGS = ("Round", "Date", "Championship")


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
        return str(place) + {1: "st", 2: "nd", 3: "rd"}.get(place, "th")
    return "draw" if outcome.draw else outcome.result(player).value
