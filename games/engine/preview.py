"""What a move would leave. It is tried on a bare position, so no rule is stated here."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from games.engine import top as tops
from games.engine.cards import RANKS, TWO
from games.engine.history import PILE_STAYS, PILE_TAKEN
from games.engine.moves import MOVES, Move
from games.engine.options import Options
from games.engine.packed import bag_of, only
from games.engine.position import Position

# What a seat still has once the cards of its move are gone.
NOTHING_LEFT: Final = 0
OTHER_LAYERS_LEFT: Final = 1
SAME_LAYER_LEFT: Final = 2


class Top:
    """The top of a pile, for looking several cards ahead. It knows nothing of seats or hands."""

    def __init__(self, options: Options, top: int) -> None:
        self.burned = tops.burns(options, top)  # by the cards just laid, which leaves no pile
        self.four_of_a_kind = tops.is_four_of_a_kind(top)
        top = tops.EMPTY if self.burned else top
        fits = tops.playable(options, top)
        self.playable = frozenset([rank for rank in RANKS if only(rank) & fits])
        self.to_beat: int | None = tops.to_beat(top) or None
        self._options = options
        self._top = top
        self._after: dict[tuple[int, int], Top] = {}

    def after(self, rank: int, count: int = 1) -> Top:
        """The top once those cards are played on it, whether or not they fit."""
        found = self._after.get((rank, count))
        if found is None:
            Move("play", rank, count)  # refuses what is no play
            top = tops.laid(self._options, self._top, rank, count)
            found = self._after[rank, count] = top_of(self._options, top)
        return found

    def __repr__(self) -> str:
        return f"<Top that takes {sorted(self.playable)}>"


@lru_cache(maxsize=1024)
def top_of(options: Options, top: int) -> Top:
    return Top(options, top)


@dataclass(frozen=True, slots=True)
class Preview:
    """What `view.after(move)` gives."""

    top: Top
    playable: frozenset[int]  # the ranks that could follow
    burns: bool
    picks_up: bool
    next_seat: int | None  # None if the move finishes the game
    skipped: tuple[int, ...]  # one seat for each turn missed, so a seat may come twice
    direction: int


@lru_cache(maxsize=2048)
def preview(
    options: Options, top: int, places: bytes, seat: int, direction: int, code: int, left: int
) -> Preview:
    """`code` is a play that fits, or a pick-up."""
    move = MOVES[code]
    position = Position(options, len(places))
    position.top, position.turn, position.direction = top, seat, direction
    position.mark_out(places)
    mover, spare = position.seats[seat], bag_of(TWO, 1)
    position.pile = spare  # so that a seat that picks up holds something
    mover.hand = spare if left == SAME_LAYER_LEFT else 0
    mover.face_up = spare if left != NOTHING_LEFT else 0
    if move.count:
        mover.hand += bag_of(move.rank, move.count)
    pile = position.move(code)
    taken = pile == PILE_TAKEN
    after = top_of(options, tops.EMPTY if taken else tops.laid(options, top, move.rank, move.count))

    skipped = []
    if pile == PILE_STAYS and only(move.rank) & options.skips and not position.finished:
        for _ in range(move.count):
            seat = position.seat_after(seat)
            skipped.append(seat)
    next_seat = None if position.finished else position.turn
    return Preview(
        after, after.playable, after.burned, taken, next_seat, tuple(skipped), position.direction
    )
