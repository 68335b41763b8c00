"""What everyone saw happen, kept as a log of two bytes a move and spelled out on demand.

The first byte is the move's code, except that a flip is a play of no cards of the rank it showed.
The second is the seat plus what became of the pile. The log opens with the cards that lay on the
pile before the first move, as plays by `DEALER`.
"""

from dataclasses import dataclass
from typing import Final

from games.engine.moves import FLIP_CODE, MOVES, PLAY_CODE_STEP, Move

DEALER: Final = 7
PILE_STAYS: Final = 0
PILE_BURNED: Final = 8
PILE_TAKEN: Final = 16


@dataclass(frozen=True, slots=True)
class Event:
    """One move, as the table saw it."""

    seat: int
    move: Move
    cards: tuple[int, ...]  # the ranks laid or flipped
    picked_up: tuple[int, ...]  # the pile, bottom first, then any card that went with it
    burned: bool  # by a 10, four of a kind or a joker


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
        for code, mark in zip(news[::2], news[1::2], strict=True):
            self._add(code, mark)
        return self._events.copy()

    def _add(self, code: int, mark: int) -> None:
        rank, count = divmod(code, PLAY_CODE_STEP)
        move = MOVES[FLIP_CODE if rank and not count else code]
        cards = (rank,) * (count or 1) if rank else ()
        self._pile += cards
        if mark == DEALER:
            return
        if move.kind == "pickup" and move.rank:
            self._pile.append(move.rank)
        picked_up = tuple(self._pile) if mark & PILE_TAKEN else ()
        if mark & (PILE_TAKEN | PILE_BURNED):
            self._pile.clear()
        self._events.append(Event(mark & DEALER, move, cards, picked_up, bool(mark & PILE_BURNED)))
