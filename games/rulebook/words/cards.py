"""What players call cards."""

from games.engine import JOKER, rank_of
from games.engine.cards import RANK_NAMES

FACE_DOWN = "??"

_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def rank_name(rank: int) -> str:
    return RANK_NAMES[rank]


def rank_plural(rank: int) -> str:
    name = rank_name(rank)
    return f"{name}es" if name.endswith("x") else f"{name}s"


def some(rank: int, count: int = 1) -> str:
    """Cards of one rank: "an eight", "three kings"."""
    if count > 1:
        return f"{number(count)} {rank_plural(rank)}"
    name = rank_name(rank)
    return f"an {name}" if name[0] in "ae" else f"a {name}"


def card_count(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def card_name(card: str) -> str:
    """What a screen reader says for a drawn card."""
    if card == FACE_DOWN:
        return "face-down card"
    rank = rank_of(card)
    return rank_name(rank) if rank == JOKER else f"{rank_name(rank)} of {_SUITS[card[1]]}"


def ordinal_place(place: int) -> str:
    return ("first", "second", "third", "fourth", "fifth", "sixth")[place - 1]
