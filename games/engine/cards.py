"""Ranks, and cards with their suits.

The game is played in ranks, 2 to 15. A suit matters only in the deal, where a card is a number
(`rank * 4 + suit`) with a two-letter name such as `TH`.
"""

from collections.abc import Iterable
from functools import cache
from typing import Final

from games.engine.errors import BadPosition, quote

TWO: Final = 2
SEVEN: Final = 7
TEN: Final = 10
ACE: Final = 14
JOKER: Final = 15
HAND_SIZE: Final = 3  # under `classic`

RANKS: Final = tuple(range(TWO, JOKER + 1))
RANK_LETTERS: Final = dict(zip(RANKS, "23456789TJQKA*", strict=True))
LETTER_RANKS: Final = {letter: rank for rank, letter in RANK_LETTERS.items()}
RANK_NAMES: Final = dict(
    enumerate(
        "two three four five six seven eight nine ten jack queen king ace joker".split(),  # noqa: SIM905
        TWO,
    )
)
# Under `classic`. Every rule set has its own `weakest_first`.
WEAKEST_FIRST: Final = (3, 4, 5, 6, 7, 8, 9, 11, 12, 13, ACE, TWO, TEN, JOKER)
STRENGTH: Final = {rank: strength for strength, rank in enumerate(WEAKEST_FIRST)}

SUITS: Final = "CDHS"
JOKER_CARD: Final = JOKER * 4
CARD_NAMES: Final = {
    card: "**" if card == JOKER_CARD else RANK_LETTERS[card // 4] + SUITS[card % 4]
    for card in range(TWO * 4, JOKER_CARD + 1)
}
NAMED_CARDS: Final = {name: card for card, name in CARD_NAMES.items()}


def strongest(ranks: Iterable[int], count: int) -> list[int]:
    """The `count` strongest ranks, by the order 3 to 9, J, Q, K, A, 2, 10, joker."""
    return sorted(ranks, key=STRENGTH.__getitem__, reverse=True)[:count]


@cache
def full_deck(decks: int, jokers: int) -> bytes:
    """Every card in play, in order. `jokers` is the number in each deck."""
    return (bytes(range(TWO * 4, JOKER_CARD)) + bytes([JOKER_CARD] * jokers)) * decks


def is_black(card: int) -> bool:
    return card != JOKER_CARD and (card % 4 == 0 or card % 4 == 3)


def card_names(cards: bytes) -> list[str]:
    return [CARD_NAMES[card] for card in cards]


def parse_card(name: object) -> int:
    if not isinstance(name, str) or name not in NAMED_CARDS:
        raise BadPosition(f"{quote(name)} is not a card: write a rank and a suit, like TH, or **.")
    return NAMED_CARDS[name]


def rank_of(name: str) -> int:
    """The rank of a named card: 10 for `TH`."""
    return parse_card(name) // 4
