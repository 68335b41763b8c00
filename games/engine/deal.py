"""The cards as dealt, suits included, and the step from the deal to the first move."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final

from games.engine.cards import (
    ACE,
    CARD_NAMES,
    JOKER,
    TWO,
    card_names,
    full_deck,
    is_black,
    parse_card,
)
from games.engine.chance import hashed, swap
from games.engine.errors import BadPosition, quote
from games.engine.options import options_for
from games.engine.packed import bag_of, only, push_front
from games.engine.position import Position
from games.engine.rules import Rules

if TYPE_CHECKING:
    from mypy_extensions import i64

_RANK_OF_CARD: Final = bytes(card // 4 for card in range(256))
_NO_CARD: Final = JOKER + 1


class Deal:
    """Made by `Deal.from_seed` or `Deal.from_dict`, and good for any number of games.

    `cards` holds each seat's face-down row, face-up row and hand, seat after seat; then the start
    card, if any; then the stock. `drawn_first` is the seat that starts under `starter=random`.
    """

    def __init__(self, rules: Rules, seats: int, cards: bytes, drawn_first: int) -> None:
        self.rules = rules
        self.seats = seats
        self.cards = cards
        self.drawn_first = drawn_first
        self.row_size: int = rules.table_cards
        self.hand_size: int = rules.hand_size

    @staticmethod
    def from_seed(rules: Rules, seats: object, seed: object) -> Deal:
        """Shuffles with a hash's own output, so no card says anything of another, or of the seed.

        The seed is text; a number is read as its digits.
        """
        rules.check_seats(seats)
        assert isinstance(seats, int)
        cards = list(full_deck(rules.decks_for(seats), rules.jokers))
        noise = hashed("deal", str(seed), 4 * len(cards))
        last: i64 = 1
        while last < len(cards):
            swap(cards, last, _word(noise, last) % (last + 1))
            last += 1
        return Deal(rules, seats, bytes(cards), _word(noise, 0) % seats)

    @staticmethod
    def from_dict(rules: Rules, data: object, drawn_first: int = 0) -> Deal:
        """Reads the `deal` of a game record, which must hold exactly the rules' deck."""
        if not isinstance(data, Mapping):
            raise BadPosition(f"A deal must be an object, not {quote(data)}.")
        hands = data.get("hands")
        if not isinstance(hands, list):
            raise BadPosition("The deal needs hands: a list of cards for each seat.")
        seats = len(hands)
        rules.check_seats(seats)
        layers = [
            read_rows(data.get("face_down"), "face_down", seats, rules.table_cards),
            read_rows(data.get("face_up"), "face_up", seats, rules.table_cards),
            read_rows(hands, "hands", seats, rules.hand_size),
        ]
        stock = data.get("stock")
        if not isinstance(stock, list):
            raise BadPosition("The deal needs a stock: a list of cards.")
        cards = b"".join([layer[seat] for seat in range(seats) for layer in layers])
        start = [data.get("start")] if rules.start_card else []
        if not rules.start_card and data.get("start") is not None:
            raise BadPosition("These rules turn up no start card, so start must be null.")
        cards += bytes([parse_card(name) for name in start + stock])
        deck = full_deck(rules.decks_for(seats), rules.jokers)
        for card, name in CARD_NAMES.items():
            if cards.count(card) != deck.count(card):
                raise BadPosition(
                    f"The deal has {cards.count(card)} of {name}, "
                    f"where these rules have {deck.count(card)}."
                )
        return Deal(rules, seats, cards, drawn_first)

    def to_dict(self) -> dict[str, Any]:
        seats, start = range(self.seats), self.start()
        return {
            "face_down": [card_names(self.face_down(seat)) for seat in seats],
            "face_up": [card_names(self.face_up(seat)) for seat in seats],
            "hands": [card_names(self.hand(seat)) for seat in seats],
            "start": None if start is None else CARD_NAMES[start],
            "stock": card_names(self.stock()),
        }

    def _offset(self, seat: int) -> int:
        return seat * (2 * self.row_size + self.hand_size)

    def face_down(self, seat: int) -> bytes:
        return self.cards[self._offset(seat) : self._offset(seat) + self.row_size]

    def candidates(self, seat: int) -> bytes:
        """The cards that may be chosen to lie face up: the dealt row, then the hand."""
        return self.cards[self._offset(seat) + self.row_size : self._offset(seat + 1)]

    def face_up(self, seat: int) -> bytes:
        return self.candidates(seat)[: self.row_size]

    def hand(self, seat: int) -> bytes:
        return self.candidates(seat)[self.row_size :]

    def start(self) -> int | None:
        return self.cards[self._offset(self.seats)] if self.rules.start_card else None

    def stock(self) -> bytes:
        return self.cards[self._offset(self.seats) + (1 if self.rules.start_card else 0) :]

    def lay_out(self) -> Position:
        """The table before anyone has chosen, with all of a seat's candidates in its hand."""
        position = Position(options_for(self.rules), self.seats)
        row_was_shown = self.rules.setup == "swap"
        cards = self.cards
        row_size: i64 = self.row_size
        candidates: i64 = self.row_size + self.hand_size
        at: i64 = 0
        for seat in position.seats:
            for index in range(row_size):
                seat.face_down = push_front(seat.face_down, _rank(cards, at + row_size - 1 - index))
            at += row_size
            for index in range(candidates):
                seat.hand += bag_of(_rank(cards, at + index), 1)
                if row_was_shown and index < row_size:
                    seat.known = seat.hand
            at += candidates
        position.stock = list(self.stock()[::-1].translate(_RANK_OF_CARD))
        position.stock_count = len(position.stock)
        start = self.start()
        if start is not None:
            position.start_pile(start // 4)
        return position

    def begin(self, position: Position, choices: list[list[int]]) -> None:
        """Lays every seat's choice (indexes into its candidates) face up, and finds who starts."""
        starter = self.rules.starter
        scores: list[int] = []
        for number, seat in enumerate(position.seats):
            row_sum, lowest_black, lowest_in_order = 0, _NO_CARD, _NO_CARD
            for index, card in enumerate(self.candidates(number)):
                rank = card // 4
                if index in choices[number]:
                    seat.hand -= bag_of(rank, 1)
                    seat.face_up += bag_of(rank, 1)
                    if seat.known and index < self.row_size:
                        seat.known -= bag_of(rank, 1)
                    row_sum += rank
                    continue
                if is_black(card):
                    lowest_black = min(lowest_black, ACE + 1 if rank == TWO else rank)
                if not only(rank) & position.options.wild:
                    lowest_in_order = min(lowest_in_order, rank)
            lowest = lowest_black if starter == "lowest_black" else lowest_in_order
            scores.append(row_sum if starter == "lowest_face_up" else lowest)
        position.turn = self.drawn_first if starter == "random" else scores.index(min(scores))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self.cards)

    def __reduce__(self) -> tuple[object, ...]:
        return Deal, (self.rules, self.seats, self.cards, self.drawn_first)

    def _identity(self) -> object:
        drawn_first = self.drawn_first if self.rules.starter == "random" else None
        return self.rules, self.seats, self.cards, drawn_first


def read_rows(rows: object, field: str, seats: int, row_size: int) -> list[bytes]:
    """Reads untrusted JSON that should name `row_size` cards for each seat."""
    if not (
        isinstance(rows, list)
        and len(rows) == seats
        and all(isinstance(row, list) and len(row) == row_size for row in rows)
    ):
        raise BadPosition(f"{field} must list {row_size} cards for each of the {seats} seats.")
    return [bytes([parse_card(name) for name in row]) for row in rows]


def _word(noise: bytes, index: i64) -> i64:
    word: i64 = 0
    for at in range(4 * index, 4 * index + 4):
        byte: i64 = noise[at]
        word = word << 8 | byte
    return word


def _rank(cards: bytes, index: i64) -> i64:
    return _RANK_OF_CARD[cards[index]]
