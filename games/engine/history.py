"""What everyone saw happen, kept as a log of two bytes a move and spelled out on demand.

The first byte is the move's code, except that a flip or a chance is written as a play of the rank
that it showed, with a count that no play has. The second is the seat plus what became of the pile.
The log opens with the cards that lay on the pile before the first move, as plays by `DEALER`.
"""

from dataclasses import dataclass
from typing import Final

from games.engine.moves import CHANCE_CODE, FLIP_CODE, MOVES, PLAY_CODE_STEP, Move

DEALER: Final = 7
PILE_STAYS: Final = 0
PILE_BURNED: Final = 8
PILE_TAKEN: Final = 16

FLIPPED: Final = 0
CHANCED: Final = 9


def _read(shown: int) -> tuple[int, tuple[int, ...]]:
    rank, count = divmod(shown, PLAY_CODE_STEP)
    if rank and count in (FLIPPED, CHANCED):
        return FLIP_CODE if count == FLIPPED else CHANCE_CODE, (rank,)
    return shown, (rank,) * count if rank else ()


# By the first byte of an entry: the move's code, and the ranks that it laid or turned up.
CODE_SHOWN: Final = bytes(_read(shown)[0] for shown in range(256))
CARDS_SHOWN: Final = [_read(shown)[1] for shown in range(256)]


@dataclass(frozen=True, slots=True)
class Event:
    """One move, as the table saw it."""

    seat: int
    move: Move
    cards: tuple[int, ...]  # the ranks laid, flipped or turned up from the stock
    picked_up: tuple[int, ...]  # the pile, bottom first, then any card that went with it
    burned: bool  # by a burning card, or by four of a kind


class History:
    """Reads a growing log, spelling out each move only once."""

    def __init__(self) -> None:
        self._log = b""
        self._events: list[Event] = []
        self._pile: list[int] = []

    def read(self, log: bytes) -> list[Event]:
        if not log.startswith(self._log):
            self._log, self._events, self._pile = b"", [], []
        news = log[len(self._log) :]
        self._log = log
        for shown, mark in zip(news[::2], news[1::2], strict=True):
            self._add(shown, mark)
        return self._events.copy()

    def _add(self, shown: int, mark: int) -> None:
        move, cards = MOVES[CODE_SHOWN[shown]], CARDS_SHOWN[shown]
        self._pile += cards
        if mark == DEALER:
            return
        if move.kind == "pickup" and move.rank:
            self._pile.append(move.rank)
        picked_up = tuple(self._pile) if mark & PILE_TAKEN else ()
        if mark & (PILE_TAKEN | PILE_BURNED):
            self._pile.clear()
        self._events.append(Event(mark & DEALER, move, cards, picked_up, bool(mark & PILE_BURNED)))
