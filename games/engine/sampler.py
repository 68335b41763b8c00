"""Imagines the cards that a snapshot does not show."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from games.engine import snapshot as at
from games.engine.cards import JOKER, JOKER_CARD, TWO, full_deck
from games.engine.chance import Generator, swap
from games.engine.deal import Deal
from games.engine.errors import BadPosition
from games.engine.options import options_for
from games.engine.packed import (
    BAG_BYTES,
    bag_of,
    count_of,
    pack,
    push_front,
    read_bag,
    size,
    unpack,
)
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.top import in_low_mode, with_low_mode

if TYPE_CHECKING:
    from mypy_extensions import i64

# Draws in search of a card that fits a seat's tells, before any card will do.
_TRIES: Final = 12


class Sampler:
    """Checks a snapshot, which may come from a bot, then deals the unseen cards again and again."""

    def __init__(self, rules: Rules, snapshot: bytes, seed: i64) -> None:
        sections = snapshot.split(at.SEPARATOR)
        seats = (len(sections) - at.ROWS) // 2
        rules.check_seats(seats)
        _check_shape(sections, seats)
        numbers = sections[at.NUMBERS]
        self.rules = rules
        self.sections = sections
        self.generator = Generator(seed)
        self.viewer: i64 = numbers[at.SEAT]
        self.choosing = bool(numbers[at.CHOOSING])
        self.seen = _seen_position(rules, sections, seats)
        self.unseen = _unseen_ranks(rules, sections, seats)
        self.hidden_in_hand = [
            sections[at.HAND_COUNTS][number] - size(seat.hand)
            for number, seat in enumerate(self.seen.seats)
        ]
        self.face_down_counts = sections[at.FACE_DOWN_COUNTS]
        self._check_counts()

    def _check_counts(self) -> None:
        hidden = sum(self.hidden_in_hand) + sum(self.face_down_counts) + self.seen.stock_count
        _require(min(self.hidden_in_hand) >= 0 and hidden == len(self.unseen))
        _require(self.hidden_in_hand[self.viewer] == 0)
        row_size = self.rules.table_cards
        for number, seat in enumerate(self.seen.seats):
            in_sight = self.sections[at.HAND_COUNTS][number] + size(seat.face_up)
            face_down = self.face_down_counts[number]
            _require(face_down <= row_size and (seat.place == 0) == (in_sight + face_down > 0))
            if self.choosing:
                _require(face_down == row_size and in_sight == row_size + self.rules.hand_size)
        _require(self.seen.finished or self.seen.seats[self.seen.turn].place == 0)
        _require(self.seen.seats_out < self.seen.seat_count)
        if self.choosing:
            _require(size(self.seen.pile + self.seen.burned) == (1 if self.rules.start_card else 0))
            own = self.seen.seats[self.viewer]
            _require(not own.face_up and size(own.known) <= row_size)

    def fill(self, position: Position, heed_tells: bool) -> None:
        """Makes `position` a random one that agrees with the snapshot, until the next `fill`."""
        unseen = self.unseen
        position.become(self.seen)
        left: i64 = len(unseen)
        for number in range(position.seat_count):
            seat = position.seats[number]
            hidden: i64 = self.hidden_in_hand[number]
            for age in range(hidden):
                left -= 1
                self._bring_forward(left, seat.lacks if heed_tells else 0, age)
                seat.hand += bag_of(unseen[left], 1)
        self.generator.shuffle(unseen, left)
        for number in range(position.seat_count):
            seat = position.seats[number]
            for _ in range(self.face_down_counts[number]):
                left -= 1
                seat.face_down = push_front(seat.face_down, unseen[left])
        position.stock = unseen

    def _bring_forward(self, last: i64, lacks: i64, older_cards: i64) -> None:
        """Swaps a random card from `unseen[: last + 1]` into the last of those places."""
        unseen = self.unseen
        index = last
        for _ in range(_TRIES):
            index = self.generator.below(last + 1)
            if count_of(lacks, unseen[index]) <= older_cards:
                break
        swap(unseen, last, index)

    def deal(self) -> Deal:
        """A random deal that agrees with a snapshot taken while the seats choose."""
        unseen = self.unseen.copy()
        self.generator.shuffle(unseen, len(unseen))
        ranks: list[int] = []
        for number, seat in enumerate(self.seen.seats):
            for _ in range(self.face_down_counts[number]):
                ranks.append(unseen.pop())
            ranks += unpack(seat.face_up + seat.known)
            ranks += unpack(seat.hand - seat.known)
            for _ in range(self.hidden_in_hand[number]):
                ranks.append(unseen.pop())
        ranks += unpack(self.seen.pile + self.seen.burned)
        ranks += unseen
        # The cards of each rank take the suits in turn, from a random one.
        turns = [self.generator.below(4) for _ in range(JOKER + 1)]
        cards: list[int] = []
        for rank in ranks:
            turns[rank] += 1
            cards.append(JOKER_CARD if rank == JOKER else rank * 4 + turns[rank] % 4)
        seats = self.seen.seat_count
        return Deal(self.rules, seats, bytes(cards), self.generator.below(seats))


def _require(condition: bool) -> None:
    if not condition:
        raise BadPosition("This view describes no position that the rules can reach.")


def _check_shape(sections: list[bytes], seats: int) -> None:
    numbers = sections[at.NUMBERS]
    _require(len(sections) == at.ROWS + 2 * seats and len(numbers) == at.NUMBER_COUNT)
    _require(numbers[at.SEAT] < seats and numbers[at.TURN] < seats)
    for counts in sections[at.HAND_COUNTS : at.LACKS]:
        _require(len(counts) == seats)
    _require(len(sections[at.LACKS]) == seats * BAG_BYTES)
    for ranks in sections[at.HAND : at.HAND_COUNTS] + sections[at.ROWS :]:
        for rank in ranks:
            _require(TWO <= rank <= JOKER and ranks.count(rank) <= 8)


def _seen_position(rules: Rules, sections: list[bytes], seats: int) -> Position:
    """The position with every hidden card left out."""
    numbers = sections[at.NUMBERS]
    position = Position(options_for(rules), seats)
    for number, seat in enumerate(position.seats):
        seat.face_up = pack(sections[at.ROWS + 2 * number])
        seat.known = pack(sections[at.ROWS + 2 * number + 1])
        seat.hand = pack(sections[at.HAND]) if number == numbers[at.SEAT] else seat.known
        for rank in unpack(seat.known):
            _require(count_of(seat.known, rank) <= count_of(seat.hand, rank))
        seat.strayed = bool(sections[at.STRAYED][number])
        seat.lacks = read_bag(sections[at.LACKS][number * BAG_BYTES :])
    position.mark_out(sections[at.PLACES])
    for rank in sections[at.PILE]:
        position.lay(rank, 1)
        _require(not position.must_burn())
    position.burned = pack(sections[at.BURNED])
    position.top = with_low_mode(position.top, in_low_mode(at.read_top(numbers)))
    position.direction = -1 if numbers[at.REVERSED] else 1
    position.must_follow = bool(numbers[at.MUST_FOLLOW])
    position.stock_count = numbers[at.STOCK_COUNT]
    position.turn = numbers[at.TURN]
    position.moves_made = numbers[at.MOVES_HUNDREDS] * 100 + numbers[at.MOVES_UNITS]
    return position


def _unseen_ranks(rules: Rules, sections: list[bytes], seats: int) -> list[int]:
    bag: i64 = 0
    for card in full_deck(rules.decks_for(seats), rules.jokers):
        bag += bag_of(card // 4, 1)
    own_known = at.ROWS + 2 * sections[at.NUMBERS][at.SEAT] + 1  # these are in `HAND` too
    for index, ranks in enumerate(sections):
        if at.HAND <= index <= at.BURNED or (index >= at.ROWS and index != own_known):
            for rank in ranks:
                _require(count_of(bag, rank) > 0)
                bag -= bag_of(rank, 1)
    return unpack(bag)
