"""A game as lines of text, in the site's words and from the same frames as its viewer."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from textwrap import indent

from games.engine import Record
from games.rulebook.frames import GAP, Frame, SeatFrame, Viewer, frames
from games.rulebook.words.moves import Narrator
from games.rulebook.words.options import rules_title

_MARGIN = " " * 6


def lines(record: Record, printed: Mapping[int, str], seat: int | None) -> Iterator[str]:
    """Each move, then what its player had to choose from, then what it printed."""
    series = frames(record.replay(), Narrator(record.players), Viewer(seat))
    yield f"Rules: {rules_title(record.rules)}"
    yield from _table(series[0])
    yield series[0].told
    yield from _said(printed.get(0))
    for before, after in pairwise(series):
        assert before.turn is not None
        yield f"{after.number:>4}. {after.told}"
        yield f"{_MARGIN}held {_held(before.seats[before.turn])}; {_middle(before)}"
        yield from _said(printed.get(after.number))
    yield from _table(series[-1])


def _table(frame: Frame) -> Iterator[str]:
    yield ""
    for seat in frame.seats:
        rows = f"face up {_cards(seat.face_up)}; face down {_cards(seat.face_down)}"
        place = f" ({seat.place})" if seat.place else ""
        yield f"Seat {seat.number}, {seat.name}{place}: hand {_cards(seat.hand)}; {rows}"
    yield ""


def _held(seat: SeatFrame) -> str:
    if seat.hand:
        return _cards(seat.hand)
    if set(seat.face_up) - {GAP}:
        return f"{_cards(seat.face_up)} face up"
    return f"{_cards(seat.face_down)} face down"


def _middle(frame: Frame) -> str:
    hidden = frame.counts["pile"] - len(frame.pile)
    under = f" on {hidden} more" if hidden else ""
    return f"pile {_cards(frame.pile)}{under}; stock {frame.counts['stock']}"


def _said(text: str | None) -> Iterator[str]:
    if text:
        yield indent(text, f"{_MARGIN}| ", lambda line: True)


def _cards(cards: Sequence[str]) -> str:
    return " ".join(card for card in cards if card != GAP) or "empty"
