"""What bots print as they decide, kept beside the moves for their authors."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bots.sandbox.failures import printable
from bots.sandbox.guest.protocol import MAX_PRINTED
from bots.sandbox.limits import MAX_PRINTED_A_GAME
from games.engine import Record

_CUT = f"… Nothing more is kept: the limit is {MAX_PRINTED_A_GAME:,} characters a game."


@dataclass(frozen=True)
class Printed:
    """`move` is the one being decided, from 1; or 0, for the face-up choice."""

    seat: int
    move: int
    text: str


class Printouts:
    """Gathers it by slot, safe to show and within the limits."""

    def __init__(self) -> None:
        self.of_slot: dict[int, list[Printed]] = {}
        self._sizes: Counter[tuple[int, int]] = Counter()

    def add(self, slot: int, seat: int, move: int, text: str) -> None:
        if self._sizes[slot, seat] > MAX_PRINTED_A_GAME:
            return
        if text := printable(text, MAX_PRINTED).rstrip():
            self._sizes[slot, seat] += len(text)
            fits = self._sizes[slot, seat] <= MAX_PRINTED_A_GAME
            self.of_slot.setdefault(slot, []).append(Printed(seat, move, text if fits else _CUT))


def beside_moves(record: Record, printed: Iterable[Printed]) -> dict[int, str]:
    """The text to show after each number of moves. A move says who made it; the rest is named."""
    texts: dict[int, list[str]] = {}
    for each in printed:
        name, last = record.players[each.seat], len(record.moves)
        if each.move == 0:
            heading = f"{name}, choosing the face-up cards:\n"
        else:
            heading = f"{name}, just before it forfeited:\n" if each.move > last else ""
        texts.setdefault(min(each.move, last), []).append(heading + each.text)
    return {move: "\n".join(parts) for move, parts in texts.items()}
