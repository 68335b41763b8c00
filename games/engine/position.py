"""The rules of play. Real games and playouts both move through this one class.

Nothing here checks its arguments or keeps a history: `Game` does that.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Final

from games.engine.cards import HAND_SIZE, JOKER, SEVEN, TEN, TWO
from games.engine.history import PILE_BURNED, PILE_STAYS, PILE_TAKEN
from games.engine.moves import FLIP_CODE, PICKUP_CODE, PLAY_CODE_STEP
from games.engine.packed import (
    EVERY_RANK,
    at_least,
    bag_of,
    behind_front,
    count_of,
    front,
    length,
    one_of_each,
    only,
    size,
    unpack,
    up_to,
    without,
)
from games.engine.rules import Rules

if TYPE_CHECKING:
    from mypy_extensions import i64

NO_RANK: Final = 0
_NO_CODES: Final[list[int]] = []
_ONLY_FLIP: Final = [FLIP_CODE]
_ONLY_PICKUP: Final = [PICKUP_CODE]


class Options:
    """The part of a rule set that a turn consults, as machine values."""

    def __init__(self, rules: Rules) -> None:
        invisible: i64 = rules.invisible_rank or NO_RANK
        self.invisible_rank: i64 = invisible
        self.skip_rank: i64 = rules.skip_rank or NO_RANK
        self.goes_on_anything: i64 = (
            only(TWO) | only(TEN) | only(JOKER) | (only(invisible) if invisible else 0)
        )
        self.seven_reverses = rules.seven == "reversal"
        self.seven_lowers_next = rules.seven == "next_lower"
        self.first_out = rules.ending == "first_out"
        self.face_up_singly = rules.face_up_singly
        self.pickup_takes_face_up = rules.pickup_takes_face_up
        self.two_needs_follow = rules.two_needs_follow
        self.voluntary_pickup = rules.voluntary_pickup
        self.move_limit: i64 = rules.move_limit


@lru_cache(maxsize=64)
def options_for(rules: Rules) -> Options:
    return Options(rules)


class Seat:
    """One player's cards. `face_down` is a queue and the rest are bags."""

    def __init__(self) -> None:
        self.hand: i64 = 0
        self.known: i64 = 0  # the part of the hand that everyone has seen
        self.face_up: i64 = 0
        self.face_down: i64 = 0
        self.place: i64 = 0  # 1 for the first seat out; 0 while still in
        self.lacks: i64 = 0  # these two are kept by `tells.watch`
        self.strayed = False

    def become(self, other: Seat) -> None:
        self.hand = other.hand
        self.known = other.known
        self.face_up = other.face_up
        self.face_down = other.face_down
        self.place = other.place
        self.lacks = other.lacks
        self.strayed = other.strayed

    def cards_held(self) -> i64:
        return size(self.hand + self.face_up) + length(self.face_down)

    def layer(self) -> i64:
        """The bag that this seat plays from: empty if it must flip."""
        return self.hand if self.hand else self.face_up


class Position:
    def __init__(self, options: Options, seat_count: i64) -> None:
        self.options = options
        self.seat_count: i64 = seat_count
        self.seats = [Seat() for _ in range(seat_count)]
        self.stock: list[int] = []  # drawn from `stock_count` down; play never alters the list
        self.stock_count: i64 = 0
        self.pile: i64 = 0
        self.burned: i64 = 0
        self.top_rank: i64 = NO_RANK
        self.top_run: i64 = 0  # how many adjacent cards of `top_rank` end the pile
        self.to_beat: i64 = NO_RANK
        self.low_mode = False
        self.must_follow = False
        self.turn: i64 = 0
        self.seats_out: i64 = 0
        self.moves_made: i64 = 0
        self.finished = False

    def become(self, other: Position) -> None:
        """Copies a position with the same options and number of seats, allocating nothing."""
        for number in range(self.seat_count):
            self.seats[number].become(other.seats[number])
        self.stock = other.stock
        self.stock_count = other.stock_count
        self.pile = other.pile
        self.burned = other.burned
        self.top_rank = other.top_rank
        self.top_run = other.top_run
        self.to_beat = other.to_beat
        self.low_mode = other.low_mode
        self.must_follow = other.must_follow
        self.turn = other.turn
        self.seats_out = other.seats_out
        self.moves_made = other.moves_made
        self.finished = other.finished

    def copy(self) -> Position:
        twin = Position(self.options, self.seat_count)
        twin.become(self)
        return twin

    def is_over(self) -> bool:
        return self.finished or self.moves_made >= self.options.move_limit

    def is_low(self) -> bool:
        """Whether an ordinary card must now be 7 or lower."""
        return self._is_low_on(self.to_beat, self.low_mode)

    def playable(self) -> i64:
        """A filter for the ranks that may go on the pile."""
        return self._playable_on(self.to_beat, self.low_mode)

    def playable_after(self, rank: i64) -> i64:
        """What `playable` would be with that rank laid on the pile."""
        if rank == self.options.invisible_rank:
            return self.playable()
        return self._playable_on(rank, self.low_mode != self._switches_low_mode(rank))

    def _playable_on(self, to_beat: i64, low_mode: bool) -> i64:
        if to_beat <= TWO:
            return EVERY_RANK
        ordinary = up_to(SEVEN) if self._is_low_on(to_beat, low_mode) else at_least(to_beat)
        return ordinary | self.options.goes_on_anything

    def _is_low_on(self, to_beat: i64, low_mode: bool) -> bool:
        return to_beat != TWO if low_mode else self.options.seven_lowers_next and to_beat == SEVEN

    def _switches_low_mode(self, rank: i64) -> bool:
        return self.options.seven_reverses and rank == SEVEN

    def most_playable(self, seat: Seat, rank: i64) -> i64:
        """How many cards of a rank in its layer the seat may lay at once."""
        if seat.hand:
            return count_of(seat.hand, rank)
        held = count_of(seat.face_up, rank)
        return 1 if held and self.options.face_up_singly else held

    def pickup_takes_a_card(self, seat: Seat) -> bool:
        return self.options.pickup_takes_face_up and not seat.hand

    def plays(self) -> i64:
        """The cards that the seat to move may lay: any number of those of one rank."""
        seat = self.seats[self.turn]
        cards = seat.layer() & self.playable()
        return one_of_each(cards) if self.options.face_up_singly and not seat.hand else cards

    def other_codes(self, plays: i64) -> list[int]:
        """The codes of the legal flips and pick-ups, given `plays()`. Not a list to be changed."""
        if plays and not (self.options.voluntary_pickup and self.pile and not self.must_follow):
            return _NO_CODES
        seat = self.seats[self.turn]
        if not seat.layer():
            return _ONLY_FLIP
        return unpack(one_of_each(seat.face_up)) if self.pickup_takes_a_card(seat) else _ONLY_PICKUP

    def move(self, code: i64) -> i64:
        """Makes a legal move, and says what became of the pile."""
        seat = self.seats[self.turn]
        if code >= PLAY_CODE_STEP:
            return self.play(seat, code // PLAY_CODE_STEP, code % PLAY_CODE_STEP)
        if code == FLIP_CODE:
            return self.flip(seat)
        return self.pick_up(seat, code)

    def play(self, seat: Seat, rank: i64, count: i64) -> i64:
        self.moves_made += 1
        if seat.hand:
            seat.hand -= bag_of(rank, count)
            seat.known = without(seat.known, rank, count)
            return self._resolve(seat, rank, count, seat.hand == 0)
        seat.face_up -= bag_of(rank, count)
        return self._resolve(seat, rank, count, seat.face_up == 0)

    def flip(self, seat: Seat) -> i64:
        self.moves_made += 1
        rank = front(seat.face_down)
        seat.face_down = behind_front(seat.face_down)
        if only(rank) & self.playable():
            return self._resolve(seat, rank, 1, seat.face_down == 0)
        self.pile += bag_of(rank, 1)
        return self._take_pile(seat)

    def pick_up(self, seat: Seat, face_up_rank: i64) -> i64:
        self.moves_made += 1
        if face_up_rank != NO_RANK:
            seat.face_up -= bag_of(face_up_rank, 1)
            self.pile += bag_of(face_up_rank, 1)
        return self._take_pile(seat)

    def lay(self, rank: i64, count: i64) -> None:
        """Puts cards on the pile. They change what may follow, and nothing else yet."""
        self.pile += bag_of(rank, count)
        self.top_run = self.top_run + count if rank == self.top_rank else count
        self.top_rank = rank
        if rank != self.options.invisible_rank:
            self.to_beat = rank
        if self._switches_low_mode(rank):
            self.low_mode = not self.low_mode

    def _resolve(self, seat: Seat, rank: i64, count: i64, layer_is_empty: bool) -> i64:
        self.lay(rank, count)
        self.must_follow = False
        if rank == TEN or rank == JOKER or self.top_run >= 4:  # noqa: SIM109 (compiles to C)
            self.burned += self.pile
            self._empty_pile()
            self._end_turn(seat, 1 if rank == JOKER else 0)
            return PILE_BURNED
        if self.options.two_needs_follow and rank == TWO:
            if layer_is_empty:
                return self._take_pile(seat)
            self.must_follow = True
        else:
            self._end_turn(seat, 1 + count if rank == self.options.skip_rank else 1)
        return PILE_STAYS

    def _take_pile(self, seat: Seat) -> i64:
        seat.hand += self.pile
        seat.known += self.pile
        self._empty_pile()
        self._end_turn(seat, 1)
        return PILE_TAKEN

    def _empty_pile(self) -> None:
        self.pile = 0
        self.top_rank = NO_RANK
        self.top_run = 0
        self.to_beat = NO_RANK
        self.low_mode = False

    def _end_turn(self, seat: Seat, steps: i64) -> None:
        """Draws, then moves the turn on by that many of the seats still in."""
        if self.stock_count:
            self._draw(seat)
        elif not (seat.hand | seat.face_up | seat.face_down):
            self.seats_out += 1
            seat.place = self.seats_out
            self.finished = self.options.first_out or self.seats_out == self.seat_count - 1
            if steps == 0:
                steps = 1
        while steps:
            self.turn = self.seat_after(self.turn)
            steps -= 1

    def _draw(self, seat: Seat) -> None:
        held = size(seat.hand)
        while held < HAND_SIZE and self.stock_count:
            self.stock_count -= 1
            seat.hand += bag_of(self.stock[self.stock_count], 1)
            held += 1

    def seat_after(self, number: i64) -> i64:
        """The next seat that is still in."""
        while True:
            number = number + 1 if number + 1 < self.seat_count else 0
            if not self.seats_out or not self.seats[number].place:
                return number

    def place_of(self, seat: Seat) -> i64:
        """Seats that went out, in order; then the rest by fewest cards, equals sharing a place."""
        if seat.place:
            return seat.place
        place = self.seats_out + 1
        for other in self.seats:
            if not other.place and other.cards_held() < seat.cards_held():
                place += 1
        return place

    def loss_of(self, seat: Seat) -> float:
        """The seat's share of the one loss, or under `first_out` one minus its share of the win."""
        if seat.place or self.finished:
            return 0.0 if seat.place else 1.0
        first_out = self.options.first_out
        # Stopped early: a tie shares the win, or the loss.
        places = [self.place_of(other) for other in self.seats]
        deciding = 1 if first_out else max(places)
        share = 1 / places.count(deciding) if self.place_of(seat) == deciding else 0.0
        return 1 - share if first_out else share
